"""The Python client of the control API."""

import os
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import httpx2

from brownout.core import rpc
from brownout.core.documents import read_text
from brownout.core.errors import HarnessError, UsageError


class Control:
    """Steers the servers of `brownout up`, or of `serve` or `proxy` with `--control`.

    Each method acts on every server, unless it is given one's name. A request that is refused raises
    UsageError, and an API that cannot be reached raises HarnessError.
    """

    def __init__(self, url: str = "http://127.0.0.1:8400", *, token: str | None = None) -> None:
        self._url = url.rstrip("/")
        token = token or os.environ.get("BROWNOUT_CONTROL_TOKEN")
        self._headers = {"authorization": f"Bearer {token}"} if token else {}

    def servers(self) -> dict[str, dict[str, Any]]:
        """By name: `transport`, `tools`, `profile`, `pending` faults, and whether it is `up`."""
        return dict(self._send("GET", "/servers")["servers"])

    def set_profile(
        self, profile: str | PathLike[str] | Mapping[str, Any] | None, *, server: str | None = None
    ) -> list[str]:
        """Switch to a bundled profile, a file, a mapping, or with None to no faults. Returns warnings."""
        if isinstance(profile, PathLike) or (isinstance(profile, str) and Path(profile).is_file()):
            body = read_text(Path(profile))
        else:
            body = rpc.dumps(profile if isinstance(profile, str) else dict(profile or {}))
        return list(self._send("PUT", "/profile", body, server=server)["warnings"])

    def fire(self, fault: str, *, server: str | None = None, **keys: Any) -> None:
        """Play `fault` once, on the next call that matches. `keys` are the rest of the rule."""
        rule = {"fault": fault} | {key.rstrip("_"): value for key, value in keys.items()}
        self._send("POST", "/fire", rpc.dumps(rule if keys else fault), server=server)

    def reset(self, *, server: str | None = None) -> None:
        """Start the counters and the world afresh, and forget the calls. The profile stays."""
        self._send("POST", "/reset", server=server)

    def calls(self, *, since: float = 0, server: str | None = None) -> list[dict[str, Any]]:
        """The latest requests, oldest first, as in a trace. `since` is the `time` of one that you have."""
        return list(self._send("GET", "/calls", server=server, since=since)["calls"])

    def _send(self, method: str, path: str, body: str | None = None, **query: Any) -> rpc.Json:
        params = {key: value for key, value in query.items() if value is not None}
        try:
            with httpx2.Client(headers=self._headers, timeout=30, trust_env=False) as client:
                response = client.request(method, self._url + path, params=params, content=body)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise HarnessError(f"cannot reach the control API at {self._url}: {error}") from None
        answer = rpc.decode(response.content)
        if response.is_error or not answer:
            problem = (
                answer.get("error") or f"{self._url} is not a control API: it said {response.status_code}"
            )
            raise (HarnessError if response.is_server_error else UsageError)(problem)
        return answer
