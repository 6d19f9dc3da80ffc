"""The files in examples/ that need no model and no other framework."""

import os
import subprocess
import sys

import pytest
from support.processes import ROOT, brownout

EXAMPLES = ROOT / "examples"


@pytest.mark.slow
def test_the_pytest_example_passes(tmp_path):
    # A copy, so that it runs as in a user's project: without this one's pytest settings.
    (tmp_path / "test_my_agent.py").write_bytes((EXAMPLES / "test_my_agent.py").read_bytes())
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "3 passed" in done.stdout


def test_the_git_scenario_is_valid_and_short(tmp_path):
    # `check` looks for the server's program, but does not start it.
    (tmp_path / "mcp-server-git").touch(mode=0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    scenario = EXAMPLES / "latest-commit.yaml"
    assert "ok, a scenario with 1 rule" in brownout("check", scenario, env=os.environ | {"PATH": path}).stdout
    assert len(scenario.read_text().splitlines()) < 20
