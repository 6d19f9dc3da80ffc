"""Where a run is written, and by whom."""

import platform
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import filelock

from brownout.core.clock import timestamp
from brownout.core.errors import UsageError
from brownout.core.files import DRAFTS, cannot_write
from brownout.core.rpc import Json
from brownout.core.secrets import redact, secrets_among
from brownout.core.seeds import derive_seed
from brownout.scenarios.scenario import Scenario
from brownout.servers.spec import ServerSpec
from brownout.traces.runs import RunFolder


def new_folder() -> Path:
    """Runs that start in the same second must not meet."""
    return Path(f"runs/{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}")


def check_unused(folder: RunFolder, advice: str = "") -> None:
    if folder.exists:
        raise UsageError(f"{folder.path} already holds a run: choose another --out{advice}")
    if folder.path.is_dir() and any(not file.name.startswith(".") for file in folder.path.iterdir()):
        raise UsageError(f"{folder.path} is not empty: choose another --out")


def provenance() -> Json:
    """When a run began, and with which versions."""
    packages = {name: version(name) for name in ("brownout", "mcp")} | {"python": platform.python_version()}
    return {"started": timestamp(datetime.now(UTC)), "packages": packages}


def server_values(scenarios: Mapping[str, Scenario]) -> Json:
    digests = {name: values_digest(scenario.servers.values()) for name, scenario in scenarios.items()}
    return {name: digest for name, digest in digests.items() if digest}


def values_digest(servers: Iterable[ServerSpec]) -> str:
    """Of their `env` and `headers`, which traces omit. A credential may be renewed."""
    values = []
    for server in (server.expanded() for server in servers if server.is_real):
        for given in (server.env, server.headers):
            values += [(k, redact(v, secrets_among({k: v}), shortest=1)) for k, v in sorted(given.items())]
    return f"{derive_seed(repr(values)):08x}" if values else ""


@contextmanager
def claimed(folder: RunFolder) -> Iterator[None]:
    lock = filelock.FileLock(folder.path / ".lock", blocking=False)
    try:
        folder.path.mkdir(parents=True, exist_ok=True)
        lock.acquire()
        for draft in folder.path.glob(DRAFTS):
            draft.unlink(missing_ok=True)
    except filelock.Timeout:
        raise UsageError(f"another run is writing to {folder.path}") from None
    except OSError as error:
        raise cannot_write(folder.path, error) from None
    try:
        yield
    finally:
        lock.release()


def file_name(text: str) -> str:
    """Readable, and distinct for distinct texts, also where file names ignore case."""
    plain = text.replace("rule:", "rule.", 1)
    if re.fullmatch(r"(rule\.)?[a-z0-9_-]{1,60}", plain) and not text.startswith("rule."):
        return plain
    return f"{re.sub(r'[^a-z0-9]+', '-', text.lower())[-40:].strip('-')}.{derive_seed(text):08x}"
