"""Keeping a long run's memory flat, where the C library is glibc."""

import ctypes

_LIBC = ctypes.CDLL(None)
_IS_GLIBC = hasattr(_LIBC, "malloc_trim")
M_MMAP_THRESHOLD = -3


def keep_large_blocks_off_the_heap() -> None:
    """Left to itself, glibc moves ever larger blocks onto the heap, and the holes add up.

    This holds for the whole process, so only the command line asks for it.
    """
    if _IS_GLIBC:
        _LIBC.mallopt(M_MMAP_THRESHOLD, 1_500_000)


def release_free_memory() -> None:
    """Hand the heap's free pages back to the system.

    Its cache of small blocks pins the holes that chunks leave, so the heap would otherwise grow
    by some 50 KB with each chunk.
    """
    if _IS_GLIBC:
        _LIBC.malloc_trim(ctypes.c_size_t(0))
