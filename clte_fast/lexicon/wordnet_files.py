"""From WordNet's database and information-content files to flat arrays."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.wordnet import ANCESTOR, index_forms
from clte_fast.errors import DataError
from clte_fast.lexicon.nltk_data import NltkPackage
from clte_fast.model_file import Section
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.text import Vocabulary

# The parts of speech, with their files' names. Satellites (s) are adjectives.
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# WordNet's rules of detachment, as ending:replacement.
ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
NOUN, VERB = 0, 1
INFINITE = 1e300
Senses = tuple[int, ...]


class Synset(NamedTuple):
    key: int
    words: list[str]
    hypernyms: list[int]
    antonyms: list[int]


def synset_key(offset: str, part: str) -> int:
    """A synset's place in the files as one number, which rises with its id."""
    return "nvar".index(part.replace("s", "a")) * 10**8 + int(offset)


def read_wordnet(package: NltkPackage) -> Section:
    try:
        return _read_wordnet(package)
    except (LookupError, RecursionError, ValueError):
        raise package.damaged("WordNet database") from None


def read_content(package: NltkPackage, name: str, keys: NDArray[np.int64]) -> NDArray[np.float64]:
    """Each synset's information content: minus the log of its share of its roots' counts."""
    try:
        rows = [line.split() for line in package.lines(name)[1:]]
        counted = np.array([synset_key(row[0][:-1], row[0][-1]) for row in rows], np.int64)
        counts = np.array([float(row[1]) for row in rows])
    except (IndexError, ValueError):
        raise package.damaged(name) from None
    if not np.isin(counted, keys).all():
        raise DataError(
            f"{name} in {package.path} counts synsets that this WordNet lacks, so they are of "
            "different releases; fetch both with `python -m nltk.downloader wordnet wordnet_ic`"
        )
    parts, seen = counted // 10**8, counts > 0
    totals = np.bincount(parts, counts * [row[-1] == "ROOT" for row in rows])
    content = np.full(len(keys), INFINITE)
    content[keys.searchsorted(counted[seen])] = np.log(totals[parts[seen]] / counts[seen])
    return content


def build_profiles(
    senses: Ragged,
    ancestors: Ragged,
    steps: NDArray[np.uint8],
    parts: NDArray[np.int32],
    content: NDArray[np.float64],
) -> Section:
    """For each entry's nouns, and for its other senses: every ancestor, as an ANCESTOR.

    The verbs' artificial root is the synset after the last, and has no information content.
    """
    levels, level_of = np.unique(np.append(content, 0), return_inverse=True)
    above = ancestors.take(senses.values)
    counts = Ragged(steps, ancestors.offsets).take(senses.values).values
    verbs = np.flatnonzero(parts[senses.values] == VERB)
    owners = np.append(above.rows, verbs)
    synsets = np.append(above.values, np.full(len(verbs), len(parts)))
    counts = np.append(counts, counts[above.offsets[verbs + 1] - 1] + 1)
    below = senses.values[owners]
    rows = 2 * senses.rows[owners] + (parts[below] != NOUN)
    # Sorting puts each ancestor's fewest steps first.
    keys = rows << 32 | parts[below].astype(np.int64) << 30 | synsets << 8 | counts
    order = np.argsort(keys)
    firsts = np.flatnonzero(np.diff(keys[order] >> 8, prepend=-1))
    profiles = np.empty(len(firsts), ANCESTOR)
    profiles["place"] = keys[order[firsts]].astype(np.uint32)
    profiles["own"] = level_of[synsets[order[firsts]]]
    profiles["least"] = np.minimum.reduceat(level_of[below[order]], firsts)
    return Section(
        {
            "profiles": profiles.view(np.uint64),
            "offsets": offsets_of(np.bincount(rows[order[firsts]], minlength=2 * len(senses))),
            "levels": np.pad(levels, (0, 2**16 - len(levels)), "edge"),
        }
    )


