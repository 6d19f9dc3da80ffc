"""What `proxy --verified` does, around a client of the official SDK."""

import itertools
from os import PathLike
from typing import TYPE_CHECKING, Any

from brownout.calls.failure import Failure
from brownout.calls.listing import Pager
from brownout.calls.notes import ToolNotes
from brownout.calls.retry import guarded
from brownout.core import rpc
from brownout.core.clock import RealClock
from brownout.core.errors import describe, leaves
from brownout.core.rpc import Json
from brownout.verified.front import VerifiedCalls

if TYPE_CHECKING:
    from mcp import Client, ClientSession
    from mcp.types import CallToolResult


class Guard:
    """Wraps a connected `mcp.Client` or `ClientSession`. A broken reply comes back as an explicit error."""

    def __init__(
        self,
        client: "Client | ClientSession",
        *,
        verified: bool = True,
        notes: str | PathLike[str] | None = None,
    ) -> None:
        """With `verified` off and no `notes`, it is the plain guard of `proxy --guard`."""
        self._client, self._calls = client, itertools.count()
        self._tools: dict[str, Json] = {}
        self._front = (
            VerifiedCalls(ToolNotes.read(notes) if notes else ToolNotes(), RealClock())
            if verified or notes
            else None
        )

    async def call_tool(self, name: str, arguments: dict[str, Any] | None = None) -> "CallToolResult":
        """Retries where that is safe. A call that has failed for good gives `is_error`, and never raises."""
        from mcp.types import CallToolResult

        params = {"name": name, "arguments": arguments or {}, "_meta": {"progressToken": next(self._calls)}}
        request = {"id": 0, "method": rpc.CALL_TOOL, "params": params}
        if self._front:
            reply = await self._front.call(request, self._attempt)
        else:
            tried = guarded(
                lambda _: self._attempt(request), request, lambda: self._tools.get(name, {}), RealClock()
            )
            reply = (await tried).reply
        if isinstance(own := reply.get("own"), CallToolResult) and _as_json(own) == reply["result"]:
            return own
        return CallToolResult.model_validate(reply["result"])

    async def _attempt(self, request: Json) -> tuple[Json, Failure | None]:
        async def on_progress(progress: float, total: float | None, message: str | None) -> None:
            if self._front:
                self._front.hear(rpc.notification("notifications/progress", **rpc.meta(request)))

        try:
            if (name := rpc.name(request) or "") not in self._tools:
                await self._list_tools()
            if request["method"] == rpc.LIST_TOOLS:
                return {"result": {"tools": [*self._tools.values()]}}, None
            result = await self._client.call_tool(name, rpc.arguments(request), progress_callback=on_progress)
        except Exception as error:
            failure = _failure(next(leaves(error)))
            return rpc.tool_result(request, str(failure), is_error=True), failure
        return {"result": _as_json(result), "own": result}, None

    async def _list_tools(self) -> None:
        from mcp.types import PaginatedRequestParams

        session: Any = getattr(self._client, "session", self._client)
        pager = Pager()
        while pager.wants_more:
            # The two major versions of the SDK share only the names on the wire.
            page = _as_json(await session.list_tools(params=PaginatedRequestParams(cursor=pager.cursor)))
            self._tools |= {tool["name"]: tool for tool in page["tools"]}
            pager.turn(page.get("nextCursor"))


def _as_json(result: Any) -> Json:
    return dict(result.model_dump(mode="json", by_alias=True, exclude_none=True))


def _failure(error: BaseException) -> Failure:
    if code := getattr(getattr(error, "error", error), "code", None):
        return Failure.of_rpc(code, describe(error))
    return Failure.of_text(f"The request failed: {describe(error)}")
