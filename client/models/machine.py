"""How much of the machine inference may use: its cores and its memory."""

import os
import platform
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from brownout.core.errors import UsageError

_LARGEST_POOL = 32_768
"""Attention passes over every cell in use, even another conversation's, so a fuller pool is a slower one."""


def usable_cores(system: Path = Path("/sys")) -> int:
    """More threads than the cores on offer make it many times slower."""
    if chosen := _chosen("BROWNOUT_THREADS"):
        return chosen
    affinity = getattr(os, "sched_getaffinity", None)
    allowed = affinity(0) if affinity else range(os.cpu_count() or 1)
    limits = [len(allowed)]
    with suppress(OSError):  # Two hyperthreads share one core's arithmetic.
        siblings = (system / f"devices/system/cpu/cpu{n}/topology/thread_siblings_list" for n in allowed)
        limits.append(len({file.read_text() for file in siblings}))
    with suppress(OSError, ValueError):  # A container's quota; "max" is no number and no limit.
        quota, period = (system / "fs/cgroup/cpu.max").read_text().split()
        limits.append(int(quota) // int(period))
    if platform.system() == "Darwin":  # Efficiency cores would hold the others back.
        with suppress(OSError, ValueError):
            command = ["sysctl", "-n", "hw.perflevel0.physicalcpu"]
            limits.append(int(subprocess.run(command, capture_output=True, check=False).stdout))
    return max(min(limits), 1)


@contextmanager
def brief_spinning() -> Iterator[None]:
    """Load OpenMP within this block, and its threads soon sleep while they wait for one another.

    By default they spin for milliseconds. Whenever a server or any other process has one of the cores, the
    spinning thread then holds the core that the thread it waits for needs.
    """
    if {"GOMP_SPINCOUNT", "OMP_WAIT_POLICY"} & os.environ.keys():
        yield
        return
    os.environ["GOMP_SPINCOUNT"] = "3000"
    try:
        yield
    finally:
        del os.environ["GOMP_SPINCOUNT"]  # It is read once, and the programs that we start should not get it.


def pool_size(context: int, token_bytes: int, root: Path = Path("/")) -> int:
    """Tokens of cache for all the conversations: up to four whole contexts, in a third of free memory."""
    if chosen := _chosen("BROWNOUT_POOL"):
        return max(chosen, context)
    fitting = _free_memory(root) // 3 // (context * token_bytes)
    return context * max(1, min(fitting, 4, _LARGEST_POOL // context))


def _free_memory(root: Path) -> int:
    limits = []
    with suppress(AttributeError, OSError, ValueError):  # All that macOS tells.
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 3 // 4)
    with suppress(OSError, IndexError):
        limits.append(int((root / "proc/meminfo").read_text().split("MemAvailable:")[1].split()[0]) * 1024)
    with suppress(OSError, ValueError):
        most, used = (int((root / f"sys/fs/cgroup/memory.{name}").read_text()) for name in ("max", "current"))
        limits.append(most - used)
    return min(limits, default=0)


def _chosen(variable: str) -> int:
    chosen = os.environ.get(variable, "")
    if chosen and not (chosen.isdecimal() and 0 < int(chosen) < 2**31):
        raise UsageError(f"{variable} must be a whole number above 0, not {chosen!r}")
    return int(chosen or 0)
