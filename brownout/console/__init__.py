"""The live console: a page on which to watch calls, switch faults and ask an agent."""
