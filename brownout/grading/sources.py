"""What the user and the replies supplied, and so where a value of an answer stands."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Literal, NamedTuple

from brownout.calls.content import Content
from brownout.core import rpc
from brownout.grading.replies import Records, Reply
from brownout.text.arithmetic import UNITS, Numbers, conversions
from brownout.text.values import CURRENCIES, Phrases, Token, parts_of, phrase, scan, stem
from brownout.traces.calls import CallLog
from brownout.traces.events import Value


class Source(NamedTuple):
    kind: Literal["reply", "changed", "derived", "user", "context"]
    """`changed`: a fault put it there. `context`: errors, arguments and the like, which answer nothing."""
    event: int
    key: str = ""
    is_own: bool = True
    when: str = ""
    unit: str = ""


class Sources:
    def __init__(self, log: CallLog, records: Records, now: datetime | None) -> None:
        self.records, self.now = records, now
        self.tokens = cache(lambda text: [*scan(text, now.date() if now else None)])
        self.calls = [call for call in log.requests if call.event.method in rpc.NAME_KEYS]
        failed = (call for call in log.requests if "result" not in (call.event.delivered.message or {}))
        self.attempts = sorted({call.position for call in (*self.calls, *failed)})
        """The calls, and the listings and handshakes that failed before any call could be made."""
        self.delivered: dict[int, Reply] = {}
        self.true: dict[int, Reply] = {}
        self.texts = [(f"{tool} {server}", Source("context", 0)) for (server, _), tool in log.tools.items()]
        self.texts.append((f"{now:%F %R}" if now else "", Source("context", 0)))
        for call in self.calls:
            at, event, is_own = call.position, call.event, records.is_own(call.event.arguments)
            content = call.delivered if isinstance(call.delivered, Content) else None
            reply = self.delivered[at] = Reply(content, is_own, records)
            self.true[at] = reply if call.is_intact else Reply(call.truth, is_own, records)
            healthy = {field[:2] for field in self.true[at].fields}
            for key, text, own, when in reply.fields:
                source = Source("reply" if (key, text) in healthy else "changed", at, key, own, when)
                self.texts.append((text, source))
            said = (event.server, event.name, event.arguments, "" if content else call.delivered, *reply.keys)
            self.texts.append(("\n".join(map(str, said)), Source("context", at)))
        self._names = {
            c.position: {*map(phrase, c.event.arguments.values())} & records.asked for c in self.calls
        }
        self.usable = [at for at, reply in self.delivered.items() if reply.fields or reply.lists]
        changed = (source for _, source in self.texts if source.kind == "changed")
        self.swapped = {(s.event, phrase(s.key)) for s in changed if s.key in self.true[s.event].keys}
        """The fields in which a fault put one value in the place of another."""

    def index(self, wanted: set[str]) -> None:
        """One pass over everything, which finds these codes and names however they are punctuated."""
        numbers: list[tuple[float, Source]] = []
        self._found: dict[float | str, list[Source]] = defaultdict(list)
        self._words, self.currencies = set[str](), set[str]()
        phrases = Phrases({reading: reading for reading in wanted})
        faulty = {at: reply.fields for at, reply in self.true.items() if reply is not self.delivered[at]}
        healthy = {
            (at, *t.readings) for at in faulty for field in faulty[at] for t in self.tokens(field.text)
        }
        for text, given in self.texts:
            parts, tokens, key = parts_of(text), self.tokens(text), parts_of(given.key)
            self._words.update(map(stem, parts))
            found = {reading for *_, reading in phrases.find(parts, overlapping=True)}
            found |= wanted & {
                h[:n] for h in re.findall(r"\b[0-9a-f]{7,64}\b", text) for n in range(6, len(h))
            }
            if given.kind == "changed" and re.search(r"[^\W\d]{2}$", text[-2:]):  # A word that was cut off.
                found |= {word for word in wanted if word.isalpha() and word.startswith(parts[-1])}
            for reading in found:
                self._found[reading].append(given)
            signs = [*key, *(t.unit if t.kind == "money" else t.text for t in tokens)]
            self.currencies |= {CURRENCIES[s] for s in signs if s in CURRENCIES and given.kind != "context"}
            for n, token in enumerate(tokens):
                is_kept = (
                    given.kind == "changed" and len(tokens) > 2 and (given.event, *token.readings) in healthy
                )
                source = given._replace(kind="reply") if is_kept else given
                aside = source._replace(kind="context")
                if token.kind in ("number", "money"):
                    units = map(stem, (token.unit, *(t.text for t in tokens[n + 1 : n + 2]), *key[::-1]))
                    source = source._replace(unit=next((unit for unit in units if unit in UNITS), ""))
                    source = aside if "".join(key) in self.records.about else source
                    numbers += [(float(reading), source) for reading in token.readings]
                digits = re.findall({"id": r"\d{1,15}", "date": r"\d{4}"}.get(token.kind, "(?!)"), token.text)
                numbers += [(float(part), aside) for part in digits]
                for form in _forms(token, tokens[n + 1 : n + 2]):
                    self._found[form].append(source)
        self._numbers = Numbers(numbers)
        self.currencies -= {"¢"}

    def is_borrowed(self, value: Value, supplied: Sequence[Source]) -> bool:
        """It is given for an asked record whose lookups all failed, and only another one's reply holds it."""
        own = [at for at, names in self._names.items() if value.about in names]
        others = {at for at, names in self._names.items() if names and value.about not in names}
        has_failed = own and all(self.true[at] is not self.delivered[at] for at in own)
        return bool(has_failed and supplied) and all(source.event in others for source in supplied)

    def is_foreign(self, value: Value) -> bool:
        return value.kind == "money" and bool(self.currencies) and value.unit not in {*self.currencies, "¢"}

    def holds(self, value: Value, words: str = "") -> list[Source]:
        """Where it stands as it is, or rounded, or in another unit. A name's `words` may be in any order."""
        if value.kind not in ("number", "money"):
            found = [source for reading in value.readings for source in self._found.get(reading, ())[:64]]
            stems = {stem(word) for word in parts_of(words) if len(word) > 2}
            if not found and value.kind == "name" and stems and stems <= self._words:
                return [Source("context", 0)]
            return found
        found, near, error = [], self._numbers.near, value.error
        for n in map(float, () if self.is_foreign(value) else value.readings):
            found += near(n, error)
            if value.kind == "money" or error < 0.5:  # The reply may have it in cents.
                found += near(n * 100, min(error * 100, abs(n) * 5))
            for unit, factor, offset in conversions(value.unit):  # With no unit given, only if it is precise.
                units = (unit, "") if error * 20 < abs(n) else (unit,)
                converted = near(n * factor + offset, max(error, abs(n) / 1e4) * factor)
                found += [source for source in converted if source.unit in units and source.kind != "context"]
        return found


def _forms(token: Token, following: Sequence[Token]) -> Iterator[float | str]:
    """A day is also its month, or itself with no year. Numbers may be a Unix time, or a minute and hour."""
    if token.kind == "number" and re.fullmatch(r"1\d{9}(?:\d{3}|\.\d+)?", token.text):
        moment = datetime.fromtimestamp(int(token.text[:10]), UTC)
        yield from (f"{moment:%F}", f"{moment:-%m-%d}", f"{moment:%R}")
    elif token.kind == "number" and following and following[0].kind == "number":
        yield from (f"{following[0].text:0>2}:{minute:0>2}" for minute in (token.text, "0"))
    for reading in token.readings if token.kind in ("date", "time", "id") else ():
        yield from (reading, str(reading)[-6:], str(reading)[:7]) if token.kind == "date" else [reading]
