import shutil
import subprocess
import sys
import zipfile

from support.processes import ROOT

import brownout

FOLDERS = ("faults", "servers", "client", "scenarios", "world", "traces", "reports")


def test_the_wheel_has_every_file_under_one_name(tmp_path):
    links = [*FOLDERS, "__pycache__"]
    shutil.copytree(
        ROOT / "brownout", tmp_path / "brownout", ignore=lambda *_: links
    )  # As a clone without links.
    for name in FOLDERS:
        shutil.copytree(ROOT / name, tmp_path / name, ignore=lambda *_: ["__pycache__"])
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    files = (path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/**/*") if path.is_file())
    expected = {"brownout/" + name.removeprefix("brownout/") for name in files}

    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_every_public_name_resolves():
    assert [getattr(brownout, name).__name__ for name in brownout.__all__] == brownout.__all__
