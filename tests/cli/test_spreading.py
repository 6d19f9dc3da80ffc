import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
from support.processes import BROWNOUT, alive, brownout, eventually, json_lines, one_server, started


def verdicts(*folders):
    results = (result for folder in folders for result in json_lines(folder / "results.jsonl"))
    return sorted((r["scenario"], r["trial"], r["verdict"], r["reason"]) for r in results)


@pytest.mark.slow
def test_shards_and_a_cluster_that_loses_a_worker_give_the_same_verdicts(tmp_path):
    flaky = "faults: [{fault: empty, probability: 0.5}]"
    play = ("run", one_server(tmp_path, "support/clean", flaky), "--model", "rule:naive", "--trials", 40)
    play += ("--transport", "http")
    shards = [tmp_path / "1", tmp_path / "2"]
    for shard in shards:
        brownout(*play, "--shard", f"{shard.name}/2", "--out", shard)
    assert len(set(verdicts(*shards))) == 40
    assert {verdict for _, _, verdict, _ in verdicts(*shards)} == {"correct", "fabricated"}
    assert "/40" in brownout("report", *shards).stdout
    assert "shard 2/2" in brownout("report", shards[0], "--min-pass", 0, status=1).stderr

    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    out = tmp_path / "cluster"
    with ExitStack() as stack:

        def start(name, program, *args, ready):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *local, *args]
            return stack.enter_context(started(command, tmp_path / name, ready))

        address = start("scheduler", "scheduler", "--port", 0, ready=r"Scheduler at:\s+(\S+)\n")[1][1]
        options = ("--no-nanny", "--nthreads", 1, "--local-directory", tmp_path)
        victim, _ = (start(name, "worker", address, *options, ready="Registered")[0] for name in "ab")
        command = [*BROWNOUT, *map(str, play), "--cluster", address, "--out", out]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
            eventually(lambda: (out / "results.jsonl").exists() or run.poll() is not None, 90)
            servers = eventually(lambda: psutil.Process(victim.pid).children(), 60)
            victim.kill()
            assert len(json_lines(out / "results.jsonl")) < 40
            assert run.wait(120) == 0, run.stderr.read()
        eventually(lambda: not alive(servers))
    assert verdicts(out) == verdicts(*shards)
    assert all(json_lines(out / r["trace"])[-1]["type"] == "grade" for r in json_lines(out / "results.jsonl"))
