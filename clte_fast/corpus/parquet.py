"""Parquet, a batch of rows at a time. The records are the rows, with all their columns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

import numpy as np

from clte_fast.corpus.columns import find_layout
from clte_fast.corpus.pairs import CHUNK_BYTES, CHUNK_PAIRS, Pairs, Texts
from clte_fast.corpus.reader import Numbers, Reader, Write
from clte_fast.errors import DataError, UsageError

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise UsageError("Parquet needs PyArrow: pip install pyarrow") from None

ROW_GROUP_BYTES = 32 << 20


@dataclass(frozen=True, eq=False)
class Rows:
    table: Any

    def take(self, rows: Any) -> "Rows":
        return Rows(self.table.take(np.arange(len(self.table))[rows]))


class Parquet(Reader):
    format = "parquet"

    def __iter__(self) -> Iterator[Pairs]:
        name, settings = self.sources[0].name, self.settings
        try:
            with self.sources[0].seekable() as stream:
                file = pq.ParquetFile(stream, buffer_size=CHUNK_BYTES, pre_buffer=False)
                self._schema = file.schema_arrow
                # A struct's fields count as columns, as in the data sets that have `translation`.
                names = [
                    field.name.removeprefix(f"{outer.name}.")
                    for outer in self._schema
                    for field in outer.flatten()
                ]
                languages = settings.languages or settings.likely
                layout = find_layout(names, name, settings.columns, True, languages)
                if max(layout.columns) >= len(names):
                    raise DataError(
                        f"{name}: no column {max(layout.columns) + 1}; it has {len(names)}"
                    )
                self.languages = layout.languages
                for batch in file.iter_batches(CHUNK_PAIRS, use_threads=False):
                    table = pa.Table.from_batches([batch])
                    sources, targets = map(
                        Texts.from_arrow, table.flatten().select(layout.columns).columns
                    )
                    yield Pairs(sources, targets, (Rows(table),))
        except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
            if isinstance(error, OSError) and error.errno:
                raise
            raise DataError(
                f"{name} cannot be read as Parquet with text columns: {error}"
            ) from None

    @contextmanager
    def writing(self, streams: Sequence[IO[bytes]], scored: bool) -> Iterator[Write]:
        name = "clte_score" if "score" in self._schema.names else "score"
        schema = self._schema.append(pa.field(name, pa.float32())) if scored else self._schema
        waiting: list[Any] = []

        def flush() -> None:
            if sum(map(len, waiting)):
                writer.write_table(pa.concat_tables(waiting))
            waiting.clear()

        def write(pairs: Pairs, scores: Numbers | None) -> None:
            table = pairs.records[0].table
            waiting.append(table if scores is None else table.append_column(name, pa.array(scores)))
            if sum(part.nbytes for part in waiting) > ROW_GROUP_BYTES or len(waiting) > 256:
                flush()

        with pq.ParquetWriter(streams[0], schema) as writer:
            yield write
            flush()
