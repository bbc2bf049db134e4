"""The default scorer's quality tables in docs/scorer.md.

    python -m benchmarks.scorer_quality [judgements] [flores] [spans] [noise] [sizes]

`noise` runs eflomal for a few minutes.
"""

import random
import re
import subprocess
import sys
import tempfile
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

import clte_fast
from benchmarks.beside_eflomal import EFLOMAL
from benchmarks.scorer_data import DATA, auc, corpus, cut_a_third, judged, lines, noise
from clte_fast.evaluation.readers import label_pairs
from clte_fast.training import fresh

EVEN_ROWS = slice(1, None, 2)


def train(pairs):
    return clte_fast.train(*zip(*pairs, strict=True))


def score(model, pairs):
    return model.score(*zip(*pairs, strict=True))


@cache
def mix_model(language):
    return train(corpus(language))


def table(*header):
    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")


def row(*cells):
    print("| " + " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells) + " |")


def both(good, scores):
    return f"{auc(good, scores):.3f} ({auc(good[EVEN_ROWS], scores[EVEN_ROWS]):.3f})"


def judgements():
    table("Set", "Model from the mix", "Pairs inside the corpus", "Bicleaner")
    names = [f"paracrawl-v3.en-{language}" for language in ("nl", "de", "es", "fr", "it")]
    for name in [*names, "refresd.en-fr"]:
        pairs, good, rows = judged(name)
        models = mix_model(name[-2:]), train(corpus(name[-2:]) + pairs)
        shipped = both(good, np.array([float(r[4]) for r in rows])) if len(rows[0]) > 4 else ""
        row(name, *(both(good, score(model, pairs).score) for model in models), shipped)

    table("Score", "ParaCrawl pairs, five languages", "Judged good")
    scores = np.concatenate([score(mix_model(n[-2:]), judged(n)[0]).score for n in names])
    good = np.concatenate([judged(name)[1] for name in names])
    for low, high in pairwise((0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)):
        band = (low <= scores) & ((scores < high) | (high == 1))
        row(f"{low} to {high}", f"{band.sum():,}", f"{good[band].mean():.0%}")

    table("Set", "Accuracy on the even rows", "After fitting on 300 odd rows")
    for name in (names[0], "refresd.en-fr"):
        pairs, good, _ = judged(name)
        chosen = random.Random(0).sample(range(0, len(pairs), 2), 300)
        labels = ["good" if good[k] else "bad" for k in chosen]
        labelled = label_pairs(*zip(*(pairs[k] for k in chosen), strict=True), labels)
        models = mix_model(name[-2:]), mix_model(name[-2:]).fit(labelled)
        row(name, *(np.mean(((score(m, pairs).score >= 0.5) == good)[EVEN_ROWS]) for m in models))


def flores():
    table("FLORES en-nl", "Wanted label", "All rows", "Even rows")
    pairs = corpus("nl", "flores200")
    for name, label, given in (
        ("clean", "bidirectional", pairs),
        ("a third of the target cut", "forward", [(a, cut_a_third(b)) for a, b in pairs]),
        ("a third of the source cut", "backward", [(cut_a_third(a), b) for a, b in pairs]),
    ):
        right = score(mix_model("nl"), given).label == label
        row(name, label, right.mean(), right[EVEN_ROWS].mean())


def spans():
    """A token is gold if two of the three annotators marked it."""
    rows = [line.split("\t") for line in lines(DATA / "judged/refresd-rationales.en-fr.txt")[1:]]
    found = mix_model("fr").explain([r[2] for r in rows], [r[3] for r in rows])

    def touched(text, places):
        words = re.finditer(r"\S+", text)
        return np.array([any(a < w.end() and w.start() < b for a, b in places) for w in words])

    ours, unaligned, gold, even = [], [], [], []
    for k, cells in enumerate(rows):
        for side, text in enumerate(cells[2:4]):
            ours += [*touched(text, found.spans[side][k])]
            unaligned += [*~touched(text, found.tokens[side][k][found.links[k][:, side]])]
            gold += [int(votes) >= 2 for votes in cells[4 + side].split()]
            even += [k % 2 == 1] * len(text.split())
    gold, even = np.array(gold), np.array(even)

    def f1(marked, wanted):
        return 2 * (marked & wanted).sum() / (marked.sum() + wanted.sum())

    table("Marked", "Precision", "Recall", "F1", "F1 on the even rows")
    for name, marked in (("spans", np.array(ours)), ("unaligned words", np.array(unaligned))):
        row(
            name,
            gold[marked].mean(),
            marked[gold].mean(),
            f1(marked, gold),
            f1(marked[even], gold[even]),
        )


def eflomal_scores(background, pairs):
    """eflomal has no frozen model, so the pairs are aligned along with a clean corpus."""
    with tempfile.TemporaryDirectory() as name:
        source, target, *costs = (Path(name, part) for part in "stfr")
        for side, path in enumerate((source, target)):
            texts = (re.findall(r"\w+|\S", pair[side].lower()) for pair in background + pairs)
            path.write_text("".join(" ".join(words) + "\n" for words in texts), "utf-8")
        outputs = "--forward-scores", costs[0], "--reverse-scores", costs[1]
        subprocess.run([EFLOMAL, "-s", source, "-t", target, *outputs], check=True)
        return -sum(np.loadtxt(path)[-len(pairs) :] for path in costs)


def noise_kinds():
    """Each FLORES pair is used once, clean or spoilt, so that eflomal cannot learn it by heart."""
    chance = random.Random(0)
    flores, german = corpus("nl", "flores200"), corpus("de", "flores200")
    kinds = noise(flores, german)
    background = [pair for pair in corpus("nl")[::6] if all(pair)]
    spoilt = noise(background, corpus("de"))
    dirty = [pair for pairs in spoilt.values() for pair in chance.sample(pairs, 2200)]
    noisy_model = train(chance.sample(background, len(dirty) * 3 // 2) + dirty)

    few = {"clean": chance.sample(flores, 300)}
    used = {source for source, _ in few["clean"]}
    for name, pairs in sorted(kinds.items(), key=lambda item: len(item[1])):
        fresh = [pair for pair in pairs if not used & {*pair}]
        few[name] = chance.sample(fresh, 100)
        used |= {text for pair in few[name] for text in pair}
    names = np.array([name for name, pairs in few.items() for _ in pairs])
    pairs = [pair for pairs in few.values() for pair in pairs]
    ratios = np.array([-abs(np.log(len(a) / len(b))) for a, b in pairs])
    peers = score(mix_model("nl"), pairs).score, ratios, eflomal_scores(background, pairs)

    table("Noise", "Rejected", "Rejected, 40% noise", "AUC", "Length ratio", "eflomal")
    for name, given in {"none": flores, **kinds}.items():
        rejected = [np.mean(score(m, given).score < 0.5) for m in (mix_model("nl"), noisy_model)]
        rows = np.isin(names, ["clean", name])
        areas = [
            f"{auc(names[rows] == 'clean', s[rows]):.2f}" if name in kinds else "" for s in peers
        ]
        row(name, *(f"{share:.0%}" for share in rejected), *areas)


def sizes():
    """A tenth of each corpus is misaligned. Means of five samples of the mix."""
    fresh.MIN_PAIRS = 0
    everything = corpus("nl")
    table("Pairs", "New pairs kept", "New misaligned pairs rejected", "AUC on ParaCrawl")
    crawl, good, _ = judged("paracrawl-v3.en-nl")
    for size in (50, 100, 200, 500, 1000, 10_000):
        results = []
        for seed in range(5):
            drawn = random.Random(seed).sample(everything, size + 1000)
            wrong = [(a[0], b[1]) for a, b in pairwise(drawn)]
            model = train(wrong[: size // 10] + drawn[size // 10 : size])
            kept, passed = (np.mean(score(model, p[size:]).score >= 0.5) for p in (drawn, wrong))
            results.append((kept, 1 - passed, auc(good, score(model, crawl).score)))
        kept, rejected, area = np.mean(results, axis=0)
        row(f"{size:,}", f"{kept:.0%}", f"{rejected:.0%}", area)


TABLES = {
    "judgements": judgements,
    "flores": flores,
    "spans": spans,
    "noise": noise_kinds,
    "sizes": sizes,
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or TABLES:
        TABLES[wanted]()
