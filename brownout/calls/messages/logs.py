"""A file of conversations: one to a line, a JSON array of them, or the messages of a single one."""

import codecs
import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

from brownout.calls.messages import Called, Spoken, conversation
from brownout.calls.messages.parts import first_of
from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.rpc import Json

MOST_BYTES = 32_000_000
"""Of one line, or of a file that is one JSON value."""

_MESSAGES = ("messages", "contents", "input")
_SYSTEM = ("system", "instructions", "systemInstruction", "system_instruction")


@dataclass(frozen=True)
class Log:
    name: str
    said: list[Spoken | Called]
    tools: list[Json]
    """As MCP lists them."""
    model: str
    time: Any


@dataclass(frozen=True)
class BadLine:
    number: int
    """In an array, its place."""
    why: str


def logs_in(path: Path) -> Iterator[Log | BadLine]:
    """A bad line does not keep the rest from being read."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            for number, record in _records(file, path):  # type: ignore[arg-type]
                yield record if isinstance(record, BadLine) else _log_or_why(number, record)
    except (OSError, EOFError, zlib.error) as error:
        raise UsageError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def _records(file: IO[bytes], path: Path) -> Iterator[tuple[int, Any]]:
    lines = _lines(file, path)
    if (first := next(lines, None)) is None:
        return
    opening = _parsed(*first)
    if first[1].strip() in (b"[", b"{", b"[{") or (
        isinstance(opening, BadLine) and first[1].lstrip()[:1] == b"["
    ):
        opening = _parsed(first[0], first[1] + file.read(MOST_BYTES))  # One value, on many lines.
        if isinstance(opening, BadLine):
            raise UsageError(f"{path} is {opening.why}. A long log must have one conversation on each line")
    records: Iterator[tuple[int, Any]] = chain(
        [(first[0], opening)], ((number, _parsed(number, line)) for number, line in lines)
    )
    if isinstance(opening, list) and opening and not _is_a_message(opening[0]):
        records = enumerate(opening, 1)
    elif _is_a_message(opening):
        entries = [record for _, record in records]
        broken = [entry for entry in entries if isinstance(entry, BadLine)]
        yield from ((entry.number, entry) for entry in broken)
        if not broken:
            yield 1, {"id": path.name.partition(".")[0], "messages": entries}
        return
    yield from records


def _is_a_message(record: Any) -> bool:
    keys = rpc.as_object(record).keys()
    return bool(keys & {"role", "type", "parts"}) and "messages" not in keys


def _lines(file: IO[bytes], path: Path) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: file.readline(MOST_BYTES + 1), b""), 1):
        if number == 1 and line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise UsageError(f"{path} is UTF-16: save it as UTF-8")
        rest = line
        while len(rest) > MOST_BYTES and not rest.endswith(b"\n"):
            rest = file.readline(MOST_BYTES + 1)
        if line.removeprefix(codecs.BOM_UTF8).strip():
            yield number, line.removeprefix(codecs.BOM_UTF8)


def _parsed(number: int, text: bytes) -> Any:
    if len(text) > MOST_BYTES:
        return BadLine(number, f"longer than {MOST_BYTES:,} bytes")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        return BadLine(number, f"not JSON: {getattr(error, 'msg', error)}")


def _log_or_why(number: int, given: Any) -> Log | BadLine:
    record = {"messages": given} if isinstance(given, list) else rpc.as_object(given)
    messages = first_of(record, *_MESSAGES)
    if not isinstance(messages, list):
        return BadLine(number, "not an object with a list of `messages`")
    system = first_of(record, *_SYSTEM)
    try:
        opening = conversation([{"role": "system", "content": rpc.as_object(system).get("parts") or system}])
        said = [*opening, *conversation(messages)]
    except UsageError as error:
        return BadLine(number, str(error))
    except RecursionError:
        return BadLine(number, "nested too deeply")
    if not any(isinstance(item, Called) or item.role == "assistant" for item in said):
        return BadLine(number, "no message is the assistant's")
    name = str(number if record.get("id") is None else record["id"])
    listed = record.get("tools") or rpc.as_object(record.get("toolConfig")).get("tools")
    return Log(name, said, [*listings_in(listed)], str(record.get("model") or ""), record.get("time"))


def listings_in(tools: Any) -> Iterator[Json]:
    """Any provider's definitions of tools, as MCP would list them."""
    for given in map(rpc.as_object, tools if isinstance(tools, list) else ()):
        yield from listings_in(first_of(given, "functionDeclarations", "function_declarations"))
        tool = rpc.as_object(first_of(given, "function", "toolSpec")) or given
        if isinstance(tool.get("name"), str):
            schema = rpc.as_object(first_of(tool, "parameters", "input_schema", "inputSchema"))
            listing = {key: tool[key] for key in ("name", "description", "annotations") if tool.get(key)}
            yield listing | {
                "inputSchema": {"type": "object"} | (rpc.as_object(schema.get("json")) or schema)
            }
