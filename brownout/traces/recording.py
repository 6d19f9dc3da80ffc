"""What healthy servers said, kept to be played without them. docs/recordings.md has the format."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, Self
from urllib.parse import quote, unquote

from brownout.calls.content import fields_of
from brownout.calls.failure import read_reply
from brownout.calls.likeness import is_alike
from brownout.calls.tool import Effect, NotedEffects, Tool, tools_in, write_key
from brownout.core import rpc
from brownout.core.errors import UsageError, unknown
from brownout.core.files import replace_file
from brownout.core.redactor import Redactor
from brownout.core.rpc import Json
from brownout.core.stored import StoredFormat, read_stored
from brownout.traces.calls import CallLog
from brownout.traces.events import Event, Record
from brownout.traces.store import read_trace

FORMAT_VERSION = 1
_FORMAT = StoredFormat("recording", FORMAT_VERSION, "is not a recording, or is damaged at `{where}`")

_KEPT = (*rpc.NAME_KEYS, "resources/list", "resources/templates/list", "prompts/list", "completion/complete")
_REQUEST_FIELDS = ("method", "name", "arguments", "params", "after", "after_own")
_OF_ONE_ERA = ("resultType", "ttlMs", "cacheScope", "_meta")
_CHANGED_TOOL = {"schema-drift", "tool-renamed"}


class State:
    """The writes so far, in any order, as sums of their digests. So its size does not grow with them."""

    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._sums: Counter[tuple[str, bool]] = Counter()

    def add(self, server: str, effect: Effect, key: str) -> None:
        digest = int(hashlib.sha256(f"{server} {key}".encode(errors="replace")).hexdigest()[:12], 16)
        if effect == "write" or (effect != "read" and digest not in self._seen):
            self._seen.add(digest)
            self._sums[server, effect != "unknown"] += digest

    def name(self, server: str | None = None) -> str:
        """Of one server's, or of all. Calls that may or may not be writes come after a `+`."""
        sums = [
            sum(n for (s, k), n in self._sums.items() if k == known and server in (None, s))
            for known in (True, False)
        ]
        return "+".join(f"{total % 16**12:x}" if total else "" for total in sums).removesuffix("+")


class Entry(Record):
    method: str = rpc.CALL_TOOL
    name: str | None = None
    arguments: Json = {}
    params: Json = {}
    after: str = ""
    """The state of all the servers."""
    after_own: str = ""
    replies: list[Json]
    """In the order in which they came to the same request. The last one repeats."""
    estimated: bool = False
    """The reply was worked out from the real server's, which had had later writes by then."""
    pending: bool = False
    """It was sent to the real server, and no reply has come."""

    @property
    def key(self) -> str:
        return json.dumps([self.method, self.name, self.arguments, self.params], sort_keys=True)

    @property
    def write_key(self) -> str:
        return write_key(self.name or "", self.arguments)

    @property
    def request(self) -> Json:
        named = {rpc.NAME_KEYS[self.method]: self.name} if self.method in rpc.NAME_KEYS else {}
        arguments = {"arguments": self.arguments} if self.arguments or self.method == rpc.CALL_TOOL else {}
        return {"method": self.method, "params": named | arguments | self.params}

    def answered(self, *replies: Json, **marks: bool) -> "Entry":
        return Entry(**self.model_dump(include={*_REQUEST_FIELDS}), replies=[*replies], **marks)

    @cached_property
    def text(self) -> str:
        """Of its first reply, as a model is shown it."""
        return str(read_reply(self.replies[0]))

    @property
    def has_worked(self) -> bool:
        return rpc.succeeded(self.replies[0])


class _File(Record):
    version: Literal[1]
    about: Json = {}
    tools: list[Json] = []
    writes: list[str] = []
    reads: list[str] = []
    calls: list[Entry] = []


