"""Small facts about HTTP that both clients and servers need."""

import ipaddress
from collections.abc import Mapping

from brownout.core.text import shortened

_MAX_BODY = 4000


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def http_failure(status: int, headers: Mapping[str, str], body: str) -> str:
    """A refusal as text, with all that one needs to act on it. `headers` must ignore case."""
    from http.client import responses  # Slow to import.

    lines = [f"HTTP {status} {responses.get(status, '')}"]
    lines += [
        f"{name}: {headers[name]}"
        for name in ("Retry-After", "WWW-Authenticate", "Location")
        if name in headers
    ]
    return "\n".join([*lines, shortened(body, _MAX_BODY)]).strip()
