"""Keep one upstream's credentials from reaching another.

A client stores its tokens under the proxy's URL, and the same port may later lead to another upstream.
So each credential is marked with its upstream on the way to the client, and checked on the way back.
Nothing is stored, so a login outlives the proxy. A credential with no mark is the user's own, and passes.
"""

import base64
import hashlib
import re
from dataclasses import replace
from urllib.parse import urlsplit

from brownout.core import rpc
from brownout.faults.actions import HttpReply

_CREDENTIALS = ("access_token", "refresh_token", "client_secret")
_MARK = re.compile(r"brownout-[0-9a-f]{16}\.")
"""Only characters that a form, a header and a Basic password all carry unchanged."""


class ForeignCredential(Exception):
    """It was issued for another upstream."""


class Marks:
    def __init__(self, upstream: str) -> None:
        url = urlsplit(upstream)
        resource = f"{url.scheme}://{url.netloc.rpartition('@')[2].lower()}{url.path.rstrip('/')}"
        self._mark = f"brownout-{hashlib.sha256(resource.encode()).hexdigest()[:16]}."

    def put_on(self, reply: HttpReply) -> HttpReply:
        """The answer to a registration or a token request, with its credentials marked."""
        document = rpc.decode(reply.body)
        marked = {}
        for key in _CREDENTIALS:
            if document.get(key) and isinstance(document[key], str):
                marked[key] = self._mark + document[key]
        return replace(reply, body=rpc.dumps(document | marked)) if marked else reply

    def take_off(self, text: str) -> str:
        """`text` is a credential, or a header that holds one. Only the first mark is ours to check:
        the upstream may be a second proxy, which has put its own behind it."""
        found = _MARK.search(text)
        if not found:
            return text
        if found[0] != self._mark:
            raise ForeignCredential
        return text.replace(self._mark, "", 1)

    def take_off_header(self, authorization: str) -> str:
        scheme, _, value = authorization.partition(" ")
        if scheme.lower() != "basic":
            return self.take_off(authorization)
        try:
            pair = base64.b64decode(value, validate=True).decode()
        except ValueError:
            return authorization
        return f"{scheme} {base64.b64encode(self.take_off(pair).encode()).decode()}"
