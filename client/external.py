"""Users' own agents: a command, a Python callable or a service. The servers record their calls."""

import inspect
import json
import os
import re
import shutil
import traceback
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import anyio
from anyio.abc import ByteReceiveStream, Process

from brownout.client.agent import Assignment
from brownout.core import rpc
from brownout.core.children import child, end_group, exited
from brownout.core.errors import HarnessError, UsageError, describe
from brownout.core.files import cannot_write, replace_file
from brownout.core.scratch import scratch_folder
from brownout.core.secrets import redact, secrets_of_command
from brownout.core.tasks import in_daemon_thread
from brownout.core.text import split_words
from brownout.traces.events import Answered, Ended, Logged, Said

MAX_ANSWER_BYTES = 1_000_000
_KEPT_STDERR_BYTES = 20_000
_PLACEHOLDER = re.compile(r"\{(prompt|config|client_config|gateway)\}")


@dataclass(frozen=True)
class Turn:
    """What an agent is given for one message of the user's."""

    prompt: str
    config: dict[str, Any]
    """`{"mcpServers": {...}}`, for this episode alone."""
    history: list[dict[str, str]]
    """The earlier messages, each with a `role` and a `content`."""
    trial: int
    gateway: str = ""
    """With `--gateway`, the base URL to give the model's SDK."""

    @property
    def urls(self) -> dict[str, str]:
        """By server, on the HTTP transport."""
        return urls_in(self.config)


def urls_in(config: Mapping[str, Any]) -> dict[str, str]:
    servers = config["mcpServers"]
    if not all("url" in entry for entry in servers.values()):
        raise UsageError("servers on stdio have no URLs: use `config`, or the http transport")
    return {name: entry["url"] for name, entry in servers.items()}


AgentFunction = Callable[[Turn], Awaitable[str] | str]


class _Failed(Exception):
    pass


class _ExternalAgent(ABC):
    simulated_time = False
    _secrets: Collection[str] = ()

    @abstractmethod
    async def answer(self, turn: Turn, assignment: Assignment, log: bytearray) -> str:
        """Raises _Failed. What it adds to `log` is kept even if it is cancelled."""

    async def play(self, assignment: Assignment) -> Ended:
        scenario, trace = assignment.scenario, assignment.trace
        trace.secrets.add(self._secrets)  # A usage message or a traceback may repeat them.
        answers: list[str] = []
        history: list[dict[str, str]] = []
        with anyio.move_on_after(scenario.budget.time):
            async for said in assignment.turns(answers):
                trace.write(Said(role="user", text=said.user))
                config = {"mcpServers": dict(assignment.servers)}
                turn = Turn(said.user, config, list(history), assignment.trial, assignment.gateway)
                log = bytearray()
                try:
                    answers.append(await self.answer(turn, assignment, log))
                except _Failed as failure:
                    return Ended(reason="agent_failed", detail=str(failure))
                finally:
                    if log:
                        trace.write(Logged(text=log[-_KEPT_STDERR_BYTES:].decode(errors="replace")))
                trace.write(Answered(text=answers[-1]))
                history += [
                    {"role": "user", "content": said.user},
                    {"role": "assistant", "content": answers[-1]},
                ]
            return Ended(reason="answered")
        return Ended(reason="time", detail=f"no answer within {scenario.budget.time:g} seconds")


class CommandAgent(_ExternalAgent):
    def __init__(self, command: str) -> None:
        self._secrets = secrets_of_command(command)
        try:
            self._words = split_words(command)
        except ValueError as error:
            raise UsageError(redact(f"--agent {command}: {error}", self._secrets)) from None
        program = self._words[0] if self._words else ""
        if not shutil.which(program):
            program = redact(program, self._secrets)
            raise UsageError(f"--agent: {program!r} is not a program, or not on PATH. No shell is used.")
        self.details: Mapping[str, str] = {"backend": "command"}

    async def answer(self, turn: Turn, assignment: Assignment, log: bytearray) -> str:
        with scratch_folder() as folder:
            config, history = folder / "mcp.json", folder / "history.json"
            try:
                config.write_text(json.dumps(turn.config))
                history.write_text(json.dumps(turn.history))
                own = self._client_config(folder, assignment) or config
            except OSError as error:
                raise cannot_write(folder, error) from None
            values = {"prompt": turn.prompt, "config": str(config), "client_config": str(own)}
            values["gateway"] = turn.gateway
            words = [_PLACEHOLDER.sub(lambda found: values[found[1]], word) for word in self._words]
            given = {"MCP_CONFIG": config, "HISTORY": history, "TRIAL": turn.trial}
            env = {"PYTHONIOENCODING": "utf-8", **os.environ}  # Its pipes carry UTF-8, whatever the locale.
            env |= {f"BROWNOUT_{name}": str(value) for name, value in given.items()}
            env |= assignment.environment
            output = bytearray()
            try:
                async with child(words, env=env) as process:
                    status = await _communicate(process, turn.prompt.encode(), output, log)
            except UsageError as error:
                raise _Failed(error) from None
        if len(output) > MAX_ANSWER_BYTES:
            raise _Failed(f"it printed more than {MAX_ANSWER_BYTES:,} bytes")
        if status:
            ending = f"exited with status {status}" if status > 0 else f"was ended by signal {-status}"
            lines = (line.strip(" |+-\r") for line in log.decode(errors="replace").split("\n"))
            last_words = ["", *filter(None, lines)][-1]  # An exception group is drawn in a frame.
            raise _Failed(f"it {ending}: {last_words}".removesuffix(": "))
        return output.decode(errors="replace").strip()

    def _client_config(self, folder: Path, assignment: Assignment) -> Path | None:
        """Under its own name, in a folder of its own, since some clients take only a folder."""
        if not (assignment.config and any("{client_config}" in word for word in self._words)):
            return None
        path = folder / "client" / assignment.config.path.name
        replace_file(path, assignment.config.leading_to(assignment.servers), mode=0o600)
        return path


