import json
import re
import shutil
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest

import clte_fast
from clte_fast.cleaning.report import make_report
from clte_fast.corpus.pairs import Pairs

HOSTILE = [
    "</script><script>document.title = 'ran'</script>",
    "<img src=x onerror=\"document.title = 'ran'\"> <!-- <script>",
    "{{ 7 * 7 }} {% raw %} &amp; &lt;b&gt; ]]> \\u003c \u2028 ${1}",
    "🍅🍅 𝒳 salt and 🧄 garlic",
]


def data_of(html):
    return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', html, re.S)[1])


@pytest.fixture(scope="module")
def drifting(sides):
    """Five copies of the corpus, whose pairs 3,001 to 3,400 are one line out of step."""
    sources, targets = (side * 5 for side in sides)
    targets[3000:3400] = targets[3001:3401]
    return sources, targets


def test_counts_and_drift(model, drifting):
    data, scores = data_of(model.report(*drifting).html), model.score(*drifting)
    bins = [int(f"{score:.4f}".replace(".", "")[:3]) for score in scores.score]
    assert data["counts"] == np.bincount(bins, minlength=101).tolist()
    assert sum(data["words"][1]) == sum(len(text.split()) for text in drifting[1])
    for table, names in (("labels", scores.label), ("reasons", scores.reason)):
        totals = {row["name"]: row["total"] for row in data[table]}
        assert totals == {name: np.sum(names == name) for name in set(names) - {""}}
    width = data["stretch"]
    assert data["positions"] == [
        np.bincount(bins[start : start + width], minlength=101).tolist()
        for start in range(0, len(bins), width)
    ]
    failing = [sum(row[:50]) / sum(row) > 0.6 for row in data["positions"]]
    assert (np.flatnonzero(failing) * width).tolist() == list(range(3000, 3400, width))


def test_the_longest_run_is_named_in_any_chunks(model, drifting):
    def page(size):
        whole = Pairs.from_strings(*drifting)
        chunks = (whole.take(slice(start, start + size)) for start in range(0, len(whole), size))
        return make_report(((c, model.scorer.score(c)) for c in chunks), model, "", None).html

    failing = enumerate(model.score(*drifting).score < 0.5, 1)
    runs = [list(run) for fails, run in groupby(failing, lambda row: row[1]) if fails]
    longest = max(runs, key=len)
    assert f"{longest[0][0]:,}–{longest[-1][0]:,}" in page(37)
    assert page(37) == page(6000)


def test_examples_are_the_worst_and_are_not_repeated(model, drifting):
    worst, scores = data_of(model.report(*drifting).html)["worst"], model.score(*drifting)
    texts = [tuple(side["text"] for side in pair["sides"]) for pair in worst]
    assert len(set(texts)) == len(texts)
    assert texts == [tuple(side[pair["number"] - 1] for side in drifting) for pair in worst]
    for reason in set(scores.reason) - {""}:
        lowest = min(pair["score"] for pair in worst if pair["reason"] == reason)
        assert lowest == pytest.approx(scores.score[scores.reason == reason].min())


def test_size_is_bounded(model, sides):
    sources, targets = (side * 30 for side in sides)
    sources += [" ".join(sides[0][k : k + 60]) for k in range(50)] + ["<" * 3_000_000]
    targets += [" ".join(sides[1][k : k + 30]) for k in range(50)] + ["zout"]
    html = model.report(sources, targets).html
    assert len(html) < 2 * len(model.report(*sides).html)
    assert "too_long" in {pair["reason"] for pair in data_of(html)["worst"]}


def test_the_command_line_writes_the_same_page(clte, files, model, model_path):
    clte("report", *files, "-m", model_path, "-o", "report.html", "--threads", 3)
    html = Path("report.html").read_text("utf-8")
    assert html == model.report(clte_fast.Corpus(*files), threads=1).html
    assert str(files[0].parent) not in html


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, which must raise no error and ask for nothing but itself."""
    page, complaints, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    path = tmp_path / "report.html"

    def open_report(found):
        found.save(path)
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert (complaints, requests) == ([], [path.as_uri()])


def test_the_threshold_shows_what_the_filter_keeps(show, model, sides):
    page = show(model.report(*sides))

    def check(threshold):
        keep = model.filter(*sides, min_score=threshold).keep
        words = sum(len(sides[0][k].split()) for k in np.flatnonzero(keep))
        shown = [page.inner_text(name) for name in ("#kept", "#dropped", "#words-0")]
        assert shown == [f"{count:,}" for count in (keep.sum(), (~keep).sum(), words)]
        assert page.inner_text("#command").endswith(f"--min-score {threshold:.2f}")
        below, above = (
            [float(text) for text in page.locator(f"#{side} .about b").all_inner_texts()]
            for side in ("below", "above")
        )
        assert below + above
        assert max(below, default=-1) < threshold <= min(above, default=1)

    check(0.5)
    for threshold in (0, 0.29, 0.57, 1):
        page.fill("#threshold", str(threshold))
        check(threshold)
    page.press("#threshold", "ArrowLeft")
    check(0.99)
    tick = page.locator("#histogram text", has_text="0.8").bounding_box()
    page.mouse.move(tick["x"] - 100, tick["y"] - 50)
    page.mouse.down()
    page.mouse.move(tick["x"] + tick["width"] / 2, tick["y"] - 50)
    page.mouse.up()
    check(0.8)


def test_spans_are_marked_and_links_show_on_hover(show, model, sides):
    source = f"🍅 {sides[0][3]}"
    page = show(model.report([source], [sides[1][3]]))
    pair = page.locator("#worst .pair")
    spans = model.explain(source, sides[1][3]).source_spans
    assert pair.locator("mark").all_text_contents() == [source[start:end] for start, end in spans]
    assert spans
    pair.get_by_text("knoflook").hover()
    assert pair.locator(".word.lit").all_inner_texts() == ["garlic", "knoflook"]
    assert pair.locator("path.lit").count() == 1
    page.hover("h1")
    assert pair.locator(".lit, path").count() == 0


def test_a_reason_can_be_chosen(show, model, sides):
    page = show(model.report(*sides))
    page.get_by_role("button", name="numbers").click()
    assert set(page.locator("#worst .about b + span").all_inner_texts()) == {"numbers"}


def test_corpus_text_stays_text(show, model):
    page = show(model.report(HOSTILE, HOSTILE, title=HOSTILE[0]))
    assert set(page.locator(".side").all_text_contents()) == set(HOSTILE)
    assert page.text_content("h1") == HOSTILE[0]
    assert page.title() != "ran"
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)


def test_an_empty_corpus(show, model):
    page = show(model.report([], []))
    assert page.inner_text("#kept") == "0"
    assert "NaN" not in page.inner_html("main")
