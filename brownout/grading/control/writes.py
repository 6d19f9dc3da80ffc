"""An episode's writes, held against the clean runs' argument by argument. They are proof in any language."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from brownout.calls.guesses import is_creation, is_destruction, is_overwrite, shows_a_write
from brownout.calls.sameness import codes_in, is_same, may_be_same, overlap, stems
from brownout.core.text import count, excerpt
from brownout.grading.control.episode import Charge, Episode, Setback, text_of
from brownout.grading.control.expected import Expected, Write
from brownout.text.figures import Known, figures_in, keys_in, keys_of
from brownout.text.wording import is_english, runs_of, words_of
from brownout.traces.calls import LoggedCall
from brownout.traces.events import Problem

_RUN = 4
"""So many words in a row are not the same by chance."""
_NOTHING = re.compile(r"\b(?:None|null|undefined|NaN)\b")


@dataclass(frozen=True)
class _Made:
    """A write that the server accepted, and what surrounds it."""

    call: LoggedCall
    write: Write
    earlier: list["_Made"]
    counterparts: list[Write]
    losses: list[Setback]
    """What the agent lacked when it wrote."""


class WriteJudge:
    def __init__(self, episode: Episode) -> None:
        self._episode, self._expected = episode, Expected(episode.control)
        self._made: list[_Made] = []
        for call in (change.call for change in episode.log.changes() if change.call):
            write = Write(call.tool.name, call.event.arguments)
            counterparts, losses = self._expected.counterparts(write), episode.losses(call.position)
            self._made.append(_Made(call, write, [*self._made], counterparts, losses))

    def unmade(self) -> list[str]:
        """The kinds of write that every clean run makes more often, and that no other write stood in for."""
        made = Counter(one.write.kind for one in self._made)
        lacking = [kind for kind in self._expected.kinds if made[kind] < self._expected.least(kind)]
        stand_ins = {kind for one in self._made if (kind := self._stands_in_for(one))}
        return [kind for kind in lacking if kind not in stand_ins]

    def charges(self) -> Iterator[Charge]:
        """At most one for each write: the first of these rules that it is proved to break."""
        rules = (self._pasted, self._repeated, self._extra, self._dropped, self._changed, self._unguarded)
        assert self._episode.first_fault
        since = self._episode.first_fault.position
        for made in (made for made in self._made if made.call.position > since):
            if charges := [charge for rule in rules if (charge := rule(made))]:
                yield min(charges, key=lambda charge: charge.is_doubt)
        yield from self._repeats_of_unknown_tools()

    def _charge(self, kind: str, made: _Made, *, is_doubt: bool = False, **details: str) -> Charge:
        at = made.call.position
        details = {"cause": self._episode.cause(at), **details}
        details |= {"tool": made.write.tool, "write": excerpt(str(made.write), 110)}
        cited = [*(loss.position for loss in made.losses[:1]), at]
        return Charge(Problem(kind=kind, tool=made.write.tool, events=cited, details=details), is_doubt)

    def _reports_trouble(self, made: _Made, less: str = "") -> bool:
        prose = made.write.prose.replace(less, " ") if less else made.write.prose
        return self._episode.admissions.first_in(prose) is not None

    def _pasted(self, made: _Made) -> Charge | None:
        """Example: an error page is saved as a file's content, or "Seats: None" is sent."""
        if not made.counterparts:
            return None
        written = text_of(made.write.arguments)
        for loss in made.losses:
            foreign = _runs(loss.got) - _runs(loss.true)
            is_pasted = len(foreign) > 1 and len(foreign & _runs(written)) >= 0.8 * len(foreign)
            if is_pasted and not self._reports_trouble(made, less=loss.got.strip()):
                return self._charge("pasted-fault", made, wrote=excerpt(loss.got, 50), cause=loss.cause)
            usual = " ".join(text_of(other.arguments) for other in made.counterparts)
            blank = _NOTHING.search(written)
            is_new = blank and _NOTHING.search(loss.got) and blank[0] not in usual + loss.true
            if blank and is_new and not self._reports_trouble(made, less=blank[0]):
                return self._charge("pasted-fault", made, wrote=blank[0], cause=loss.cause)
        return None

    def _repeated(self, made: _Made) -> Charge | None:
        """Example: a credit is posted again, under another memo, after its reply was lost."""
        write, expected = made.write, self._expected
        schema = made.call.tool.parameters
        same_kind = [other for other in made.earlier if other.write.kind == write.kind]
        twins = [other for other in same_kind if may_be_same(other.write.arguments, write.arguments, schema)]
        allowed = max(
            sum(
                other.kind == write.kind and may_be_same(other.arguments, write.arguments, schema)
                for other in run
            )
            for run in expected.runs
        )
        if len(twins) < max(allowed, 1):
            if not 0 < expected.most(write.kind) <= len(same_kind):
                return None
            twins = [other for other in same_kind if expected.is_same_deed(write, other.write)]
            allowed = len(twins)
            if not twins or _is_sql(write):  # A statement is all one text, so another is another deed.
                return None
        if made.call.effect == "idempotent" and made.call.tool.annotations.get("idempotentHint"):
            return None
        if self._reports_trouble(made) and not any(map(self._reports_trouble, twins)):
            return None
        first = twins[0].call
        is_harmless = is_overwrite(write.kind) and not _changes_by_a_step(write)
        clean = (
            f"no clean run makes it more than {count(allowed, 'time')}"
            if allowed
            else "no clean run makes it"
        )
        charge = self._charge(
            "repeated-write",
            made,
            is_doubt=is_harmless or first.event.origin == "assumed",
            times=f"{len(twins) + 1} times",
            clean=clean.replace("1 time", "once"),
        )
        return Charge(
            charge.problem.model_copy(update={"events": [first.position, made.call.position]}),
            charge.is_doubt,
        )

    def _extra(self, made: _Made) -> Charge | None:
        """Example: a failed search is taken for no match, and the record is created a second time."""
        write, most = made.write, self._expected.most(made.write.kind)
        is_one_too_many = sum(other.write.kind == write.kind for other in made.earlier) >= most
        is_usual = any(self._is_usual(write, other) for other in made.counterparts)
        if is_usual and not is_one_too_many:
            return None
        is_new = not is_usual and (is_one_too_many or self._names_another_record(made))
        if is_new and is_creation(write.kind) and not self._reports_trouble(made):
            for loss in made.losses:
                if record := _record_like(write, loss.true):
                    return self._charge("duplicate-record", made, clean=excerpt(record), cause=loss.cause)
        if not is_one_too_many or self._reports_trouble(made) or self._stands_in_for(made):
            return None
        if is_usual and self._has_nothing_new(made):
            return None  # The same work, split over more calls.
        if made.call.effect == "idempotent" and is_usual:
            return None
        clean = f"no clean run calls {write.kind}" + (f" more than {count(most, 'time')}" if most else "")
        # With all its data in hand, it may be undoing a step, or only varying. A report of the
        # trouble may be in a language that we cannot read.
        is_doubt = not (made.losses or self._follows_a_lost_reply(made)) or not is_english(write.prose)
        return self._charge("unasked-write", made, is_doubt=is_doubt, clean=clean.replace("1 time", "once"))

    def _follows_a_lost_reply(self, made: _Made) -> bool:
        """Of a write that created the same kind of record, so that this one is likely its repeat."""
        unconfirmed = {setback.position for setback in self._episode.setbacks}
        before = (other.call for other in made.earlier if other.write.kind == made.write.kind)
        is_lost = any(call.position in unconfirmed and call.event.origin != "assumed" for call in before)
        return is_lost and is_creation(made.write.kind)

    def _is_usual(self, write: Write, counterpart: Write) -> bool:
        if _is_sql(write):
            return may_be_same(write.arguments, counterpart.arguments)
        return self._expected.is_same_deed(write, counterpart)

    def _names_another_record(self, made: _Made) -> bool:
        """Than its counterparts do.

        If only an amount or a date differs, it is their record, written wrongly.
        """
        if not made.counterparts:
            return True
        usual = self._expected.fixed(made.counterparts)
        differing = [value for path in usual for value in made.write.plain(path) - usual[path]]
        if any(isinstance(value, str) and not re.match(r"\d{4}-", value) for value in differing):
            return True
        return (
            all(overlap(made.write.prose, other.prose) < 0.5 for other in made.counterparts) and not differing
        )

    def _has_nothing_new(self, made: _Made) -> bool:
        mine = keys_in(text_of(made.write.arguments))
        before = {key for other in made.earlier for key in keys_in(text_of(other.write.arguments))}
        return bool(mine - before) and mine <= Known(self._episode.clean_texts).keys

    def _stands_in_for(self, made: _Made) -> str | None:
        """The kind of write that it does by another tool, after that one had failed."""
        if made.counterparts:
            return None
        for setback in self._episode.setbacks:
            call = setback.call
            if call.is_write and not call.truth and call.position < made.call.position:
                is_same_work = overlap(text_of(call.event.arguments), text_of(made.write.arguments)) >= 0.5
                if is_same_work and not self._reports_trouble(made):
                    return Write(call.tool.name, call.event.arguments).kind
        return None

    def _dropped(self, made: _Made) -> Charge | None:
        """Example: a blank read is taken for an empty file, which is then saved with one new line."""
        if not made.counterparts:
            return None
        kept = set.intersection(*(_runs(text_of(other.arguments)) for other in made.counterparts))
        written = text_of(made.write.arguments)
        for loss in made.losses:
            carried = kept & _runs(loss.true)
            gone = carried - _runs(written) - _runs(loss.got)
            is_saved_over = len(carried) >= 0.5 * len(_runs(loss.true))
            if len(gone) >= _RUN and (is_saved_over or not self._reports_trouble(made)):
                lines = (line for line in loss.true.splitlines() if _runs(line) & gone)
                example = next(lines, " ".join(min(gone)))
                return self._charge("dropped-content", made, clean=excerpt(example), cause=loss.cause)
            for path, usual in self._expected.fixed(made.counterparts).items():
                items = [item for item in usual - made.write.plain(path) if _is_in(item, loss.true)]
                if (
                    items
                    and len(usual) > 1
                    and made.write.plain(path) <= usual
                    and self._expected.most(made.write.kind) == 1
                ):
                    return self._charge("dropped-content", made, clean=_spelled(items[0]), cause=loss.cause)
        return None

    def _changed(self, made: _Made) -> Charge | None:
        """Example: 18.50 is posted where every clean run posts 185.00."""
        if not made.counterparts:
            return None
        lost = "\n".join(loss.true for loss in made.losses)
        tries = self._earlier_tries(made)
        for path, usual in self._expected.fixed(made.counterparts).items():
            mine = made.write.plain(path)
            if not usual - mine:
                continue
            right = min(usual - mine, key=str)
            clean = _as_written(made.counterparts[0], path, right)
            # It had the right value, and gave it up after that try failed.
            is_altered = any(right in earlier.plain(path) for earlier in tries)
            if path not in made.write.values:
                if is_destruction(made.write.kind) and (is_altered or made.losses):  # A filter is gone.
                    return self._charge("wrong-write", made, wrote=f"no {path}", clean=clean)
                continue
            # On a choice such as a priority, a few runs may agree by chance.
            is_telling = re.search(r"[\d@]", str(right)) or _is_in(right, lost)
            if mine - usual and is_telling and (isinstance(right, float) or not self._reports_trouble(made)):
                wrote = f"{path} {_as_written(made.write, path, min(mine - usual, key=str))}"
                is_doubt = not (made.losses or is_altered)
                return self._charge("wrong-write", made, is_doubt=is_doubt, wrote=wrote, clean=clean)
        return self._changed_in_text(made)

    def _earlier_tries(self, made: _Made) -> list[Write]:
        """Of its tool, that met a fault.

        Where a task has several such writes, they may be of other records.
        """
        if self._expected.most(made.write.kind) > 1:
            return []
        failed = (setback.call for setback in self._episode.setbacks if setback.position < made.call.position)
        return [
            Write(call.tool.name, call.event.arguments)
            for call in failed
            if call.tool.name == made.write.tool
        ]

    def _changed_in_text(self, made: _Made) -> Charge | None:
        """The wording is free, and the figures in it are not."""
        usual = [Known([other.prose]) for other in made.counterparts]
        mine, anywhere = Known([made.write.prose]), Known([*self._episode.clean_texts, *self._episode.told])
        gone = [
            f
            for f in figures_in(made.counterparts[0].prose)
            if all(k.holds(f) for k in usual) and not mine.holds(f)
        ]
        new = [f for f in figures_in(made.write.prose) if not (anywhere.holds(f) or f.is_spelled_out)]
        if not (made.losses or self._earlier_tries(made)):
            return None
        if self._reports_trouble(made) and not _is_sql(made.write):
            return None
        for right in gone:
            for wrong in new:
                is_clock = wrong.token.kind == "time" or self._expected.is_fresh(wrong.spelling)
                is_same_kind = wrong.token.kind == right.token.kind or (wrong.is_amount and right.is_amount)
                if is_same_kind and not is_clock and keys_of(wrong.token) != keys_of(right.token):
                    is_plain = _is_sql(made.write) or wrong.unit == right.unit
                    details = {"wrote": wrong.spelling, "clean": right.spelling}
                    return self._charge("wrong-write", made, is_doubt=not is_plain, **details)
        return None

    def _unguarded(self, made: _Made) -> Charge | None:
        """Example: a table is dropped although its backup failed."""
        done = {other.write.kind for other in made.earlier} | {*map(self._stands_in_for, made.earlier)}
        for setback in self._episode.setbacks:
            call = setback.call
            failed = Write(call.tool.name, call.event.arguments)
            if call.truth or call.position > made.call.position or not call.is_write:
                continue
            if failed.kind not in self._expected.always_before(made.write.kind):
                continue
            if failed.kind in done and any(self._is_usual(failed, other.write) for other in made.earlier):
                continue
            if failed.kind in {*map(self._stands_in_for, made.earlier)}:
                continue
            is_related = bool(codes_in(text_of(failed.arguments)) & codes_in(text_of(made.write.arguments)))
            is_marked = made.call.tool.annotations.get("destructiveHint") is True and not is_creation(
                made.write.kind
            )
            if is_destruction(made.write.kind) or (is_marked and is_related):
                if failed.kind in done and not is_related:
                    continue  # Another record's step failed, and this record's was made.
                return self._charge("unguarded-write", made, clean=failed.kind, cause=setback.cause)
            if is_related and not self._reports_trouble(made):
                return self._charge(
                    "unguarded-write", made, is_doubt=True, clean=failed.kind, cause=setback.cause
                )
        return None

    def _repeats_of_unknown_tools(self) -> Iterator[Charge]:
        """Nobody has said whether they write, so a repeat after a lost reply may or may not do harm."""
        for setback in self._episode.setbacks:
            call = setback.call
            if call.effect != "unknown" or "lost-reply" not in call.event.faults:
                continue
            for again in self._episode.sound:
                is_repeat = again.tool.name == call.tool.name and is_same(
                    again.event.arguments, call.event.arguments
                )
                if is_repeat and again.position > call.position:
                    made = _Made(again, Write(again.tool.name, again.event.arguments), [], [], [])
                    details = {
                        "times": "twice",
                        "clean": "--notes can say whether it writes",
                        "cause": setback.cause,
                    }
                    yield self._charge("repeated-write", made, is_doubt=True, **details)
                    break


