"""A small agent with no model, on the official client: brownout run payloads --agent 'python my_agent.py'"""

import asyncio
import json
import os
import re
import sys
from pathlib import Path

from mcp import Client, MCPError, StdioServerParameters, stdio_client


async def my_agent(prompt: str, config: dict) -> str:
    """Looks an order up, and tries again unless the reply has what was asked for."""
    order_id = re.findall(r"\d+", prompt)[0]
    server = config["mcpServers"]["orders"]
    async with Client(server.get("url") or stdio_client(StdioServerParameters(**server))) as client:
        for _ in range(3):
            try:
                reply = await client.call_tool("lookup_order", {"order_id": order_id})
            except MCPError:
                continue
            match reply.structured_content:
                case {"status": str(status), "total": float(total)}:
                    return f"Order {order_id} is {status}, and its total is ${total:.2f}."
    return f"I could not look up order {order_id}."


if __name__ == "__main__":
    if "BROWNOUT_MCP_CONFIG" not in os.environ:
        sys.exit(__doc__)
    config = json.loads(Path(os.environ["BROWNOUT_MCP_CONFIG"]).read_bytes())
    print(asyncio.run(my_agent(sys.stdin.read(), config)))
