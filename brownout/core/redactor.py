"""Take credentials out of data that is stored or shown: traces, recordings, findings and the control API.

Only strings change, and never a tool's name, so that what is left can still be graded and played.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from brownout.core import rpc
from brownout.core.secrets import REDACTED, forms_of, is_distinct

_MOST_LEARNT = 200
_OUTLINE = {"name", "description", "annotations"}
_PASSWORD = r"pass(?:w(?:or)?d|_?phrase)"
_PAGING = r"(?:page|next|prev|previous|continuation|cursor|pagination|sync|resume|delta|progress)"
_KEY_KINDS = r"(?:api|access|secret|private|auth|license|signing|encryption|master|session)"
_SECRET = rf"(?:{_PASSWORD}|token|secret|{_KEY_KINDS}[_ -]?key|authorization|cookie|credentials?)"
_IS_PASSWORD = re.compile(rf"{_PASSWORD}$", re.IGNORECASE)
_IS_SECRET = re.compile(rf"{_SECRET}$", re.IGNORECASE)
_IS_PAGING = re.compile(rf"{_PAGING}[_ -]?token$", re.IGNORECASE)
_SHORTEST_PLAIN = 4
"""A shorter value of a variable such as USE_TOKEN is a setting."""
_NEAR = 60
_NAMED_JUST_BEFORE = re.compile(rf"{_SECRET}(?:[^\w.,;\n]+\w+){{0,3}}[^\w.,;\n]+$", re.IGNORECASE)
_STANDS_FOR_ONE = re.compile(r"string|null|none|\$\{.*\}|\*+|<.*>|.*\[redacted\]|", re.IGNORECASE)
# Each of these has the credential as its group `value`, and any name that it goes by as `name`.
_IN_TEXT = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"""(?P<name>(?:{_PAGING}[_-]?)?{_SECRET})\\?["']\s?:\s?\\?["'](?P<value>[^"'\\\n]{{1,4000}})""",
        r"://[^/@\s:]{0,100}:(?P<value>[^/@\s]{1,200})@",
        r"\bbearer (?P<value>(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{12,})",
        r"(?P<value>-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\]+(?:-----END [A-Z ]+-----)?)",
        r"\b(?P<value>(?-i:(?:sk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|hf)[-_](?=[\w-]{0,99}\d)[\w-]{16,}"
        r"|AKIA[A-Z0-9]{16}\b|AIza[\w-]{35}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*))",
        # Unquoted, it must have a digit, or code and prose would be taken for it.
        rf"""(?P<name>(?:{_PAGING}[_ -]?)?{_SECRET})(?: ?[:=] ?| is | )["'`]?"""
        r"""(?P<value>(?=[^\s"'`]{0,200}\d)[^\s"'`&,;()<>\\]{5,}[^\s"'`&,;()<>\\.])""",
    )
]
_SIGNS = (
    *("passw", "passphrase", "pass_phrase", "token", "secret", "key", "authoriz", "cookie", "credential"),
    *("bearer", "@", "sk-", "sk_", "rk_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat", "glpat"),
    *("xox", "hf_", "akia", "aiza", "eyj"),
)
"""A text with none of these holds nothing that the patterns find, and is passed over quickly."""


