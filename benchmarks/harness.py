"""What the harness costs, with a rule agent in place of a model.

python benchmarks/harness.py warm            a warm episode over a cold one, on both transports
python benchmarks/harness.py scale [N M]     time and memory of N episodes (2,000) and of M (20,000)
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

WARM = "payloads/truncated"
SCALE = str(Path(__file__).with_name("one-call.yaml"))


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def run(scenario: str, trials: int, *options: str, watch: bool = False) -> Run:
    """One whole `brownout run`, from the shell's side. Memory is that of all its processes."""
    command = [sys.executable, "-m", "brownout", "run", scenario, "--model", "rule:careful"]
    with tempfile.TemporaryDirectory() as out:
        began, cpu, peak = time.perf_counter(), _children_cpu(), 0
        words = [*command, "--trials", str(trials), "--out", out, *options]
        with psutil.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while watch and process.poll() is None:
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(member.memory_info().rss for member in family))
                time.sleep(0.25)
        measured = Run(time.perf_counter() - began, _children_cpu() - cpu, peak)
        with Path(out, "results.jsonl").open() as results:
            assert sum(json.loads(line)["passed"] for line in results) == trials
    return measured


def _children_cpu() -> float:
    times = psutil.Process().cpu_times()
    return float(times.children_user + times.children_system)


def warm(episodes: int = 200) -> None:
    print("| transport | cold | warm | ratio |\n| --- | --- | --- | --- |")
    for transport in ("stdio", "http"):
        cold = statistics.median(run(WARM, 1, "--transport", transport).seconds for _ in range(3))
        each = (run(WARM, 1 + episodes, "--transport", transport).seconds - cold) / episodes
        print(f"| {transport} | {cold:.2f} s | {each * 1000:.0f} ms | 1/{cold / each:.0f} |")


def scale(*sizes: int) -> None:
    print("| episodes | time for each | CPU for each | peak memory |\n| --- | --- | --- | --- |")
    for size in sizes or (2_000, 20_000):
        seconds, cpu, peak = run(SCALE, size, "--transport", "http", "--jobs", "2", watch=True)
        cells = (
            f"{size:,}",
            f"{seconds / size * 1000:.1f} ms",
            f"{cpu / size * 1000:.1f} ms",
            f"{peak / 1e6:.0f} MB",
        )
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in ("warm", "scale"):
        sys.exit(__doc__)
    {"warm": warm, "scale": scale}[sys.argv[1]](*map(int, sys.argv[2:]))
