"""The package as a stranger gets it."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
import zipfile

import pytest
from support.processes import ROOT

import brownout

FOLDERS = ("faults", "servers", "client", "scenarios")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(kind, source, out):
    run(sys.executable, "-c", f"import setuptools.build_meta as b; b.build_{kind}({str(out)!r})", cwd=source)
    return next(out.iterdir())


@pytest.fixture(params=["with links", "without links"])
def clone(request, tmp_path):
    """Git on Windows makes no symbolic links."""
    clone = tmp_path / "clone"
    left_out = ["__pycache__"]
    if request.param == "without links":
        left_out += FOLDERS
    shutil.copytree(ROOT / "brownout", clone / "brownout", symlinks=True, ignore=lambda *_: left_out)
    for name in FOLDERS:
        shutil.copytree(ROOT / name, clone / name, ignore=lambda *_: ["__pycache__"])
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, clone)
    return clone


@pytest.mark.slow
def test_a_wheel_built_from_the_sdist_is_whole_and_works_elsewhere(clone, tmp_path):
    files = (path.relative_to(clone).as_posix() for path in clone.glob("*/**/*") if path.is_file())
    expected = {"brownout/" + name.removeprefix("brownout/") for name in files}
    shutil.unpack_archive(build("sdist", clone, tmp_path / "sdist"), tmp_path / "source")
    wheel = build("wheel", next((tmp_path / "source").iterdir()), tmp_path / "wheel")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected

    # It borrows the dependencies, as a plain path: that does not bring the editable install with it.
    venv.create(home := tmp_path / "venv")
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        home / "bin/python",
        "install",
        "--no-deps",
        "--no-index",
        wheel,
    )
    next(home.glob("lib/*/site-packages")).joinpath("borrowed.pth").write_text(site.getsitepackages()[0])
    elsewhere = {"cwd": home, "env": {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}}
    assert str(home) in run(home / "bin/python", "-c", "import brownout.faults as f; print(f)", **elsewhere)

    arguments = (
        "run payloads/empty shop/status-01 --model rule:careful --strategy skills --trials 1 --out run"
    )
    run(home / "bin/brownout", *arguments.split(), "--profile", "flaky-gateway", **elsewhere)
    assert [json.loads(line)["passed"] for line in (home / "run/results.jsonl").open()] == [True, True]
    assert "<script" in (home / "run/report.html").read_text()


def test_every_public_name_resolves():
    assert [getattr(brownout, name).__name__ for name in brownout.__all__] == brownout.__all__