@dataclass
class Recording:
    """Of one server."""

    server: str
    about: Json = field(default_factory=dict)
    """Its `serverInfo`, `capabilities` and `instructions`."""
    tools: dict[str, Json] = field(default_factory=dict)
    effects: NotedEffects = field(default_factory=NotedEffects)
    entries: dict[tuple[str, str], Entry] = field(default_factory=dict)
    _found: dict[tuple[str, str, str], Entry] = field(default_factory=dict)
    _made: dict[str | None, list[Entry]] = field(default_factory=lambda: defaultdict(list))

    def tool(self, name: str | None) -> Tool:
        return self.effects.applied(Tool.of(self.tools.get(name or "", {"name": name})))

    def effect(self, call: Entry) -> Effect:
        return self.tool(call.name).effect(call.arguments) if call.method == rpc.CALL_TOOL else "read"

    def add(self, entry: Entry) -> None:
        """What is there stays, so that a server which was not reset cannot spoil it."""
        known = self.entries.get((entry.key, entry.after))
        if (
            known
            and not known.pending
            and (
                len(entry.replies) <= len(known.replies)
                or entry.replies[: len(known.replies)] != known.replies
            )
        ):
            return
        self.entries[entry.key, entry.after] = entry
        for scope, state in (("all", entry.after), ("own", entry.after_own)):
            for place in ((scope, entry.key, state), (f"{scope}+", entry.key, state.partition("+")[0])):
                self._found[place] = entry if self._found.get(place, known) is known else self._found[place]
        if entry.has_worked and self.effect(entry) in ("write", "idempotent"):
            self._made[entry.name].append(entry)

    def exact(self, call: Entry, *, alone: bool = False) -> Entry | None:
        scope, state = ("own", call.after_own) if alone else ("all", call.after)
        return self._found.get((scope, call.key, state))

    def alike(self, call: Entry, *, alone: bool, any_today: bool) -> Entry | None:
        """The same request in the same state, but for a clock time, a fresh id or a hidden credential."""
        for entry in self.entries.values():
            is_same_state = entry.after_own == call.after_own if alone else entry.after == call.after
            if is_same_state and self.is_same_request(entry, call, any_today=any_today):
                return entry
        return None

    def is_same_request(self, entry: Entry, call: Entry, *, any_today: bool = False) -> bool:
        if (entry.method, entry.name, entry.params) != (call.method, call.name, call.params):
            return False
        return is_alike(entry.arguments, call.arguments, self.has_said, any_today=any_today)

    def has_said(self, text: str) -> bool:
        return any(text in entry.text for entry in self.entries.values() if self.effect(entry) == "read")

    def surely_reads(self, call: Entry) -> bool:
        return call.method != rpc.CALL_TOOL or self.tool(call.name).surely_reads(call.arguments)

    def real_writes(self) -> list[Entry]:
        """Those that worked, and the calls that may be writes."""
        return [entry for entry in self.entries.values() if entry.has_worked and self.effect(entry) != "read"]

    def find(self, call: Entry, *, alone: bool) -> Entry | None:
        """`alone`: no other server's writes are known. Only a write is ever answered like another."""
        scope, state = ("own", call.after_own) if alone else ("all", call.after)
        exact, effect = self.exact(call, alone=alone), self.effect(call)
        if exact or effect == "read":
            return exact or self.alike(call, alone=alone, any_today=True)
        if (near := self._found.get((f"{scope}+", call.key, state.partition("+")[0]))) or effect == "unknown":
            return near
        given = {(key, str(value)) for key, value in fields_of(call.arguments)}

        def likeness(entry: Entry) -> tuple[int, bool]:
            shared = given & {(key, str(value)) for key, value in fields_of(entry.arguments)}
            return len(shared), entry.after == call.after

        return max(self._made[call.name], key=likeness, default=None)

    def observe(self, method: str, reply: Json) -> None:
        """Learn what the server is and offers."""
        result = rpc.result_of(reply)
        self.tools |= {tool["name"]: tool for tool in tools_in(reply) if tool["name"] not in self.tools}
        if method in ("initialize", rpc.DISCOVER) and result and not self.about:
            given = {"serverInfo": rpc.as_object(result.get("_meta")).get(f"{rpc.META}serverInfo")} | result
            self.about = {
                key: given[key] for key in ("serverInfo", "capabilities", "instructions") if given.get(key)
            }

    @staticmethod
    def file_of(folder: Path, server: str) -> Path:
        return folder / f"{quote(server, safe='')}.json"

    def save(self, folder: Path, secrets: Iterable[str]) -> None:
        """In a fixed order, so that recording again changes only what is new."""
        calls = [self.entries[key].model_dump(exclude_defaults=True) for key in sorted(self.entries)]
        data = {"version": FORMAT_VERSION, "about": self.about, "tools": [*self.tools.values()]}
        data["writes"] = sorted(self.effects.writes & self.tools.keys())
        if reads := self.effects.reads & self.tools.keys():
            data["reads"] = sorted(reads)
        text = json.dumps(Redactor(secrets).clean(data | {"calls": calls}), indent=2, ensure_ascii=False)
        replace_file(self.file_of(folder, self.server), f"{text}\n".encode(errors="backslashreplace"))

    @classmethod
    def open(cls, path: Path, server: str | None = None, *, may_be_new: bool = False) -> Self:
        """From a folder, one server's file, or a trace. With no `server`, it must hold only one."""
        if may_be_new and server and not cls.file_of(path, server).exists():
            return cls(server)
        if path.is_file() and _is_trace(path):
            found: dict[str, Recording] = {}
            add_calls(found, read_trace(path))
            files, names = {}, [*found]
        elif path.exists():
            files = {
                unquote(file.stem): file
                for file in (sorted(path.glob("*.json")) if path.is_dir() else [path])
            }
            found, names = {}, [*files]
        else:
            raise UsageError(f"there is no recording at {path}")
        is_renamed = len(names) == 1 and (server is None or path.is_file())
        name = names[0] if is_renamed else server
        if name is None or name not in names:
            choose = f"choose a server with --name: {', '.join(names)}" if names else "it holds no server"
            raise UsageError(
                f"{path}: {unknown('recorded server', name, names) if name and names else choose}"
            )
        return cls(**vars(found[name])) if name in found else cls._read(files[name], name)

    @classmethod
    def _read(cls, path: Path, server: str) -> Self:
        saved = read_stored(path, _File, _FORMAT)
        tools = {tool["name"]: tool for tool in saved.tools if "name" in tool}
        recording = cls(
            server, saved.about, tools, NotedEffects(frozenset(saved.reads), frozenset(saved.writes))
        )
        for entry in (entry for entry in saved.calls if entry.replies):
            recording.add(entry)
        return recording


