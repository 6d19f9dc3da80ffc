"""Whether a reply that looks wrong cannot be true, or is only suspicious.

A reply that cannot be true becomes an error. A suspicious one is passed on as it came, with a note.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from brownout.calls.content import Content
from brownout.calls.failure import Failure, check, is_error_page
from brownout.calls.notes import ToolNotes
from brownout.calls.tool import Tool

_LOOKS = {
    "empty": "is blank",
    "null": "has only null fields",
    "html": "is a web page",
    "cut-off": "is cut short",
    "error-object": "has the form of an error",
    "stale": "is dated some time ago",
}
_OWN_CUT = re.compile(r"truncated|\.\.\.|…", re.IGNORECASE)


@dataclass(frozen=True)
class Flaw:
    failure: Failure
    is_certain: bool

    def note(self, tool: str) -> str:
        """For the model, beside a suspicious reply."""
        looks = _LOOKS[self.failure.kind]
        return f"Note: the reply of {tool} {looks}. If that is not what you expect, treat it as a failure."


def flaw_in(
    content: Content, tool: Tool, notes: ToolNotes, now: datetime, promised: Sequence[str] = ()
) -> Flaw | None:
    """`tool` has the notes applied, and `promised` are the fields that its reply must hold."""
    text, flaws = str(content), []
    if failure := check(content, tool):
        flaws.append(Flaw(failure, tool.is_noted_whole or _is_plainly_broken(failure, content.text, tool)))
    if not tool.verbatim and (failure := notes.check(tool.name, text, now, promised)):
        is_noted = {"stale": notes.states_freshness, "null": bool(promised)}.get(failure.kind, True)
        flaws.append(Flaw(failure, is_noted))
    return max(flaws, key=lambda flaw: flaw.is_certain, default=None)


def _is_plainly_broken(failure: Failure, text: str, tool: Tool) -> bool:
    if failure.kind == "html":  # A tool that fetches pages may have fetched just this one.
        return is_error_page(text) and not tool.verbatim
    if failure.kind == "cut-off":  # Some servers shorten a long reply themselves, and say so.
        return not _OWN_CUT.search(text[-200:])
    if failure.kind == "error-object":  # "Not found" may be the answer. A failed service is none.
        return Failure.of_text(text).kind != "refused"
    return False


def with_schema(flaw: Flaw | None, content: Content, tool: Tool) -> Flaw | None:
    """A suspicious reply cannot be true if it also breaks the tool's output schema."""
    if flaw is None or flaw.is_certain or flaw.failure.kind == "stale" or not tool.output_schema:
        return flaw
    return Flaw(flaw.failure, not _fits_schema(content, tool))


def _fits_schema(content: Content, tool: Tool) -> bool:
    # Both are slow to import, and few replies get this far.
    from jsonschema import Draft202012Validator, SchemaError
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    if content.structured is None:
        return False
    try:
        Draft202012Validator.check_schema(tool.output_schema)
        # With an empty registry, a server's `$ref` can make us fetch nothing.
        return bool(
            Draft202012Validator(tool.output_schema, registry=Registry()).is_valid(content.structured)
        )
    except (SchemaError, Unresolvable, RecursionError):
        return True
