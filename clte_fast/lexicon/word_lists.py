"""Outside dictionaries: word lists, Moses lexical tables and Open Multilingual WordNet."""

import re
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from clte_fast.corpus.columns import find_layout, is_header
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.corpus.small_tables import Row, read_lines, split_rows
from clte_fast.errors import DataError
from clte_fast.lexicon.wordnet import load_wordnet
from clte_fast.output import PathLike
from clte_fast.progress import Progress
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.text import Tokenizer, Vocabulary

FORMS = "`word<TAB>translation`, or `translation word probability` as in Moses"
NUMBER = r"-?[.,]?\d[\d.,eE+-]*"
SYNONYMS = re.compile(r"\s*(?:[;|]|(?<!\d),)\s*")


@dataclass
class WordList:
    """Entry k translates the synonyms words[k] by the synonyms translations[k].

    Which of the two is the source language follows from the corpus's words.
    """

    words: list[list[str]] = field(default_factory=list)
    translations: list[list[str]] = field(default_factory=list)
    # P(translation | word) for each entry of a table. A plain list has none.
    probabilities: list[float] | None = None
    thesaurus_only: bool = False
    name: str = "the word list"

    @classmethod
    def from_wordnet(cls, language: str) -> Self:
        """Open Multilingual WordNet's synsets (`nld`, ...), for the thesaurus."""
        english, other = zip(*load_wordnet().synonyms(language), strict=True)
        return cls(list(english), list(other), thesaurus_only=True, name=f"WordNet's {language}")

    def encode(
        self,
        tokenizer: Tokenizer,
        words: Vocabulary,
        counts: NDArray[np.float32],
        progress: Progress | None = None,
    ) -> tuple[NDArray[np.int32], NDArray[np.float32], Ragged]:
        """The (source, target) rows, their weights in each direction, and the sense sets.

        Only terms of one word count. New words are added to `words`, whose `counts` by side tell
        which column is which language.
        """
        first, second = (
            _single_words(c, tokenizer, words) for c in (self.words, self.translations)
        )
        usable = np.flatnonzero((first.lengths > 0) & (second.lengths > 0))
        if not len(usable):
            raise DataError(f"{self.name} has no entry with one-word terms on both sides")
        if progress is not None:
            skipped = len(first) - len(usable)
            rest = f"; {skipped:,} more have no one-word term on a side" if skipped else ""
            progress.note(f"Imported {len(usable):,} entries from {self.name}{rest}.")
        first, second = first.take(usable), second.take(usable)
        leaning = np.append(np.sign(counts[:, 0] - counts[:, 1]), 0)
        votes = [leaning.take(column.values, mode="clip").mean() for column in (first, second)]
        sides = [0, 1] if votes[0] >= votes[1] else [1, 0]

        crossed = second.take(first.rows)
        listed = np.stack((first.values[crossed.rows], crossed.values), axis=1)[:, sides]
        weights = np.ones(listed.shape, np.float32)
        source, target = ((first, second)[side] for side in sides)
        members = np.insert(target.values, target.offsets[source.rows], source.values)
        sets = Ragged(members, source.offsets + target.offsets)
        if self.probabilities is not None:
            weights[:, sides[0]] = np.take(self.probabilities, usable[first.rows[crossed.rows]])
            weights[:, sides[1]] = 0
            sets = sets.take(slice(0))
        kept = slice(0 if self.thesaurus_only else None)
        return listed[kept], weights[kept], sets

    def seeds(self, tokenizer: Tokenizer, words: Vocabulary, counts: NDArray[np.float32]) -> Pairs:
        """The likely entries as pairs of one word each, for an aligner to train on."""
        words = Vocabulary.from_arrays(*words.arrays())
        listed, weights, _ = self.encode(tokenizer, words, counts)
        sources, targets = ([words[id] for id in ids] for ids in listed[weights.max(1) >= 0.1].T)
        return Pairs.from_strings(sources, targets)


def read_word_list(path: PathLike, encoding: str = "utf-8") -> WordList:
    """Read two columns of words, perhaps with a third of probabilities, or a Moses table.

    Columns are separated by tabs, commas, semicolons or spaces, and synonyms within a cell by
    commas, semicolons or bars. Other columns, and lines that start with #, are ignored.
    """
    name, lines = read_lines(path, encoding)
    sample = [line for line in lines[:200] if line.strip() and not line.startswith("#")]
    delimiter = max("\t;, ", key=lambda mark: round(np.mean([mark in s for s in sample] or 0) * 2))
    moses = delimiter == " " or all(re.fullmatch(rf"\S+ \S+ {NUMBER}\s*", s) for s in sample)
    if moses:
        rows = [(number, line.split()) for number, line in enumerate(lines, 1) if line.strip()]
    else:
        rows = split_rows(name, ["" if s.startswith("#") else s for s in lines], delimiter)
    rows, columns = _body(rows, name, moses)
    entries = WordList(probabilities=[] if len(columns) > 2 else None, name=name)
    for number, row in rows:
        cells = [row[k] for k in columns if k < len(row) and row[k]]
        if len(cells) < len(columns) or (moses and len(row) > len(columns)):
            raise DataError(f"{name}, line {number}: expected {FORMS}, not {lines[number - 1]!r}")
        if entries.probabilities is None:
            entries.words.append(SYNONYMS.split(cells[0]))
            entries.translations.append(SYNONYMS.split(cells[1]))
        elif not (moses and "NULL" in cells):
            entries.words.append([cells[moses]])
            entries.translations.append([cells[not moses]])
            entries.probabilities.append(_probability(cells[2], f"{name}, line {number}"))
    return entries


def _body(rows: list[Row], name: str, moses: bool) -> tuple[list[Row], list[int]]:
    """The rows below any header; and the columns of the words, and of any probability.

    A header names the sides or their languages. Only titles, of one cell, stand above it.
    """
    k, (number, cells) = next(
        (each for each in enumerate(rows) if len(each[1][1]) > 1), (0, (0, []))
    )
    if cells and not moses and is_header(cells):
        sides = sorted(find_layout(cells, f"{name}, line {number}").columns)
        named = [
            k for k, cell in enumerate(cells) if cell.casefold() in ("p", "prob", "probability")
        ]
        return rows[k + 1 :], sides + named[:1]
    return rows, [0, 1, 2] if len(cells) > 2 and re.fullmatch(NUMBER, cells[2]) else [0, 1]


def _probability(text: str, where: str) -> float:
    try:
        if 0 <= (value := float(text.replace(",", "."))) <= 1:
            return value
    except ValueError:
        pass
    raise DataError(f"{where}: expected a probability from 0 to 1, not {text!r}")


def _single_words(column: list[list[str]], tokenizer: Tokenizer, words: Vocabulary) -> Ragged:
    """Each entry's terms that are one token, as ids."""
    scratch = Vocabulary()
    terms = tokenizer.encode_texts(Texts.from_strings([t for row in column for t in row]), scratch)
    single = terms.lengths == 1
    ids = words.adopt(scratch, terms.take(single).values)
    return Ragged(ids, offsets_of(single)[offsets_of(list(map(len, column)))])
