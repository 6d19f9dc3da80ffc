"""Decides which rules are due on a request. No I/O and no clock of its own."""

import json
import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.faults.catalogue import Catalogue
from brownout.faults.exchange import DueRule, Exchange
from brownout.faults.fault import Call, Contract, Transport
from brownout.faults.profile import Profile, Rule
from brownout.faults.schedule import includes


@dataclass
class Slot:
    """A rule, and what it remembers."""

    rule: Rule
    once: bool = False
    mixed: bool = False
    memory: Json = field(default_factory=dict)

    def in_force(self, uptime: float) -> bool:
        """For a contract: whether the change has been made, and not yet been rolled back."""
        unprompted = self.rule.steady and not (self.once or self.mixed) and self.memory.get("_listed", False)
        return self.rule.in_window(uptime) and (unprompted or self.memory.get("_begun", False))


def claims_every_call(rule: Rule) -> bool:
    """While it fires, no later rule can."""
    return rule.steady and not (rule.fault.adds or isinstance(rule.fault, Contract))


def _in_turn(due: list[DueRule], number: int) -> list[DueRule]:
    """A rule that is due only now and then goes first, since it cannot wait for a turn."""
    occasional, constant = [], []
    for chance in due:
        if chance.call.due and not chance.once and claims_every_call(chance.rule):
            constant.append(chance)
        else:
            occasional.append(chance)
    first = (number - 1) % len(constant) if constant else 0
    return occasional + constant[first:] + constant[:first]


