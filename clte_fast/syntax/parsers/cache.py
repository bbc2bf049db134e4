"""Parses that have been made, in an SQLite file, so that no text is parsed twice."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from clte_fast.errors import DataError
from clte_fast.output import PathLike

# Raised whenever the table or the form of a parse changes. Each version has a file of its own.
VERSION = 1


class ParseCache:
    """The parses by one model, which `signature` identifies. Processes may share the file."""

    def __init__(self, directory: PathLike, signature: bytes) -> None:
        self.path = Path(directory, f"parses-v{VERSION}.sqlite")
        self._signature = hashlib.blake2b(signature).digest()

    def find(self, texts: Iterable[str]) -> dict[str, str]:
        found = {}
        with self._transaction() as database:
            for text in texts:
                query = "SELECT parse FROM parses WHERE key = ?"
                if row := database.execute(query, [self._key(text)]).fetchone():
                    found[text] = zlib.decompress(row[0]).decode()
        return found

    def store(self, parses: Mapping[str, str]) -> None:
        rows = [(self._key(text), zlib.compress(parse.encode())) for text, parse in parses.items()]
        with self._transaction() as database:
            database.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", rows)

    def _key(self, text: str) -> bytes:
        return hashlib.blake2b(text.encode(), digest_size=16, key=self._signature).digest()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            # Only its owner may read the folder, since it holds their texts.
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse)")
                database.execute("BEGIN")
                yield database
        except (OSError, sqlite3.Error, zlib.error) as error:
            raise DataError(
                f"the parse cache {self.path} cannot be used ({error}); delete it, or set "
                "CLTE_CACHE to another folder"
            ) from None
