"""`brownout scorecard`: how MCP clients cope with faults of the transport, the process and the login."""
