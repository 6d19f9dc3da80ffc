"""Put a user's server back as it was, with the command that its scenario names."""

import os
import subprocess
import tempfile

import anyio

from brownout.core.children import child, exited
from brownout.core.errors import HarnessError, UsageError
from brownout.core.secrets import redact
from brownout.core.text import shortened
from brownout.servers.spec import ServerSpec

_SECONDS = 300


async def reset(name: str, server: ServerSpec) -> None:
    if not (server := server.expanded()).reset:
        return
    # Its output goes to a file, since what it starts in the background would keep a pipe open.
    with tempfile.TemporaryFile() as log, anyio.move_on_after(_SECONDS):
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        try:
            async with child(server.reset, env=os.environ | server.env, cwd=server.cwd, **streams) as process:
                status = await exited(process)
        except UsageError as error:
            raise HarnessError(f"the reset of {name} failed: {error}") from None
        if status:
            log.seek(max(0, log.tell() - 2000))
            said = redact(log.read().decode(errors="replace"), server.secrets()).strip().rpartition("\n")[2]
            raise HarnessError(
                f"the reset of {name} exited with status {status}: {shortened(said, 300)}".removesuffix(": ")
            )
        return
    raise HarnessError(f"the reset of {name} did not end within {_SECONDS} seconds")