def _read_wordnet(package: NltkPackage) -> Section:
    synsets = [synset for part in PARTS for synset in _synsets(package, part)]
    id_of = {synset.key: id for id, synset in enumerate(synsets)}
    parents = [[id_of[key] for key in synset.hypernyms] for synset in synsets]
    senses_of: dict[str, Senses] = {}
    names = []
    for part in PARTS:
        ids_here = {
            f"{key % 10**8:08}": id_of[key] for key in id_of if "nvar"[key // 10**8] == part
        }
        index = {
            fields[0]: tuple(map(ids_here.__getitem__, fields[-int(fields[2]) :]))
            for fields in _records(package, f"index.{PARTS[part]}")
        }
        for form, senses in _forms(package, part, index):
            if (earlier := senses_of.setdefault(form, senses)) is not senses:
                senses_of[form] = tuple(dict.fromkeys(earlier + senses))
        names += [
            (f"{lemma}.{part}.{number:02}", id)
            for lemma, ids in index.items()
            for number, id in enumerate(ids, 1)
            if synsets[id].words[0] == lemma
        ]
    name_ranks = np.zeros(len(synsets), np.int32)
    name_ranks[[id for _, id in sorted(names)]] = np.arange(len(names))

    @cache
    def depths(id: int) -> tuple[int, int]:
        above = list(map(depths, parents[id])) or [(-1, -1)]
        return min(low for low, _ in above) + 1, max(high for _, high in above) + 1

    # Forms with the same senses share one entry.
    entry_of: dict[Senses, int] = {}
    entries = [entry_of.setdefault(ids, len(entry_of)) for ids in senses_of.values()]
    forms = Vocabulary(senses_of)
    steps = [_ancestors(id, parents) for id in range(len(synsets))]
    keys = np.array(list(id_of), np.int64)
    facts = (keys // 10**8, list(map(depths, range(len(synsets)))), name_ranks)
    arrays: dict[str, NDArray[Any]] = {
        "keys": keys,
        "facts": np.column_stack(facts).astype(np.int32),
        "slots": index_forms(forms, np.array(entries, np.int32)),
        "steps": np.array([count for found in steps for count in found.values()], np.uint8),
    }
    arrays["forms"], arrays["forms_offsets"] = forms.arrays()
    for name, rows in {
        "senses": list(entry_of),
        "ancestors": list(map(list, steps)),
        "antonyms": [sorted({id_of[key] for key in synset.antonyms}) for synset in synsets],
        "lemmas": [list(map(forms.find, synset.words)) for synset in synsets],
    }.items():
        ragged = Ragged.from_rows(rows)  # type: ignore[arg-type]
        arrays[name], arrays[f"{name}_offsets"] = ragged.values, ragged.offsets
    return Section(arrays)


def _records(package: NltkPackage, name: str) -> Iterator[list[str]]:
    """Each line's fields, without the gloss. The licence's lines start with a space."""
    return (line.partition("|")[0].split() for line in package.lines(name) if line[:1].strip())


def _synsets(package: NltkPackage, part: str) -> Iterator[Synset]:
    for fields in _records(package, f"data.{PARTS[part]}"):
        end = 4 + 2 * int(fields[3], 16)
        words = [word.partition("(")[0].lower() for word in fields[4:end:2]]
        synset = Synset(synset_key(fields[0], part), words, [], [])
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
            if fields[at] in ("@", "@i", "!"):
                related = synset.antonyms if fields[at] == "!" else synset.hypernyms
                related.append(synset_key(fields[at + 1], fields[at + 2]))
        yield synset


def _forms(
    package: NltkPackage, part: str, index: dict[str, Senses]
) -> Iterator[tuple[str, Senses]]:
    """Each form with a lemma's senses, from WordNet's morphology run backwards."""
    irregular = {form: lemmas for form, *lemmas in _records(package, f"{PARTS[part]}.exc")}
    yield from index.items()
    for form, lemmas in irregular.items():
        yield from ((form, index[lemma]) for lemma in lemmas if lemma in index)
    for rule in ENDINGS[part].split():
        ending, replacement = rule.split(":")
        for lemma, senses in index.items():
            if lemma.endswith(replacement):
                form = lemma.removesuffix(replacement) + ending
                if form not in irregular:
                    yield form, senses


def _ancestors(id: int, parents: list[list[int]]) -> dict[int, int]:
    """The synset and all above it, nearest first, with the fewest steps to each."""
    steps, queue = {id: 0}, [id]
    for below in queue:
        for above in parents[below]:
            if above not in steps:
                steps[above] = steps[below] + 1
                queue.append(above)
    return steps
