"""What the gateway must know of a provider's format."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.traces.events import Place


class Wire(ABC):
    """One is made for each episode, since a request may refer to what an earlier response held."""

    name: ClassVar[str]
    path: ClassVar[str]
    """How the path of its requests ends."""

    @abstractmethod
    def messages(self, request: Json) -> list[Any]:
        """The whole conversation, from the system prompt on. Raises UsageError if it cannot be known."""

    @abstractmethod
    def output(self, response: Json) -> list[Any]:
        """The model's turn, as messages."""

    @abstractmethod
    def usage(self, response: Json) -> tuple[int, int] | None:
        """The tokens of the prompt and of the completion."""

    @abstractmethod
    def assembled(self, events: Sequence[Json]) -> Json | None:
        """A stream as the response that it would have been unstreamed. None if it did not end well."""

    @abstractmethod
    def streamed(self, response: Json, request: Json) -> Iterator[bytes]:
        """The other way round."""

    @abstractmethod
    def error(self, status: int, message: str) -> tuple[int, Json]:
        """The status and the body with which this provider says so."""

    def tools(self, request: Json) -> list[Any]:
        return listed(request.get("tools"))

    def refitted(self, response: Json, then: Place, now: Place) -> Json:
        """A recorded turn, less any reasoning that the provider would refuse in this conversation."""
        return response

    def remember(self, request: Json, response: Json) -> None:  # noqa: B027
        """For a format in which the provider keeps part of the conversation."""

    def asking_for_usage(self, request: Json) -> Json | None:
        """The request changed so that its tokens are reported, if it has to be."""
        return None


def listed(given: Any) -> list[Any]:
    return given if isinstance(given, list) else []


def typed_event(data: Json) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (str(data["type"]).encode(), rpc.encode(data))


def tokens(usage: Any, prompt: Sequence[str], completion: str) -> tuple[int, int] | None:
    counts = {key: value for key, value in rpc.as_object(usage).items() if isinstance(value, int)}
    if completion not in counts:
        return None
    return sum(counts.get(key, 0) for key in prompt), counts[completion]


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:10]
