import subprocess
import sys

import pytest
from support.processes import ROOT


@pytest.mark.slow
def test_a_short_soak_is_accounted_for_and_leaks_nothing():
    command = [sys.executable, ROOT / "benchmarks/soak.py", "--calls", "10000"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traced: 10,000 of 10,000" in done.stdout
