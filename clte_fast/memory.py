"""Keeping a long run's memory flat."""

import ctypes

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None)


def release_free_memory() -> None:
    """Hand the heap's free pages back to the system, where the C library is glibc.

    Its cache of small blocks pins the holes that chunks leave, so the heap would otherwise grow
    by some 50 KB with each chunk.
    """
    if _trim is not None:
        _trim(ctypes.c_size_t(0))
