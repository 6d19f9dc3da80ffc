"""The errors that reach a user as one clear message, with no traceback."""

import difflib
from collections.abc import Iterable, Iterator


class BrownoutError(Exception):
    exit_code = 3


class UsageError(BrownoutError):
    """Bad arguments or a bad file: the user can mend it."""

    exit_code = 2


class HarnessError(BrownoutError):
    """A server process, a model's back end or the disk failed: no fault of the agent's."""


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is not among `known`, and give the nearest valid name."""
    names = sorted(known)
    message = f"unknown {what} {name!r}"
    if close := difflib.get_close_matches(str(name).lower(), names, n=1, cutoff=0.6):
        return f"{message}; did you mean {close[0]!r}?"
    return f"{message}; choose from {', '.join(names)}" if names else message


def leaves(error: BaseException) -> Iterator[BaseException]:
    """The real causes inside the exception groups that task groups raise."""
    if isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from leaves(inner)
    else:
        yield error


def describe(error: BaseException) -> str:
    cause = next(leaves(error))
    return str(cause) or type(cause).__name__
