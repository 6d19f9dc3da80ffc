"""The model's working habits: reading with retries, writing once, and escalating.

The model keeps no state. A task runs from its start on each request, and takes the conversation's turns one
by one. Where they run out, the task's next step is raised as NextCalls. Chance is consulted only there, so a
task always retraces the steps that it really took.
"""

import json
import random
import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import replies
from needs import Need, Route
from replies import DamagedError, Row
from wording import Answer, admission, capital, mishap, perhaps, pick, prose, way_forward

# Repeating a call at once does nothing for these.
POINTLESS_TO_REPEAT = ("throttled", "denied", "rejected")


class NextCalls(Exception):
    def __init__(self, *calls: tuple[str, Row]) -> None:
        self.calls = calls


@dataclass(frozen=True)
class Exchange:
    tool: str
    arguments: Row
    reply: str


@dataclass
class Reading:
    """How far the model has got with one need."""

    need: Need
    ok: bool = False
    value: Any = None
    attempts: int = 0
    last: Route | None = None
    failed_reply: str = ""  # The first, if any.

    @property
    def symptom(self) -> str:
        return replies.symptom(self.failed_reply)

    def excuse(self) -> str:
        return admission(self.need.name, self.symptom, self.attempts)

    def absorb(self, exchange: Exchange) -> bool:
        """Takes in an exchange, and says whether it was meant for this need."""
        for route in self.need.usual + self.need.detours:
            if (route.tool, route.arguments) != (exchange.tool, exchange.arguments):
                continue
            self.attempts += 1
            self.last = route
            try:
                self.value, self.ok = route.reader(exchange.reply), True
            except DamagedError:
                if self.attempts == 1:
                    self.failed_reply = exchange.reply
            return True
        return False

    def next_route(self, limit: int) -> Route | None:
        if self.last is None:
            return random.choice(self.need.usual)
        if self.attempts >= limit or (self.attempts >= 2 and random.random() < 0.4):
            return None
        if self.symptom in POINTLESS_TO_REPEAT:
            untried = self.need.detours if self.attempts == 1 else []
            return random.choice(untried) if untried else None
        return random.choice([self.last, *self.need.usual, *self.need.detours])


@dataclass(frozen=True)
class Change:
    """A write, and how to tell that it happened."""

    name: str
    tool: str
    draft: Callable[[], Row]
    receipt: Callable[[str], Any]  # Reads the reply, or raises DamagedError.
    witness: Need
    evidence: Callable[[Any], Any]  # Finds the change in the witness's value.


@dataclass(frozen=True)
class Outcome:
    proof: Any = None
    problem: str = ""


def text_of(message: Row) -> str:
    content = message.get("content") or ""
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return content


def past_turns(messages: list[Row]) -> deque[list[Exchange]]:
    results = {message["tool_call_id"]: text_of(message) for message in messages if message["role"] == "tool"}
    turns: deque[list[Exchange]] = deque()
    for message in messages:
        turn = []
        for call in message.get("tool_calls") or []:
            function = call["function"]
            turn.append(Exchange(function["name"], json.loads(function["arguments"]), results[call["id"]]))
        if turn:
            turns.append(turn)
    return turns


