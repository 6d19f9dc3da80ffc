"""One request and its reply: plays the rules that are due, as one script for the host."""

from collections.abc import Callable, Collection, Generator
from dataclasses import dataclass, field

from brownout.calls.listing import Pager
from brownout.calls.tool import tools_in
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.actions import Ask, Forward, Recall, Reply, Response, Script, Steps
from brownout.faults.catalogue import Catalogue, versions
from brownout.faults.fault import Call, HealthyServer, Skip
from brownout.faults.profile import Rule

_TOO_DEEP = "the reply is nested too deeply"


@dataclass(frozen=True)
class DueRule:
    """A rule's chance to fire."""

    rule: Rule
    call: Call
    once: bool


@dataclass
class Exchange(HealthyServer):
    request: Json
    name: str | None
    number: int
    catalogue: Catalogue

    # What the engine found to be due.
    due: list[DueRule] = field(default_factory=list)
    changes: list[Rule] = field(default_factory=list)
    schemaless: Callable[[str], bool] | None = None
    only: Collection[str] | None = None
    """The tools that the client may see. Set only to filter a listing, or to refuse a hidden tool's call."""
    promises_notices: bool = False
    held: bool = False
    """The host wants to see the reply before the client does."""
    announces: bool = False
    """After the reply, clients are to be told that the tools have changed."""

    # What came of it.
    fired: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    truth: Json | None = None
    _reply: Json | None = None

    @property
    def untouched(self) -> bool:
        """Nothing is due: the host may pass the bytes along, and only `observe` the reply."""
        edited = self.schemaless or self.only is not None or self.held
        return not (self.due or self.changes or edited or self.promises_notices or self.announces)

    def observe(self, truth: Json, request: Json | None = None) -> None:
        self.truth = truth
        self.catalogue.observe(request or self.request, truth)

    def play(self) -> Steps[Response]:
        if self.only is not None and self.request["method"] == rpc.CALL_TOOL:
            return Reply(rpc.unknown_tool(self.request))
        for due in sorted(self.due, key=lambda due: not due.rule.fault.adds):
            if response := (yield from self._attempt(due)):
                return response
            if self._reply is not None:
                break  # The call has run: no later rule may pretend that it has not.
        return Reply(self._reply if self._reply is not None else (yield from self.forward()))

    def _attempt(self, due: DueRule) -> Script:
        fault = due.rule.fault
        try:
            played = fault.play(due.call)
            if fault.adds and played:
                self._fire(due)  # Before it plays, since the client may not wait for the end.
            response = (yield from played) if isinstance(played, Generator) else played
        except RecursionError:
            self.skipped.append(f"{fault.name}: {_TOO_DEEP}")
            return None
        except Skip as reason:
            # A result that asks for input is not the call's last, so the fault gets another chance.
            if rpc.result_of(self.truth).get("resultType") != "input_required":
                self.skipped.append(f"{fault.name}: {reason}")
            return None
        if response:
            self._fire(due)
        return response

    def skip_the_rest(self, reason: str) -> None:
        names = (due.rule.fault.name for due in self.due if due.rule.fault.runs_the_call())
        self.skipped += [f"{name}: {reason}" for name in names if name not in self.fired]

    def _fire(self, due: DueRule) -> None:
        self._note(due.rule.fault.name)
        if due.once:
            due.call.memory["_spent"] = True

    def _note(self, fault: str) -> None:
        if fault not in self.fired:
            self.fired.append(fault)

    def forward(self, request: Json | None = None) -> Steps[Json]:
        reply = yield from self._through_changes(request or self.request, self._run)
        assert reply is not None
        if self.request["method"] == rpc.LIST_TOOLS:
            reply = self._relist(reply)
        elif self.promises_notices and rpc.succeeded(reply):
            offered = rpc.as_object(reply["result"].get("capabilities"))
            tools = rpc.as_object(offered.get("tools")) | {"listChanged": True}
            reply = rpc.with_result(reply, capabilities=offered | {"tools": tools})
        self._reply = reply
        return reply

    def earlier(self) -> Steps[Json | None]:
        return (yield from self._through_changes(self.request, self._recall))

    def last_success(self) -> Json | None:
        result = self.catalogue.last_result(self.request["method"], self.name)
        return None if result is None else rpc.result(self.request, result)

    def tool(self) -> Steps[Json]:
        if self.request["method"] != rpc.CALL_TOOL:
            return {}
        # The same era as the client, but none of its tokens.
        envelope = {key: value for key, value in rpc.meta(self.request).items() if key.startswith(rpc.META)}
        params: Json = {"_meta": envelope} if envelope else {}
        pager = Pager()
        while pager.wants_more and self.name not in self.catalogue.tools:
            page = params | pager.params
            request = {"jsonrpc": "2.0", "id": self.request["id"], "method": rpc.LIST_TOOLS, "params": page}
            self.catalogue.observe(request, reply := (yield Ask(request)))
            pager.turn(rpc.result_of(reply).get("nextCursor"))
        return self.catalogue.tools.get(self.name or "", {})

    def _run(self, request: Json) -> Steps[Json | None]:
        self.observe((yield Forward(request)), request)
        return self.truth

    def _recall(self, request: Json) -> Steps[Json | None]:
        result = rpc.result_of((yield Recall(request))) or self.catalogue.first_result(request)
        return rpc.result(request, result) if result else None

    def _through_changes(
        self, request: Json, run: Callable[[Json], Steps[Json | None]]
    ) -> Steps[Json | None]:
        tool = (yield from self.tool()) if self.changes else {}
        history = versions(tool, self.changes) if tool else []
        for contract, before, after in reversed(history):
            if after != before:
                self._note(contract.name)
            if rpc.is_reply(request := contract.inbound(request, before)):
                self._note(contract.name)
                return request
        reply = yield from run(request)
        for contract, _, _ in history:
            try:
                reply, original = reply and contract.outbound(request, reply), reply
            except RecursionError:
                self.skipped.append(f"{contract.name}: {_TOO_DEEP}")
                continue
            if reply != original:
                self._note(contract.name)
            elif contract.name not in self.fired:
                self.skipped.append(f"{contract.name}: the reply has nothing for it to change")
        return reply

    def _relist(self, reply: Json) -> Json:
        tools = []
        for tool in tools_in(reply):
            listed: Json | None = tool
            for contract, before, after in versions(tool, self.changes):
                if after != before:
                    self._note(contract.name)
                listed = after
            if listed is not None and (self.only is None or tool["name"] in self.only):
                hidden = self.schemaless and self.schemaless(tool["name"])
                tools.append({k: v for k, v in listed.items() if not (hidden and k == "outputSchema")})
        return reply if tools == tools_in(reply) else rpc.with_result(reply, tools=tools)