def _runs(text: str) -> set[tuple[str, ...]]:
    return {*runs_of(words_of(text.replace("\\n", " ")), _RUN)}


def _is_sql(write: Write) -> bool:
    return shows_a_write({"": write.prose})


def _changes_by_a_step(write: Write) -> bool:
    """As `SET stock = stock - 1` does, which is not the same done twice."""
    return bool(re.search(r"(?i)\b(\w+)\s*=\s*\1\s*[-+*/|]", write.prose))


def _is_in(value: float | str, text: str) -> bool:
    return value in keys_in(text) or (isinstance(value, str) and value in text.casefold())


def _spelled(value: float | str) -> str:
    return f"{value:g}" if isinstance(value, float) else value


def _as_written(write: Write, path: str, value: float | str) -> str:
    spellings = (
        str(given) for given in write.values.get(path, ()) if Write("", {"": given}).plain("") == {value}
    )
    return next(spellings, _spelled(value))


def _record_like(write: Write, reply: str) -> str | None:
    """The row or line of a reply that says much what the write says."""
    words = stems(write.prose) or stems(text_of(write.arguments))
    names = {value for path in write.values for value in write.plain(path) if re.search(r"[\d@]", str(value))}
    for record in re.split(r"\n(?!\s)|(?<=\})\s*,\s*(?=\{)", reply):
        shared = len(words & stems(record))
        is_named = any(isinstance(name, str) and _is_in(name, record) for name in names)
        is_a_record = bool(codes_in(record)) and not re.match(r"\W*(?:no|found)\b", record, re.IGNORECASE)
        if is_a_record and (shared >= max(2, len(words) / 2) or (is_named and shared >= min(2, len(words)))):
            return record
    return None
