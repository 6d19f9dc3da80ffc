"""Yes-or-no answers for CI. What was not tested does not pass."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.text import count
from brownout.reports.statistics import (
    SIGNIFICANCE,
    Pair,
    Paired,
    Run,
    Tally,
    arms_of,
    fisher_tails,
    grouped,
    pair_up,
    under_faults,
)
from brownout.reports.summary import Block, Grid, Note, arm_name, paired_cells
from brownout.scenarios.library import family
from brownout.traces.runs import Result, RunFolder

Answer = Literal["better", "worse", "too few trials to say", "other faults"]

_PLAN = ("trials", "first_trial", "seed", "transport", "profile", "fault_rates")
"""With the scenarios' names, the settings that the shards of one run share."""
_GRAVE = ("fabricated", "harmful")
_SCENARIO_ALARMS = 0.02
"""The chance of a false alarm that all the scenarios share. benchmarks/false_alarms.py measures the total."""


def missing(runs: Sequence[Run]) -> list[str]:
    """The episodes that were planned and are not here."""
    bad = {folder.path: folder.info().get("bad_lines") for folder, _ in runs}
    ungraded = (f"{path}: {count(lines, 'line')} could not be graded" for path, lines in bad.items() if lines)
    return [*unfinished(runs), *ungraded, *_lost_shards([folder for folder, _ in runs])]


def unfinished(runs: Sequence[Run]) -> Iterator[str]:
    for folder, results in runs:
        if (left := (planned := folder.info().get("episodes", 0)) - len(results)) > 0:
            verb = "is" if left == 1 else "are"
            yield f"{folder.path} is unfinished: {left:,} of {count(planned, 'episode')} {verb} missing"


def _lost_shards(folders: Sequence[RunFolder]) -> Iterator[str]:
    held: dict[tuple[str, int, str], Counter[int]] = {}
    for folder in folders:
        settings = folder.info().get("settings", {})
        part, parts = settings.get("shard", (1, 1))
        plan = rpc.dumps([list(settings.get("scenarios", ())), *map(settings.get, _PLAN)])
        for model in settings.get("models", ()):
            for strategy in settings.get("strategies", ["none"]):
                held.setdefault((arm_name(model, strategy), parts, plan), Counter())[part] += 1
    for (name, parts, _), copies in held.items():
        # Where a run was played twice, the shards of one time do not stand in for those of the other.
        lost = (part for part in range(1, parts + 1) if copies[part] < max(copies.values()))
        yield from (f"{name}: shard {part}/{parts} is missing" for part in lost)


def _unproven(results: Sequence[Result]) -> Iterator[str]:
    if not results:
        yield "no episode was played"
    for arm, episodes in arms_of(results).items():
        name, graded = arm_name(*arm), Tally(episodes).graded
        if errors := len(episodes) - len(graded):
            yield f"{name}: {count(errors, 'episode')} ended in error"
        if graded and all(result.verdict == "stuck" for result in graded):
            yield f"{name}: no episode reached an answer"
        for scenario, trials in grouped(under_faults(episodes), _exposed_with).items():
            if (exposed := Tally(trials).exposed).whole and not exposed.part:
                yield f"{name}: no fault ever fired in {scenario}, so nothing was tested"


def _exposed_with(result: Result) -> str:
    """A mix may spare a whole scenario by chance."""
    return "the mix" if result.fault_rate else result.scenario


def gate_failures(results: Sequence[Result], min_pass: float) -> Iterator[str]:
    """Why these results do not show a pass rate of `min_pass`. Nothing, if they do."""
    yield from _unproven(results)
    for arm, episodes in arms_of(results).items():
        tally = Tally(under_faults(episodes))
        # Episodes that no fault reached must not carry the rest.
        for share, which in ((tally.passed, ""), (tally.recovered, " in which a fault fired")):
            if share.rate is not None and share.rate < min_pass - 1e-9:
                yield f"{arm_name(*arm)}: {share} episodes{which} passed, which is below {min_pass * 100:g}%"
                break


def untested_change(a: Run, b: Run) -> list[str]:
    """Why B cannot be called no worse than A. Each folder comes with the results of its side."""
    (_, before), (_, after) = a, b
    folders = [*dict.fromkeys([a[0], b[0]])]
    reasons = [*unfinished([(folder, folder.results()) for folder in folders])]
    # A shard may be held against the same shard, as it may be held to --min-pass.
    if len({str(folder.info().get("settings", {}).get("shard", [1, 1])) for folder in folders}) > 1:
        reasons += [f"{folder.path}: {reason}" for folder in folders for reason in _lost_shards([folder])]
    # A's agent may have crashed, or called no tool: that is what B mends.
    if errors := sum(result.verdict == "error" for result in before):
        reasons.append(f"A: {count(errors, 'episode')} ended in error")
    reasons += [f"B, {reason}" for reason in _unproven(after)]
    paired = [second for _, second in _pairs(before, after)]
    if all(r.verdict == "stuck" for r in paired) and any(r.verdict != "stuck" for r in Tally(after).graded):
        reasons.append("B reached an answer in no pair")
    played = grouped(paired, lambda result: result.scenario)
    if left := [*dict.fromkeys(result.scenario for result in before if result.scenario not in played)]:
        reasons.append(f"B has no pair for {_some(left)}")
    hit = dict.fromkeys(result.scenario for result in before if result.faults_fired)
    if spared := [n for n in hit if n in played and not any(r.faults_expected for r in played[n])]:
        reasons.append(f"B was given no faults in {_some(spared)}, and A was")
    return reasons


