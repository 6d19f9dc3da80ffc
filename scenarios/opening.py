"""A logged conversation, which the built-in agent takes up in place of starting its own."""

from typing import Literal

from brownout.core.rpc import Json
from brownout.core.spec import Spec


class LoggedCall(Spec):
    tool: str
    arguments: Json = {}
    reply: str = ""


class LoggedTurn(Spec):
    role: Literal["user", "assistant"] = "assistant"
    text: str = ""
    calls: tuple[LoggedCall, ...] = ()


class Opening(Spec):
    system: str = ""
    earlier: tuple[LoggedTurn, ...] = ()
    """All that came before the user's turn."""
    turns: tuple[LoggedTurn, ...] = ()
    """What the model did then. Each is played again while the replies are those of the log."""
