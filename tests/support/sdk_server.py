"""A server on the official SDK that uses most of the protocol. With `--http`, it prints its URL."""

import socket
import sys
from typing import Annotated

import anyio
import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from pydantic import BaseModel, Field

server = MCPServer("sample", log_level="CRITICAL")
state = {"count": 0, "cancelled": 0}


class Name(BaseModel):
    name: str


@server.tool()
async def count(step_size: int = 1) -> dict[str, int]:
    state["count"] += step_size
    return dict(state)


@server.tool()
async def repeat(text: str, times: int) -> str:
    return text * times


@server.tool()
async def locate(region: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Region"})]) -> str:
    return region


@server.tool()
async def work(steps: int, ctx: Context) -> str:
    for step in range(steps):
        await ctx.report_progress(step + 1, steps)
        await anyio.sleep(0.01)
    return "done"


@server.tool()
async def block(ctx: Context) -> str:
    try:
        await ctx.report_progress(1)
        await anyio.sleep_forever()
    finally:
        state["cancelled"] += 1


@server.tool()
async def greet(ctx: Context) -> str:
    return f"Hello, {(await ctx.elicit('Your name?', Name)).data.name}"


@server.tool()
async def whoami(ctx: Context) -> str:
    return ctx.request_context.request.headers.get("authorization", "nobody")


@server.resource("policy://returns")
def returns() -> str:
    return "Returns are accepted for 30 days."


@server.prompt()
def apologise(name: str) -> str:
    return f"Write an apology to {name}."


if "--http" in sys.argv:
    sock = socket.create_server(("127.0.0.1", 0))
    print(f"listening on http://127.0.0.1:{sock.getsockname()[1]}/mcp", flush=True)
    config = uvicorn.Config(server.streamable_http_app(), log_level="critical", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([sock])
else:
    server.run()
