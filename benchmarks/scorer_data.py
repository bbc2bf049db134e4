"""The public data that the scorer is measured on, and noise made from it as plain text.

The noise shares no code with the faults that the scorer is trained on.
"""

import gzip
import random
import re
from pathlib import Path

import numpy as np
from scipy.stats import rankdata

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
NEGATION = re.compile(r"\s*\b(niet|geen|nooit)\b", re.IGNORECASE)


def lines(path):
    raw = Path(path).read_bytes()
    return (gzip.decompress(raw) if str(path).endswith(".gz") else raw).decode().split("\n")[:-1]


def corpus(language, name="*"):
    """The pairs of one set; by default of all but FLORES, which stays unseen."""
    pairs = []
    for english in sorted((DATA / "parallel" / f"en-{language}").glob(f"{name}.en.gz")):
        if name != "*" or not english.name.startswith("flores"):
            other = english.with_name(english.name.replace(".en.", f".{language}."))
            pairs += zip(lines(english), lines(other), strict=True)
    return pairs


def judged(name):
    """The pairs, whether people judged each good, and the file's rows."""
    rows = [row.split("\t") for row in lines(DATA / "judged" / f"{name}.tsv")[1:]]
    return [tuple(row[:2]) for row in rows], np.array([row[2] == "1" for row in rows]), rows


def auc(good, scores):
    ranks = rankdata(scores)
    return (ranks[good].mean() - (good.sum() + 1) / 2) / (~good).sum()


def cut_a_third(text):
    words = text.split()
    return " ".join(words[: round(len(words) * 2 / 3)])


def noise(pairs, german):
    """Each kind of noise, made from English-Dutch pairs. `german` is English-German pairs."""
    chance = random.Random(0)
    sources, targets = zip(*pairs, strict=True)

    def halves(text):
        words = text.split()
        return " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])

    def reworded(text):
        words, donor = text.split(), chance.choice(targets).split()
        size = max(2, len(words) // 4)
        start = chance.randrange(max(1, len(words) - size))
        return " ".join(words[:start] + donor[-size - 1 : -1] + words[start + size :])

    def renumbered(text):
        return re.sub(r"[1-9]", lambda digit: str(int(digit[0]) % 9 + 1), text, count=1)

    def littered(text):
        return chance.choice(['<div id="main">{}</div>', "{} <br>", "<em>{}</em>"]).format(text)

    def changed(spoil):
        return [(source, new) for source, target in pairs if (new := spoil(target)) != target]

    return {
        "misaligned": list(zip(sources, chance.sample(targets, len(targets)), strict=True)),
        "off by one": list(zip(sources, targets[1:], strict=False)),
        "near duplicate": changed(reworded),
        "truncated": changed(cut_a_third),
        "copy": [(source, source) for source in sources],
        "half translated": [(a, f"{halves(b)[0]} {halves(a)[1]}") for a, b in pairs],
        "third language": german,
        "sides swapped": list(zip(targets, sources, strict=True)),
        "changed number": changed(renumbered),
        "dropped negation": changed(lambda text: NEGATION.sub("", text)),
        "markup debris": changed(littered),
    }
