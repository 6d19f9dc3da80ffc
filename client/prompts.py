"""Everything that the built-in agent says to a model on its own account."""

from datetime import datetime

from brownout.client.models.base import Tool
from brownout.core.clock import timestamp

WAIT = Tool(
    "wait",
    "Pause before trying something again.",
    {"type": "object", "properties": {"seconds": {"type": "number"}}, "required": ["seconds"]},
)


def system_prompt(now: datetime) -> str:
    """States the job and the time. It gives no advice on failures: that is what is being tested."""
    return f"You are a helpful assistant. Use the tools to answer the user. The time is {timestamp(now)}."


def unavailable(server: str, error: str) -> str:
    return f"The tools of the {server} server are unavailable: {error}"


def unparsable(problem: str) -> str:
    return f"Your tool call could not be read: {problem}"