async def _communicate(process: Process, prompt: bytes, output: bytearray, log: bytearray) -> int:
    async def write() -> None:
        assert process.stdin
        with suppress(anyio.BrokenResourceError, ConnectionError):  # It need not read its input.
            await process.stdin.send(prompt)
            await process.stdin.aclose()

    async def read(stream: ByteReceiveStream | None, into: bytearray) -> None:
        assert stream
        async for chunk in stream:
            into += chunk
            del log[:-_KEPT_STDERR_BYTES]
            if len(output) > MAX_ANSWER_BYTES:
                return end_group(process)
        return None

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(write)
        tasks.start_soon(read, process.stdout, output)
        tasks.start_soon(read, process.stderr, log)
        status = await exited(process)
        tasks.cancel_scope.deadline = anyio.current_time() + 1  # Its children may hold the pipes open.
    return status


class FunctionAgent(_ExternalAgent):
    def __init__(self, function: AgentFunction) -> None:
        self._function = function
        self.details: Mapping[str, str] = {"backend": "function"}

    async def answer(self, turn: Turn, assignment: Assignment, log: bytearray) -> str:
        try:
            # In a thread, so that a plain function neither blocks the others nor outlasts the time limit.
            answer = await in_daemon_thread(lambda: self._function(turn))
            answer = await answer if inspect.isawaitable(answer) else answer
        except (Exception, SystemExit) as error:
            log += traceback.format_exc().encode(errors="replace")
            raise _Failed(f"it raised {type(error).__name__}: {describe(error)}") from None
        if not isinstance(answer, str):
            raise _Failed(f"it returned {type(answer).__name__}, and not the answer as a string")
        return answer


class ServiceAgent(_ExternalAgent):
    """Each turn is posted as JSON. The reply is the answer: as text, or as the `answer` of a JSON object."""

    def __init__(self, url: str) -> None:
        self._url, self._secrets = url, secrets_of_command(url)
        self.details: Mapping[str, str] = {"backend": "service"}

    async def answer(self, turn: Turn, assignment: Assignment, log: bytearray) -> str:
        import httpx2  # Slow to import.

        from brownout.servers.upstreams.full_http import checked, open_client

        url, body = checked(self._url, {})[0], bytearray()
        headers = {"content-type": "application/json"}
        posted = {key: value for key, value in asdict(turn).items() if key != "gateway" or value}
        try:
            async with (
                open_client(url) as client,
                client.stream("POST", url, content=rpc.encode(posted), headers=headers) as reply,
            ):
                async for chunk in reply.aiter_bytes():
                    if len(body := body + chunk) > MAX_ANSWER_BYTES:
                        raise _Failed(f"it sent more than {MAX_ANSWER_BYTES:,} bytes")
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            raise HarnessError(f"cannot reach the agent at {url.host}: {describe(error)}") from None
        except httpx2.HTTPError as error:
            raise _Failed(f"its reply broke off: {describe(error)}") from None
        text = body.decode(errors="replace").strip()
        if not reply.is_success:
            log += body
            raise _Failed(f"it replied with HTTP {reply.status_code}")
        if "json" not in reply.headers.get("content-type", ""):
            return text
        data = rpc.loads(text)
        answer = rpc.as_object(data).get("answer", data)
        if not isinstance(answer, str):
            raise _Failed('its JSON reply is not {"answer": "..."}')
        return answer
