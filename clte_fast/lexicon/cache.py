"""Arrays that are slow to build from outside data are built once and kept on disk."""

import gc
import zlib
from collections.abc import Callable
from contextlib import suppress

from clte_fast.errors import DataError
from clte_fast.model_file import ModelFile, Section, write_sections
from clte_fast.output import cache_folder

# Raise this when what any builder returns changes.
VERSION = 2


def cached(name: str, origin: str, build: Callable[[], Section]) -> Section:
    """What `build` returns. `origin` identifies the data that it reads."""
    path = cache_folder() / f"{name}-{VERSION}-{zlib.crc32(origin.encode()):08x}.arrays"
    with suppress(OSError, DataError, KeyError):
        return ModelFile(path)[origin]
    # The builders make millions of small containers and no cycles, so collecting only costs time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        section = build()
    finally:
        if collecting:
            gc.enable()
    # Without a place to write, the next run only has to build it again.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_sections(path, {origin: section})
    return section
