"""`ollama:NAME`, over Ollama's own API: its OpenAI route can neither set the context nor forbid cutting."""

import os
import re
import warnings
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from brownout.calls.tool import Tool
from brownout.client.models import chat
from brownout.client.models.base import FREE, Constraint, Message, Model, ModelSettings
from brownout.client.models.endpoint import Endpoint, Rejected, check_url, connect, read_key
from brownout.client.models.replies import read_message, read_rejection
from brownout.core.errors import HarnessError, UsageError
from brownout.traces.events import Completion, Json

_KEY = "OLLAMA_API_KEY"
_OLDEST = (0, 13)


class OllamaModel:
    def __init__(
        self, endpoint: Endpoint, name: str, settings: ModelSettings, shown: Json, version: str
    ) -> None:
        self._endpoint, self._name, self._settings = endpoint, name, settings
        abilities = shown.get("capabilities") or []
        self._native = "tools" in abilities
        thinks = "thinking" in abilities
        if settings.think and not thinks:  # Ollama would refuse every request.
            warnings.warn(f"{name} cannot think, so --think changes nothing", stacklevel=1)
        self._think = {"think": settings.think} if thinks and settings.think is not None else {}
        self._limit = settings.turn_limit
        self.details = {
            "backend": f"ollama {version}",
            "url": endpoint.url,
            "model": name,
            "weights": str((shown.get("details") or {}).get("quantization_level", "unknown")),
            "modified": str(shown.get("modified_at", "unknown")),
            "context": str(settings.context),
            "max_tokens": str(self._limit),
            "tools": "native" if self._native else "prompted",
        }

    async def complete(
        self, messages: Sequence[Message], tools: Sequence[Tool], seed: int, constraint: Constraint = FREE
    ) -> Completion:
        turns = chat.native(messages) if self._native else chat.prompted(messages, tools)
        body = {
            "model": self._name,
            "messages": [{**turn, "tool_name": turn["name"]} if "name" in turn else turn for turn in turns],
            "tools": chat.declare(tools) if self._native else [],
            **self._think,
            "stream": False,
            "truncate": False,
            "shift": False,
            "options": {
                "num_ctx": self._settings.context,
                "num_predict": self._limit,
                "temperature": self._settings.temperature,
                "seed": seed % 2**31,
                # As in process. Ollama's own penalty on repeats punishes copying a name or an id.
                "repeat_penalty": 1.0,
                "top_k": 40,
                "top_p": 0.95,
                "min_p": 0.05,
            },
        }
        try:
            reply = await self._endpoint.request("/api/chat", body)
        except Rejected as error:
            return read_rejection(error, messages)
        if not isinstance(reply.get("message"), dict):
            raise HarnessError(f"Ollama at {self._endpoint.url} sent no message: {str(reply)[:300]}")
        tokens = reply.get("prompt_eval_count") or 0, reply.get("eval_count") or 0
        # It is not `done` when Ollama has stopped a model that was repeating one token.
        cut_off = not reply.get("done") or reply.get("done_reason") == "length" or tokens[1] >= self._limit
        return read_message(reply["message"], messages, tools, cut_off, tokens)


def check_ollama(name: str, settings: ModelSettings) -> None:
    check_url(_address(settings))
    read_key(_KEY)


@asynccontextmanager
async def open_ollama(name: str, settings: ModelSettings) -> AsyncIterator[Model]:
    async with connect(_address(settings), _KEY) as endpoint:
        version = str((await endpoint.request("/api/version")).get("version"))
        # A build from source calls itself 0.0.0.
        if (0, 0) < tuple(int(part) for part in re.findall(r"\d+", version)[:2]) < _OLDEST:
            raise UsageError(f"Ollama {version} may cut long prompts in silence: use 0.13 or later")
        try:
            shown = await endpoint.request("/api/show", {"model": name})
        except Rejected as error:
            if error.status != 404:
                raise
            raise UsageError(f"Ollama at {endpoint.url} has no {name}: run `ollama pull {name}`") from error
        yield OllamaModel(endpoint, name, settings, shown, version)


def _address(settings: ModelSettings) -> str:
    """OLLAMA_HOST also says where Ollama listens, so it is often a bare host, a bare port, or 0.0.0.0."""
    address = settings.base_url or os.environ.get("OLLAMA_HOST", "").strip(" \"'")
    if "://" not in address:
        host, slash, path = address.partition("/")
        host = f"[{host}]" if host.count(":") > 1 and "[" not in host else host
        port = "" if re.search(r":\d+$", host) else ":11434"
        address = "https://ollama.com" if host == "ollama.com" else f"http://{host}{port}{slash}{path}"
    address = re.sub(r"://(0\.0\.0\.0)?(?=:)", "://127.0.0.1", address).replace("://[::]", "://[::1]")
    return address.rstrip("/").removesuffix("/v1")
