"""However a run ends, what it finished stays, and `--resume` plays each other episode once."""

import json
import os
import resource
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from reports.stub_model import stub_model
from support.processes import BROWNOUT, ROOT, alive, brownout, descendants, eventually, json_lines, one_server

from brownout.core.clock import RealClock
from brownout.core.files import replacing
from brownout.traces.events import Said
from brownout.traces.store import TraceWriter, read_trace

CAREFUL = ("--model", "rule:careful")


class Run:
    def __init__(self, folder, trials):
        self.trials, self.out = trials, folder / "run"
        self.results = self.out / "results.jsonl"
        self.arguments = ["run", one_server(folder, "support/timeout"), "--trials", trials, "--out", self.out]

    @contextmanager
    def under_way(self, *options):
        command = [*BROWNOUT, *map(str, [*self.arguments, *options])]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, start_new_session=True
        ) as process:
            try:
                eventually(lambda: self.results.exists() and self.results.read_text().count("\n") >= 3, 60)
                yield process
            finally:
                process.kill()

    def resume(self, *options):
        lines = self.results.read_text().split("\n")[:-1]
        kept = [result for result in map(json.loads, lines) if result["verdict"] != "error"]
        assert 0 < len(kept) < self.trials
        brownout(*self.arguments, *options, "--resume")
        results = json_lines(self.results)
        assert all(result in results for result in kept)
        assert sorted(result["trial"] for result in results) == list(range(self.trials))
        assert "error" not in {result["verdict"] for result in results}
        assert "0 verdicts" in brownout("grade", self.out).stdout


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_after_a_signal(tmp_path, ending):
    run = Run(tmp_path, 30)
    with run.under_way(*CAREFUL) as process:
        children = descendants(process)
        (os.killpg if ending == signal.SIGINT else os.kill)(process.pid, ending)  # Ctrl-C hits the group.
        output = process.communicate(timeout=30)[0]
    assert children
    eventually(lambda: not alive(children), 10)
    assert "Traceback" not in output
    assert ending != signal.SIGINT or (process.returncode, "timeout" in output) == (130, True)

    run.results.write_text(run.results.read_text() + '{"scenario": "torn')
    run.resume(*CAREFUL)


@pytest.mark.slow
def test_after_a_full_disk(tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    run = Run(tmp_path, 60)
    failed = brownout(*run.arguments, *CAREFUL, "--jobs", 2, status=3, preexec_fn=small_disk)
    assert "cannot write to" in failed.stderr
    assert not list(run.out.glob(".*.new"))
    run.resume(*CAREFUL)


@pytest.mark.slow
def test_after_the_model_server_has_gone(tmp_path):
    run, first_server = Run(tmp_path, 60), stub_model()
    with run.under_way(*first_server.__enter__(), "--jobs", 3) as process:
        first_server.__exit__(None, None, None)
        output = process.communicate(timeout=200)[0]
    assert (process.returncode, "Traceback" in output) == (3, False)
    assert "no reply from the model server" in output
    with stub_model() as elsewhere:
        run.resume(*elsewhere)


@pytest.mark.slow
def test_a_folder_has_one_run(tmp_path):
    run = Run(tmp_path, 5000)
    with run.under_way(*CAREFUL):
        assert "another run is writing" in brownout(*run.arguments, *CAREFUL, "--resume", status=2).stderr
    kept = run.results.read_bytes()
    assert "already holds a run" in brownout(*run.arguments, *CAREFUL, status=2).stderr
    refused = brownout(*run.arguments, *CAREFUL, "--resume", "--seed", 1, status=2)
    assert "other settings: seed" in refused.stderr
    assert "choose another --out" in brownout("report", run.out, "--out", run.results, status=2).stderr
    assert run.results.read_bytes() == kept


@pytest.mark.slow
def test_another_model_of_the_same_name_cannot_resume(tmp_path):
    run = Run(tmp_path, 2)
    with stub_model() as model:
        brownout(*run.arguments, *model)
        run.results.write_text(run.results.read_text().splitlines(keepends=True)[0])
        info = json.loads((run.out / "run.json").read_text())
        info["models"]["openai:stub"]["tools"] = "by another route"
        (run.out / "run.json").write_text(json.dumps(info))
        assert "another openai:stub" in brownout(*run.arguments, *model, "--resume", status=2).stderr


def test_a_torn_line_does_not_spoil_the_next(tmp_path):
    path = tmp_path / "trace.jsonl"
    for text in ("before", "after"):
        with TraceWriter(path, RealClock()) as trace:
            trace.write(Said(role="user", text=text))
        with path.open("ab") as file:
            file.write(b'{"type": "mess')
    assert [event.text for event in read_trace(path)[1:]] == ["before", "after"]


@pytest.mark.parametrize("locks", ["yes", "no"])
def test_where_appends_are_not_atomic_the_lock_keeps_every_line(tmp_path, locks):
    path, names = tmp_path / "trace.jsonl", ["a", "b", "c"]
    with TraceWriter(path, RealClock()), ExitStack() as stack:
        command = [sys.executable, ROOT / "tests/support/windows_appender.py", path]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        writers = [stack.enter_context(subprocess.Popen([*command, name, locks], **pipes)) for name in names]
        assert [writer.stdout.readline() for writer in writers] == [b"ready\n"] * 3
        for writer in writers:
            writer.stdin.close()
    assert [writer.returncode for writer in writers] == [0, 0, 0]
    written = [f"{name} {number}" for name in names for number in range(50)]
    if locks == "yes":
        assert sorted(event.text for event in read_trace(path)[1:]) == sorted(written)
    else:  # The control: the stand-in for Windows really does lose lines.
        assert not all(f'"{text}"' in path.read_text() for text in written)


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    (path := tmp_path / "report.html").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half of the new")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("report.html", "old")]
