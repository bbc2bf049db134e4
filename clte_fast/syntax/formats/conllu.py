"""CoNLL-U. Reading only cuts the bytes into sentences; the worker that needs them decodes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.conllu import PADDING, Malformed, cut_sentences, decode_sentences
from clte_fast.corpus.pairs import Texts
from clte_fast.errors import DataError
from clte_fast.ragged import Ragged, offsets_of
from clte_fast.syntax.projection import with_phrases
from clte_fast.syntax.trees import Origin, Trees
from clte_fast.text import Vocabulary

SENTENCE_BYTES = 1 << 24


@dataclass(frozen=True, slots=True, eq=False)
class Conllu:
    """Parses as CoNLL-U text, one sentence each."""

    sentences: Texts
    line_counts: NDArray[np.int64]
    origin: Origin

    @staticmethod
    def from_sentences(sentences: Sequence[bytes], name: str) -> "Conllu":
        counts = np.array([sentence.count(b"\n") + 1 for sentence in sentences], np.int64)
        origin = Origin(name, np.arange(len(counts)) + 1, offsets_of(counts)[:-1] + 1)
        return _padded(Texts.from_bytes(sentences), counts, origin)

    def __len__(self) -> int:
        return len(self.sentences)

    def take(self, rows: Any) -> Self:
        return type(self)(self.sentences.take(rows), self.line_counts[rows], self.origin.take(rows))

    def __reduce__(self) -> tuple[Any, ...]:
        """Texts travel without what lies around them, so the padding is put back on arrival."""
        return _padded, (self.sentences, self.line_counts, self.origin)

    def decode(self) -> Trees:
        vocabulary, labels = Vocabulary(), Vocabulary()
        try:
            words, offsets, text, ends = decode_sentences(
                self.sentences, self.line_counts.sum(), vocabulary, labels
            )
            for strings in (text, vocabulary.arrays()[0].data, labels.arrays()[0].data):
                str(strings, "utf-8")
        except Malformed as error:
            row, offset, cause = error.args
            self._check_encoding(row)
            before = self.sentences.data.count(b"\n", self.sentences.starts[row], offset)
            raise self.origin.error(row, cause, before) from None
        except UnicodeDecodeError:
            for row in range(len(self)):
                self._check_encoding(row)
        nodes = with_phrases(Ragged(words, offsets), labels, self.origin)
        return Trees(nodes, vocabulary, labels, Texts(text, ends[:-1], ends[1:]), self.origin)

    def _check_encoding(self, row: int) -> None:
        try:
            self.sentences.data[self.sentences.starts[row] : self.sentences.ends[row]].decode()
        except UnicodeDecodeError as error:
            before = error.object.count(b"\n", 0, error.start)
            raise self.origin.error(row, "CoNLL-U must be UTF-8; convert it", before) from None


def _padded(sentences: Texts, line_counts: NDArray[np.int64], origin: Origin) -> Conllu:
    return Conllu(replace(sentences, data=sentences.data + PADDING), line_counts, origin)


class ConlluReader:
    """Hands out a stream's sentences in batches of any size."""

    def __init__(self, blocks: Iterator[bytes], name: str) -> None:
        self._name = name
        self._blocks = self._cut(blocks)
        self._data = b""
        # For each sentence left in `_data`: its start, end, first line and number of lines.
        self._places = np.empty((0, 4), np.int64)
        self._count = 0

    def read(self, count: int) -> Conllu:
        """The next `count` sentences, or as many as are left."""
        parts, places, size = [], [self._places[:0]], 0
        while count:
            if not len(self._places):
                if (block := next(self._blocks, None)) is None:
                    break
                self._data, self._places = block
                continue
            taken, self._places = self._places[:count], self._places[count:]
            start, end = taken[0, 0], taken[-1, 1]
            parts.append(memoryview(self._data)[start:end])
            places.append(taken + np.array([size - start, size - start, 0, 0]))
            size, count = size + end - start, count - len(taken)
        starts, ends, lines, line_counts = np.concatenate(places).T.copy()
        origin = Origin(self._name, np.arange(len(starts)) + self._count + 1, lines)
        self._count += len(starts)
        return Conllu(Texts(b"".join([*parts, PADDING]), starts, ends), line_counts, origin)

    def _cut(self, blocks: Iterator[bytes]) -> Iterator[tuple[bytes, NDArray[np.int64]]]:
        rest, line = b"", 1
        for block in chain(filter(None, blocks), [b""]):
            data = rest + block
            places, used, lines = cut_sentences(data, not block)
            places[:, 2] += line
            yield data, places
            rest, line = data[used:], line + lines
            if len(rest) > SENTENCE_BYTES:
                raise DataError(
                    f"{self._name}, line {line}: no blank line ends this sentence within "
                    f"{SENTENCE_BYTES >> 20} MB, so this is not CoNLL-U"
                )
