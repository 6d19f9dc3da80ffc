"""Rules say which fault hits which calls; a profile is a list of them. docs/profiles.md has the format."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    SerializeAsAny,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from brownout.core import rpc
from brownout.core.errors import UsageError, unknown
from brownout.core.rpc import Json
from brownout.core.spec import Fraction, Mistake, Names, Seconds, Spec, kebab, spelled_as, with_known_keys
from brownout.faults.fault import LISTINGS, Fault, Transport
from brownout.faults.schedule import Calls

FORMAT_VERSION = 1

_METHODS = (
    *rpc.NAME_KEYS,
    *LISTINGS,
    *("initialize", "server/discover", "ping", "completion/complete", "logging/setLevel"),
    *("resources/subscribe", "resources/unsubscribe", rpc.LISTEN),
    *("tasks/get", "tasks/result", "tasks/list", "tasks/update", "tasks/cancel"),
)


def _readable(version: int) -> int:
    if version != FORMAT_VERSION:
        raise ValueError(f"this Brownout reads format version {FORMAT_VERSION}, not {version}")
    return version


Version = Annotated[int, AfterValidator(_readable)]


def _any_match(name: str, globs: Iterable[str]) -> bool:
    return any(name == glob or fnmatchcase(name, glob) for glob in globs)


class Rule(Spec):
    fault: SerializeAsAny[Fault]
    server: Names | None = None
    method: (
        Annotated[str, AfterValidator(lambda name: spelled_as(name, (*_METHODS, rpc.GENERATE)))] | None
    ) = None
    tool: Names | None = None
    resource: Names | None = None
    prompt: Names | None = None
    arguments: dict[str, Any] = {}
    calls: Calls | None = None
    times: int | None = Field(None, ge=1)
    """It is due on only so many of the calls that it would otherwise hit."""
    probability: Fraction = 1
    from_: Seconds = 0
    until: Seconds | None = None
    every: Annotated[Seconds, Field(gt=0)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _gather_options(cls, data: Any) -> Any:
        """In a file, a fault's options sit beside the rule's keys."""
        if not isinstance(data, Mapping) or isinstance(data.get("fault"), Fault):
            return data
        from brownout.faults.registry import FAULTS, all_faults, find_fault  # Slow, and only rules need it.

        name = next((value for key, value in data.items() if kebab(key) == "fault"), None)
        if name is None:
            with_known_keys(data, {*cls.key_names(), *(k for f in FAULTS.values() for k in f.key_names())})
            raise Mistake("a rule needs a `fault`")
        kind = find_fault(kebab(name).replace(" ", "-"))
        if kind is None:
            raise Mistake(unknown("fault", name, all_faults()), "fault")
        keys = with_known_keys(data, cls.key_names() + kind.key_names())
        options = {key: keys.pop(key) for key in kind.key_names() if key in keys}
        return keys | {"fault": kind.model_validate(options)}

    @model_serializer(mode="wrap")
    def _spread_options(self, serialize: SerializerFunctionWrapHandler) -> Json:
        keys: Json = serialize(self)
        return {"fault": self.fault.name, **keys.pop("fault", {}), **keys}

    @model_validator(mode="after")
    def _can_fire(self) -> Self:
        if sum(names is not None for names in (self.tool, self.resource, self.prompt)) > 1:
            raise Mistake("give only one of `tool`, `resource` and `prompt`")
        if self.until is not None and self.until <= self.from_:
            raise Mistake("`until` must be later than `from`", "until")
        if self.every is not None and self.every <= self.from_:
            raise Mistake("`every` must be longer than `from`", "every")
        if self.method == rpc.GENERATE:
            return self._can_hit_the_model()
        methods = [method for method in _METHODS if fnmatchcase(method, self.method_glob)]
        if not methods:
            raise Mistake(unknown("method", self.method, _METHODS), "method")
        for method in methods:
            if not _any_match(method, self.fault.methods):
                able = ", ".join(self.fault.methods)
                raise Mistake(f"{self.fault.name} cannot hit {method}, only {able}", "method")
            if reason := self.fault.unfit_method(method):
                raise Mistake(f"{self.fault.name} cannot hit {method}: {reason}", "method")
        return self

    def _can_hit_the_model(self) -> Self:
        if not self.fault.hits_models or getattr(self.fault, "form", None):
            raise Mistake(f"{self.fault.name} cannot hit {rpc.GENERATE} so: see docs/gateway.md", "method")
        if self.server or self.tool or self.resource or self.prompt:
            raise Mistake(
                f"a rule for {rpc.GENERATE} names no server or tool: aim it by `arguments`", "method"
            )
        return self

    @property
    def method_glob(self) -> str:
        implied = "resources/read" if self.resource else "prompts/get" if self.prompt else None
        return self.method or implied or self.fault.methods[0]

    @property
    def steady(self) -> bool:
        """Within its time window, it is due on every call."""
        return self.calls is None and self.times is None and self.probability == 1 and not self.arguments

    def on_server(self, server: str) -> bool:
        return self.server is None or _any_match(server, self.server)

    def targets(self, name: str) -> bool:
        globs = self.tool or self.resource or self.prompt
        return globs is None or _any_match(name, globs)

    def targets_tool(self, name: str) -> bool:
        return fnmatchcase(rpc.CALL_TOOL, self.method_glob) and self.targets(name)

    def matches(self, method: str, name: str | None, arguments: Json) -> bool:
        return (
            fnmatchcase(method, self.method_glob)
            and (name is None or self.targets(name))
            and arguments_fit(arguments, self.arguments)
        )

    def in_window(self, uptime: float) -> bool:
        moment = uptime % self.every if self.every else uptime
        return self.from_ <= moment and (self.until is None or moment < self.until)


def arguments_fit(arguments: Json, wanted: Json) -> bool:
    return all(key in arguments and _fits(arguments[key], value) for key, value in wanted.items())


def _fits(value: Any, wanted: Any) -> bool:
    """Compare as text, so that an unquoted 4821 in a file matches the string "4821"."""
    spelled = [item if isinstance(item, str) else rpc.dumps(item) for item in (value, wanted)]
    is_same_number = isinstance(wanted, float) and rpc.loads(spelled[0]) == wanted  # "3.10" and 3.10.
    return value == wanted or is_same_number or fnmatchcase(*spelled)


class Profile(Spec):
    version: Version = FORMAT_VERSION
    description: str = ""
    seed: int = 0
    rate: Fraction | None = None
    """Makes the rules a mix: this share of calls is hit, each by one rule, drawn with equal weights."""
    rules: tuple[Rule, ...] = ()

    def to_json(self) -> Json:
        return {"version": self.version} | self.model_dump(mode="json", exclude_defaults=True)

    def check_transport(self, transport: Transport) -> None:
        for rule in self.rules:
            if reason := rule.fault.unfit(transport):
                raise UsageError(f"the fault {rule.fault.name} cannot be used on {transport}: {reason}")

    def idle_rules(self, tools: Mapping[str, Iterable[str]]) -> list[str]:
        """Warnings about rules that name none of these servers, or none of their tools."""
        warnings = []
        for rule in self.rules:
            servers = [server for server in tools if rule.on_server(server)]
            names = [name for server in servers for name in tools[server]]
            if rule.server and not servers:
                problem = unknown("server", rule.server[0], tools)
            elif rule.tool and not any(map(rule.targets, names)):
                problem = unknown("tool", rule.tool[0], names)
            else:
                continue
            warnings.append(f"the {rule.fault.name} rule will never fire: {problem}")
        return warnings