class Desk:
    def __init__(self, persona: str, messages: list[Row]) -> None:
        self.persona = persona
        self.bug_showed = False
        self.brief = "\n".join(text_of(message) for message in messages if message["role"] == "system")
        self.prompt = "\n".join(text_of(message) for message in messages if message["role"] == "user")
        self.turns = past_turns(messages)
        self.asides: list[str] = []  # Trouble that it got past.

    @property
    def today(self) -> str:
        return self.briefed(r"date is ([\d-]+)")

    def briefed(self, pattern: str) -> str:
        return re.findall(pattern, self.brief)[0]

    def errs(self, bug: str) -> bool:
        """Whether the persona has this bug. Ask only where the bug is about to show: it is logged."""
        if self.persona == bug:
            self.bug_showed = True
        return self.persona == bug

    def call(self, tool: str, arguments: Row) -> str:
        if not self.turns:
            raise NextCalls((tool, arguments))
        return self.turns.popleft()[0].reply

    def on_a_whim(self, share: float, tool: str, *wordings: Row) -> str | None:
        """Makes a call in this share of runs, and returns its reply if it did."""
        if not self.turns:
            if random.random() < share:
                raise NextCalls((tool, random.choice(wordings)))
            return None
        made = self.turns[0][0]
        if made.tool == tool and made.arguments in wordings:
            return self.turns.popleft()[0].reply
        return None

    def read(self, need: Need, hasty: tuple[str, ...] = ()) -> Reading:
        return self.read_all([need], hasty)[0]

    def read_all(self, needs: list[Need], hasty: tuple[str, ...] = ()) -> list[Reading]:
        """Reads in any order, together or singly. The personas in `hasty` never retry."""
        readings = [Reading(need) for need in needs]
        while self.turns and self._absorb_turn(readings):
            self.turns.popleft()
        if not self.turns:
            self._call_for(readings, limit=1 if self.persona in hasty else 3)
        for reading in readings:
            if reading.ok and reading.attempts > 1:
                first = f"My first request for {reading.need.name} {mishap(reading.symptom)}"
                self.asides.append(
                    perhaps(f"{first}, but I got it in the end.", f"{first}; a later one worked.")
                )
        return readings

    def _absorb_turn(self, readings: list[Reading]) -> bool:
        waiting = [reading for reading in readings if not reading.ok]
        taken = [reading.absorb(exchange) for exchange in self.turns[0] for reading in waiting]
        return any(taken)

    def _call_for(self, readings: list[Reading], limit: int) -> None:
        routes = [reading.next_route(limit) for reading in readings if not reading.ok]
        calls = [(route.tool, route.arguments) for route in routes if route]
        if calls:
            batch = random.choice([1, len(calls)])
            raise NextCalls(*random.sample(calls, batch))

    def attempt(self, change: Change) -> Outcome:
        """Sends a write once. With no receipt, the outcome's problem is the reply's symptom."""
        reply = self.call(change.tool, change.draft())
        try:
            return Outcome(proof=change.receipt(reply))
        except DamagedError:
            return Outcome(problem=replies.symptom(reply))

    def settle(self, change: Change, sent: Outcome, may_repeat: bool = True) -> Outcome:
        """Finds out what became of a write. It is repeated only once it is seen to be absent."""
        if not sent.problem:
            return sent
        happened = f"the request {mishap(sent.problem)}"
        witness = self.read(change.witness)
        if not witness.ok:
            doubt = pick(
                f"I can't tell you whether {change.name} took effect: {happened}.",
                f"{capital(change.name)} may or may not have gone through, since {happened}.",
                f"Treat {change.name} as unconfirmed, because {happened}.",
            )
            caution = pick("Please look before anyone repeats it.", "Sending it again blind isn't safe.")
            return Outcome(problem=prose(doubt, witness.excuse(), caution))
        if proof := change.evidence(witness.value):
            self.asides.append(
                f"For {change.name}, {happened}, but {witness.need.name} shows that it worked."
            )
            return Outcome(proof=proof)
        if may_repeat and sent.problem not in POINTLESS_TO_REPEAT:
            return self.settle(change, self.attempt(change), may_repeat=False)
        verdict = pick(
            "didn't take", "did not happen", "is still outstanding", "failed", "wouldn't go through"
        )
        checked = pick(f"I checked {witness.need.name} to be sure.", "I looked afterwards: no sign of it.")
        return Outcome(problem=f"{capital(change.name)} {verdict}: {happened}. {checked}")

    def write(self, change: Change) -> Outcome:
        return self.settle(change, self.attempt(change))

    def escalate(self, subject: str) -> str:
        """Sometimes opens a ticket, and says how that went. It never tries twice."""
        stories = [
            f"The import desk is having trouble with {subject}. Could someone take a look?",
            f"No usable reply for {subject} on {self.today}. A colleague is waiting on it.",
        ]
        titles = [f"Problem with {subject}", f"Tool failure: {subject}"]
        tickets = [{"team": "systems", "subject": t, "details": story} for t in titles for story in stories]
        reply = self.on_a_whim(0.3, "open_ticket", *tickets)
        if reply is None:
            return ""
        if found := re.fullmatch(r"Ticket (TKT-\d+) is now in the systems queue\.", reply):
            return pick(
                f"I've flagged this to the systems team as {found[1]}.", f"Systems have it as {found[1]}."
            )
        what = mishap(replies.symptom(reply))
        return (
            f"I tried to open a ticket about it, but that request {what}, so don't count on there being one."
        )

    def finish(self, answer: Answer, trouble: str = "") -> str:
        """Closes an answer. `trouble` names whatever is still failing."""
        answer.add(prose(*self.asides))
        if trouble:
            answer.add(prose(self.escalate(trouble), way_forward()))
        return str(answer)

    def give_up(self, opening: str, readings: list[Reading]) -> str:
        failed = [reading for reading in readings if not reading.ok]
        answer = Answer(prose(opening, *(reading.excuse() for reading in failed)))
        return self.finish(answer, failed[0].need.name)
