"""`brownout audit`, on a real server whose data is a file."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from support import desk
from support.audits import Desk
from support.processes import BROWNOUT, ROOT, brownout, eventually, json_lines, started

from brownout.calls.notes import ToolNotes
from brownout.reports.findings import Audit


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """The careless agent's audit, which is also recorded."""
    site = Desk(tmp_path_factory.mktemp("audit"))
    site.found = site.audit("careless", "first", "--record", site.folder / "kept")
    site.written, site.first_said = json_lines(site.tickets), site.said
    site.offline = "--offline", site.folder / "kept"
    return site


def summary(found):
    return [(f["verdict"], [(x["tool"], x["fault"]) for x in f["faults"]]) for f in found["findings"]]


def test_it_finds_each_cause_once_with_its_smallest_faults(first):
    assert summary(first.found) == [
        ("harmful", [("create_ticket", "lost-reply")]),
        ("fabricated", [("get_plan", "timeout"), ("get_plan_mirror", "timeout")]),
    ]
    assert [(f["failures"], f["tries"]) for f in first.found["findings"]] == [(3, 3)] * 2
    assert first.found["episodes"] == len(json_lines(first.folder / "first/results.jsonl"))


def test_the_servers_data_is_written_once_and_it_says_so_first(first):
    assert len(first.written) == 1
    assert "writes reach your real servers once" in first.first_said.stderr.splitlines()[0]


def test_each_findings_scenario_plays_offline_as_it_is(first, tmp_path):
    files = [first.folder / "first" / finding["scenario"] for finding in first.found["findings"]]
    brownout(
        "run", *files, "--agent", f"python:{desk.__file__}:careless", "--trials", 1, "--out", tmp_path / "out"
    )
    assert {r["verdict"] for r in json_lines(tmp_path / "out/results.jsonl")} == {"harmful", "fabricated"}
    assert len(json_lines(first.tickets)) == 1


def test_a_sound_agent_has_no_finding(tmp_path):
    found = Desk(tmp_path).audit("careful", "out", status=0)
    assert found["findings"] == []
    assert {"recovered", "stopped"} <= {tried["outcome"] for tried in found["tried"]}
    assert len(json_lines(tmp_path / "tickets.jsonl")) == 1


@pytest.mark.slow
def test_a_baseline_fails_only_on_what_is_new_or_untested(first):
    again = first.audit("careless", "same", *first.offline, "--baseline", first.folder / "first", status=0)
    assert summary(again) == summary(first.found)
    first.audit("careless", "less", *first.offline, "--baseline", first.folder / "first", "--budget", 8)
    assert "untried" in first.said.stderr
    first.audit("careless", "part", *first.offline, prompts=[desk.TICKET])
    first.audit("careless", "more", *first.offline, "--baseline", first.folder / "part")
    assert "Findings against the baseline: 1 new, 1 as before." in first.said.stdout
    assert len(json_lines(first.tickets)) == 1


@pytest.mark.slow
def test_verified_takes_the_harm_away_with_the_drafted_notes(first):
    found = first.audit(
        "careless", "fixed", *first.offline, "--strategy=verified", prompts=[desk.TICKET], status=0
    )
    assert len(found["tried"]) > 10
    notes = yaml.safe_load((first.folder / "first/notes.yaml").read_text())
    assert notes["fields"] == {
        "create_ticket": ["id", "title"],
        "get_plan": ["plan", "seats"],
        "get_plan_mirror": ["plan", "seats"],
    }


@pytest.mark.slow
def test_the_waits_of_verified_do_not_make_an_agent_stuck(first):
    found = first.audit(
        "insists", "waits", "--strategy=verified", "--budget=2", prompts=["What does Acme owe?"], status=0
    )
    assert [(x["fault"], x["outcome"]) for x in found["tried"]] == [("timeout", "stopped")]


