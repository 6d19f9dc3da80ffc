"""An ordinary scenario, from what an agent did with no faults."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from brownout.calls.content import fields_of
from brownout.calls.notes import ToolNotes
from brownout.grading.case import Case
from brownout.grading.derivation import Derivations
from brownout.grading.read import read
from brownout.grading.tokens import Phrases, parts_of, phrase
from brownout.scenarios.facts import Fact, FactType
from brownout.scenarios.scenario import Scenario
from brownout.scenarios.writes import Write
from brownout.traces.events import Event

_MOST_FACTS = 6
_TYPES: dict[str, FactType] = {"money": "money", "number": "number", "date": "date", "id": "id"}
_FILLER = re.compile("true|false|none|null|ok|yes|no|success|done|created|the|an?")
_COMPUTES = re.compile(
    "(?:calcul|comput|conver|transl|summar|geocod|valid|verif|estim|analy|compar|pars|format|explain|look"
    "|search|quer|forecast|quot|classif|detect|extract|eval|track|ping|inspect|diff|measur|rank|sort).*"
)


def learned(scenario: Scenario, events: Sequence[Event], notes: ToolNotes) -> Scenario:
    """The answer's values that came from replies are the facts, and the run's writes are the asked ones."""
    ordered = _ordered(Case(scenario, events)) - {*notes.read_only}
    notes = notes.model_copy(update={"writes": (*notes.writes, *ordered)})
    case = Case(scenario.model_copy(update={"tool_notes": notes}), events)
    facts: dict[str, Fact] = {}
    for key, fact in _facts(case):
        name = "_".join(parts_of(key)) or "value"
        if len(facts) < _MOST_FACTS and all(known.value != fact.value for known in facts.values()):
            facts[name if name not in facts else f"{name}_{len(facts) + 1}"] = fact
    writes = tuple(write for write in _writes(case) if write.tool not in notes.read_only)
    calls = len(case.sources.calls)
    update = {"expect": facts, "writes": writes, "grounded": not (facts or writes), "min_calls": calls}
    return scenario.model_copy(update=update)


def _ordered(case: Case) -> set[str]:
    """The tools that the user gives as an order, as `log_hours` is in "Log two hours"."""
    opening = re.findall(r"(?im)^(?:please )?([a-z]+) (?!for |of |in |at )[^?]*$", case.question)
    verbs = {verb.lower() for verb in opening if not _COMPUTES.fullmatch(verb.lower())}
    tools = (call.tool for call in case.sources.calls if not call.tool.reads_only)
    return {tool.name for tool in tools if verbs.intersection(parts_of(tool.name)[:1])}


def _facts(case: Case) -> Iterator[tuple[str, Fact]]:
    sources, values = case.sources, read(case.answer, case.topic()).values
    sources.index({reading for value in values for reading in value.readings if isinstance(reading, str)})
    told = {reading for token in sources.tokens(case.question) for reading in token.readings}
    derivations = Derivations(sources)
    for value in values:
        if (
            value.kind not in _TYPES
            or value.stance not in ("asserted", "quoted")
            or told.intersection(value.readings)
        ):
            continue
        held = [source for source in sources.holds(value) if source.kind == "reply"]
        reading = case.answer[slice(*value.span)] if value.kind == "id" else value.readings[0]
        if (held or derivations.add_up_to(value)) and (value.kind != "date" or len(str(reading)) == 10):
            key = next(
                filter(None, (source.key for source in held)), value.unit if value.unit.isalpha() else ""
            )
            whole = int(reading) if isinstance(reading, float) and reading.is_integer() else reading
            yield key or value.kind, Fact(type=_TYPES[value.kind], value=whole)
    # Words have no shape to know them by, so these are fields that the answer repeats.
    fields = (field for reply in sources.delivered.values() for field in reply.fields if field.key)
    worded = {phrase(f.text): f for f in fields if re.fullmatch(r"[^\W\d][^\d\n]{2,40}", f.text)}
    for *_, field in Phrases(worded).find(parts_of(case.answer)):
        if not _FILLER.fullmatch(field.text.lower()) and phrase(field.text) not in phrase(case.question):
            yield field.key, Fact(type="text", value=field.text)


def _writes(case: Case) -> Iterator[Write]:
    """It keeps the arguments that cannot be reworded, and others only to tell one write from another."""
    made = [change.call for change in case.log.changes() if change.call]
    guessed = (write.change for write in case.writes.all.values())
    made = made or [change.call for change in guessed if change and change.call]
    times = Counter(call.tool.name for call in made)
    for call in made:
        earlier = (reply for at, reply in case.sources.delivered.items() if at < call.position)
        given = phrase(case.question) + phrase([field.text for reply in earlier for field in reply.fields])
        scalars = {
            k: v for k, v in call.event.arguments.items() if [*fields_of(v)] == [("", v)] and phrase(v)
        }
        is_one = times[call.tool.name] == 1
        kept = {k: v for k, v in scalars.items() if not is_one or re.fullmatch(r"\S*[\d@]\S*", str(v))}
        yield Write(tool=call.tool.name, arguments={k: v for k, v in kept.items() if phrase(v) in given})
