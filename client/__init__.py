"""The agent loop, its MCP connections and its models. Internal."""
