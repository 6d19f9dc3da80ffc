"""A write that a real server has had."""

from dataclasses import dataclass

from brownout.core.rpc import Json


@dataclass(frozen=True)
class RealWrite:
    server: str
    name: str
    arguments: Json
    reply: str
    key: str = ""
    """What an episode counts it under, once its agent has made it too. Empty for another prompt's."""
