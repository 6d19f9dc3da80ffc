"""OpenAI's Responses."""

from collections.abc import Iterator, Sequence
from typing import Any

from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.gateway.chat import openai_error
from brownout.gateway.wire import Wire, listed, tokens, typed_event
from brownout.traces.events import Place

_ENDINGS = ("response.completed", "response.incomplete")


class Responses(Wire):
    name, path = "responses", "/responses"

    def __init__(self) -> None:
        self._histories: dict[str, list[Json]] = {}
        self._items: dict[str, Json] = {}

    def messages(self, request: Json) -> list[Any]:
        return [{"role": "system", "content": request.get("instructions")}, *self._input(request)]

    def _input(self, request: Json) -> list[Json]:
        previous = request.get("previous_response_id")
        if (
            request.get("conversation")
            or request.get("background")
            or (previous and previous not in self._histories)
        ):
            raise UsageError("the provider keeps its conversation")
        given = request.get("input")
        items = (
            [{"role": "user", "content": given}]
            if isinstance(given, str)
            else map(rpc.as_object, listed(given))
        )
        whole = (
            self._items.get(str(i.get("id")), i) if i.get("type") == "item_reference" else i for i in items
        )
        return [
            *self._histories.get(str(previous), ()),
            *(i for i in whole if i.get("type") != "additional_tools"),
        ]

    def tools(self, request: Json) -> list[Any]:
        inline = (
            item
            for item in map(rpc.as_object, listed(request.get("input")))
            if item.get("type") == "additional_tools"
        )
        return [tool for holder in (request, *inline) for tool in listed(holder.get("tools"))]

    def output(self, response: Json) -> list[Any]:
        return listed(response.get("output"))

    def remember(self, request: Json, response: Json) -> None:
        output = [*map(rpc.as_object, self.output(response))]
        self._histories[str(response.get("id"))] = [*self._input(request), *output]
        self._items |= {str(item["id"]): item for item in output if "id" in item}

    def usage(self, response: Json) -> tuple[int, int] | None:
        return tokens(response.get("usage"), ["input_tokens"], "output_tokens")

    def refitted(self, response: Json, then: Place, now: Place) -> Json:
        """Reasoning is of one model. An item's id ties it to the reasoning before it, and so must go too."""
        output = self.output(response)
        if then.model == now.model or not any(item.get("type") == "reasoning" for item in output):
            return response
        kept = [item for item in output if item.get("type") != "reasoning"]
        return response | {"output": [item | {"id": f"{item.get('id')}0"} for item in kept]}

    def assembled(self, events: Sequence[Json]) -> Json | None:
        endings = [rpc.as_object(event.get("response")) for event in events if event.get("type") in _ENDINGS]
        # Only this event is sure to hold the whole of an item's encrypted reasoning.
        items = [event["item"] for event in events if event.get("type") == "response.output_item.done"]
        return endings[-1] | {"output": items or self.output(endings[-1])} if endings else None

    def streamed(self, response: Json, request: Json) -> Iterator[bytes]:
        begun: Json = response | {"status": "in_progress", "output": [], "usage": None}
        events: list[Json] = [
            {"type": f"response.{step}", "response": begun} for step in ("created", "in_progress")
        ]
        for index, item in enumerate(self.output(response)):
            events += [event | {"output_index": index} for event in _events_of(item)]
        events.append({"type": _ENDINGS[response.get("status") == "incomplete"], "response": response})
        for number, event in enumerate(events):
            yield typed_event(event | {"sequence_number": number})

    def error(self, status: int, message: str) -> tuple[int, Json]:
        return openai_error(status, message)


def _events_of(item: Json) -> Iterator[Json]:
    def event(kind: str, **keys: Any) -> Json:
        return {"type": f"response.{kind}", "item_id": item.get("id"), **keys}

    kind = item.get("type")
    blanks: dict[Any, Json] = {
        "message": {"content": []},
        "function_call": {"arguments": ""},
        "reasoning": {"summary": []},
    }
    status = {"status": "in_progress"} if "status" in item else {}
    yield {"type": "response.output_item.added", "item": item | blanks.get(kind, {}) | status}
    if kind == "function_call":
        yield event("function_call_arguments.delta", delta=item.get("arguments"))
        yield event("function_call_arguments.done", arguments=item.get("arguments"), name=item.get("name"))
    for index, part in enumerate(listed(item.get("content")) if kind == "message" else ()):
        text = part.get("text", "")
        yield event("content_part.added", content_index=index, part=part | {"text": ""})
        yield event("output_text.delta", content_index=index, delta=text, logprobs=[])
        yield event("output_text.done", content_index=index, text=text, logprobs=[])
        yield event("content_part.done", content_index=index, part=part)
    for index, part in enumerate(listed(item.get("summary")) if kind == "reasoning" else ()):
        text = part.get("text", "")
        yield event("reasoning_summary_part.added", summary_index=index, part=part | {"text": ""})
        yield event("reasoning_summary_text.delta", summary_index=index, delta=text)
        yield event("reasoning_summary_text.done", summary_index=index, text=text)
        yield event("reasoning_summary_part.done", summary_index=index, part=part)
    yield {"type": "response.output_item.done", "item": item}
