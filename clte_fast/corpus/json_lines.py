"""JSON Lines: an object per pair, whose keys name the sides or their languages."""

import json
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import numpy as np
import orjson

from clte_fast.corpus.columns import find_layout
from clte_fast.corpus.lines import with_endings
from clte_fast.corpus.pairs import Pairs, Texts
from clte_fast.corpus.reader import Numbers, Reader
from clte_fast.corpus.writing import json_numbers, weave, where
from clte_fast.errors import DataError

Keys = tuple[str, ...]  # to a value, which may be in an inner object


class JsonLines(Reader):
    format = "jsonl"
    _keys: tuple[Keys, Keys] | None = None
    _score_key = b"score"

    def __iter__(self) -> Iterator[Pairs]:
        reader = self.line_reader(self.sources[0])
        while count := reader.available():
            lines, bad = reader.take(count)
            self.heads = [reader.mark]
            records = lines.data.split(b"\n")[:-1]
            try:
                sides, present = self._all_at_once(records), np.ones(count, np.bool_)
            except (ValueError, TypeError, LookupError):
                present = np.fromiter(map(bool, map(bytes.strip, records)), np.bool_, count)
                texts = [[b""] * count, [b""] * count]
                for row in np.flatnonzero(present & ~bad):
                    place = f"{reader.name}, line {reader.lines_read - count + row + 1}"
                    found = self._one(records[row], place)
                    bad[row] = found is None
                    texts[0][row], texts[1][row] = found or (b"", b"")
                sides = [*map(Texts.from_bytes, texts)]
            yield Pairs(sides[0], sides[1], (with_endings(lines),), bad=bad).take(present)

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

    def _all_at_once(self, records: list[bytes]) -> list[Texts]:
        """The quick way, in which the library's code does all the looping. Any oddity raises."""
        if self._keys is None:
            self._settle(orjson.loads(records[0]), "")
        objects = list(map(orjson.loads, records))
        sides = []
        for keys in self._keys or ():
            values: Any = objects
            for key in keys:
                values = map(itemgetter(key), values)
            sides.append(Texts.from_bytes(list(map(str.encode, values))))
        return sides

    def _one(self, record: bytes, place: str) -> tuple[bytes, bytes] | None:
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
