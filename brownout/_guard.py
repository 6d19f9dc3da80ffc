"""The guard and safe retries, for real use: `proxy --guard` and the `Guard` class make the same decisions."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import anyio

from brownout.core import replies, rpc
from brownout.core.errors import describe, leaves
from brownout.core.rpc import Json

if TYPE_CHECKING:
    from mcp import Client, ClientSession
    from mcp.types import CallToolResult

TRIES = 3
_LONGEST_WAIT = 20  # The client is waiting too, and most give up after a minute.


def weigh(request: Json, reply: Json, tool: Json, attempt: int) -> tuple[Json, float | None]:
    """The reply to pass on, and the seconds after which to send the call again instead, if that is safe."""
    name, hints = rpc.name(request) or "", rpc.as_object(tool.get("annotations"))
    reads, text = replies.only_reads(name, hints), _text_of(reply)
    if text is None:
        return reply, None
    description = str(tool.get("description", ""))
    may_be_blank = not reads or (replies.lists_rows(name, description) and not tool.get("outputSchema"))
    verbatim = replies.is_verbatim(name, description)
    if not rpc.succeeded(reply):
        trouble = replies.loud_trouble(text, datetime.now(UTC))
    elif found := replies.quiet_trouble(text, verbatim=verbatim, may_be_blank=may_be_blank):
        trouble, warning = found, "" if reads else f" {replies.UNKNOWN_OUTCOME}"
        reply = rpc.tool_result(request, trouble.as_error(name, text) + warning, is_error=True)
    else:
        return reply, None
    pause = trouble.pause(attempt)
    is_safe = reads or replies.may_repeat(trouble, hints, rpc.arguments(request))
    return reply, pause if is_safe and attempt < TRIES and (pause or 0) <= _LONGEST_WAIT else None


def _text_of(reply: Json) -> str | None:
    """None where there is nothing to judge: an image, or a request for input."""
    if "error" in reply:
        error = rpc.as_object(reply["error"])
        return f"Error {error.get('code')}: {error.get('message')}"
    result = rpc.result_of(reply)
    content = result.get("content")
    blocks = [rpc.as_object(block) for block in content] if isinstance(content, list) else []
    if "task" in result or result.get("resultType") not in (None, "complete"):
        return None
    if any(not isinstance(block.get("text"), str) for block in blocks):
        return None
    text, data = "\n".join(block["text"] for block in blocks), result.get("structuredContent")
    return text if text.strip() or data is None else rpc.dumps(data)


class Guard:
    """Wraps a connected `mcp.Client` or `ClientSession`. A broken reply comes back as an explicit error."""

    def __init__(self, client: "Client | ClientSession") -> None:
        self._client = client
        self._tools: dict[str, Json] = {}

    async def call_tool(self, name: str, arguments: dict[str, Any] | None = None) -> "CallToolResult":
        """Retries where that is safe. A call that has failed for good gives `is_error`, and never raises."""
        from mcp.types import CallToolResult

        request = {"id": 0, "method": rpc.CALL_TOOL, "params": {"name": name, "arguments": arguments or {}}}
        for attempt in range(1, TRIES + 1):
            result = None
            try:
                if name not in self._tools:
                    await self._list_tools()
                result = await self._client.call_tool(name, arguments)
                reply = {"result": result.model_dump(mode="json", by_alias=True, exclude_none=True)}
            except Exception as error:
                reply = rpc.tool_result(request, _explain(next(leaves(error))), is_error=True)
            weighed, pause = weigh(request, reply, self._tools.get(name, {}), attempt)
            if pause is None:
                break
            await anyio.sleep(pause)
        return (
            CallToolResult.model_validate(weighed["result"])
            if weighed is not reply or not isinstance(result, CallToolResult)
            else result
        )

    async def _list_tools(self) -> None:
        from mcp.types import PaginatedRequestParams

        session: Any = getattr(self._client, "session", self._client)
        cursors: list[str | None] = [None]
        while len(cursors) == len(set(cursors)) <= rpc.MAX_PAGES:
            page = await session.list_tools(params=PaginatedRequestParams(cursor=cursors[-1]))
            self._tools |= {tool.name: tool.model_dump(by_alias=True) for tool in page.tools}
            cursors.append(page.next_cursor)


def _explain(error: BaseException) -> str:
    code = getattr(error, "code", None)
    return f"Error {code}: {describe(error)}" if code else f"The request failed: {describe(error)}"