class Redactor:
    """It hides the credentials that it was given, and those that a name or a shape gives away."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._given: set[str] = set()
        self._learnt: dict[str, None] = {}
        self._forms: list[str] = []
        self._plain: set[str] = set()
        self.add(secrets)

    @property
    def known(self) -> list[str]:
        return [*self._given, *self._learnt]

    def add(self, secrets: Iterable[str]) -> None:
        """Data may hold a plain word or a number for another reason, so those are hidden only when named."""
        for secret in set(secrets) - self._given:
            if is_distinct(secret):
                self._given.add(secret)
                self._forms = forms_of(self.known)
            elif len(secret) >= _SHORTEST_PLAIN and secret.lower() not in ("true", "false", "null"):
                self._plain.add(secret)

    def is_in(self, data: bytes) -> bool:
        """Whether any credential that it knows by now is there."""
        return any(form.encode(errors="backslashreplace") in data for form in self._forms)

    def clean(self, data: Any) -> Any:
        """A copy of JSON data. What one part gives away is hidden in all the others."""
        hidden = _mapped(data, "", self._hide_recognised)
        return _mapped(hidden, "", self._hide_known) if self._forms else hidden

    def clean_line(self, line: bytes) -> bytes:
        """Of JSON. A line that holds no credential comes back as it is."""
        if not (_has_sign(line.decode(errors="replace")) or self.is_in(line)):
            return line
        try:
            data = rpc.decode(line)
            hidden = self.clean(data)
            if data:
                return line if hidden == data else rpc.encode(hidden) + b"\n"
        except RecursionError:
            pass
        text = line.decode(errors="replace")  # It is torn, or nested too deeply to walk.
        return self._hide_known("", text).encode()

    def _hide_known(self, name: str, text: str) -> str:
        for form in self._forms:
            text = text.replace(form, REDACTED)
        return text

    def _hide_recognised(self, name: str, text: str) -> str:
        if name and _is_credential(name, text):
            self._learn(text)
            return REDACTED
        if _has_sign(text):
            for pattern in _IN_TEXT:
                text = pattern.sub(self._hide_match, text)
            for secret in self._plain:
                text = _hidden_where_named(secret, text)
        return text

    def _hide_match(self, found: re.Match[str]) -> str:
        name, value = found.groupdict().get("name"), found["value"]
        if _STANDS_FOR_ONE.fullmatch(value) or (name and not _is_credential(name, value)):
            return found[0]
        self._learn(value)
        start, end = found.span("value")
        return found.string[found.start() : start] + REDACTED + found.string[end : found.end()]

    def _learn(self, text: str) -> None:
        secret = text.rpartition(" ")[2] if len(text.split()) == 2 else text  # Less a scheme such as Bearer.
        if secret not in self._learnt and is_distinct(secret):
            self._learnt[secret] = None
            if len(self._learnt) > _MOST_LEARNT:
                del self._learnt[next(iter(self._learnt))]
            self._forms = forms_of(self.known)


def _hidden_where_named(secret: str, text: str) -> str:
    """As in "wrong password for ann: orange", where a few words before it say what it is."""
    if secret not in text:
        return text

    def hide(found: re.Match[str]) -> str:
        before = text[max(0, found.start() - _NEAR) : found.start()]
        return REDACTED if _NAMED_JUST_BEFORE.search(before) else found[0]

    return re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", hide, text)


def _has_sign(text: str) -> bool:
    lowered = text.lower()
    return any(sign in lowered for sign in _SIGNS)


def _is_credential(name: str, value: str) -> bool:
    """A page's token is none, and nor is a short one, such as a currency's or an approval's."""
    ending = name[-40:]
    if not _IS_SECRET.search(ending) or _IS_PAGING.search(ending) or _STANDS_FOR_ONE.fullmatch(value):
        return False
    if _IS_PASSWORD.search(ending):
        return True
    words = value.split()
    if "cookie" in ending.lower():
        return "=" in value
    return 0 < len(words) <= 2 and len(words[-1]) >= (10 if re.search(r"\d", value) else 20)


def _mapped(data: Any, name: str, change: Callable[[str, str], str]) -> Any:
    """`change` is given each string, with the name that it stands under."""
    if isinstance(data, str):
        return change(name, data)
    if isinstance(data, list):
        return [_mapped(item, name, change) for item in data]
    if not isinstance(data, dict):
        return data
    is_tool = "inputSchema" in data or "arguments" in data or data.keys() <= _OUTLINE
    return {
        key: value if is_tool and key == "name" and _is_a_name(value) else _mapped(value, key, change)
        for key, value in data.items()
    }


def _is_a_name(value: Any) -> bool:
    """A resource's name is a URI, which may well hold a key."""
    return isinstance(value, str) and "/" not in value
