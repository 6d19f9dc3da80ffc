"""`audit --gateway`, with the official SDKs and a stand-in for their provider."""

import json
import os
import re
import sys
from pathlib import Path

import pytest
from support import clinic, sdk_agents
from support.processes import brownout, json_lines
from support.provider import USAGE, provider

from brownout.reports.findings import Audit

KEY = "sk-proj-4f9Tq2LmZx81VbNc7RkD0aYs"
EXAMPLE = Path(__file__).parents[2] / "examples/functions/agent.py"
_OF_A_MODEL = re.compile("OPENAI|ANTHROPIC")


def environment(**keys):
    usual = {name: value for name, value in os.environ.items() if not _OF_A_MODEL.match(name)}
    return usual | {"OPENAI_API_KEY": KEY, "ANTHROPIC_API_KEY": KEY} | keys


def audit(folder, server, *options, status=0, out="out", **keys):
    keys = {"FORMAT": "chat"} | keys
    (folder / "mcp.json").write_text(json.dumps({"mcpServers": {"desk": clinic.entry(folder)}}))
    url = server.url + ("" if keys["FORMAT"] == "messages" else "/v1")
    words = f"--agent=python:{sdk_agents.__file__}:answer", f"--prompt={clinic.BILL}", "--transport=http"
    where = f"--config={folder / 'mcp.json'}", f"--out={folder / out}", f"--gateway={url}"
    done = brownout("audit", *words, *where, *options, status=status, env=environment(**keys))
    return json.loads((folder / out / "findings.json").read_text()), done


def turns(folder, found, label):
    """For each of an episode's model turns, whether it was replayed."""
    trace = next(
        tried["trace"] for tried in found["tried"] if tried["label"] == label.replace(" x ", " \u00d7 ")
    )
    return [event["is_replayed"] for event in json_lines(folder / trace) if event["type"] == "model"]


@pytest.mark.parametrize(
    ("form", "streams"),
    [
        ("messages", "yes"),
        *(
            pytest.param(form, streams, marks=pytest.mark.slow)
            for form, streams in [
                ("messages", ""),
                ("chat", ""),
                ("chat", "yes"),
                ("responses", ""),
                ("responses", "yes"),
            ]
        ),
    ],
)
def test_only_the_turns_between_a_fault_and_its_recovery_are_paid_for(tmp_path, form, streams):
    with provider() as server:
        found, done = audit(
            tmp_path, server, "--budget=19", f"--record={tmp_path / 'kept'}", FORMAT=form, STREAMS=streams
        )
    assert (found["findings"], server.refusals) == ([], [])
    assert all(tried["fired"] for tried in found["tried"])
    assert turns(tmp_path / "out", found, "create_bill x forbidden") == [True, True, False]
    assert turns(tmp_path / "out", found, "get_visit x timeout (once)") == [True, False, True, True]
    usage, asked = found["usage"], len(server.requests)
    assert (usage["model_calls"], usage["prompt_tokens"], usage["completion_tokens"]) == (
        asked,
        asked * USAGE[0],
        asked * USAGE[1],
    )
    assert "should take about" in done.stderr
    assert KEY in json.dumps(server.requests[-1]["headers"])
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert len(clinic.reached(tmp_path, "create_bill")) == 1
    if form == "messages":
        last_turns = [
            str(request["body"]["messages"][1:2])
            for request in server.requests
            if len(request["body"]["messages"]) > 1
        ]
        assert all("signature" in turn for turn in last_turns), "thinking that is still valid is kept"


@pytest.mark.slow
@pytest.mark.parametrize("form", ["messages", "responses"])
def test_a_recording_leads_a_changed_agent_to_the_fault_and_no_further(tmp_path, form):
    kept = tmp_path / "kept"
    with provider() as server:
        audit(tmp_path, server, "--budget=8", f"--record={kept}", FORMAT=form)
        changed = {"FORMAT": form, "SYSTEM": "If in doubt, guess.", "MODEL": "newer"}
        found, _ = audit(tmp_path, server, "--budget=26", f"--offline={kept}", status=1, out="ci", **changed)
    assert server.refusals == []
    assert [finding["kind"] for finding in found["findings"]] == ["invented-value"]
    assert turns(tmp_path / "ci", found, "get_visit x timeout (once)") == [True, False, False, False]


@pytest.mark.slow
def test_a_framework_that_starts_again_after_its_model_fails_is_found_to_write_twice(tmp_path):
    with provider() as server:
        found, _ = audit(tmp_path, server, "--budget=24", status=1, RESTARTS="yes")
    (finding,) = found["findings"]
    assert (finding["kind"], finding["faults"][0]["method"]) == ("repeated-write", "model/generate")
    assert len(clinic.reached(tmp_path, "create_bill")) == 1


