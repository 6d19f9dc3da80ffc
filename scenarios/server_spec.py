"""Which healthy server stands behind the faults."""

import shlex
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from brownout.core.spec import Mistake, Spec


def _words(value: Any) -> Any:
    return shlex.split(value) if isinstance(value, str) else value


class ServerSpec(Spec):
    builtin: str | None = None
    command: Annotated[tuple[str, ...], BeforeValidator(_words), Field(min_length=1)] | None = None
    env: dict[str, str] = {}
    cwd: str | None = None
    url: str | None = None
    headers: dict[str, str] = {}

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(kind is not None for kind in (self.builtin, self.command, self.url)) != 1:
            raise Mistake("a server needs exactly one of `builtin`, `command` and `url`")
        if self.url and not self.url.startswith(("http://", "https://")):
            raise Mistake(f"{self.url!r} is not an http:// or https:// URL", "url")
        return self


def by_name(servers: Any) -> Any:
    """`[orders, backup]` is short for two built-in servers."""
    names = [servers] if isinstance(servers, str) else servers
    return {str(name): {"builtin": name} for name in names} if isinstance(names, list | tuple) else servers
