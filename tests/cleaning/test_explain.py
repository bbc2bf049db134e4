import io
import json

import pytest
from rich.cells import cell_len
from rich.console import Console

from clte_fast.cleaning.drawing import Drawing
from clte_fast.cleaning.glossary import LABEL_MEANINGS, REASON_MEANINGS
from clte_fast.scores import LABELS, REASONS

MISSING = "Let the sauce simmer for twenty minutes on a low heat."
PAIR = f"Add the garlic and the tomatoes. {MISSING}", "Voeg de knoflook en de tomaten toe."


def drawn(pair, width, file=None):
    console = Console(width=width, file=file or io.StringIO(), color_system=None)
    with console.capture() as captured:
        console.print(Drawing(pair))
    return captured.get()


def test_the_verdict_and_the_span(clte, model_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    text = clte("explain", "-m", model_path, *PAIR).out
    assert f"[[{MISSING}]]" in text
    assert "forward: the target omits something" in text
    assert f"from the target: {MISSING}" in text
    assert "\x1b" not in text


def test_json(clte, model_path):
    found = json.loads(clte("explain", "-m", model_path, *PAIR, "--json").out)
    assert [PAIR[0][start:end] for start, end in found["source_spans"]] == [MISSING]
    assert (found["label"], found["reason"], found["target_spans"]) == ("forward", "omission", [])


@pytest.mark.parametrize("width", [40, 80, 200])
def test_a_word_stands_above_its_translation(model, width):
    lines = drawn(model.explain(*PAIR), width).splitlines()
    assert max(map(cell_len, lines)) <= width
    top = max(k for k, line in enumerate(lines) if "garlic" in line)
    column = lines[top].index("garlic")
    assert lines[top + 1][column] == "│"
    assert lines[top + 2][column:].startswith("knoflook")


def test_text_is_neither_markup_nor_terminal_commands(model):
    text = drawn(model.explain("[red]salt :smile: \x1b[2J\x9b\x07\nwater", "zout"), 200)
    assert "[red]" in text.replace("[[", "").replace("]]", "")
    assert ":smile:" in text
    assert not set("\x1b\x9b\x07") & set(text)


def test_an_ascii_terminal(model):
    assert drawn(model.explain(*PAIR), 80, io.TextIOWrapper(io.BytesIO(), "ascii")).isascii()


@pytest.mark.parametrize(("source", "reason"), [("", "empty"), ("salt " * 3000, "too_long")])
def test_refused_pairs(clte, model_path, source, reason):
    assert f"reason    {reason}" in clte("explain", "-m", model_path, source, "zout").out


def test_every_label_and_reason_has_a_meaning():
    assert list(LABEL_MEANINGS) == LABELS[1:].tolist()
    assert list(REASON_MEANINGS) == REASONS[1:].tolist()
