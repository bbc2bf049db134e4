"""Columns of texts and numbers, woven into rows of output without any Python per row."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from clte_fast._core import listings, rows
from clte_fast.corpus.pairs import Texts
from clte_fast.ragged import Ragged

TSV_ESCAPES = {ord("\t"): b"\\t", ord("\n"): b"\\n", ord("\r"): b"\\r"}
JSON_ESCAPES = {code: b"\\u%04x" % code for code in range(32)} | TSV_ESCAPES
JSON_ESCAPES |= {ord('"'): b'\\"', ord("\\"): b"\\\\"}
FORMULA_STARTS = list(b"=+-@\t\r")


def weave(*pieces: Texts | bytes) -> Texts:
    """Row k is text k of each piece, one after another. A piece of bytes is in every row."""
    count = next(len(piece) for piece in pieces if isinstance(piece, Texts))
    return Texts.from_offsets(*rows.weave(pieces, count))


def escaped(texts: Texts, escapes: dict[int, bytes]) -> Texts:
    return Texts.from_offsets(*rows.translate(texts, escapes))


def decimals(numbers: NDArray[np.float32]) -> Texts:
    return Texts.from_offsets(*rows.decimals(np.asarray(numbers, np.float32)))


def where(mask: NDArray[np.bool_], text: bytes) -> Texts:
    """The text in the rows of the mask, and nothing in the others."""
    return Texts(text, np.zeros(len(mask), np.int64), mask * np.int64(len(text)))


def lines(columns: Sequence[Texts], separator: bytes = b"\t") -> bytes:
    pieces = [piece for column in columns for piece in (separator, column)]
    return weave(*pieces[1:], b"\n").data


def csv_cells(texts: Texts) -> Texts:
    """Quoted, and with an apostrophe before what a spreadsheet would run as a formula."""
    texts = escaped(texts, {ord('"'): b'""'})
    first = np.frombuffer(texts.data + b" ", np.uint8)[texts.starts]
    return weave(b'"', where(np.isin(first, FORMULA_STARTS) & (texts.sizes > 0), b"'"), texts, b'"')


def json_strings(texts: Texts) -> Texts:
    return weave(b'"', escaped(texts, JSON_ESCAPES), b'"')


def json_numbers(numbers: NDArray[np.float32]) -> Texts:
    finite = np.isfinite(numbers)
    return weave(decimals(np.where(finite, numbers, np.nan)), where(~finite, b"null"))


def json_couples(couples: Ragged) -> Texts:
    return Texts.from_offsets(*listings.json_couples(couples))


def json_pieces(texts: Texts, spans: Ragged) -> Texts:
    """For each text, the list of what its spans of characters cover."""
    return Texts.from_offsets(*listings.json_pieces(texts, spans, JSON_ESCAPES))


def json_objects(values: Mapping[str, Texts]) -> bytes:
    """A line for each row. The values are JSON already."""
    keys = json_strings(Texts.from_strings(values))
    pieces: list[Texts | bytes] = []
    for key, column in zip(keys, values.values(), strict=True):
        pieces += [f"{', ' if pieces else '{'}{key}: ".encode(), column]
    return weave(*pieces, b"}\n").data
