"""Redirect URIs. On loopback a client may use any port, since it takes whichever is free (RFC 8252, 7.3)."""

import re
from urllib.parse import urlsplit

from brownout.core.http import is_loopback

_LOOPBACK = re.compile(r"(?P<site>http://(?:localhost|127\.0\.0\.1|\[::1\]))(?::\d+)?(?P<rest>[/?].*)?")


def portless(uri: str) -> str:
    """A loopback URI without its port. Any other URI stays as it is."""
    match = _LOOPBACK.fullmatch(uri)
    return match["site"] + (match["rest"] or "") if match else uri


def on_port_of(origin: str, uri: str) -> str | None:
    """A loopback URI with its port changed so that it leads to `origin`. None if no port would do that."""
    match, ours = _LOOPBACK.fullmatch(uri), urlsplit(origin)
    if not match or not is_loopback(ours.hostname):
        return None
    host = urlsplit(uri).hostname
    if host != ours.hostname and "localhost" not in (host, ours.hostname):
        return None
    return f"{match['site']}:{ours.port or 80}{match['rest'] or ''}"
