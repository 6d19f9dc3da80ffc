"""A loopback gateway between an agent and its model's provider. docs/gateway.md is the manual."""
