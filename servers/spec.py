"""Which healthy server stands behind a proxy, and how that proxy is to behave."""

import os
import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from brownout.calls.notes import ToolNotes
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.core.secrets import keys_in_urls, random_parts, secrets_among, secrets_in
from brownout.core.spec import Mistake, Spec, Text, kebab
from brownout.core.text import split_words
from brownout.faults.fault import Transport
from brownout.faults.profile import Profile
from brownout.traces.real_writes import RealWrite

_VARIABLE = re.compile(r"\$\{(?:env:)?(\w+)(?::-([^}]*))?\}")


def variables_in(text: str) -> list[str]:
    return [found[1] for found in _VARIABLE.finditer(text)]


def expand(text: str, *, strict: bool = True) -> str:
    """Fill in `${NAME}`, `${env:NAME}` and `${NAME:-default}` from the environment."""

    def variable(found: re.Match[str]) -> str:
        name, default = found.groups()
        if strict and default is None and name not in os.environ:
            raise UsageError(f"the environment variable {name} is not set")
        return os.environ.get(name) or default or ""

    return _VARIABLE.sub(variable, text)


def expand_headers(headers: dict[str, str]) -> dict[str, str]:
    """Checked here, since an HTTP library's complaint would quote the value."""
    values = {name: expand(value).strip() for name, value in headers.items()}
    for name, value in values.items():
        if not re.fullmatch(r"[\t -~]*", value):
            raise UsageError(f"the header {name} must be one line of printable ASCII")
    return {name: value for name, value in values.items() if value or not headers[name]}


class CannedReply(Spec):
    when: Json = {}
    """The arguments that it answers. Default: any."""
    reply: Any = None
    """Text or data."""
    earlier: Any = None
    """What the `stale` fault serves."""
    error: str | None = None

    @model_validator(mode="after")
    def _one_outcome(self) -> Self:
        if (self.reply is None) == (self.error is None):
            raise Mistake("give either a `reply` or an `error`")
        return self


_Type = Annotated[
    Literal["string", "number", "integer", "boolean", "array", "object"], BeforeValidator(kebab)
]


class CannedTool(Spec):
    description: str = ""
    parameters: dict[str, _Type | Json] = {}
    """The type, or the JSON Schema, of each. All are required, but those whose schema has a default."""
    replies: tuple[CannedReply, ...] = Field(min_length=1)
    """The first that fits is sent."""


def _words(value: Any) -> Any:
    return split_words(value) if isinstance(value, str) else value


_Command = Annotated[
    tuple[Text, ...], BeforeValidator(_words, json_schema_input_type=str | list[str]), Field(min_length=1)
]


