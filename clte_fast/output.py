"""Outputs that appear whole or not at all."""

import os
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from clte_fast.errors import UsageError

PathLike = str | os.PathLike[str]
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft's path, and move the draft to `path` if the block ends well."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe cannot be replaced, and holds no earlier content to lose.
        yield Path(path)
        return
    final = Path(path).resolve()
    draft = final.with_name(f".{secrets.token_hex(4)}.part{final.suffix}")
    try:
        draft.touch()
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        if final.exists():
            draft.chmod(final.stat().st_mode)
        yield draft
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def open_output(path: PathLike | None) -> Iterator[IO[bytes]]:
    """A binary stream to `path`, compressed as its suffix says; standard output for None or -."""
    if path is None or path == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with replacing(path) as draft:
        if draft.suffix in COMPRESSED:
            from xopen import xopen

            with xopen(draft, "wb", threads=0) as stream:
                yield stream
        else:
            with draft.open("wb") as stream:
                yield stream


def refuse_overwriting(
    inputs: Iterable[PathLike | None], outputs: Iterable[PathLike | None]
) -> None:
    """Raise if an output is also an input, or another output, under any name."""
    taken = {_identity(path): "an input" for path in inputs if path}
    for path in outputs:
        if path and path != "-" and (os.path.isfile(path) or not os.path.exists(path)):
            if role := taken.get(_identity(path)):
                raise UsageError(f"{path} is also {role}; choose another output path")
            taken[_identity(path)] = "another output"


def check_writable(outputs: Iterable[PathLike | None]) -> None:
    """Raise now, and not after a long run, if an output's folder is missing."""
    for path in filter(None, outputs):
        if os.path.isdir(path):
            raise UsageError(f"{path} is a folder; name an output file")
        if not Path(path).parent.is_dir():
            raise UsageError(f"cannot write {path}: the folder {Path(path).parent} does not exist")


def _identity(path: PathLike) -> object:
    try:
        status = os.stat(0 if path == "-" else path)
    except OSError:
        return Path(path).resolve()
    return status.st_dev, status.st_ino
