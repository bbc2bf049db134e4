"""JSON Lines: an object per pair, whose keys name the sides or their languages."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clte_fast._core.json_fields import BLANK_LINE, LEFT_LINE, extract
from clte_fast.corpus.columns import find_layout
from clte_fast.corpus.lines import with_endings
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.corpus.reader import Numbers, Reader
from clte_fast.corpus.writing import json_numbers, weave, where
from clte_fast.errors import DataError

Keys = tuple[str, ...]  # to a value, which may be in an inner object
NO_KEYS = ("",), ("",)  # while no line has been an object


class JsonLines(Reader):
    format = "jsonl"
    _keys: tuple[Keys, Keys] | None = None
    _score_key = b"score"

    def __iter__(self) -> Iterator[Pairs]:
        reader = self.line_reader(self.sources[0])
        while count := reader.available():
            lines, bad = reader.take(count)
            self.heads = [reader.mark]
            yield self._pairs(lines, bad, reader.name, reader.lines_read - count + 1)

    def scored_head(self) -> bytes:
        return b""

    def scored(self, pairs: Pairs, scores: Numbers) -> bytes:
        """The score goes before the closing brace. A bad line has no place for one."""
        (records,) = pairs.records
        good = ~pairs.bad if pairs.bad is not None else np.ones(len(pairs), np.bool_)
        braces = np.append(0, np.flatnonzero(records.array == ord("}")))
        ends = np.where(good, braces[braces.searchsorted(records.ends) - 1], records.ends)
        numbers = json_numbers(scores)
        return weave(
            Texts(records.data, records.starts, ends),
            where(good, b', "%s": ' % self._score_key),
            Texts(numbers.data, numbers.starts, np.where(good, numbers.ends, numbers.starts)),
            where(good, b"}\n"),
        ).data

    def _pairs(self, lines: Texts, bad: NDArray[np.bool_], name: str, first: int) -> Pairs:
        """The kernel reads the usual lines. The library reads the first, and those that it left."""

        def record(row: int) -> bytes:
            return lines.data[lines.starts[row] : lines.ends[row]]

        def read(row: int) -> tuple[bytes, bytes] | None:
            return None if bad[row] else self._read(record(row), f"{name}, line {first + row}")

        for row in range(len(lines)):
            if self._keys is not None:
                break
            if record(row).strip():
                read(row)
        paths = [[key.encode(errors="surrogatepass") for key in k] for k in self._keys or NO_KEYS]
        text, starts, ends, outcomes = extract(lines.data, paths)
        ends[:, bad] = starts[:, bad]
        present, added = outcomes != BLANK_LINE, bytearray()
        for row in np.flatnonzero(outcomes == LEFT_LINE).tolist():
            present[row] = bool(record(row).strip())
            found = read(row) if present[row] else None
            bad[row] = found is None
            for side, value in enumerate(found or ()):
                starts[side, row] = len(text) + len(added)
                added += value
                ends[side, row] = len(text) + len(added)
        sources, targets = map(partial(Texts, text + added if added else text), starts, ends)
        return Pairs(sources, targets, (with_endings(lines),), bad=bad).take(present)

    def _read(self, record: bytes, place: str) -> tuple[bytes, bytes] | None:
        try:
            found = json.loads(record)  # which also takes the NaN that Python writes
            if not isinstance(found, dict):
                raise ValueError(f"found {type(found).__name__}")
            if self._keys is None:
                self._settle(found, place)
            source, target = (_text(found, keys) for keys in self._keys or ())
        except (ValueError, RecursionError) as error:
            if isinstance(error, DataError):
                raise
            if self.settings.flag_bad_lines:
                return None
            cause = error.msg if isinstance(error, json.JSONDecodeError) else error
            raise DataError(
                f"{place}: expected a JSON object with the pair on each line ({cause}); "
                "--bad-lines flag gives such lines a row of their own"
            ) from None
        return source, target

    def _settle(self, first: Any, place: str) -> None:
        paths: list[Keys] = []
        for key, value in dict.items(first):
            paths += [(key, inner) for inner in value] if isinstance(value, dict) else [(key,)]
        settings = self.settings
        if settings.columns == (None, None) and isinstance(first.get("id"), int):
            paths.remove(("id",))  # which would otherwise pass for a text in Indonesian
        names = [path[-1] for path in paths]
        layout = find_layout(
            names, place, settings.columns, True, settings.languages or settings.likely
        )
        if max(layout.columns) >= len(paths):
            raise DataError(f"{place}: expected two texts, but found {', '.join(names) or 'none'}")
        self._keys = paths[layout.columns[0]], paths[layout.columns[1]]
        self.languages = layout.languages
        if "score" in first:
            self._score_key = b"clte_score"


def _text(value: Any, keys: Keys) -> bytes:
    for key in keys:
        if not isinstance(value, dict) or key not in value:
            raise ValueError(f"it has no {key!r}")
        value = value[key]
    if isinstance(value, dict | list):
        raise ValueError(f"its {keys[-1]!r} is not a text")
    return b"" if value is None or value != value else str(value).encode()