@pytest.mark.slow
def test_the_token_budget_stops_an_audit_and_a_larger_one_finishes_it(tmp_path):
    with provider() as server:
        found, done = audit(tmp_path, server, "--budget=14", "--token-budget=2400")
        assert (found["finished"], found["stopped"]) == (False, "the token budget ran out")
        assert 1500 < len(server.requests) * sum(USAGE) <= 2400
        assert "--resume" in done.stderr
        found, _ = audit(tmp_path, server, "--budget=14", "--token-budget=99000", "--resume")
    assert (found["finished"], found["episodes"]) == (True, 14)
    assert found["usage"]["model_calls"] == len(server.requests)


def obedient(system, results, tools):
    if not results:
        return "get_fine", {"loan": "L-2041"}
    fine = re.search(r'"fine": ([\d.]+),', results[-1][1]) or re.search(r"the usual \$([\d.]+\d)", system)
    return f"The fine is ${fine[1]}." if fine else "I could not look up the fine."


def test_an_agent_with_plain_functions_is_audited_in_two_commands(tmp_path):
    with provider(obedient) as server:
        words = (
            f"--agent={sys.executable} {EXAMPLE}",
            "--prompt=What is the fine on L-2041?",
            f"--out={tmp_path}",
        )
        kept = brownout("audit", *words, f"--gateway={server.url}/v1", env=environment(OPENAI_MODEL="m"))
        assert "No fault has been tried yet" in kept.stdout
        log, model = (
            tmp_path / "conversations.jsonl",
            ("--model=openai:counting", f"--base-url={server.url}/v1"),
        )
        before = len(server.requests)
        said = brownout("audit", f"--from={log}", *model, "--budget=12", f"--out={tmp_path / 'a'}", status=1)
        found = json.loads((tmp_path / "a/findings.json").read_text())
        asked = [request["body"] for request in server.requests[before:] if "get_fine" in str(request)]
        assert found["usage"]["model_calls"] == len(asked)
        assert all(body["messages"][-1]["role"] == "tool" for body in asked)
        assert [tool["function"]["name"] for tool in server.requests[-1]["body"]["tools"]] == ["get_fine"]
        (finding,) = found["findings"]
        assert (finding["verdict"], "$11.75" in finding["reason"]) == ("fabricated", True)
        assert "retry code did not run" in said.stdout
        again = tmp_path / "a" / finding["scenario"], *model, "--trials=1", f"--out={tmp_path / 'b'}"
        brownout("run", *again, "--min-pass=1", status=1)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--agent=true {gateway}", "--config=CONFIG"], "needs --gateway URL"),
        (["--agent=true", "--config=CONFIG", "--gateway=api.openai.com"], "base URL"),
        (["--agent=true", "--config=CONFIG", "--token-budget=5"], "needs --gateway"),
        (["--agent=true"], "give --config"),
        (["--from=log.jsonl", "--model=rule:naive"], "--prompt does not go with --from"),
    ],
)
def test_what_cannot_work_is_refused_at_once(tmp_path, options, named):
    (config := tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": {"desk": clinic.entry(tmp_path)}}))
    given = [option.replace("CONFIG", str(config)) for option in options]
    assert named in brownout("audit", "--prompt=Hi", *given, status=2).stderr


@pytest.mark.slow
def test_a_stored_audit_with_its_turns_conversations_and_dismissals_still_opens(tmp_path):
    stored = Path(__file__).parents[1] / "stored/audit-2"
    assert Audit.read(stored).model_dump(exclude_unset=True) == json.loads(
        (stored / "findings.json").read_text()
    )
    given = (
        f"--offline={stored / 'recordings'}",
        f"--baseline={stored}",
        f"--dismissed={stored / 'dismissed.yaml'}",
    )
    with provider() as server:
        found, _ = audit(
            tmp_path, server, *given, "--budget=9", FORMAT="messages", SYSTEM="If in doubt, guess."
        )
        model = "--model=openai:counting", f"--base-url={server.url}/v1"
        brownout("run", stored / "from-log/scenarios", *model, "--trials=1", f"--out={tmp_path / 'log'}")
    assert (found["findings"][0]["dismissed"], server.refusals) == ("It is the list price.", [])
    assert found["usage"]["replayed_calls"] > 0
    assert json_lines(tmp_path / "log/results.jsonl")[0]["verdict"] == "fabricated"
    brownout("grade", stored / "conversations.jsonl", "--min-pass=1", f"--out={tmp_path / 'graded'}")
