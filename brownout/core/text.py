"""Text from users, tools and models stays text."""

import os
import re
import shlex

# Control characters but tab and newline; the marks that reorder a line; halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n"))


def split_words(command: str) -> list[str]:
    """As a shell would. On Windows, a backslash is part of a path."""
    return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… ({len(text) - limit:,} more characters)"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def excerpt(text: str, limit: int = 70) -> str:
    """On one line, and without Markdown's bold."""
    words = " ".join(text.replace("**", "").split())
    return words if len(words) <= limit else f"{words[: limit - 1]}…"
