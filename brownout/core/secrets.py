"""Find the credentials in a command, a URL or a server's settings. `redactor.py` hides those in data."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, quote_plus, unquote

REDACTED = "[redacted]"
_SECRET_NAME = (
    r"[\w-]{0,40}(?:key|token|secret|pass(?:w(?:or)?d|phrase)?|pwd|auth(?!or(?!i[sz]))\w*"
    r"|credentials?|cookie|sig(?:nature)?)"
)
_HEADER = rf"(?:\w{{1,40}}-{_SECRET_NAME}|authorization|cookie): +"
_NAMED = re.compile(
    rf"(?:(?<![\w-])(?:{_SECRET_NAME}=|{_HEADER})|--{_SECRET_NAME} +(?!-)|\b(?=bearer ))"
    r"['\"]?(?:(?:bearer|basic|token) +)?([^\s'\"&]+)",
    re.I,
)
_IN_URL = re.compile(r"://(?:[^/@\s:]*:)?([^/@\s]+)@")
_KNOWN_SHAPE = re.compile(
    r"\b(?:sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|hf)[-_][\w-]{8,}|\beyJ[\w.-]{20,}"
)
_RANDOM = re.compile(r"(?=.*\d)(?=.*[a-zA-Z])[\w+=-]{16,}")
_SHORTEST = 6
"""Hiding anything shorter would damage ordinary text."""
_LONGEST_WORD = 16


def secrets_in(text: str) -> set[str]:
    """In a command line or a URL: those that a name, their place or their shape gives away."""
    found = {*_NAMED.findall(text), *_IN_URL.findall(text), *_KNOWN_SHAPE.findall(text)}
    return {secret for secret in found if not secret.startswith("$")}


def secrets_among(values: Mapping[str, str]) -> Iterator[str]:
    """Of variables or headers. A path or a time zone is none, and replies must be able to hold it."""
    for name, value in values.items():
        yield from secrets_in(value)
        if re.fullmatch(rf"{_SECRET_NAME}(?:[_-]\w+)?", name, re.I) and not os.path.isabs(value):  # noqa: PTH117
            yield from (value.strip(), value.strip().rpartition(" ")[2])


def random_parts(text: str) -> Iterator[str]:
    """What looks drawn at random, as a key in a URL's path does."""
    return filter(_RANDOM.fullmatch, re.split(r"[/?&\s]|=(?=[^=])", text))


def keys_in_urls(text: str) -> Iterator[str]:
    """Some hosts put the key in a URL's path, where no name gives it away."""
    for path in re.findall(r"https?://[^/\s]*/(\S+)", text):
        yield from random_parts(path)


def secrets_of_command(command: str) -> set[str]:
    """Also those of our own variables that a shell has put into it, and a key in a URL's path."""
    found = secrets_in(command) | {s for s in secrets_among(os.environ) if is_distinct(s) and s in command}
    found.update(keys_in_urls(command))
    return {secret for secret in found if not os.path.exists(secret)}  # noqa: PTH110 (it never raises)


def is_distinct(secret: str) -> bool:
    """A plain word, a number or a date may be a password, and yet be in a reply for another reason."""
    if len(secret) < _SHORTEST or not any(map(str.isalpha, secret)):
        return False
    is_cased_as_a_word = secret.islower() or secret.isupper() or secret.istitle()
    return not (secret.isalpha() and is_cased_as_a_word and len(secret) < _LONGEST_WORD)


def forms_of(secrets: Iterable[str], shortest: int = _SHORTEST) -> list[str]:
    """As a URL and as JSON would spell each. The longest first, since one may hold another."""
    forms = set()
    for secret in secrets:
        escaped = json.dumps(secret, ensure_ascii=False)[1:-1]
        raw = secret.encode(errors="replace")
        forms |= {secret, quote(raw, safe=""), quote(raw), quote_plus(raw), unquote(secret), escaped}
        forms.add(json.dumps(escaped, ensure_ascii=False)[1:-1])  # A tool's text is often JSON itself.
    return sorted((form for form in forms if len(form) >= shortest), key=len, reverse=True)


def redact(text: str, secrets: Iterable[str], shortest: int = _SHORTEST) -> str:
    for form in forms_of(secrets, shortest):
        text = text.replace(form, REDACTED)
    return text
