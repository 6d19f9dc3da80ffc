import json
import shlex
import sys
from xml.etree import ElementTree

import pytest
from support.processes import ROOT, brownout

from brownout.scorecard.table import Scorecard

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
