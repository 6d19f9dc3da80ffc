"""An ordinary SDK server with the cheapest tool there is. On stdio, or on HTTP at the port given."""

import sys

from mcp.server import MCPServer

server = MCPServer("echo", log_level="WARNING")  # A log line for each call would flatter every proxy.


@server.tool(structured_output=False)
async def echo(text: str) -> str:
    return text


if len(sys.argv) > 1:
    server.run("streamable-http", port=int(sys.argv[1]))
else:
    server.run()
