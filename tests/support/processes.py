import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
BROWNOUT = [sys.executable, "-m", "brownout"]
SCRIPTED = [sys.executable, str(Path(__file__).with_name("scripted_server.py"))]
SDK_SERVER = [sys.executable, str(Path(__file__).with_name("sdk_server.py"))]


def brownout(*args, status=0, **options):
    done = subprocess.run(
        [*BROWNOUT, *map(str, args)], capture_output=True, text=True, timeout=1200, **options
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def one_server(folder, base, *lines):
    """A bundled scenario without its backup, since each server's process takes a second to start."""
    path = folder / f"{base.rpartition('/')[2]}.yaml"
    path.write_text("\n".join([f"extends: {base}", "servers: orders", "tools: lookup_order", *lines]))
    return path


def json_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def alive(processes):
    def running(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(running, processes))


@contextmanager
def started(command, log, ready, **options):
    """A process whose output goes to `log`. Yields it, and the match of `ready` in that output."""
    with (
        log.open("w") as output,
        subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, **options) as process,
    ):
        try:
            eventually(lambda: re.search(ready, log.read_text()) or process.poll() is not None, 60)
            found = re.search(ready, log.read_text())
            assert found, log.read_text()
            yield process, found
        finally:
            process.terminate()
    assert "Traceback" not in log.read_text(), log.read_text()


@contextmanager
def listening(log, command, *args):
    """`brownout serve` or `proxy` on a free port. Yields its URL."""
    with started([*BROWNOUT, command, "--http", 0, *args], log, r"listening on (\S+)\n") as (_, found):
        yield found[1]
