"""`openai:NAME`: any server with OpenAI's chat completions route."""

import re
import warnings
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from brownout.calls.tool import Tool
from brownout.client.models import chat
from brownout.client.models.base import FREE, Constraint, ContextFull, Message, Model, ModelSettings
from brownout.client.models.endpoint import Endpoint, Rejected, check_url, connect, read_key
from brownout.client.models.replies import OUT_OF_TOKENS, read_message, read_rejection, too_long
from brownout.core.errors import HarnessError, UsageError
from brownout.traces.events import Completion, Json

_KEY = "OPENAI_API_KEY"
_PADDING = 40
_OPTIONAL = ("seed", "temperature", "chat_template_kwargs", "reasoning_effort", "thinking")
_FUSSY = re.compile(r"alternate|role|tool.call.id|single tool.call", re.IGNORECASE)
_NO_TOOLS_WHILE_THINKING = re.compile("tools with reasoning_effort", re.IGNORECASE)
# Google's documented stand-in, for a call that Gemini did not make itself.
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}

Form = Literal["native", "native, object arguments", "prompted", "prompted, no system role"]


class _Choice(BaseModel):
    message: Json
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    completion_tokens_details: Json | None = None


class _Reply(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None
    model: str | None = None
    system_fingerprint: str | None = None

    @property
    def tokens(self) -> tuple[int, int]:
        usage = self.usage or _Usage()
        return usage.prompt_tokens or 0, usage.completion_tokens or 0

    @property
    def reasoned(self) -> bool:
        """A hosted model hides its reasoning, and shows only a count, or no words for its tokens."""
        turn = read_message(self.choices[0].message, [], [], True, self.tokens)
        counted = (self.usage and self.usage.completion_tokens_details) or {}
        silent = self.choices[0].finish_reason == "length" and not (turn.text or turn.calls)
        return bool(turn.reasoning or counted.get("reasoning_tokens") or silent)


class OpenAIModel:
    def __init__(self, endpoint: Endpoint, name: str, settings: ModelSettings) -> None:
        self._endpoint, self._name, self._settings = endpoint, name, settings
        self._form: Form = "prompted"
        self._limit_key = "max_tokens"
        self._options: Json = {"temperature": settings.temperature, "seed": 0, **_switches(settings.think)}
        """What is sent beside the conversation, less whatever the server has refused."""
        self._wanted: set[str] = set()
        """Which of its own fields the server demands on the model's earlier turns."""
        self.details = {"backend": "openai", "url": endpoint.url}

    async def prepare(self) -> None:
        """Find out how tools reach this model. Servers drop what a template cannot show, and say nothing."""
        try:
            first = await self._probe("prompted")
        except Rejected as error:
            if error.status not in (400, 422, 500):
                raise
            self._form = "prompted, no system role"
            first = await self._probe(self._form)
        if first.system_fingerprint == "fp_ollama":
            raise UsageError(
                f"{self._endpoint.url} is Ollama's OpenAI route, which cuts long prompts in silence: "
                f"use ollama:{self._name}"
            )
        for form in ("native", "native, object arguments"):
            if await self._shows_tools(form):
                self._form = form
                self.details.pop("native_tools", None)
                break
        if refusal := self.details.get("native_tools"):
            self._warn(f"gets its tools in the prompt, since native ones were {refusal}")
        if self._settings.think is not None and not self._options.keys() & _switches(True):
            self._warn("takes no switch for thinking")
        elif self._settings.think is False and first.reasoned:
            self._warn("thinks although it is told not to")
        self.details |= {
            "model": first.model or self._name,
            "server": first.system_fingerprint or "unknown",
            "max_tokens": str(self._settings.turn_limit),
            "tools": self._form,
        }

    async def complete(
        self, messages: Sequence[Message], tools: Sequence[Tool], seed: int, constraint: Constraint = FREE
    ) -> Completion:
        conversation = _conversation(self._form, messages, tools)
        if "tools" in conversation and constraint.tool:
            # Not the named form of `tool_choice`, which llama-server ignores.
            conversation |= {
                "tools": _declare([t for t in tools if t.name == constraint.tool]),
                "tool_choice": "required",
            }
        elif "tools" in conversation and constraint.opening:
            conversation["tool_choice"] = "none"
        try:
            reply = await self._ask(conversation, seed, self._settings.turn_limit)
        except Rejected as error:
            return read_rejection(error, messages)
        prompt, generated = reply.tokens
        if prompt >= self._settings.context:
            raise ContextFull(f"the prompt has {prompt} tokens, and --context is {self._settings.context}")
        choice = reply.choices[0]
        if choice.finish_reason == "content_filter":
            raise HarnessError(f"the content filter at {self._endpoint.url} withheld the model's turn")
        cut_off = choice.finish_reason == "length" or generated >= self._settings.turn_limit
        return read_message(choice.message, messages, tools, cut_off, reply.tokens)

    async def _shows_tools(self, form: Form) -> bool:
        """A longer description, and a longer result, must each make for a longer prompt."""
        try:
            plain, _ = (await self._probe(form)).tokens
            for padding in ((_PADDING, 0), (0, _PADDING)):
                padded, _ = (await self._probe(form, *padding)).tokens
                if padded < plain + _PADDING / 2:
                    return False
        except Rejected as error:
            if error.status not in (400, 404, 422, 500, 501):
                raise
            self.details["native_tools"] = f"refused: {error.reason[:300]}"
            return False
        return True

    async def _probe(self, form: Form, description: int = 0, result: int = 0) -> _Reply:
        messages, tool = chat.probe(" word" * description, " word" * result)
        conversation = _conversation(form, messages, [tool])
        try:
            return await self._ask(conversation, 0, 16)
        except Rejected as error:
            if not OUT_OF_TOKENS.search(error.reason):
                raise
        return await self._ask(conversation, 0, 4096)  # A hosted model that reasons cannot stop so soon.

    async def _ask(self, conversation: Json, seed: int, limit: int) -> _Reply:
        body = {"model": self._name, **conversation, self._limit_key: limit, **self._options}
        body |= {"seed": seed % 2**31} if "seed" in body else {}
        body["messages"] = _filled(body["messages"], self._wanted)
        while True:
            try:
                reply = await self._endpoint.request("/chat/completions", body)
                return _Reply.model_validate(reply)
            except ValidationError as error:
                raise HarnessError(f"{self._endpoint.url} sent no completion: {str(reply)[:300]}") from error
            except Rejected as error:
                if error.status not in (400, 422, 500) or not self._mend(body, error):
                    raise

    def _mend(self, body: Json, error: Rejected) -> bool:
        """Change what the server objects to, if that can be done. Each change can be made only once."""
        if too_long(error):
            # Some servers want room for the whole limit. Without one they use the room that there is.
            return bool(re.search("max_tokens|completion", error.reason) and body.pop(self._limit_key, None))
        if "max_completion_tokens" in error.reason and "max_tokens" in body:
            self._limit_key = "max_completion_tokens"
            body[self._limit_key] = body.pop("max_tokens")
        elif "tool_choice" in error.reason and "tool_choice" in body:
            del body["tool_choice"]
        elif (
            wanted := {key for key in ("reasoning_content", "thought_signature") if key in error.reason}
        ) and (turns := _filled(body["messages"], wanted)) != body["messages"]:
            self._wanted |= wanted
            body["messages"] = turns
        elif _NO_TOOLS_WHILE_THINKING.search(error.reason) and "reasoning_effort" not in self.details:
            if self._settings.think:
                raise UsageError(
                    f"{self._name} cannot both think and use tools on this route: leave out --think"
                )
            self._warn("takes tools only with its reasoning off, so it is turned off")
            self._set_effort(body, "none")
        elif body.get("reasoning_effort") == "none" and re.search(r"reasoning_effort.*\blow\b", error.reason):
            self._set_effort(body, "low")
        elif key := next((key for key in _OPTIONAL if key in error.reason and key in body), None):
            if self._options.pop(key, None) is not None and key in ("seed", "temperature"):
                self._warn(f"takes no {key}, so none is sent")
            self.details[key] = "refused by the server"
            del body[key]
        elif (
            _FUSSY.search(error.reason)
            and (turns := chat.strictly_ordered(body["messages"])) != body["messages"]
        ):
            body["messages"] = turns
        else:
            return False
        return True

    def _set_effort(self, body: Json, effort: str) -> None:
        body["reasoning_effort"] = self._options["reasoning_effort"] = self.details["reasoning_effort"] = (
            effort
        )

    def _warn(self, text: str) -> None:
        warnings.warn(f"{self._name} {text}", stacklevel=1)


def _conversation(form: Form, messages: Sequence[Message], tools: Sequence[Tool]) -> Json:
    if form.startswith("prompted"):
        turns = chat.prompted(messages, tools)
        return {"messages": turns if form == "prompted" else chat.without_system(turns)}
    turns = chat.native(messages, string_arguments=form == "native")
    return {"messages": turns, "tools": _declare(tools)} if tools else {"messages": turns}


def _declare(tools: Sequence[Tool]) -> list[Json]:
    """MCP lets a tool with no arguments leave out `properties`, and OpenAI does not."""
    least = {"type": "object", "properties": {}}
    return chat.declare([Tool(tool.name, tool.description, least | tool.parameters) for tool in tools])


def _switches(think: bool | None) -> Json:
    """Each server reads one of these, and ignores the others or refuses them by name."""
    if think is None:
        return {}
    return {
        "chat_template_kwargs": {"enable_thinking": think, "thinking": think},  # llama-server, vLLM
        "reasoning_effort": "medium" if think else "none",  # OpenAI, Gemini, OpenRouter
        "thinking": {"type": "enabled" if think else "disabled"},  # DeepSeek
    }


def _filled(turns: list[Json], wanted: set[str]) -> list[Json]:
    """Stand-ins for what the server demands of turns that came without it, such as the probe's."""
    filled = []
    for turn in turns:
        if "reasoning_content" in wanted and turn["role"] == "assistant":
            turn = {"reasoning_content": "", **turn}
        if "thought_signature" in wanted and "tool_calls" in turn:
            first, *others = turn["tool_calls"]  # Only a turn's first call is signed.
            turn = turn | {"tool_calls": [{"extra_content": _UNSIGNED, **first}, *others]}
        filled.append(turn)
    return filled


def check_openai(name: str, settings: ModelSettings) -> None:
    if not settings.base_url:
        raise UsageError(f"openai:{name} needs --base-url, such as http://127.0.0.1:8080/v1")
    check_url(settings.base_url)
    read_key(_KEY)


@asynccontextmanager
async def open_openai(name: str, settings: ModelSettings) -> AsyncIterator[Model]:
    async with connect(settings.base_url or "", _KEY) as endpoint:
        model = OpenAIModel(endpoint, name, settings)
        await model.prepare()
        yield model
