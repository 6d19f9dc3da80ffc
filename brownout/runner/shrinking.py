"""Reduce a failing episode's faults to a set from which none can be taken."""

import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from brownout.client.agent import Agent
from brownout.client.models.registry import usual_jobs
from brownout.core.errors import HarnessError, UsageError
from brownout.core.scratch import scratch_folder
from brownout.core.text import count
from brownout.faults.offline import pin
from brownout.faults.profile import Profile, Rule
from brownout.runner.preflight import Tools, check_scenarios, names_of
from brownout.runner.runner import Plan, Runner, Watcher, open_runner
from brownout.runner.saved import SavedEpisode
from brownout.scenarios.classes import classified
from brownout.scenarios.scenario import Scenario
from brownout.servers.processes.pool import ProxyPool
from brownout.traces.calls import CallLog
from brownout.traces.events import Exchanged
from brownout.traces.runs import RunFolder

_T = TypeVar("_T")


@dataclass(frozen=True)
class Shrunk:
    scenario: Scenario
    fired: int
    failures: int
    """In trials that the search did not use."""


async def minimal(
    items: Sequence[_T], still_fails: Callable[[Sequence[_T]], Awaitable[bool]]
) -> Sequence[_T]:
    """Delta debugging (Zeller and Hildebrandt): drop halves, then quarters, and at last single items."""
    size = len(items)
    while size:
        rests = ([*items[:start], *items[start + size :]] for start in range(0, len(items), size))
        for rest in rests:
            if await still_fails(rest):
                items, size = rest, min(size, len(rest))
                break
        else:
            size //= 2
    return items


def _starting_points(saved: SavedEpisode) -> Iterator[list[Rule]]:
    """Rules that leave nothing to chance: one for each call that was hit, or else one for each tool."""
    hits: list[tuple[Exchanged, Rule]] = []
    for call in CallLog(saved.events):
        covering = [rule for rule in saved.episode.scenario.faults if _covers(rule, call)]
        for name in call.faults:
            if rule := next((rule for rule in covering if rule.fault.name == name), None):
                hits.append((call, rule))

    def pinned(call: Exchanged, rule: Rule, *, by_number: bool) -> Rule:
        keys = pin(Profile(rules=(rule,)).to_json()["rules"][0], call.server, call.method, call.name)
        keys.pop("probability", None)
        keys |= {"method": call.method} if rule.method else {}
        return Rule.model_validate(keys | ({"calls": call.number} if by_number else {}))

    for by_number in (True, False):
        rules = [pinned(call, rule, by_number=by_number) for call, rule in hits]
        yield [rule for index, rule in enumerate(rules) if rule not in rules[:index]]
    if saved.episode.scenario.fault_rate is None:
        yield [rule for rule in saved.episode.scenario.faults if rule.probability == 1]


def _covers(rule: Rule, call: Exchanged) -> bool:
    return rule.on_server(call.server) and rule.matches(call.method, call.name, call.arguments)


async def shrink(saved: SavedEpisode, trials: int, say: Callable[[str], None]) -> Shrunk:
    """A set still fails if it earns the same verdict at least half as often as all the faults do."""
    episode, verdict = saved.episode, saved.grade.verdict
    if saved.grade.passed or verdict == "error":
        raise UsageError(f"this episode's verdict is {verdict}: only a failure can be shrunk")
    with scratch_folder() as scratch:
        async with ProxyPool() as pool:
            tools = await check_scenarios({episode.name: episode.scenario}, episode.transport, pool, say)
            with open_runner(RunFolder(scratch), Plan({}), pool, Watcher()) as runner:
                async with saved.open_agent() as agent:
                    return await _Shrinker(saved, trials, tools[episode.name], runner, agent, say).shrunk()


@dataclass
class _Shrinker:
    saved: SavedEpisode
    trials: int
    tools: Tools
    runner: Runner
    agent: Agent
    say: Callable[[str], None]
    _tried: dict[str, int] = field(default_factory=dict)

    async def shrunk(self) -> Shrunk:
        rules, at_first = await self._failing_start()

        async def still_fails(fewer: Sequence[Rule]) -> bool:
            if (key := repr(fewer)) not in self._tried:
                self._tried[key] = await self._failures(fewer)
            return self._tried[key] >= math.ceil(at_first / 2)

        kept = await minimal(rules, still_fails)
        fired = sum(map(len, CallLog(self.saved.events).faults))
        return Shrunk(self._under(kept), fired, await self._failures(kept, is_fresh=True))

    async def _failing_start(self) -> tuple[list[Rule], int]:
        for rules in _starting_points(self.saved):
            if failures := await self._failures(rules):
                return rules, failures
        verdict = self.saved.grade.verdict
        raise UsageError(f"the verdict {verdict} did not come again in {self.trials} trials: raise --trials")

    def _under(self, rules: Sequence[Rule]) -> Scenario:
        episode = self.saved.episode
        scenario = episode.scenario.under(Profile(rules=tuple(rules)))
        return classified(scenario, 0, 0, episode.transport, names_of(self.tools))

    async def _failures(self, rules: Sequence[Rule], *, is_fresh: bool = False) -> int:
        """`is_fresh`: on trials that the search has not used."""
        episode, verdict = self.saved.episode, self.saved.grade.verdict
        first = episode.trial + self.trials if is_fresh else episode.trial
        scenario = self._under(rules)
        episodes = (replace(episode, scenario=scenario, trial=n) for n in range(first, first + self.trials))
        results = await self.runner.play(self.agent, episodes, usual_jobs(episode.model))
        if failed := next((result for result in results if result.verdict == "error"), None):
            raise HarnessError(failed.reason)
        failures = sum(result.verdict == verdict for result in results)
        which = count(len(rules), "rule") + (", on fresh trials" if is_fresh else "")
        self.say(f"{which}: {verdict} in {failures} of {self.trials}")
        return failures
