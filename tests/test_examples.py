"""test_docs.py runs the other examples that need no model and no framework."""

import os

from support.processes import ROOT, brownout

EXAMPLES = ROOT / "examples"


def test_the_git_scenario_is_valid_and_short(tmp_path):
    # `check` looks for the server's program, but does not start it.
    (tmp_path / "mcp-server-git").touch(mode=0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    scenario = EXAMPLES / "latest-commit.yaml"
    assert "ok, a scenario with 1 rule" in brownout("check", scenario, env=os.environ | {"PATH": path}).stdout
    assert len(scenario.read_text().splitlines()) < 20