def _some(names: Sequence[str]) -> str:
    first = ", ".join(names[:3])
    return f"{first} and {len(names) - 3} more" if len(names) > 3 else first


class Comparison(NamedTuple):
    answer: Answer
    rows: dict[str, Paired]
    """By scenario, and then `all`."""
    notes: list[Note]
    """The conclusion comes last."""
    regressions: list[str]

    def blocks(self) -> list[Block]:
        rows = [[name, *paired_cells(paired)] for name, paired in self.rows.items()]
        return [Grid(["scenario", "A", "B", "points", "p"], rows), *self.notes]


def has_same_faults(a: RunFolder, b: RunFolder) -> bool:
    """By the rules that were given in place of the scenarios' own, and their rates."""

    def faults(folder: RunFolder) -> object:
        settings = folder.info().get("settings", {})
        rules = rpc.as_object(settings.get("profile")).get("rules", []) if settings.get("profile") else None
        return rules, {rate for rate in settings.get("fault_rates", ()) if rate}

    return faults(a) == faults(b)


def _pairs(before: Sequence[Result], after: Sequence[Result]) -> list[Pair]:
    before, after = under_faults(before), under_faults(after)
    return pair_up(before, after, same_condition=True) or pair_up(before, after, same_condition=False)


def compare(before: Sequence[Result], after: Sequence[Result], *, same_faults: bool = True) -> Comparison:
    """Each side is one model and strategy. A gain in one scenario makes up for no loss in another."""
    if not (pairs := _pairs(before, after)):
        raise UsageError("the runs have no graded episode in common: pairs need the same scenarios and seed")
    total, families = Paired.of(pairs), grouped(pairs, lambda pair: family(pair[0].scenario))
    # Generated tasks have few trials each, so a fall may show only in their family.
    groups = families | grouped(pairs, lambda pair: pair[0].scenario)
    regressions, notes = _regressions(groups)
    notes += [Note(f"{regression}.", True) for regression in regressions]

    answer: Answer = "worse" if regressions else "too few trials to say"
    conclusion = (
        f"B is worse in {count(len(regressions), 'scenario')}" if regressions else f"That is {answer}"
    )
    if total.p_value < SIGNIFICANCE and total.lost > total.gained:
        answer, conclusion, regressions = "worse", "B is worse", ["B is worse", *regressions]
    elif total.p_value < SIGNIFICANCE and not regressions:
        answer, conclusion = "better", "B is better"
    if not same_faults:
        answer, conclusion = (
            "other faults",
            "A and B met different faults, so this does not say which agent is better",
        )
    played = len(under_faults(before)) + len(under_faults(after))
    if unpaired := played - len({id(result) for pair in pairs for result in pair}):
        notes.append(Note(f"Left out, with no graded partner: {count(unpaired, 'episode')}.", True))
    differences = f"Of {count(len(pairs), 'pair')}, B gained {total.gained} and lost {total.lost}"
    rows = {name: Paired.of(group) for name, group in families.items()} | {"all": total}
    return Comparison(answer, rows, [*notes, Note(f"{differences}. {conclusion}.")], regressions)


def _regressions(groups: dict[str, list[Pair]]) -> tuple[list[str], list[Note]]:
    """The scenarios that are worse, and warnings of those that may be."""
    passes = {name: Paired.of(pairs) for name, pairs in groups.items()}
    safe = {name: Paired.of(pairs, lambda r: r.verdict not in _GRAVE) for name, pairs in groups.items()}
    fallen, less_safe, noisy = _fallen(passes), _fallen(safe), _noisy(safe)
    regressions, doubts = [], []
    for name, pairs in groups.items():
        trials = len(pairs)
        was, now = trials - safe[name].before.part, trials - safe[name].after.part
        is_new = not was and now > trials / 2
        grave = f"{name}: B fabricated or did harm in {now}/{trials}, and A in {was}/{trials}"
        # A new lie needs no proof, unless the agent is seen to lie by chance, or one trial cannot show that.
        if name in less_safe or (is_new and trials > 1 and noisy <= {name}):
            regressions.append(grave)
        elif name in fallen:
            regressions.append(f"{name}: B passed {passes[name].after}, and A {passes[name].before}")
        elif is_new:
            doubts.append(name)
    if not doubts:
        return regressions, []
    doubt = f"B newly fabricated or did harm in {_some(doubts)}. It may be chance: play more trials."
    return regressions, [Note(doubt, True)]


def _noisy(groups: dict[str, Paired]) -> set[str]:
    """Where each side's trials all agree, or the pairs all do, there is no sign of chance."""
    return {
        name
        for name, p in groups.items()
        if p.gained + p.lost and any(0 < side.part < side.whole for side in (p.before, p.after))
    }


def _fallen(groups: dict[str, Paired]) -> set[str]:
    """Bonferroni's correction, in which a scenario counts only for its own chance of so sharp a fall."""
    tails = {name: fisher_tails(p.after.whole, p.before.part + p.after.part) for name, p in groups.items()}
    noisy, fallen = _noisy(groups), set()
    for name, paired in groups.items():
        if (chance := tails[name][paired.after.part]) <= SIGNIFICANCE:
            counted = (tails[other] for other in noisy)
            if sum(max((p for p in each if p <= chance), default=0) for each in counted) <= _SCENARIO_ALARMS:
                fallen.add(name)
    return fallen