def _is_trace(path: Path) -> bool:
    with path.open("rb") as file:
        return rpc.decode(file.readline(10_000)).get("type") == "trace"


def bare(reply: Json) -> Json:
    """Without its id, and what depends on the protocol's era."""
    if "error" in reply:
        return {"error": reply["error"]}
    result = rpc.result_of(reply)
    is_final = result.get("resultType", "complete") == "complete"
    return {"result": {key: value for key, value in result.items() if not (is_final and key in _OF_ONE_ERA)}}


def is_kept(method: str, reply: Json | None) -> bool:
    """Not the proxy's own word that the server has gone, or that a recording had no reply."""
    error = rpc.as_object((reply or {}).get("error"))
    return (
        method in _KEPT
        and bool(reply)
        and error.get("code") != rpc.UNRECORDED
        and error.get("message") != rpc.SERVER_EXITED
    )


def add_calls(
    recordings: dict[str, Recording], events: Sequence[Event], servers: Iterable[str] | None = None
) -> State:
    """Add what these servers, or all, truly said in one trace. Returns the state that it left."""
    log, state, wanted = CallLog(events), State(), None if servers is None else {*servers}
    heard: dict[tuple[str, str, str], Entry] = {}
    for event in (event for event in log if event.truth and (wanted is None or event.server in wanted)):
        assert event.truth
        recording = recordings.setdefault(event.server, Recording(event.server))
        recording.observe(event.method, event.truth)
        recording.effects |= log.effects
        if _CHANGED_TOOL.intersection(event.faults) and event.method == rpc.CALL_TOOL:
            if recording.tool(event.name).effect(event.arguments) == "read":
                continue  # The trace has the arguments as they were sent, not as the server got them.
            break
        if is_kept(event.method, event.truth):
            request = event.model_dump(include={"method", "name", "arguments", "params"})
            entry = Entry(**request, after=state.name(), after_own=state.name(event.server), replies=[])
            entry = heard.setdefault((event.server, entry.key, entry.after), entry)
            entry.replies.append(bare(event.truth))
            if rpc.succeeded(event.truth):
                state.add(event.server, recording.effect(entry), entry.write_key)
    for (server, *_), entry in heard.items():
        while entry.replies[-2:-1] == entry.replies[-1:]:
            entry.replies.pop()
        recordings[server].add(entry)
    return state
