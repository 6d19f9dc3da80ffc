"""A conversation, read from the form in which a provider or a framework keeps it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from brownout.calls.messages.forms import parts_of
from brownout.calls.messages.parts import Call, Result, Spoken, UnknownForm
from brownout.core.errors import UsageError
from brownout.core.rpc import Json

__all__ = ["Called", "Spoken", "conversation"]


@dataclass(frozen=True)
class Called:
    name: str
    arguments: Json
    text: str | None
    """None if no result was logged."""
    is_error: bool = False
    batch: int = 0
    """Calls that the model made in one turn have the same."""


class _Pairing:
    """Gives each result to its call: by its id or, where there is none, to the oldest call of its name."""

    def __init__(self) -> None:
        self._waiting: dict[object, tuple[Call, int]] = {}
        self._results = 0

    def expect(self, call: Call) -> None:
        is_free = call.id and call.id not in self._waiting
        self._waiting[call.id if is_free else object()] = call, self._results

    def settle(self, result: Result) -> Called:
        key: object = result.id
        if key not in self._waiting:
            key = next((k for k, (call, _) in self._waiting.items() if _may_answer(result, call)), None)
        call, batch = self._waiting.pop(key, (Call("", result.name or "tool", {}), self._results))
        self._results += 1
        return Called(call.name, call.arguments, result.text, result.is_error, batch)

    def unanswered(self) -> list[Called]:
        calls = [
            Called(call.name, call.arguments, None, batch=batch) for call, batch in self._waiting.values()
        ]
        self._waiting.clear()
        return calls


def _may_answer(result: Result, call: Call) -> bool:
    has_another_id = call.id and result.id and call.id != result.id
    return not has_another_id and result.name in ("", call.name)


def conversation(messages: Iterable[Any]) -> list[Spoken | Called]:
    """Each call stands where its result came.

    Reasoning is left out, and a form that is not known is refused.
    """
    said: list[Spoken | Called] = []
    pairing = _Pairing()
    for number, message in enumerate(messages, 1):
        try:
            parts = parts_of(message)
        except UnknownForm as error:
            raise UsageError(f"message {number} {error}") from None
        for part in parts:
            if isinstance(part, Call):
                pairing.expect(part)
            elif isinstance(part, Result):
                said.append(pairing.settle(part))
            else:
                said.append(part)
    ends_in_text = bool(said) and isinstance(said[-1], Spoken)
    if ends_in_text:
        return [*said[:-1], *pairing.unanswered(), said[-1]]
    return [*said, *pairing.unanswered()]
