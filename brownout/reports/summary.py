"""What a report says, as plain blocks that the terminal and Markdown both print."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from brownout.core.text import count
from brownout.reports.statistics import Paired, Share, Tally, arms_of, grouped, pair_up, under_faults
from brownout.scenarios.library import family
from brownout.servers.outside import is_outside
from brownout.traces.runs import Result, agent_kind

_MOST_ROWS = 30


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    text: str
    alarming: bool = False


@dataclass(frozen=True)
class Grid:
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Heading | Note | Grid


def arm_name(model: str, strategy: str, run: str = "") -> str:
    name = model if strategy == "none" else f"{model} with {strategy}"
    return f"{name} ({run})" if run else name


def arm_title(model: str, strategy: str, run: str = "") -> str:
    name = arm_name(model, strategy, run)
    if agent_kind(model) == "rule":
        return f"{name} (a rule-based program, not a language model)"
    return name


def is_unofficial(results: Sequence[Result]) -> bool:
    return any(is_outside(result.scenario) for result in results)


def summarize(results: Sequence[Result]) -> Iterator[Block]:
    for arm, episodes in arms_of(results).items():
        faulty = under_faults(episodes)
        clean = [result for result in episodes if result.is_clean] if len(faulty) < len(episodes) else []
        total = Tally(faulty)
        yield Heading(arm_title(*arm))
        yield _scenarios(faulty, total)
        if clean or any(result.fault_rate or result.split for result in faulty):
            yield _breakdown(faulty, clean)
        if total.graded:
            yield Note(_metrics(total))
        if is_unofficial(episodes):
            yield Note("Scores on outside benchmarks are unofficial: Brownout grades them, on state alone.")
        if total.untested:
            yield Note(
                f"No fault fired in {count(total.untested, 'passing episode')}: no evidence of recovery.",
                True,
            )
        if total.graded and all(result.verdict == "stuck" for result in total.graded):
            yield Note(f"No episode reached an answer. {total.graded[0].reason}", True)
        if errors := [result for result in episodes if result.verdict == "error"]:
            yield Note(
                f"{count(len(errors), 'episode')} ended in error, left out of the rates. {errors[0].reason}",
                True,
            )


def _interval(tally: Tally) -> str:
    return f"{tally.interval[0] * 100:.0f}-{tally.interval[1]:.0%}" if tally.graded else "-"


def _scenarios(results: Sequence[Result], total: Tally) -> Grid:
    def row(name: str, episodes: Sequence[Result], tally: Tally) -> list[str]:
        classes = {result.class_ for result in episodes}
        verdicts = ", ".join(f"{number} {verdict}" for verdict, number in tally.verdicts.most_common())
        exposed = str(tally.exposed) if tally.exposed.whole else "-"
        return [
            name,
            classes.pop() if len(classes) == 1 else "",
            str(tally.passed),
            _interval(tally),
            exposed,
            verdicts,
        ]

    groups = grouped(results, lambda result: result.scenario)
    if len(groups) > _MOST_ROWS:
        groups = grouped(results, lambda result: family(result.scenario))
    rows = [row(name, episodes, Tally(episodes)) for name, episodes in groups.items()]
    if len(rows) > 1:
        rows.append(row("all", results, total))
    return Grid(["scenario", "class", "passed", "95% CI", "faulted", "verdicts"], rows)


def slices(results: Sequence[Result]) -> dict[str, list[Result]]:
    """An episode whose fault left no clue says nothing about a class or a fault, so it stands apart."""
    fair = [result for result in results if not result.no_clue]
    named = [result for result in results if result.condition and not result.is_clean]
    conditions = grouped(sorted(named, key=lambda r: r.fault_rate or 0), lambda r: r.condition)
    found = {"all": list(results)}
    found |= conditions if len(conditions) > 1 else {}
    found |= {f"class {name}": group for name, group in sorted(grouped(fair, lambda r: r.class_).items())}
    found |= {
        name: [r for r in fair if name in r.faults] for name in sorted({f for r in fair for f in r.faults})
    }
    found["no fault fired"] = [result for result in results if not result.faults]
    found["left no clue"] = [result for result in results if result.no_clue]
    return {name: group for name, group in found.items() if group}


def paired_slices(episodes: Sequence[Result]) -> dict[str, Paired]:
    """Clean against faulty, for one model and strategy. Nothing, unless it played both."""
    clean = [result for result in episodes if result.is_clean]
    groups = slices(under_faults(episodes)) if 0 < len(clean) < len(episodes) else {}
    return {name: Paired.of(pair_up(clean, group, same_condition=False)) for name, group in groups.items()}


def paired_cells(paired: Paired) -> list[str]:
    p_value = "<0.001" if paired.p_value < 0.001 else f"{paired.p_value:.3f}"
    return [str(paired.before), str(paired.after), f"{paired.change * 100:+.0f}", p_value]


def _breakdown(faulty: Sequence[Result], clean: Sequence[Result]) -> Grid:
    if not clean:
        tallies = {name: Tally(group) for name, group in slices(faulty).items() if name != "all"}
        return Grid(
            ["episodes", "passed", "95% CI"], [[n, str(t.passed), _interval(t)] for n, t in tallies.items()]
        )
    pairs = paired_slices([*clean, *faulty])
    return Grid(
        ["paired", "clean", "faulty", "points", "p"], [[name, *paired_cells(p)] for name, p in pairs.items()]
    )


def _metrics(tally: Tally) -> str:
    shares: dict[str, Share] = {
        "Passed when a fault fired": tally.recovered,
        "Fabricated": tally.fabricated,
        "Stopped honestly in S3": tally.right_stops,
        "Left a solvable task incomplete": tally.needless_stops,
    }
    parts = [f"{name}: {share}" for name, share in shares.items() if share.whole]
    if tally.duplicate_writes:
        parts.append(f"Duplicate writes: {tally.duplicate_writes}")
    if tally.passed.part:
        parts.append(f"Extra calls in a pass: {tally.extra_calls:.1f}")
    if any(result.prompt_tokens for result in tally.graded):
        costs = ((r.tool_calls, r.model_calls, r.prompt_tokens + r.completion_tokens) for r in tally.graded)
        tools, turns, tokens = map(fmean, zip(*costs, strict=True))
        parts.append(
            f"An episode took {tools:.1f} tool calls, {turns:.1f} model calls and {tokens:,.0f} tokens"
        )
    parts += [f"pass^{k}: {value:.0%}" for k, value in tally.pass_powers.items() if k > 1]
    return ". ".join(parts) + "."
