"""Keeping a long run's memory flat, where the C library is glibc."""

import ctypes

_LIBC = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_LIBC, "malloc_trim")
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def keep_large_blocks_off_the_heap() -> None:
    """Left to itself, glibc moves ever larger blocks onto the heap, and the holes add up.

    This holds for the whole process, so only the command line asks for it.
    """
    if _IS_GLIBC:
        _LIBC.mallopt(M_MMAP_THRESHOLD, 1_500_000)


def reuse_large_blocks() -> None:
    """The opposite, for a cluster. Dask copies each chunk several times, and starts its workers
    with a setting under which every copy and every array would be fresh pages."""
    if _IS_GLIBC:
        _LIBC.mallopt(M_MMAP_THRESHOLD, 32_000_000)
        _LIBC.mallopt(M_TRIM_THRESHOLD, 64_000_000)


def release_free_memory() -> None:
    """Hand the heap's free pages back to the system.

    Its cache of small blocks pins the holes that chunks leave, so the heap would otherwise grow
    by some 50 KB with each chunk.
    """
    if _IS_GLIBC:
        _LIBC.malloc_trim(ctypes.c_size_t(0))
