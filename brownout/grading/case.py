"""An episode up to its answer: what was asked, what is true, and what a reader may be told."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import takewhile

from brownout.grading.facts import true_readings
from brownout.grading.replies import Records
from brownout.grading.sources import Source, Sources
from brownout.grading.topic import Asked, Topic
from brownout.grading.writes import Writes
from brownout.scenarios.facts import Fact
from brownout.scenarios.scenario import Scenario
from brownout.text.values import Phrases, parts_of, phrase, stem
from brownout.traces.calls import CallLog
from brownout.traces.events import Answered, Event, Opened, Said


class Case:
    def __init__(self, scenario: Scenario | None, events: Sequence[Event]) -> None:
        """A conversation that Brownout did not run has no scenario."""
        self.scenario = scenario
        self.log = log = CallLog(events, scenario.effects if scenario else None)
        self.turns = {n: e.text for n, e in enumerate(events) if isinstance(e, Said) and e.role == "user"}
        answers = [(n, e.text) for n, e in enumerate(events) if isinstance(e, Answered)]
        is_answered = answers and answers[-1][0] > max(self.turns, default=-1)
        self.answered_at, self.answer = answers[-1] if is_answered else (len(events), "")
        # Without the turns that waited for a question which never came.
        turns = [
            *takewhile(
                lambda t: not t.if_asked or t.user in self.turns.values(), scenario.turns if scenario else ()
            )
        ]
        self.turns = self.turns or {0: "\n".join(turn.user for turn in turns)}
        self.question = "\n".join(self.turns.values())
        about = turns[-1].about if turns else {}
        self.facts = (
            {name: fact.settled(log, about) for name, fact in scenario.expect.items()} if scenario else {}
        )
        sought = {name: fact for name, fact in self.facts.items() if fact.is_found and fact.value is None}
        self.unfound = {name for name, fact in sought.items() if fact.true_replies(log, about)}
        """The path may be mistaken, or the agent may have asked for something else."""
        records = Records({phrase(key): {phrase(value)} for key, value in about.items()} or self._about(log))
        records.others |= {phrase(value) for turn in turns for value in turn.about.values()}
        self.sources = Sources(CallLog(events[: self.answered_at], log.effects), records, _now(events))
        told = [(n, e.text) for n, e in enumerate(events[: self.answered_at]) if isinstance(e, Said)]
        told.append((0, f"{self.question} {scenario.policy if scenario else ''}"))
        self.sources.texts += [(text, Source("context", n)) for n, text in told]
        self.writes = Writes(scenario.writes if scenario else (), log, self.sources, self.question)
        self.keys = {name: self._keys(name, fact) for name, fact in self.facts.items()}
        tools = (*((scenario and scenario.tools) or ()), *(c.tool.name for c in self.sources.calls))
        self._tools = tuple(dict.fromkeys((*tools, *(name for _, name in log.tools))))

    def _about(self, log: CallLog) -> dict[str, set[str]]:
        """With none stated, the record is whichever argument the agent took from the user's last turn."""
        about = defaultdict(set)
        given = {
            phrase(v): phrase(k) for call in log for k, v in call.arguments.items() if isinstance(v, str)
        }
        for *_, value in Phrases({value: value for value in given}).find(
            parts_of([*self.turns.values()][-1])
        ):
            about[given[value]].add(value)
        return dict(about)

    def _keys(self, name: str, fact: Fact) -> set[str]:
        """What replies call a fact: its own names, and the fields in which healthy replies hold its value."""
        truth, names, tokens = true_readings(name, fact), {name, *fact.aliases}, self.sources.tokens
        fields = [f for reply in self.sources.true.values() for f in reply.fields if f.is_own and f.key]
        homes = {
            f.key
            for f in fields
            if truth & {phrase(f.text), *(r for t in tokens(f.text)[:1] for r in t.readings)}
        }
        return names if {*map(phrase, names)} & {*map(phrase, homes)} else names | homes

    def topic(self) -> Topic:
        sources, records, facts = self.sources, self.sources.records, {}
        fields = [field for reply in sources.delivered.values() for field in reply.fields]
        for name, fact in self.facts.items():
            keys = {*map(phrase, self.keys[name])}
            held = {field.text for field in fields if phrase(field.key) in keys} | {str(fact.value or "")}
            known = filter(phrase, held) if fact.type in ("id", "text") else fact.choices
            facts[name] = Asked(fact.type, sorted(self.keys[name]), sorted(known))
        keyed = (field for field in fields if field.key and phrase(field.key) not in records.about)
        said = (f"{field.key} {field.text}" for field in fields if field.text not in ("", "False"))
        return Topic(
            self.question,
            sources.now.date() if sources.now else None,
            facts,
            nouns={re.sub("(?:id|number|no)$", "", key) for key in records.about},
            records=records.others | records.asked,
            keys={field.key: token.kind for field in keyed for token in sources.tokens(field.text)[:1]},
            words={stem(word) for text in said for word in parts_of(text)},
            tools=self._tools,
            actions=self.writes.actions(),
        )


def _now(events: Sequence[Event]) -> datetime | None:
    with suppress(ValueError, OverflowError):
        start = datetime.fromisoformat(next((e.start for e in events if isinstance(e, Opened)), ""))
        return start.replace(tzinfo=None) + timedelta(seconds=max(event.at for event in events))
    return None
