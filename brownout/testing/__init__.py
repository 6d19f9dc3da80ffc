"""The pytest plugin. Every project in the environment loads it, so it imports nothing until it is used."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from brownout.runner.background import Background
    from brownout.testing.ecosystem import Ecosystem


@pytest.fixture(scope="session")
def _brownout_background() -> "Iterator[Background]":
    from brownout.runner.background import running_background

    with running_background() as background:
        yield background


@pytest.fixture
def brownout(_brownout_background: "Background", tmp_path: Path) -> "Iterator[Ecosystem]":
    """Faulty MCP servers for this test: `brownout.start(scenario)`, or `brownout.trials(scenario, n)`."""
    from brownout.testing.ecosystem import Ecosystem

    ecosystem = Ecosystem(_brownout_background, tmp_path / "brownout")
    yield ecosystem
    ecosystem._close()
