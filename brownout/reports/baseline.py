"""An audit held against an earlier one, and whether it passes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from brownout.core.text import count, excerpt
from brownout.reports.findings import Audit, Change, Compared, Finding
from brownout.reports.regressions import Baseline

_LEAST_COVERAGE = 0.75


def against(audit: Audit, earlier: Audit) -> Audit:
    """With each finding marked, and with those of the baseline that it lacks."""
    baseline, found = Baseline(earlier), {finding.id for finding in audit.findings}
    absent = [old.model_copy(update={"change": None}) for old in earlier.findings if old.id not in found]
    gone = [old for old in absent if baseline.has_gone(old, audit.tried)]
    fallen = [
        f'{tried.tool}, on "{excerpt(tried.prompt)}"'
        for tried, suspicion in baseline.lost_recoveries(audit.tried)
        if suspicion.is_confirmed
    ]
    update = {
        "findings": [_marked(finding, audit, baseline) for finding in audit.findings],
        "gone": gone,
        "untested": [old for old in absent if old not in gone],
        "baseline": Compared(
            recovery=earlier.recovery, lost_recoveries=fallen, shortfalls=[*_shortfalls(audit, earlier)]
        ),
    }
    return audit.model_copy(update=update)


def _marked(finding: Finding, audit: Audit, baseline: Baseline) -> Finding:
    is_known = baseline.knows(finding)
    # The earliest audits kept no plays, so nothing can show that a finding of theirs is only a slip.
    has_plays = any(tried.plays is not None for tried in audit.tried)
    is_confirmed = baseline.suspicion_of(finding, audit.tried).is_confirmed if has_plays else not is_known
    change: Change = "new" if is_confirmed else "rare"
    if is_known:
        change = "worse" if is_confirmed else "known"
    return finding.model_copy(update={"change": change, "known": change == "known"})


def _shortfalls(audit: Audit, earlier: Audit) -> Iterator[str]:
    """It may not have tested much less than the baseline did."""
    searched = {prompt.prompt for prompt in audit.prompts if not prompt.problem}
    for prompt in earlier.prompts:
        if not prompt.problem and prompt.prompt not in searched:
            yield f'"{excerpt(prompt.prompt)}" was searched in the baseline, and is not now'
    if audit.judged < _LEAST_COVERAGE * earlier.judged:
        rest = f"{audit.untried} were left untried, and {len(audit.tried) - audit.judged} could not be judged"
        yield f"it judged {count(audit.judged, 'fault')}, and the baseline {earlier.judged}: {rest}"
    elif not audit.finished:
        yield "the audit is unfinished"


def in_turn(audits: Sequence[Audit]) -> list[Audit]:
    """Each against the one before it, where they share a prompt."""
    compared = [*audits[:1]]
    for earlier, audit in pairwise(audits):
        shares_a_prompt = {p.prompt for p in earlier.prompts} & {p.prompt for p in audit.prompts}
        compared.append(against(audit, earlier) if shares_a_prompt else audit)
    return compared
