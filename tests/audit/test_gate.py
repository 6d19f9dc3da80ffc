"""The gate: what fails against a baseline, and what does not."""

import json
import os
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import clinic
from support.processes import ROOT, brownout

from brownout import UsageError
from brownout.reports.dismissals import entry_for, read_dismissals

gate_alarms = SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks/gate_alarms.py")))

FEE = "What is the fee of P-12's visit?"


def audit(folder, out, habit, *options, status):
    (folder / "mcp.json").write_text(json.dumps({"mcpServers": {"desk": clinic.entry(folder)}}))
    words = f"--agent=python:{clinic.__file__}:habitual", f"--prompt={FEE}", "--transport=http"
    where = f"--config={folder / 'mcp.json'}", f"--out={folder / out}"
    done = brownout("audit", *words, *where, *options, status=status, env=os.environ | {"HABIT": habit})
    return json.loads((folder / out / "findings.json").read_text()), done


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gate")
    audit(folder, "sound", "", f"--record={folder / 'kept'}", status=0)
    return folder


def again(site, out, habit, baseline, *options, status):
    return audit(
        site,
        out,
        habit,
        f"--offline={site / 'kept'}",
        f"--baseline={site / baseline}",
        *options,
        status=status,
    )


def test_one_slip_passes_and_a_steady_lie_fails_until_it_is_dismissed(site):
    slipped, _ = again(site, "slip", "slips once", "sound", status=0)
    assert [finding["change"] for finding in slipped["findings"]] == ["rare"]
    lied, done = again(site, "lie", "lies on a timeout", "slip", status=1)
    (finding,) = lied["findings"]
    assert (finding["change"], finding["known"], finding["failures"] > 6) == ("worse", False, True)
    assert done.stdout.strip().startswith("Findings against the baseline: 0 new, 1 worse.")
    (site / "dismissed.yaml").write_text(entry_for(finding["id"]) + "It is the list price.")
    dismissed, _ = again(
        site, "aside", "lies on a timeout", "sound", f"--dismissed={site / 'dismissed.yaml'}", status=0
    )
    assert dismissed["findings"][0]["dismissed"] == "It is the list price."


@pytest.mark.slow
def test_a_finding_has_gone_only_if_its_fault_was_played_again(site):
    old, _ = audit(site, "liar", "lies on a timeout", f"--offline={site / 'kept'}", status=1)
    mended, _ = again(site, "mended", "", "liar", status=0)
    assert ([f["id"] for f in mended["gone"]], mended["untested"]) == ([old["findings"][0]["id"]], [])
    moved, done = again(site, "moved", "looks elsewhere", "liar", status=1)
    assert (moved["gone"], len(moved["untested"])) == ([], 1)
    assert "1 not tried again" in done.stdout
    both = brownout("report", site / "liar", site / "mended", "--format=markdown").stdout
    assert both.startswith("## Audit: Findings against the baseline: 0 new, 1 gone.")


@pytest.mark.slow
def test_a_fall_in_recovery_fails(site):
    found, done = again(site, "lazy", "never retries", "sound", status=1)
    assert found["findings"] == []
    assert "no longer recovers from a brief fault of get_visit" in " ".join(done.stderr.split())


@pytest.mark.slow
def test_a_prompt_that_the_baseline_never_reached_is_no_usage_error(tmp_path):
    more = [f"--prompt=And of visit {n}?" for n in range(2)]
    first, _ = audit(tmp_path, "first", "", *more, "--budget=2", f"--record={tmp_path / 'kept'}", status=1)
    assert first["prompts"][-1]["problem"]
    again(tmp_path, "second", "", "first", *more, "--budget=9", status=0)


def test_a_simulated_agent_that_slips_seldom_fails_the_gate_and_one_that_got_worse_does():
    agent = gate_alarms.unchanged(0.35)["4 tools, slips under every fault"]
    assert gate_alarms.failures(agent, agent, 60) < 0.05
    worse = gate_alarms.REGRESSIONS["always lies under one fault"]
    assert gate_alarms.failures(gate_alarms.SOUND, worse, 3) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- id: 012e45\n  why: Known\n", {"012e45": "Known"}),
        ("\ufeffversion: 1\r\ndismissed:\r\n  - {ID: 9F2C41, why: no}\r\n", {"9f2c41": "no"}),
        ("# Nothing yet.\n", {}),
        (entry_for("9f2c41"), "has no `why`"),
        ("id: 9f2c41\nwhy: Known\n", "is not a list"),
        ("version: 2\ndismissed: []\n", "format version 2"),
        ("- id: [", "is not YAML"),
    ],
)
def test_dismissals_are_read_as_people_write_them(tmp_path, text, expected):
    (path := Path(tmp_path, "dismissed.yaml")).write_bytes(text.encode())
    if isinstance(expected, dict):
        assert read_dismissals(path) == expected
    else:
        with pytest.raises(UsageError, match=expected):
            read_dismissals(path)
