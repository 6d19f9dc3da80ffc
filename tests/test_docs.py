"""The docs are current, their links lead somewhere, and what needs no model runs as written."""

import inspect
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import click
import pytest
from support.processes import ROOT, started

import brownout
from brownout.cli import commands
from brownout.cli import reference as cli
from brownout.faults import reference as faults
from brownout.scenarios.schemas import schemas

PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text()
    for page in [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]
}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
OURS = ("brownout ", "pytest ", "curl ")
NEEDS_MORE = re.compile(
    r"^brownout run (?!.*(rule:|my_agent\.py))"  # A language model.
    r"|ollama:|uvx |mcp-server-|latest-commit|example\.com|\.cursor|--cluster|tau2|:4318|import trl|trl\."
    r"|probe\.mjs"
    r"|\.mcp\.json|conversations\.jsonl|recordings/|--gateway"  # The reader's own files.
)
SERVES = re.compile(r"brownout (up|serve|proxy)\b")


def steps(page):
    """Each command, and each Python or YAML block."""
    for language, text in FENCE.findall(PAGES[page]):
        if language == "sh":
            command = ""
            for line in text.replace("\\\n", "").splitlines(keepends=True):
                command += line
                if not re.sub(r"\s#.*", "", command).count("'") % 2:
                    if command.startswith(OURS):
                        yield "sh", command.strip()
                    command = ""
        elif language in ("python", "yaml"):
            yield language, text


def runnable(page):
    return [(language, text) for language, text in steps(page) if not NEEDS_MORE.search(text)]


def test_the_generated_pages_are_current():
    """If not: make docs."""
    assert PAGES["docs/faults.md"] == faults.reference()
    assert PAGES["docs/cli.md"] == cli.reference()
    assert {name: (ROOT / "docs/schemas" / name).read_text() for name in schemas()} == schemas()


@pytest.mark.parametrize("page", PAGES)
def test_links_and_flags_exist(page):
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", FENCE.sub("", PAGES[page])):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), link
        if anchor:
            headings = re.findall("^#+ (.*)", FENCE.sub("", target.read_text()), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], (
                link
            )
    for language, text in steps(page):
        if language == "sh" and text.startswith("brownout "):
            _, name, *arguments = shlex.split(text, comments=True)
            commands.commands[name].make_context(name, arguments, click.Context(commands))


def test_the_api_page_has_every_public_name_and_only_real_members():
    page = PAGES["docs/api.md"]
    assert [name for name in brownout.__all__ if not re.search(rf"`(await )?{name}[`(]", page)] == []
    tables = re.findall(r"^\| `(\w+)` \| \|\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)
    for name, rows in tables:
        source = inspect.getsource(getattr(brownout, name))
        for member, parameters in re.findall(r"`(\w+)(.*?)`", " ".join(re.findall(r"(?m)^\|(.*?)\|", rows))):
            assert re.search(rf"(def |self\.|    ){member}\b", source), (name, member)
            for parameter in re.findall(r"[( *](\w+)[=,)]", parameters):
                assert parameter in inspect.signature(getattr(getattr(brownout, name), member)).parameters
    assert len(tables) > 5


def free_ports(count):
    """The first of so many in a row, below those that the system hands out."""
    for first in range(20_000 + os.getpid() % 1000 * count, 32_000, count):
        with ExitStack() as stack:
            sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
            try:
                for port, sock in enumerate(sockets, first):
                    sock.bind(("127.0.0.1", port))
            except OSError:
                continue
            return first
    raise AssertionError("no free ports")


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)])
def test_it_runs_as_written(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=lambda *_: ["node_modules"])
    shutil.copy(ROOT / "pyproject.toml", tmp_path)  # In a clone, pytest reads it.
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "stdin": subprocess.DEVNULL}
    with ExitStack() as server:  # The latest one, which the steps after it may use.
        for language, text in runnable(page):
            if SERVES.match(text):
                server.close()
                port = free_ports(6)
                text = re.sub("^brownout up", "brownout up --port 8401", text)
            text = re.sub(r"\b840(\d)\b", lambda found: str(port + int(found[1])), text)  # noqa: B023
            if named := re.match(r"# (\S+\.(py|yaml))\n", text):
                (tmp_path / named[1]).write_text(text)
            elif SERVES.match(text):
                words = shlex.split(text, comments=True)
                server.enter_context(started(words, tmp_path / "log", "Running|listening on", **options))
            elif language != "yaml":
                command = ["sh" if language == "sh" else sys.executable, "-c", text]
                done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
                status = int(text.startswith("brownout audit"))  # The example has findings.
                assert (done.returncode, "Traceback" in done.stderr) == (status, False), (
                    text + done.stdout + done.stderr
                )
