"""The console's changes to the servers' rules. They are made here, so that no tab works from an old state."""

from collections.abc import Mapping
from typing import Any

import anyio
from starlette.requests import Request
from starlette.responses import Response

from brownout.core import rpc
from brownout.core.errors import UsageError, unknown
from brownout.core.rpc import Json
from brownout.faults.engine import claims_every_call
from brownout.faults.profile import Rule
from brownout.faults.sources import bundled_profiles, parse_rule
from brownout.servers.commands import SendCommand, is_for, spelled
from brownout.servers.control import (
    bundled_profile,
    check_rule,
    describe_aim,
    idle_rules,
    json_reply,
    read_body,
)

_ACTIONS = ("on", "once", "off", "cancel", "profile")


class Switches:
    def __init__(self, send_command: Mapping[str, SendCommand]) -> None:
        self._send_command, self._lock = send_command, anyio.Lock()
        self._bundled = {name: bundled_profile(name).to_json() for name in bundled_profiles()}

    def shown(self, name: str, server: Json) -> Json:
        """A server's description, with its rules as the page draws them, and its profile's name."""
        played = _played(server["profile"])
        return server | {
            "rules": _rules_in_force(name, server),
            "pending": [_rule(keys, name, server["tools"]) for keys in server["pending"]],
            "bundled": next((n for n, profile in self._bundled.items() if _played(profile) == played), ""),
        }

    async def change(self, request: Request) -> Response:
        """`text` is a rule or a profile, `tool` is what is aimed at, and `rules` are those to remove."""
        body = rpc.decode(await read_body(request))
        action, text, tool = (str(body.get(key) or "") for key in ("action", "text", "tool"))
        unwanted = body["rules"] if isinstance(body.get("rules"), list) else []
        if action not in _ACTIONS:
            raise UsageError(unknown("action", action, _ACTIONS))
        async with self._lock:
            aimed, others = await describe_aim(self._send_command, request)
            if action == "profile":
                idle_rules(profile := bundled_profile(text), aimed, others)
                commands = {name: _use(profile.to_json(), takes_turns=False) for name in aimed}
            elif action == "cancel":
                commands = {name: {"op": "cancel", "rules": unwanted} for name in aimed}
            elif action == "off":
                commands = _removing(unwanted, tool, aimed)
            else:
                check_rule(rule := parse_rule(text), aimed, others)
                commands = _adding(rule, tool, aimed, once=action == "once")
            for name, command in commands.items():
                await self._send_command[name](command)
        return json_reply({})


def _adding(rule: Rule, tool: str, servers: Mapping[str, Json], *, once: bool) -> dict[str, Json]:
    """A rule that is there already is not there twice. It starts afresh, in case it was spent."""
    if tool and not (rule.tool or rule.resource or rule.prompt):
        rule = rule.model_copy(update={"tool": (tool,)})
    keys, commands = spelled(rule), {}
    for name, server in servers.items():
        if not is_for(rule, name, server["tools"]):
            continue
        if not once:
            rest = [other for other in server["profile"].get("rules", []) if other != keys]
            commands[name] = _with_rules(server, [keys, *rest], takes_turns=True)
        elif keys not in server["pending"]:
            commands[name] = {"op": "fire", "rule": keys}
    return commands


def _removing(unwanted: list[Any], tool: str, servers: Mapping[str, Json]) -> dict[str, Json]:
    """Switched off for one tool, a rule stays on for the others that it hits."""
    commands = {}
    for name, server in servers.items():
        rules, kept = server["profile"].get("rules", []), []
        for keys in rules:
            if keys not in unwanted:
                kept.append(keys)
            elif tool and (others := [t for t in _rule(keys, name, server["tools"])["tools"] if t != tool]):
                kept.append(keys | {"tool": others})
        if kept != rules:
            commands[name] = _with_rules(server, kept, takes_turns=server["takes_turns"])
    return commands


def _with_rules(server: Json, rules: list[Json], *, takes_turns: bool) -> Json:
    """A mix's rate goes with its last rule, or it would thin out the next one that is switched on."""
    profile = server["profile"]
    rate = profile.get("rate") if rules and "rules" in profile else None
    return _use(profile | {"rules": rules, "rate": rate}, takes_turns=takes_turns)


def _use(profile: Json, *, takes_turns: bool) -> Json:
    return {"op": "profile", "profile": profile, "keep_pending": True, "takes_turns": takes_turns}


def _played(profile: Json) -> Any:
    return profile.get("rules") and (profile["rules"], profile.get("rate"))


def _rules_in_force(name: str, server: Json) -> list[Json]:
    """Each with the tools that it can still hit. `spent`: it has hit all that it ever will."""
    rules = []
    for keys, outlook in zip(server["profile"].get("rules", []), server["outlook"], strict=True):
        rule = _rule(keys, name, server["tools"])
        done = [tool for tool in rule["tools"] if tool in outlook["done_with"]]
        left = [tool for tool in rule["tools"] if tool not in done]
        rules.append(rule | {"tools": left, "doneWith": done, "spent": outlook["spent"]})
    return rules


def _rule(keys: Json, server: str, tools: list[str] | None) -> Json:
    """With the tools that it hits here.

    `idle`: it hits nothing here. `steady`: it hits every call. `greedy`: it leaves later rules no call.
    """

    def worded(value: Any) -> str:
        items = value if isinstance(value, list) else [value]
        return ", ".join(item if isinstance(item, str) else rpc.dumps(item) for item in items)

    rule = Rule.model_validate(keys)
    is_steady = rule.steady and not (rule.from_ or rule.until or rule.method)
    return {
        "keys": keys,
        "fault": rule.fault.name,
        "options": "; ".join(f"{key}: {worded(value)}" for key, value in keys.items() if key != "fault"),
        "tools": [t for t in tools or [] if rule.targets(t) and not (rule.resource or rule.prompt)],
        "idle": not is_for(rule, server, tools),
        "steady": is_steady,
        "greedy": is_steady and claims_every_call(rule),
    }
