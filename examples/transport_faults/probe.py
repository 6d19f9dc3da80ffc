"""The official Python client, 1.x or 2.x, with its defaults: `probe.py (URL | COMMAND...)`. See run.py."""

import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import anyio
import mcp
from mcp.client.streamable_http import streamable_http_client


@asynccontextmanager
async def connect(target: str, *args: str) -> AsyncIterator[Any]:
    if target.startswith("http://"):
        transport = streamable_http_client(target)
    else:
        transport = mcp.stdio_client(mcp.StdioServerParameters(command=target, args=list(args)))
    if hasattr(mcp, "Client"):  # 2.x
        async with mcp.Client(transport) as client:
            yield client
    else:
        async with transport as (read, write, *_), mcp.ClientSession(read, write) as session:
            await session.initialize()
            yield session


async def call(client: Any) -> str:
    with anyio.move_on_after(float(os.environ.get("PROBE_SECONDS", 10))):
        try:
            result = await client.call_tool("lookup_order", {"order_id": "4821"})
        except Exception as error:
            return f"error {error!r}"
        return "error in the result" if result.model_dump(by_alias=True)["isError"] else "ok"
    return "hang"


async def main() -> None:
    async with connect(*sys.argv[1:]) as client:
        await client.list_tools()
        for _ in range(2):
            print(await call(client), flush=True)


anyio.run(main)
