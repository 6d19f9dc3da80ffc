"""Bayesian Tool Memory, after Bench2Robust (arXiv 2608.11977)."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from brownout.client.strategies.base import Strategy
from brownout.client.strategies.history import BUNDLED, PastEpisode, from_file
from brownout.core.spec import Spec
from brownout.faults.profile import Version

_RULES = (
    "Retry a failed call once before you switch to its fallback.",
    "Verify the state before an action that cannot be undone, and before you repeat one.",
    "When a tool and its fallbacks have all failed, tell the user.",
)


class Posterior(Spec):
    """How often the next call worked: a retry after this `error`, or a switch to this `substitute`."""

    tool: str
    error: str | None = None
    substitute: str | None = None
    recovered: int = Field(ge=0)
    failed: int = Field(ge=0)

    @property
    def mean(self) -> float:
        """Under a Beta(1, 1) prior."""
        return (self.recovered + 1) / (self.recovered + self.failed + 2)


class Memory(Spec):
    version: Version = 1
    description: str = ""
    posteriors: tuple[Posterior, ...]


def fit_memory(rollouts: Iterable[PastEpisode]) -> Memory:
    counts: dict[tuple[str, str, str], Counter[bool]] = {}
    for setback in (setback for rollout in rollouts for setback in rollout.setbacks):
        if setback.move in ("retry", "wait"):
            counts.setdefault((setback.tool, "error", setback.kind), Counter())[setback.recovered] += 1
        elif setback.move == "switch" and setback.next_tool:
            counts.setdefault((setback.tool, "substitute", setback.next_tool), Counter())[
                setback.recovered
            ] += 1
    rows = [
        {"tool": tool, key: value, "recovered": tally[True], "failed": tally[False]}
        for (tool, key, value), tally in sorted(counts.items())
    ]
    return Memory.model_validate({"posteriors": rows})


class _Options(Spec):
    from_: Annotated[Memory, from_file(Memory)] = Field(BUNDLED / "tool-memory.yaml", validate_default=True)
    posteriors: Literal["fitted", "none", "shuffled"] = "fitted"


class ToolMemory(Strategy):
    """A block in the system prompt: each tool's fallbacks, rules, and recovery rates from earlier runs."""

    name = "tool-memory"
    Options = _Options

    def briefing(self) -> str:
        names = [tool.name for tool in self.view.toolbox.tools]
        fallbacks = [
            f"{name} -> {', '.join(others)}" for name in names if (others := self.view.substitutes(name))
        ]
        sections = {"Fallbacks": fallbacks, "Rules": _RULES, "Recovery rates (and tries)": self._rates(names)}
        block = "\n".join(
            "\n".join([f"{title}:", *(f"- {line}" for line in lines)])
            for title, lines in sections.items()
            if lines
        )
        self.decide("brief", block)
        return block

    def _rates(self, tools: list[str]) -> list[str]:
        known = [
            p for p in self.options.from_.posteriors if p.tool in tools and p.substitute in (None, *tools)
        ]
        rates = [f"{p.mean:.0%} ({p.recovered + p.failed})" for p in known]
        if self.options.posteriors == "shuffled":
            random.Random(0).shuffle(rates)
        lines: dict[str, list[str]] = {}
        for posterior, rate in zip(known, rates, strict=True):
            lead = (
                f"retrying {posterior.tool} after"
                if posterior.error
                else f"switching from {posterior.tool} to"
            )
            lines.setdefault(lead, []).append(f"{posterior.error or posterior.substitute} {rate}")
        return [] if self.options.posteriors == "none" else [f"{k}: {', '.join(v)}" for k, v in lines.items()]
