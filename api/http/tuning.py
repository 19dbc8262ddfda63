"""Settings of the interpreter and the allocator, for a worker that has many threads."""

import ctypes
import platform
import sys

# From glibc's malloc.h.
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8


def tune_worker() -> None:
    """Call it before any thread is started."""
    # A command gives up the GIL dozens of times. Beside a busy thread, each would cost it 5 ms.
    sys.setswitchinterval(0.0005)
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        # Otherwise what one thread frees is kept for that thread, and large blocks are never given back.
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 1 << 20)
