import json
import re
import shlex
import sys
from xml.etree import ElementTree

import pytest
from support.processes import ROOT, brownout

from brownout.scorecard.cells import CellSpec
from brownout.scorecard.musts import broken_musts
from brownout.scorecard.table import Scorecard
from brownout.traces.events import Delivery, Exchanged

PROBE = [sys.executable, str(ROOT / "tests/support/plain_probe.py")]
STORED = ROOT / "tests/stored/scorecard-1.json"


def test_each_cell_says_what_happened_in_every_format(tmp_path):
    clients = [f"{kind}={shlex.join([*PROBE, kind])}" for kind in ("sturdy", "frail", "forgetful")]
    done = brownout("scorecard", *clients, "--fault", "session-lost", "--out", tmp_path, status=1)
    card = Scorecard.read(tmp_path)
    lost = {cell.client: cell for cell in card.cells if cell.fault == "session-lost"}
    assert [cell.verdict for cell in lost.values()] == [
        "clear error",
        "dead",
        "error, then broken; breaks a MUST",
    ]
    assert "RuntimeError: HTTP 404" in lost["frail"].happened
    assert "a handshake" in lost["sturdy"].happened
    assert [line.split(": ")[1] for line in done.stderr.splitlines()[1:]] == ["frail", "forgetful"]
    assert "MUST begin a new session" in done.stdout
    assert "| http | session-lost | clear error | dead |" in (tmp_path / "scorecard.md").read_text()
    assert len(ElementTree.parse(tmp_path / "scorecard.xml").findall(".//failure")) == 2
    assert card.failures(Scorecard.read(STORED)) == []


@pytest.mark.slow
def test_a_cell_is_reproduced_and_compared_with_a_baseline(tmp_path):
    options = "--fault", "bad-gateway", "--format", "json"
    first = brownout("scorecard", *options, "--out", tmp_path, "--", *PROBE, "sturdy")
    cells = json.loads(first.stdout)["cells"]
    assert [cell["outcome"] for cell in cells] == ["unsupported", "unsupported", "fine", "clear error"]
    again = shlex.split(cells[-1]["reproduce"].replace("sturdy", "frail"))[3:]  # Less --verbose.
    assert (
        "Was clear error, and is now dead"
        in brownout("scorecard", "--baseline", tmp_path, *again, status=1).stderr
    )


@pytest.mark.slow
def test_the_official_client_logs_in():
    probe = sys.executable, ROOT / "examples/probes/probe.py"
    done = brownout("scorecard", "--fault", "token-expired", "--format", "json", "--", *probe)
    assert "a refresh, a call" in json.loads(done.stdout)["cells"][-1]["happened"]


def played(kind, fault, status=0):
    options = "--transport", "http", "--fault", fault, "--format", "json"
    return json.loads(brownout("scorecard", *options, "--", *PROBE, kind, status=status).stdout)["cells"][-1]


def test_a_client_need_not_send_a_call_again_when_its_stream_breaks():
    cell = played("modern", "disconnect,how=closed-stream")
    assert (cell["outcome"], cell["broken_musts"]) == ("clear error", [])


def test_the_cause_of_a_death_is_found_inside_an_exception_group():
    assert "status 1: ReadTimeout: no reply." in played("grouped", "bad-gateway", status=1)["happened"]


def test_the_version_header_is_asked_only_of_revisions_that_have_it():
    assert played("2025-03-26", "none")["broken_musts"] == []
    assert "MCP-Protocol-Version" in played("2025-06-18", "none", status=1)["broken_musts"][0]


@pytest.mark.slow
def test_a_client_with_a_timeout_of_its_own_does_not_hang():
    cell = played("patient", "hang")
    assert cell["outcome"] == "late error"
    assert re.match(r"First call, after 1\d s: error", cell["happened"])


UNNAMED = ["It asks for a token without naming the resource."]


@pytest.mark.parametrize(
    ("fault", "revision", "logins", "expected"),
    [
        ("token-expired", "2025-11-25", [], []),
        ("insufficient-scope", "2025-11-25", [{"scope": "another", "resource": "r"}], []),
        ("token-expired", "2025-03-26", [{}], []),
        ("token-expired", "2025-06-18", [{}], UNNAMED),
        ("insufficient-scope", "2025-11-25", [{"scope": "mcp:write"}], UNNAMED),
    ],
)
def test_after_a_refusal_the_only_must_is_to_name_the_resource(fault, revision, logins, expected):
    def event(method, **fields):
        return Exchanged(server="orders", method=method, delivered=Delivery(), **fields)

    events = [
        event("initialize", truth={"result": {"protocolVersion": revision}}),
        event("tools/call", faults=[fault]),
        *[event("oauth/authorize", params=params) for params in logins],
    ]
    assert list(broken_musts(CellSpec("oauth", fault), events, survived=True)) == expected


def test_a_stored_scorecard_opens_whole_and_fails_only_what_got_worse():
    old, new = Scorecard.read(STORED), Scorecard.read(STORED)
    assert old.model_dump() == json.loads(STORED.read_text())
    assert (len(old.failures()), new.failures(old)) == (2, [])
    new.cells[0].outcome, new.cells[1].outcome, new.cells[3].outcome = "unsupported", "hang", "hang"
    assert [cell for cell, _ in new.failures(old)] == new.cells[:2]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["no-such-program"], "cannot run"),
        (["A=true 'unclosed"], "cannot be read"),
        (["--fault", "hnag", "true"], "did you mean 'hang'"),
        (["--baseline", __file__, "true"], "not a scorecard"),
        pytest.param(
            ["--fault", "token-expired", "--transport", "http", "true"], "oauth", marks=pytest.mark.slow
        ),
        pytest.param(["true"], "called no tool", marks=pytest.mark.slow),
    ],
)
def test_bad_input(arguments, said):
    assert said in brownout("scorecard", *arguments, status=2).stderr
