"""What the built-in servers share."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from brownout.core.rpc import Json
from brownout.servers.shop.world import Refusal
from brownout.servers.upstreams.sdk import Server, ToolError

_F = TypeVar("_F", bound=Callable[..., Any])


class ShopServer(Server):
    def reads(self, function: _F) -> _F:
        return self._add(function, {"readOnlyHint": True})

    def writes(self, *, idempotent: bool) -> Callable[[_F], _F]:
        hints = {"readOnlyHint": False, "destructiveHint": True, "idempotentHint": idempotent}
        return lambda function: self._add(function, hints)

    def _add(self, function: _F, hints: Json) -> _F:
        # Async, so that the SDK runs it on the loop's thread, which is the one that may use the ledger.
        @functools.wraps(function)
        async def tool(**arguments: Any) -> Any:
            try:
                return function(**arguments)
            except Refusal as refusal:
                raise ToolError(str(refusal)) from None  # The SDK hides the message of any other error.

        self.offer(tool, " ".join((function.__doc__ or "").split()), hints | {"openWorldHint": False})
        return function
