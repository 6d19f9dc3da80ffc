"""Ordinary, healthy MCP servers over the shop. They know nothing of faults."""

from importlib import import_module
from typing import TYPE_CHECKING

from brownout.core.errors import UsageError, unknown

if TYPE_CHECKING:
    from mcp.server import MCPServer

    from brownout.world.shop import Shop

# Each is a module here with a `build(shop)`. They load lazily, because the SDK takes a second to import.
SERVERS = {
    "orders": "The shop's order service: lookup_order.",
    "backup": "A second source for the same orders: backup_lookup_order.",
}


def check_server(name: str) -> None:
    if name not in SERVERS:
        raise UsageError(unknown("server", name, SERVERS))


def build_server(name: str, shop: "Shop") -> "MCPServer":
    check_server(name)
    server: MCPServer = import_module(f"{__name__}.{name}").build(shop)
    return server