class ServerSpec(Spec):
    builtin: Annotated[str, AfterValidator(kebab)] | None = None
    command: _Command | None = None
    args: tuple[Text, ...] = ()
    env: dict[str, Text] = {}
    cwd: str | None = None
    url: str | None = None
    headers: dict[str, Text] = {}
    tools: Annotated[dict[str, CannedTool], Field(min_length=1)] | None = None
    task: str | None = None
    """The tools and data of an outside benchmark's task: `bfcl/base-0`."""
    recording: str | None = None
    """A recording's folder, or a trace."""
    reset: _Command | None = None
    """Run before each episode, to put the server's data back."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        kinds = (self.builtin, self.command, self.url, self.tools, self.task, self.recording)
        if sum(kind is not None for kind in kinds) != 1:
            raise Mistake(
                "a server needs exactly one of `builtin`, `command`, `url`, `tools`, `recording` and `task`"
            )
        if self.url is not None and not self.url.startswith(("http://", "https://", "${")):
            raise Mistake(f"{self.url!r} is not an http:// or https:// URL", "url")
        if self.reset and not self.is_real:
            raise Mistake("`reset` goes with `command` or `url`", "reset")
        for key, owner in (("args", "command"), ("env", "command"), ("cwd", "command"), ("headers", "url")):
            if getattr(self, key) and not (getattr(self, owner) or (self.reset and key in ("env", "cwd"))):
                raise Mistake(f"`{key}` goes with `{owner}`", key)
        return self

    @property
    def reports_writes(self) -> bool:
        return bool(self.builtin or self.task)

    @property
    def is_real(self) -> bool:
        """Somebody else's, with data that we cannot put back."""
        return bool(self.command or self.url)

    def credentials(self) -> set[str]:
        """What is known to be secret: by its name or shape, or as a variable in the URL or a header."""
        if not self.is_real:
            return set()
        words = " ".join([*(self.command or ()), *self.args, *(self.reset or ()), self.url or ""])
        env, headers = ({k: expand(v, strict=False) for k, v in d.items()} for d in (self.env, self.headers))
        found = secrets_in(expand(words, strict=False)).union(secrets_among(headers))
        found.update(secrets_among(os.environ | env))  # A command inherits our own variables too.
        found.update(random_parts(" ".join(headers.values())))
        found.update(keys_in_urls(expand(words, strict=False)))
        for name in variables_in(f"{self.url} {self.headers}"):
            value = os.environ.get(name, "").strip()
            found.update(random_parts(value) if "://" in value else [value])
        return {secret for secret in found if secret and not os.path.exists(secret)}  # noqa: PTH110

    def secrets(self) -> set[str]:
        """Also what only may be secret. For what is meant to be shared, such as a recording."""
        full, found = self.expanded(), self.credentials()
        found.update(random_parts(" ".join([(full.url or "").partition("//")[2], *full.env.values()])))
        found.update(form for value in full.headers.values() for form in (value, value.rpartition(" ")[2]))
        return found - {"", "application/json"}

    def expanded(self) -> Self:
        """With each `${NAME}` taken from the environment, so that a file and its traces need hold no key."""
        url = self.url and expand(self.url).strip()
        if url and not url.isprintable():
            raise UsageError("a server's `url` must be one line of printable text")
        words = {key: getattr(self, key) for key in ("command", "args", "reset")}
        update: Json = {key: value and tuple(map(expand, value)) for key, value in words.items()}
        env = {name: expand(value) for name, value in self.env.items()}
        headers = expand_headers(self.headers)
        return self.model_copy(update=update | {"url": url, "env": env, "headers": headers})


@dataclass(frozen=True)
class RealServer:
    """The real server behind an audit's recording."""

    server: ServerSpec
    is_live_run: bool = False
    """Every call is real. In any other episode, only calls that are stated to be reads may be."""
    writes: tuple[RealWrite, ...] = ()
    """Those that the real servers have had since this prompt's live run began."""


@dataclass(frozen=True)
class ProxySpec:
    """All that `open_proxy` needs. It is plain data, so that it can be sent to another process."""

    name: str
    server: ServerSpec
    profile: Profile
    transport: Transport
    port: int = 0
    """On HTTP. 0 takes a free one."""
    trace: Path | None = None
    ledger: Path | None = None
    """The SQLite file in which built-in servers share their changes."""
    world: int = 0
    """The seed of the built-in servers' data."""
    start: datetime | None = None
    """When the clock began. Default: now."""
    patience: float | None = None
    """How long the client waits for a reply. If it is set, the clock is simulated."""
    trial: int = 0
    only: tuple[str, ...] | None = None
    """Clients are shown no other tools."""
    live: bool = False
    """Faults may be changed while it runs, and there is someone to read warnings on stderr."""
    guard: bool = False
    """In place of faults: catch broken replies, and retry where that is safe."""
    notes: ToolNotes | None = None
    """With them, the guard is the tool half of `verified`."""
    traces_calls: bool = True
    """False in front of another proxy that writes the same trace. Only its decisions are then written."""
    source: RealServer | None = None
    improvises: bool = False
    """A recording answers what an agent that varies may ask, and not only what was recorded."""
    login: bool = False
    """Clients log in with OAuth: to a URL upstream if it asks them to, and otherwise to us."""
    credentials: tuple[str, ...] = field(default=(), repr=False)
    """Those that `server` no longer gives away, once its variables are expanded."""

    def all_credentials(self) -> set[str]:
        return (self.source.server if self.source else self.server).credentials().union(self.credentials)


def by_name(servers: Any) -> Any:
    """`[orders, backup]` is short for two built-in servers."""
    names = [servers] if isinstance(servers, str) else servers
    if not isinstance(names, list | tuple):
        return servers
    if not all(isinstance(name, str) for name in names):
        raise ValueError("list the names of built-in servers, or give each server as `name: {command: ...}`")
    return {kebab(name): {"builtin": name} for name in names}