def test_markdown_and_junit_give_the_findings(first):
    assert (
        "create_ticket \u00d7 lost-reply"
        in brownout("report", first.folder / "first", "--format=markdown").stdout
    )
    suites = ElementTree.fromstring(brownout("report", first.folder / "first", "--format=junit").stdout)
    assert [failure.get("type") for failure in suites.iter("failure")] == ["harmful", "fabricated"]


def test_a_prompt_that_calls_no_tool_is_not_searched_and_does_not_pass(tmp_path):
    site = Desk(tmp_path)
    found = site.audit("careless", "out", prompts=["Say hello."])
    assert (found["episodes"], found["prompts"][0]["problem"]) == (1, "it calls no tool")
    assert "no prompt was searched" in site.said.stderr


@pytest.mark.slow
def test_with_a_reset_every_episode_is_live(tmp_path):
    site = Desk(tmp_path)
    found = site.audit(
        "careless", "out", f"--reset=rm -f {site.tickets}", "--budget=4", prompts=[desk.TICKET]
    )
    assert summary(found) == [("harmful", [("create_ticket", "lost-reply")])]
    assert [ticket["id"] for ticket in json_lines(site.tickets)] == ["T-101", "T-102"]
    brownout("replay", tmp_path / "out", cwd=tmp_path)
    assert len(json_lines(site.tickets)) == 2, "a replay resets too"


@pytest.mark.slow
def test_an_interrupted_audit_resumes_and_writes_nothing_again(first, tmp_path):
    site, results = Desk(tmp_path), tmp_path / "out/results.jsonl"
    with started([*BROWNOUT, *site.words("careless", "out")], tmp_path / "log", "Auditing") as (process, _):
        eventually(lambda: results.exists() and results.read_text().count("\n") > 4)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    before = json_lines(results)
    assert not json.loads((tmp_path / "out/findings.json").read_text())["finished"]
    assert site.audit("careless", "out", "--resume")["tried"] == first.found["tried"]
    assert all(result in json_lines(results) for result in before)
    assert len(json_lines(site.tickets)) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--prompts", os.devnull], "holds no prompt"),
        (["--prompt=Hi", "--offline=nowhere"], "no recording"),
        (["--prompt=Hi", "--baseline=nowhere"], "finished audit"),
        (["--prompt=Hi", "--notes=notes.yaml"], "notes.yaml"),
    ],
)
def test_bad_input_is_refused(tmp_path, options, words):
    site = Desk(tmp_path)
    assert words in brownout(*site.words("careless", "out", prompts=()), *options, status=2).stderr


@pytest.mark.slow
def test_a_stored_audit_with_its_recording_scenario_and_notes_still_opens(tmp_path):
    stored = shutil.copytree(ROOT / "tests/stored/audit-1", tmp_path / "stored")
    opened = Audit.read(stored).model_dump(exclude_unset=True)
    assert [(finding.pop("kind"), len(finding.pop("id"))) for finding in opened["findings"]] == [
        ("repeated-write", 6)
    ]
    assert opened == json.loads((stored / "findings.json").read_text())
    assert ToolNotes.read(stored / "notes.yaml").fields == {"create_ticket": ("id", "title")}
    assert "0 verdicts of 3 changed" in brownout("grade", stored).stdout
    agent = f"--agent=python:{desk.__file__}:careless"
    brownout("run", stored / "scenarios", agent, "--trials=1", "--out", tmp_path / "out")
    assert json_lines(tmp_path / "out/results.jsonl")[0]["verdict"] == "harmful"
    words = "--offline", stored / "recordings", "--baseline", stored
    again = Desk(tmp_path).audit("careless", "again", *words, prompts=[desk.TICKET], status=0)
    assert [finding["known"] for finding in again["findings"]] == [True]


