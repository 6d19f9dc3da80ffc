"""Outside benchmarks. Each runs in the Python that the user installed it in, since their pins clash."""

import atexit
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from brownout.core import rpc
from brownout.core.errors import HarnessError, UsageError, unknown

# Each is a module here that fits `host.Adapter`, and what it needs.
BENCHMARKS = {
    "bfcl": ("bfcl_multi_turn", "bfcl-eval"),
    "tau2": ("tau2_retail", "sierra-research/tau2-bench"),
}


def is_outside(scenario: str) -> bool:
    return scenario.partition("/")[0] in BENCHMARKS


class Bridge:
    """Our end of the pipes to one `host.py`, which ends when they close."""

    def __init__(self, benchmark: str) -> None:
        module, package = BENCHMARKS[benchmark]
        variable = f"BROWNOUT_{benchmark.upper()}_PYTHON"
        python = os.environ.get(variable) or sys.executable
        advice = f"{benchmark} needs {package}: install it, and set {variable} to that environment's python"
        self._name, self._lock = benchmark, threading.Lock()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._process = subprocess.Popen(
                [python, str(Path(__file__).with_name("host.py")), module],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                start_new_session=True,
            )
        except OSError as error:
            raise UsageError(f"{advice}. Cannot run {python}: {error.strerror}") from None
        atexit.register(self._log.close)
        atexit.register(self._process.communicate)
        try:
            self.tasks: list[str] = self.ask("tasks")
        except HarnessError as error:
            raise UsageError(f"{advice}. With {python}, {error}") from None

    def ask(self, order: str, *arguments: Any) -> Any:
        """Call a method of `host.Host`."""
        assert self._process.stdin and self._process.stdout
        with self._lock, suppress(BrokenPipeError):
            self._process.stdin.write(rpc.encode([order, *arguments]) + b"\n")
            self._process.stdin.flush()
            if line := self._process.stdout.readline():
                answer = rpc.decode(line)
                if "error" in answer:
                    raise HarnessError(f"{self._name} failed: {answer['error']}")
                return answer["value"]
        self._process.wait()
        self._log.seek(0)
        last_words = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise HarnessError(f"the process of {self._name} ended: {last_words}")


@cache
def bridge(benchmark: str) -> Bridge:
    if benchmark not in BENCHMARKS:
        raise UsageError(unknown("benchmark", benchmark, BENCHMARKS))
    return Bridge(benchmark)
