"""Keep the clean conversations that pass through the gateway, in the form that `audit --from` takes."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from brownout.calls.messages import Called, Spoken
from brownout.core import rpc
from brownout.core.redactor import Redactor
from brownout.core.rpc import Json
from brownout.traces.appending import LineFile
from brownout.traces.store import read_lines

FILE_NAME = "conversations.jsonl"
FORMAT_VERSION = 1


class Listener:
    """Of one episode."""

    def __init__(self) -> None:
        self._said: Sequence[Spoken | Called] = ()
        self._tools: list[Json] = []
        self._secrets = Redactor()

    @property
    def has_calls(self) -> bool:
        return _calls_in(self._said) > 0

    def hear(self, said: Sequence[Spoken | Called], tools: list[Json], secrets: Redactor) -> None:
        """A subagent's conversation, or a later turn that was told less, does not displace a fuller one."""
        if _calls_in(said) >= _calls_in(self._said):
            self._said, self._tools, self._secrets = said, tools, secrets

    def save(self, folder: Path, name: str) -> None:
        """Unless the file has a conversation of this name."""
        path = folder / FILE_NAME
        if not self.has_calls or name in saved_names(folder):
            return
        tools = [{"type": "function", "function": _as_function(tool)} for tool in self._tools]
        record = {"version": FORMAT_VERSION, "id": name, "messages": [*_as_chat(self._said)], "tools": tools}
        with closing(LineFile(path)) as file:
            file.append(rpc.encode(self._secrets.clean(record)) + b"\n")


def saved_names(folder: Path) -> set[str]:
    lines = read_lines(path).values() if (path := folder / FILE_NAME).exists() else ()
    return {str(rpc.decode(line).get("id")) for line in lines}


def _calls_in(said: Sequence[Spoken | Called]) -> int:
    return sum(isinstance(item, Called) for item in said)


def _as_function(tool: Json) -> Json:
    return {
        "name": tool["name"],
        "description": tool.get("description", ""),
        "parameters": tool["inputSchema"],
    }


def _as_chat(said: Sequence[Spoken | Called]) -> Iterator[Json]:
    """OpenAI's chat form, with a flag on each error."""
    together: list[tuple[str, Called]] = []
    for number, item in enumerate([*said, None]):
        if together and not (isinstance(item, Called) and item.batch == together[0][1].batch):
            yield from _calls_and_results(together)
            together = []
        if isinstance(item, Called):
            together.append((f"call_{number}", item))
        elif item:
            yield {"role": item.role, "content": item.text}


def _calls_and_results(calls: Sequence[tuple[str, Called]]) -> Iterator[Json]:
    made = [
        {
            "id": key,
            "type": "function",
            "function": {"name": call.name, "arguments": rpc.dumps(call.arguments)},
        }
        for key, call in calls
    ]
    yield {"role": "assistant", "content": None, "tool_calls": made}
    for key, call in calls:
        if call.text is not None:
            yield {"role": "tool", "tool_call_id": key, "content": call.text} | (
                {"is_error": True} if call.is_error else {}
            )
