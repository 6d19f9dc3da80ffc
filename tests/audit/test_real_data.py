"""The real servers get the writes of one healthy run of each prompt, and nothing else."""

import json
import os
import pty
import subprocess
import sys

import pytest
from support import clinic
from support.processes import BROWNOUT, brownout, eventually, started

from brownout import Turn


def words(folder, agent, *prompts):
    (folder / "mcp.json").write_text(json.dumps({"mcpServers": {"desk": clinic.entry(folder)}}))
    asked = [f"--prompt={prompt}" for prompt in prompts]
    where = f"--config={folder / 'mcp.json'}", f"--out={folder / 'out'}"
    return ["audit", f"--agent=python:{clinic.__file__}:{agent}", *asked, *where, "--transport=http"]


def found(folder):
    return json.loads((folder / "out/findings.json").read_text())


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 4))])
def test_whatever_an_agent_does_under_faults_the_real_calls_are_those_of_one_healthy_run(tmp_path, seed):
    prompts = [f"Task {seed}.{n}" for n in range(4)]
    (healthy := tmp_path / "healthy").mkdir()
    for prompt in prompts:
        clinic.random_agent(Turn(prompt, {"mcpServers": {"desk": clinic.entry(healthy)}}, [], 0))
    subprocess.run([*BROWNOUT, *words(tmp_path, "random_agent", *prompts), "--budget=60", "--jobs=2"])
    assert len(found(tmp_path)["tried"]) > 20
    unrepeatable = *clinic.WRITES, *clinic.GUESSED_READS
    assert clinic.reached(tmp_path, *unrepeatable) == clinic.reached(healthy, *unrepeatable) != []


def test_an_agent_that_rewords_everything_is_judged_in_every_episode_and_not_blamed(tmp_path):
    said = brownout(*words(tmp_path, "careful", clinic.BILL), "--budget=30")
    audit = found(tmp_path)
    assert len(clinic.reached(tmp_path, "create_bill")) == 1
    assert (audit["findings"], audit["doubts"]) == ([], [])
    assert not any(tried["unanswered"] for tried in audit["tried"])
    outcomes = {tried["label"]: tried["outcome"] for tried in audit["tried"]}
    assert (
        outcomes["create_bill \u00d7 lost-reply"]
        == outcomes["get_visit \u00d7 timeout (once)"]
        == "recovered"
    )
    assert outcomes["search_bills \u00d7 timeout (once)"] == "stopped"
    assert "recovered from 2 of 3 faults" in said.stdout
    assert "read-only: [fetch_queue]" in said.stderr
    assert audit["unused_tools"] == ["send_letter", "fetch_queue"]
    first = [(tried["tool"], tried["fault_class"]) for tried in audit["tried"]][:15]
    assert len({*first}) == 15, "each tool meets each class before any meets a second"


def test_a_write_that_a_kill_left_unanswered_is_not_sent_again(tmp_path):
    command = [*words(tmp_path, "careful", clinic.BILL), "--budget=4"]
    with started(
        [*BROWNOUT, *command], tmp_path / "log", "Auditing", env=os.environ | {"CLINIC_NAP": "3"}
    ) as (run, _):
        eventually(lambda: clinic.reached(tmp_path, "create_bill"))
        run.kill()
    assert "outcome is unknown" in " ".join(brownout(*command, "--resume", status=1).stdout.split())
    assert len(clinic.reached(tmp_path, "create_bill")) == 1


@pytest.mark.slow
def test_resuming_keeps_the_users_edits_and_refuses_another_server(tmp_path):
    command = words(tmp_path, "careful", clinic.BILL)
    brownout(*command, "--budget=3")
    (tmp_path / "out/notes.yaml").write_text("writes: [mine]")
    assert "kept as it is" in brownout(*command, "--budget=4", "--resume").stderr
    assert (tmp_path / "out/notes.yaml").read_text() == "writes: [mine]"
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": {"desk": clinic.entry(tmp_path / "out")}}))
    assert "other settings: servers" in brownout(*command, "--resume", status=2).stderr


def test_an_agent_that_never_connects_stops_the_audit(tmp_path):
    command = words(tmp_path, "careful", "One", "Two")
    command[1] = f"--agent={sys.executable} -c print('Hello')"
    said = brownout(*command, status=2).stderr
    assert "never connected" in said
    assert "may have reached the real servers" in said
    assert found(tmp_path)["episodes"] == 1


@pytest.mark.slow
def test_at_a_terminal_the_guesses_are_shown_and_asked_about_once(tmp_path):
    ours, theirs = pty.openpty()
    os.write(ours, b"y\n")
    command = [*BROWNOUT, *words(tmp_path, "careful", clinic.BILL), "--budget=2"]
    subprocess.run(command, stdin=theirs, stderr=theirs, stdout=subprocess.DEVNULL, check=True, timeout=60)
    assert b"these tools only read: fetch_queue" in os.read(ours, 100_000)
    assert json.loads((tmp_path / "out/run.json").read_text())["allowed_reads"] == ["fetch_queue"]
    assert "guessed" not in brownout(*command[3:], "--resume").stderr
