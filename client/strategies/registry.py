"""From a `--strategy` spec to strategies. A new one is one module and one entry in STRATEGIES."""

import re
from collections.abc import Sequence
from functools import cache

from brownout.client.strategies.base import Strategy
from brownout.client.strategies.guard import Guard
from brownout.client.strategies.reflexgrad import ReflexGrad
from brownout.client.strategies.retry import Retry
from brownout.client.strategies.skills import Skills
from brownout.client.strategies.tool_memory import ToolMemory
from brownout.client.strategies.verified import Verified
from brownout.core.documents import Document, scalar
from brownout.core.errors import UsageError, unknown
from brownout.core.spec import Spec, kebab

STRATEGIES = {kind.name: kind for kind in (Strategy, Guard, Retry, ToolMemory, ReflexGrad, Skills, Verified)}


def _parts(spec: str) -> list[list[str]]:
    parts = re.split(r"\+(?=\s*[\w-]*\s*(?:[,+]|$))", spec)  # A file's name may hold a plus.
    return [[piece.strip() for piece in part.split(",")] for part in parts]


def canonical(spec: str) -> str:
    """As results name it, so that `None` is the baseline and `Tool_Memory` no second strategy."""
    return "+".join(",".join([kebab(name), *options]) for name, *options in _parts(spec))


@cache
def parse_strategies(spec: str) -> Sequence[tuple[type[Strategy], Spec]]:
    """`guard+retry,tries=5`. The first stands nearest to the tools."""
    parsed = []
    for name, *pieces in _parts(spec):
        part = ",".join([name, *pieces])
        if kebab(name) not in STRATEGIES:
            raise UsageError(unknown("strategy", name, STRATEGIES))
        kind, pairs = STRATEGIES[kebab(name)], [piece.partition("=") for piece in pieces]
        options = {key.strip(): scalar(value.strip()) for key, equals, value in pairs if equals}
        if len(options) < len(pairs):
            raise UsageError(f"--strategy {part}: options are KEY=VALUE, each given once")
        if options and kind.Options is Spec:
            raise UsageError(f"the strategy {kind.name} has no options")
        parsed.append((kind, Document(f"--strategy {part}", options, {}).validate(kind.Options)))
    return parsed