class Engine:
    def __init__(
        self,
        profile: Profile,
        server: str,
        transport: Transport,
        start: datetime,
        *,
        trial: int = 0,
        live: bool = False,
        only: Collection[str] | None = None,
    ) -> None:
        """`live`: any fault may be switched on later. `only`: clients are shown no other tools."""
        profile.check_transport(transport)
        self.profile = profile
        self.server = server
        self.transport = transport
        self.start = start
        self.trial = trial
        self.live = live
        self.only = only
        self.takes_turns = False
        """Rules that are due on every call share the calls. Otherwise the first would have them all."""
        self.counts: dict[str, int] = {}
        self.slots = [Slot(rule, mixed=profile.rate is not None) for rule in profile.rules]
        self.catalogue = Catalogue(keep_replies=live or any(r.fault.recalls for r in profile.rules))

    def fire_once(self, rule: Rule) -> None:
        """Play `rule` on the next call that it matches, ahead of the profile."""
        Profile(rules=(rule,)).check_transport(self.transport)
        self.slots.append(Slot(rule, once=True))

    def open(self, request: Json, now: datetime, headers: Mapping[str, str] | None = None) -> Exchange:
        uptime = (now - self.start).total_seconds()
        method, arguments = request["method"], rpc.arguments(request)
        slots = [(index, slot) for index, slot in enumerate(self.slots) if slot.rule.on_server(self.server)]
        slots.sort(key=lambda pair: not pair[1].once)
        changes = [slot for _, slot in slots if isinstance(slot.rule.fault, Contract)]
        name = rpc.name(request)
        if method == rpc.CALL_TOOL and name and changes:
            name = self.catalogue.original_name(name, [s.rule for s in changes if s.in_force(uptime)])
        exchange = Exchange(request, name, self._count(request, name), self.catalogue)
        if self.only is not None and method in (rpc.CALL_TOOL, rpc.LIST_TOOLS) and name not in self.only:
            exchange.only = self.only
        drawn = self._draw_from_mix(method, name, exchange.number)

        for index, slot in slots:
            rule, memory = slot.rule, slot.memory
            # Seeded by nothing that depends on other traffic, so two agents meet the same faults.
            seed = (self.profile.seed, self.trial, index, method, name, exchange.number)
            matched = rule.matches(method, name, arguments) and not memory.get("_spent")
            due = (
                matched
                and (not slot.mixed or index == drawn)
                and self._due(rule, exchange.number, uptime, seed)
            )
            if due and rule.times:
                memory["_times"] = memory.get("_times", 0) + 1
                due = memory["_times"] <= rule.times
            onset = due and not memory.get("_due")
            if matched:
                memory["_due"] = due
            if isinstance(rule.fault, Contract):
                self._weigh_change(slot, exchange, due, uptime)
            elif due or memory.get("_held"):
                draws = random.Random(derive_seed("fault", *seed))
                seen = (request, exchange, self.transport, headers or {}, now, uptime, draws, memory)
                exchange.due.append(DueRule(rule, Call(*seen, due, onset, rule.targets), slot.once))

        if self.takes_turns:
            exchange.due = _in_turn(exchange.due, exchange.number)
        if method == rpc.LIST_TOOLS:
            exchange.schemaless = self._schemaless if self.live or slots else None
        elif method in ("initialize", rpc.DISCOVER):
            exchange.promises_notices = any(getattr(s.rule.fault, "announce", False) for s in changes)
        return exchange

    def _count(self, request: Json, name: str | None) -> int:
        key = f"{request['method']} {name}"
        if not (rpc.continues(request) and key in self.counts):
            self.counts[key] = self.counts.get(key, 0) + 1
        return self.counts[key]

    def _draw_from_mix(self, method: str, name: str | None, number: int) -> int | None:
        """Two separate draws, so that a higher rate adds faults to those of a lower one, and moves none."""
        if not (self.profile.rate and self.profile.rules):
            return None
        seed = (self.profile.seed, self.trial, method, name, number)
        is_hit = derive_seed("mix", *seed) < self.profile.rate * 2**31
        return derive_seed("which", *seed) % len(self.profile.rules) if is_hit else None

    @staticmethod
    def _due(rule: Rule, number: int, uptime: float, seed: tuple[Any, ...]) -> bool:
        return (
            rule.in_window(uptime)
            and (rule.calls is None or includes(rule.calls, number))
            and derive_seed("draw", *seed) < rule.probability * 2**31
        )

    @staticmethod
    def _weigh_change(slot: Slot, exchange: Exchange, due: bool, uptime: float) -> None:
        method = exchange.request["method"]
        if slot.once:  # It changes one call, and no listing.
            if due:
                exchange.changes.append(slot.rule)
                slot.memory["_spent"] = True
            return
        if due:
            slot.memory["_begun"] = True
        applies = method == rpc.LIST_TOOLS or (
            method == rpc.CALL_TOOL and slot.rule.targets(exchange.name or "")
        )
        in_force = slot.in_force(uptime)
        if method == rpc.LIST_TOOLS and rpc.params(exchange.request).get("cursor") is not None:
            in_force = slot.memory.get("_first page", in_force)  # All the pages of a listing agree.
        elif method == rpc.LIST_TOOLS:
            slot.memory["_first page"] = in_force
        if applies and in_force:
            exchange.changes.append(slot.rule)
        if method == rpc.LIST_TOOLS:
            # Only after this listing: a client that never saw the old tool would notice nothing.
            slot.memory["_listed"] = True
        if slot.in_force(uptime) != slot.memory.get("_in force", False):
            slot.memory["_in force"] = slot.in_force(uptime)
            exchange.announces |= getattr(slot.rule.fault, "announce", False)

    def _schemaless(self, tool: str) -> bool:
        needs = {
            slot.rule.fault.output_schema
            for slot in self.slots
            if slot.rule.on_server(self.server) and slot.rule.targets_tool(tool)
        }
        return "keep" not in needs and (self.live or "drop" in needs)

    def save(self) -> str:
        """The counters, to carry them over a crash."""
        memories = [slot.memory for slot in self.slots if not slot.once]
        return json.dumps({"start": self.start.isoformat(), "counts": self.counts, "memories": memories})

    def restore(self, saved: str) -> None:
        state = json.loads(saved)
        self.start, self.counts = datetime.fromisoformat(state["start"]), state["counts"]
        for slot, memory in zip(self.slots, state["memories"], strict=True):
            slot.memory = memory
