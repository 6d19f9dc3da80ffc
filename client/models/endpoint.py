"""HTTP to a model server: its key, its own bad moments, and its errors in words."""

import json
import math
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from urllib.parse import urlsplit

import anyio
import httpx2

from brownout.calls.failure import Failure
from brownout.core.errors import HarnessError, UsageError, describe
from brownout.core.http import is_loopback
from brownout.core.secrets import redact
from brownout.traces.events import Json

BACKOFF_SECONDS: tuple[float, ...] = (0.5, 1, 2, 4, 8, 16)
_LONGEST_WAIT = 60
_PROBE_EVERY = 20
UNPARSED = re.compile(
    r"error parsing tool call|failed to parse (input|tool call|JSON|XML)|output that does not match"
    r"|tool_use_failed|XML syntax error|(invalid|incomplete \w+) tool call|empty function name"
    r"|mismatched arg_key|tool '[^']*' not found|invalid character '|unexpected end of JSON input",
    re.IGNORECASE,
)
"""What servers say of a model's call that they cannot read."""
# A 500 that says one of these is about the request, and would only come again.
_LASTING = re.compile(
    r"template|jinja|pars(e|ing)|does not match|context|(not |un)support|tool|memory|terminated",
    re.IGNORECASE,
)
_BROKEN_OFF = ("error", "insufficient_system_resource")
# Local servers take any word for a key, and a model may well say "ollama".
_SECRET = re.compile(r"^sk-|\d|.{16}")


class Rejected(HarnessError):
    """The server answered with an error."""

    def __init__(self, url: str, status: int, reason: str) -> None:
        super().__init__(f"the model server at {url} answered HTTP {status}: {reason[:500]}")
        self.status, self.reason = status, reason


def check_url(url: str) -> None:
    """The URL is not repeated in these messages, since it may hold a key."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        valid = False
    if not valid:
        raise UsageError("the model server's URL must look like http://127.0.0.1:8080/v1")
    if "@" in parts.netloc or parts.query:
        raise UsageError(
            "the model server's URL is saved with the run, so it may hold no password or query: "
            "put the key in OPENAI_API_KEY or OLLAMA_API_KEY"
        )


def read_key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise UsageError(f"{variable} holds characters that cannot be in a key")
    return key


class Endpoint:
    def __init__(self, client: httpx2.AsyncClient, url: str, key_variable: str) -> None:
        self._client, self._key_variable, self._key = client, key_variable, read_key(key_variable)
        self.url = url.rstrip("/")
        self._slots = anyio.CapacityLimiter(math.inf)
        self._served = 0

    async def request(self, path: str, body: Json | None = None) -> Json:
        """POST `body`, or GET without one."""
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        waits, served = iter(BACKOFF_SECONDS), self._served
        while True:
            wait = next(waits, None)
            try:
                response, status, reply = await self._send(path, body, headers)
            except httpx2.HTTPError as error:
                reason = redact(describe(error), [self._key])
                failure = HarnessError(f"no reply from the model server at {self.url}: {reason}")
                if not isinstance(error, httpx2.ReadError | httpx2.WriteError | httpx2.RemoteProtocolError):
                    wait = None
            else:
                if 200 <= status < 300:
                    return reply
                reason = self._reason(response)
                failure = Rejected(self.url, status, reason)
                # It is busy with our other jobs, and not down.
                if status == 429 and served != self._served:
                    waits, served, wait = iter(BACKOFF_SECONDS), self._served, BACKOFF_SECONDS[0]
                lasts = _LASTING.search(reason) or UNPARSED.search(reason)
                if not (status in (408, 429) or status > 501 or (status == 500 and not lasts)):
                    wait = None
                elif wait is not None:
                    asked = Failure.of_http(status, response.headers, "").wait(datetime.now(UTC))
                    wait = min(max(wait, asked or 0), _LONGEST_WAIT)
            if wait is None:
                raise failure
            await anyio.sleep(wait)

    async def _send(
        self, path: str, body: Json | None, headers: dict[str, str]
    ) -> tuple[httpx2.Response, int, Json]:
        """After a 429, send only as many at once as the server had taken. Now and then, try one more."""
        async with self._slots:
            method = "GET" if body is None else "POST"
            response = await self._client.request(method, self.url + path, json=body, headers=headers)
            reply = self._read(response) if response.is_success else {}
            status = _status_within(reply) or response.status_code
            if status == 429:
                self._slots.total_tokens = max(
                    1, min(self._slots.total_tokens, self._slots.borrowed_tokens - 1)
                )
        self._served += status < 300
        if status < 300 and not self._served % _PROBE_EVERY and self._slots.total_tokens < math.inf:
            self._slots.total_tokens += 1
        return response, status, reply

    def _read(self, response: httpx2.Response) -> Json:
        text = redact(response.text, [self._key]) if _SECRET.search(self._key) else response.text
        try:
            reply = json.loads(text)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise Rejected(self.url, response.status_code, f"not a model's reply: {self._reason(response)}")
        return reply

    def _reason(self, response: httpx2.Response) -> str:
        if response.status_code == 401:  # Such bodies tend to quote a part of the key.
            return f"check the key in {self._key_variable}"
        return " ".join(redact(response.text, [self._key]).split()) or response.reason_phrase


def _status_within(reply: Json) -> int:
    """The status of an error inside a 200, which OpenRouter sends once a model has started. 0 if none."""
    match reply:
        case {"error": {"code": int(code)}} | {"choices": [{"error": {"code": int(code)}}, *_]} if (
            400 <= code < 600
        ):
            return code
        case {"error": error} | {"choices": [{"error": error}, *_]} if error:
            return 500
        case {"choices": [{"finish_reason": reason}, *_]} if reason in _BROKEN_OFF:
            return 502
    return 0


@asynccontextmanager
async def connect(url: str, key_variable: str) -> AsyncIterator[Endpoint]:
    local = is_loopback(urlsplit(url).hostname)  # No proxy can reach it.
    timeout = httpx2.Timeout(1800, connect=10)  # A long reply from a CPU takes minutes.
    async with httpx2.AsyncClient(
        timeout=timeout, trust_env=not local, limits=httpx2.Limits(max_connections=None)
    ) as client:
        yield Endpoint(client, url, key_variable)
