"""Outputs that appear whole or not at all."""

import errno
import fcntl
import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from clte_fast.errors import UsageError

PathLike = str | os.PathLike[str]
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def cache_folder() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("CLTE_CACHE") or Path(home, "clte_fast"))


def is_replaceable(path: PathLike | None) -> bool:
    """A device, a pipe or an open descriptor is not, and holds no earlier content to lose."""
    name = os.fspath(path or "-")
    if name in ("-", "/dev/stdout", "/dev/stderr") or name.startswith(("/dev/fd/", "/proc/self/")):
        return False
    return os.path.isfile(name) or not os.path.exists(name)


def beside(path: PathLike, suffix: str) -> Path:
    """A hidden name that is the same in every run, so that a killed run's files do not pile up."""
    final = Path(path).resolve()
    return final.with_name(f".clte-{zlib.crc32(os.fsencode(final.name)):08x}{suffix}")


@contextmanager
def claiming(working: Path, path: PathLike) -> Iterator[int]:
    """Open a working file of the output `path`, unless another run has it open."""
    try:
        descriptor = os.open(working, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        with suppress(OSError):  # some network file systems have no locks
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise UsageError(f"another run is writing {path}") from None
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft's path, and move the draft to `path` if the block ends well."""
    if not is_replaceable(path) and path != "-":
        yield Path(path)
        return
    final = Path(path).resolve()
    draft = beside(path, f".part{Path(path).suffix[:16].lower()}")
    with claiming(draft, path) as descriptor:
        try:
            os.ftruncate(descriptor, 0)
            if final.exists():
                draft.chmod(final.stat().st_mode | 0o600)
            yield draft
            os.fsync(descriptor)
            draft.replace(final)
        except BaseException as error:
            draft.unlink(missing_ok=True)
            if isinstance(error, OSError) and error.errno in NO_ROOM and not error.filename:
                error.filename = os.fspath(path)
            raise


@contextmanager
def open_outputs(paths: Sequence[PathLike | None]) -> Iterator[list[IO[bytes]]]:
    """Binary streams, compressed as the suffixes say; standard output for None or -.

    No file takes its place until all are written.
    """
    with ExitStack() as stack:
        drafts = [
            None if path is None or path == "-" else stack.enter_context(replacing(path))
            for path in paths
        ]
        yield [stack.enter_context(_stream(draft)) for draft in drafts]


@contextmanager
def open_output(path: PathLike | None) -> Iterator[IO[bytes]]:
    with open_outputs([path]) as (stream,):
        yield stream


def check_paths(inputs: Iterable[PathLike | None], outputs: Sequence[PathLike | None]) -> None:
    """Raise now, and not after a long run, if an output cannot be made or would destroy data."""
    _refuse_overwriting(inputs, outputs)
    _check_writable(outputs)


def _refuse_overwriting(
    inputs: Iterable[PathLike | None], outputs: Iterable[PathLike | None]
) -> None:
    """Raise if an output is also an input, or another output, under any name."""
    taken = {_identity(0 if path == "-" else path): "an input" for path in inputs if path}
    if os.path.isfile(1) and _identity(1) in taken:
        raise UsageError("standard output is also an input; choose another output path")
    for path in outputs:
        if path and is_replaceable(path):
            if role := taken.get(_identity(path)):
                raise UsageError(f"{path} is also {role}; choose another output path")
            taken[_identity(path)] = "another output"


def _check_writable(outputs: Iterable[PathLike | None]) -> None:
    for path in filter(None, outputs):
        folder = Path(path).parent
        if os.path.isdir(path) or os.fspath(path).endswith("/"):
            raise UsageError(f"{path} is a folder; name an output file")
        if not folder.is_dir():
            raise UsageError(f"cannot write {path}: the folder {folder} does not exist")
        needed = [each for each in (path, folder) if os.path.exists(each) and is_replaceable(path)]
        if not all(os.access(each, os.W_OK) for each in needed):
            raise UsageError(f"cannot write {path}: permission denied")


@contextmanager
def _stream(draft: Path | None) -> Iterator[IO[bytes]]:
    if draft is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif draft.suffix in COMPRESSED:
        from xopen import xopen

        with xopen(draft, "wb", threads=0) as stream:
            yield stream
    else:
        with draft.open("ab") as stream:
            yield stream


def _identity(file: PathLike | int) -> object:
    try:
        status = os.stat(file)
    except OSError:
        return file if isinstance(file, int) else Path(file).resolve()
    return status.st_dev, status.st_ino
