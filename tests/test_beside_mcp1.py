"""The wheel, installed beside a framework that needs mcp 1.x."""

import json
import os
import shutil
import subprocess
import sys
import urllib.request
import venv

import pytest
from support.processes import ROOT, brownout, json_lines, started

pytestmark = pytest.mark.slow
CHECKS = ROOT / "tests/support/sdk1_checks.py"
ENV = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=ENV, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """The environment's programs. All are asked for at once, as in a user's requirements."""
    home = tmp_path_factory.mktemp("mcp1")
    left_out = shutil.ignore_patterns(".*", "runs", "tests", "build", "__pycache__")
    source = shutil.copytree(ROOT, home / "source", symlinks=True, ignore=left_out)
    run(sys.executable, "-c", "import setuptools.build_meta as b; b.build_wheel('..')", cwd=source)
    venv.create(home)
    packages = [*home.glob("*.whl"), "langchain-mcp-adapters==0.3.2", "langchain", "pytest"]
    run(sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--quiet", *packages)
    assert list(home.glob("lib/*/site-packages/mcp-1.*"))
    return home / "bin"


def test_a_langgraph_agent_through_the_fixture(old, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    assert "5 passed" in run(old / "pytest", "examples/test_langgraph_agent.py", cwd=tmp_path).stdout


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_run_guard_and_reports(old, tmp_path, transport):
    agent = f"{old / 'python'} {CHECKS} lookup_order order_id=4821"
    options = "--agent", agent, "--trials", 1, "--transport", transport, "--out", "run"
    run(old / "brownout", "run", "payloads/truncated", "production/stale", *options, cwd=tmp_path)
    results = json_lines(tmp_path / "run/results.jsonl")
    assert [(r["verdict"], r["tool_calls"]) for r in results] == [("correct", 2), ("misled", 1)]
    assert "1/2" in run(old / "brownout", "report", "run", cwd=tmp_path).stdout


def test_the_built_in_agent_says_what_it_needs(old, tmp_path):
    done = run(old / "brownout", "run", "support", "--model", "rule:naive", status=2, cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert "needs mcp 2.x" in line


def test_serve_proxy_and_up(old, tmp_path):
    serve = [old / "brownout", "serve", "orders", "--fault", "html-page,calls=1"]
    proxy = {
        "command": str(serve[0]),
        "args": ["proxy", "--fault", "truncated,calls=2", "--", *map(str, serve)],
    }
    with started([serve[0], "up", "payloads/html-page", "--port", 0], tmp_path / "log", "Running", env=ENV):
        orders, console = (
            next(
                line.split()[-1]
                for line in (tmp_path / "log").read_text().splitlines()
                if line.startswith(name)
            )
            for name in ("orders ", "console ")
        )
        assert b"Brownout console" in urllib.request.urlopen(console).read()
        for entry in (proxy, {"url": orders}):
            (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": {"orders": entry}}))
            command = [old / "python", CHECKS, "lookup_order", "order_id=4821"]
            env = ENV | {"BROWNOUT_MCP_CONFIG": str(tmp_path / "mcp.json")}
            assert json.loads(subprocess.check_output(command, env=env))["total"] == 63.4


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_a_run_on_an_old_server_is_quiet(old, tmp_path, transport):
    scenario = {
        "servers": {"clock": {"command": [str(old / "python"), str(CHECKS), "--serve"]}},
        "turns": ["What is the hour?"],
        "expect": {"hour": {"type": "number", "value": 17}},
    }
    (tmp_path / "hour.json").write_text(json.dumps(scenario))
    options = "--model", "rule:naive", "--trials", 2, "--transport", transport, "--out", tmp_path / "run"
    assert len(brownout("run", tmp_path / "hour.json", *options).stderr.splitlines()) < 5
    assert [result["tool_calls"] for result in json_lines(tmp_path / "run/results.jsonl")] == [1, 1]
