"""How many threads inference should use. More than the cores on offer makes it many times slower."""

import os
import platform
import subprocess
from contextlib import suppress
from pathlib import Path

from brownout.core.errors import UsageError


def usable_cores(system: Path = Path("/sys")) -> int:
    if chosen := os.environ.get("BROWNOUT_THREADS"):
        if not chosen.isdecimal() or int(chosen) < 1:
            raise UsageError(f"BROWNOUT_THREADS must be a whole number above 0, not {chosen!r}")
        return int(chosen)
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