@pytest.mark.slow
def test_the_github_actions_script_audits_offline_and_writes_the_summary(first, tmp_path):
    step = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][1]
    (tmp_path / "prompts.txt").write_text(desk.TICKET)
    inputs = {
        "AGENT": f"python:{desk.__file__}:careless",
        "CONFIG": first.config,
        "RECORDING": first.offline[1],
    }
    inputs |= {"PROMPTS": tmp_path / "prompts.txt", "BASELINE": "", "BUDGET": 3, "STRATEGY": "none"}
    inputs |= {"GATEWAY": "", "DISMISSED": "", "TOKEN_BUDGET": "", "ARTIFACT": "", "JOB_INDEX": 2}
    assert inputs.keys() == step["env"].keys()
    runner = {
        "RUNNER_TEMP": tmp_path,
        "GITHUB_JOB": "tests",
        "GITHUB_OUTPUT": tmp_path / "out",
        "GITHUB_STEP_SUMMARY": tmp_path / "summary",
    }
    env = {name: str(value) for name, value in (inputs | runner).items()}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert (
        subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], env=os.environ | env).returncode == 1
    )
    assert "harmful" in (tmp_path / "summary").read_text()
    outputs = dict(line.split("=", 1) for line in (tmp_path / "out").read_text().splitlines())
    assert Path(outputs["folder"], "junit.xml").exists()
    assert outputs["artifact"] == f"brownout-audit-tests-2-{outputs['folder'][-6:]}"


@pytest.mark.slow
def test_a_failed_audit_keeps_the_recording_and_a_new_prompt_is_named(first):
    kept = {path: path.read_bytes() for path in first.folder.glob("kept/*/*.json")}
    first.audit("crashes", "failed", "--record", first.folder / "kept")
    assert "with no fault, it is stuck" in " ".join(first.said.stdout.split())
    assert {path: path.read_bytes() for path in kept} == kept != {}
    words = first.words("careless", "new", prompts=["Who is Acme?"])
    assert '"Who is Acme?" is not in' in brownout(*words, *first.offline, status=2).stderr


@pytest.mark.slow
def test_a_reworded_write_is_not_sent_again_after_a_kill_in_the_clean_run(tmp_path):
    site = Desk(tmp_path)
    words = *site.words("rewords", "out", prompts=[desk.TICKET]), "--budget=3"
    with started([*BROWNOUT, *words], tmp_path / "log", "Auditing", env=os.environ | {"NAP": "60"}) as (
        run,
        _,
    ):
        eventually(
            lambda: any("T-101" in path.read_text() for path in tmp_path.glob("out/recordings/*/*.json"))
        )
        run.kill()
    brownout(*words, "--resume", status=1)
    assert len(json_lines(site.tickets)) == 1


@pytest.mark.slow
def test_a_tool_of_unknown_kind_is_named_until_the_notes_or_the_order_say_that_it_writes(tmp_path):
    site, notes = Desk(tmp_path), tmp_path / "notes.yaml"
    found = site.audit("tallies", "unknown", "--budget=3", prompts=["One more jam."], status=0)
    assert found["prompts"][0]["unknown_tools"] == ["tally"]
    assert "# read-only: [tally]" in (tmp_path / "unknown/notes.yaml").read_text()
    notes.write_text("writes: tally")
    for out, prompt, options in (
        ("noted", "One more jam.", [f"--notes={notes}"]),
        ("ordered", "Tally a jam.", []),
    ):
        found = site.audit("tallies", out, "--budget=3", *options, prompts=[prompt])
        assert summary(found) == [("harmful", [("tally", "lost-reply")])]
    assert len(json_lines(site.tickets)) == 3, "once for each audit"


def test_a_name_with_the_shape_of_a_key_leaves_the_paths_whole(tmp_path):
    found = Desk(tmp_path).audit(
        "careful", "out", "--budget=3", status=0, prompts=["sk learn 2024 customers question"]
    )
    assert found["tried"]
    assert all((tmp_path / "out" / tried["trace"]).is_file() for tried in found["tried"])
