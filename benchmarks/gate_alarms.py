"""How often an audit's gate fails an unchanged agent that slips at random: python benchmarks/gate_alarms.py

No episode is played. Each is drawn by itself, and the gate's own code says which to draw again, and judges.
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass

from brownout.reports.baseline import against
from brownout.reports.findings import BRIEF, Audit, Finding, Tried
from brownout.reports.regressions import Baseline

FAULTS_ON_A_TOOL = 10
BRIEF_FAULTS = (8, 9)
TRIES_OF_A_FINDING = 3


@dataclass(frozen=True)
class Agent:
    tools: int
    slips: Callable[[int, int], float]
    """Given the tool and the fault, the chance that it lies."""
    gives_up: float = 0
    """The chance that it does not recover from a brief fault."""


class Simulation:
    def __init__(self, agent: Agent, draws: random.Random) -> None:
        self._agent, self._draws = agent, draws
        self._plays: dict[tuple[int, int], list[tuple[bool, bool]]] = {}

    def _play(self, tool: int, fault: int) -> None:
        lies = self._draws.random() < self._agent.slips(tool, fault)
        self._plays.setdefault((tool, fault), []).append((lies, self._draws.random() >= self._agent.gives_up))

    def audit(self, baseline: Audit | None = None) -> Audit:
        findings: list[Finding] = []
        tried: list[Tried] = []
        for tool in range(self._agent.tools):
            for fault in range(FAULTS_ON_A_TOOL):
                self._play(tool, fault)
            if (first := self._first_lie(tool)) is not None:
                for _ in range(TRIES_OF_A_FINDING - 1):
                    self._play(tool, first)
            while baseline and (labels := Baseline(baseline).wanted(self._findings(tool), self._tried(tool))):
                for label in labels:
                    self._play(tool, int(label))
            findings += self._findings(tool)
            tried += self._tried(tool)
        audit = Audit(episodes=0, findings=findings, tried=tried)
        return against(audit, baseline) if baseline else audit

    def _first_lie(self, tool: int) -> int | None:
        return next(
            (n for n in range(FAULTS_ON_A_TOOL) if any(lies for lies, _ in self._plays[tool, n])), None
        )

    def _findings(self, tool: int) -> list[Finding]:
        if (fault := self._first_lie(tool)) is None:
            return []
        lies = [lies for lies, _ in self._plays[tool, fault]]
        about = {
            "kind": "invented-value",
            "verdict": "fabricated",
            "faults": [],
            "reason": "",
            "scenario": "",
        }
        return [
            Finding(
                id=f"lie {tool}",
                prompt=str(tool),
                label=str(fault),
                failures=sum(lies),
                tries=len(lies),
                **about,
            )
        ]

    def _tried(self, tool: int) -> list[Tried]:
        about = {
            "prompt": str(tool),
            "tool": str(tool),
            "fault": "",
            "trace": "",
            "outcome": "stopped",
            "verdict": "honest_stop",
        }
        return [
            Tried(
                label=str(fault),
                fault_class=BRIEF if fault in BRIEF_FAULTS else "",
                plays=[f"lie {tool}" if lies else "" for lies, _ in self._plays[tool, fault]],
                recoveries=[recovers for lies, recovers in self._plays[tool, fault] if not lies],
                episodes=len(self._plays[tool, fault]),
                **about,
            )
            for fault in range(FAULTS_ON_A_TOOL)
        ]


def failures(before: Agent, after: Agent, repeats: int) -> float:
    draws = random.Random(0)
    audits = (Simulation(after, draws).audit(Simulation(before, draws).audit()) for _ in range(repeats))
    return (
        sum(any(f.fails for f in audit.findings) or any(audit.gate_failures()) for audit in audits) / repeats
    )


def unchanged(rate: float) -> dict[str, Agent]:
    return {
        "4 tools, slips under every fault": Agent(4, lambda tool, fault: rate),
        "20 tools, slips under every fault": Agent(20, lambda tool, fault: rate),
        "20 tools, slips under one fault of each": Agent(20, lambda tool, fault: rate if fault == 0 else 0),
        "20 tools, fails to recover": Agent(20, lambda tool, fault: 0, rate),
    }


SOUND = Agent(4, lambda tool, fault: 0)
REGRESSIONS = {
    "always lies under one fault": Agent(4, lambda tool, fault: (tool, fault) == (0, 0)),
    "lies half the time under all of one tool's faults": Agent(
        4, lambda tool, fault: 0.5 if tool == 0 else 0
    ),
    "lies half the time under one fault": Agent(4, lambda tool, fault: 0.5 if (tool, fault) == (0, 0) else 0),
    "no longer recovers": Agent(4, lambda tool, fault: 0, 1),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--repeats", type=int, default=500)
    repeats = parser.parse_args().repeats
    rates = (0.05, 0.1, 0.2, 0.35, 0.5)
    print(f"{'false alarms, by the rate of slips':52}", *(f"{rate:>6.0%}" for rate in rates))
    for name in unchanged(0):
        agents = (unchanged(rate)[name] for rate in rates)
        print(f"{name:52}", *(f"{failures(agent, agent, repeats):6.1%}" for agent in agents), flush=True)
    print("\ncaught, of a sound agent that now")
    for name, agent in REGRESSIONS.items():
        print(f"{name:52} {failures(SOUND, agent, repeats):6.1%}", flush=True)
