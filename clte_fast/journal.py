"""What a run has computed so far, kept beside its output until that is whole.

A resumed run reads its corpus and writes its outputs from the start again, which is cheap, and
takes each chunk's result from here. So every format, count and option comes out as it would have.

The file is a series of entries: the run's description, and then one for each chunk. Each is its
size and CRC-32, then its bytes, so that one that a kill has torn is seen and dropped.
"""

import hashlib
import json
import os
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from clte_fast import __version__
from clte_fast.errors import DataError, UsageError
from clte_fast.output import PathLike, beside, claiming
from clte_fast.progress import Progress

VERSION = 1
FRAME = struct.Struct("<QI")


class Journal:
    def __init__(self, file: IO[bytes], model_path: Path) -> None:
        self._file = file
        self.model_path = model_path  # for a model that the run trains

    def read(self) -> bytes | None:
        """The next entry. After the last whole one, the file is ready for `write`."""
        start = self._file.tell()
        frame = self._file.read(FRAME.size)
        if len(frame) == FRAME.size:
            size, checksum = FRAME.unpack(frame)
            if 0 < size <= os.fstat(self._file.fileno()).st_size:
                entry = self._file.read(size)
                if len(entry) == size and zlib.crc32(entry) == checksum:
                    return entry
        self._file.seek(start)
        self._file.truncate()
        return None

    def write(self, entry: bytes) -> None:
        self._file.write(FRAME.pack(len(entry), zlib.crc32(entry)) + entry)
        self._file.flush()


@contextmanager
def keeping(
    output: PathLike, run: Mapping[str, Any], resume: bool, progress: Progress
) -> Iterator[Journal]:
    """The journal of `output`. `run` has all that decides the results, as JSON, by name."""
    run = json.loads(json.dumps({"clte_fast's version": [__version__, VERSION], **run}))
    path, model_path = beside(output, ".journal"), beside(output, ".model")
    with claiming(path, output) as descriptor, open(descriptor, "r+b", closefd=False) as file:
        journal = Journal(file, model_path)
        if resume and (entry := journal.read()):
            earlier = json.loads(entry)
            if changed := [
                name for name in {**earlier, **run} if earlier.get(name) != run.get(name)
            ]:
                raise UsageError(
                    f"cannot resume {output}: {' and '.join(changed)} changed since that run "
                    "began; leave out --resume to start again"
                )
        else:
            model_path.unlink(missing_ok=True)
            file.truncate(0)
            journal.write(json.dumps(run).encode())
        begun, worth_keeping = file.tell(), False
        try:
            yield journal
        except BaseException as error:
            # Bad data or usage takes another input or option to mend, which rules out resuming.
            has_work = os.fstat(descriptor).st_size > begun or model_path.exists()
            worth_keeping = has_work and (resume or not isinstance(error, DataError | UsageError))
            raise
        finally:
            if worth_keeping:
                progress.note("The work so far is kept; the same command with --resume goes on.")
            else:
                model_path.unlink(missing_ok=True)
                path.unlink(missing_ok=True)


def fingerprint(path: PathLike) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fingerprint_many(paths: Iterable[Path]) -> str:
    """By name, size and time, for files that are too many to read."""
    facts = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    return hashlib.sha256(repr(facts).encode()).hexdigest()
