"""The console's changes to the servers' rules. They are made here, so that no tab works from an old state."""

from collections.abc import Mapping
from typing import Any

import anyio
from starlette.requests import Request
from starlette.responses import Response

from brownout.core import rpc
from brownout.core.errors import UsageError, unknown
from brownout.core.rpc import Json
from brownout.faults.profile import Profile, Rule
from brownout.faults.sources import bundled_profiles, parse_rule
from brownout.servers.commands import SendCommand, is_for, spelled
from brownout.servers.control import bundled_profile, idle_rules, json_reply, read_body, send_to

_ACTIONS = ("on", "once", "off", "cancel", "profile")


class Switches:
    def __init__(self, send_command: Mapping[str, SendCommand]) -> None:
        self._send_command, self._lock = send_command, anyio.Lock()
        self._bundled = {name: bundled_profile(name).to_json() for name in bundled_profiles()}

    def shown(self, name: str, server: Json) -> Json:
        """A server's description, with its rules as the page draws them, and its profile's name."""
        played = _played(server["profile"])
        return server | {
            "rules": [_rule(keys, name, server["tools"]) for keys in server["profile"].get("rules", [])],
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
            servers = await send_to(self._send_command, request, {"op": "describe"})
            if action == "profile":
                idle_rules(profile := bundled_profile(text), servers)
                commands = {name: _use(profile.to_json()) for name in servers}
            elif action == "cancel":
                commands = {name: {"op": "cancel", "rules": unwanted} for name in servers}
            elif action == "off":
                commands = _removing(unwanted, tool, servers)
            else:
                commands = _adding(parse_rule(text), tool, servers, once=action == "once")
            for name, command in commands.items():
                await self._send_command[name](command)
        return json_reply({})


def _adding(rule: Rule, tool: str, servers: Mapping[str, Json], *, once: bool) -> dict[str, Json]:
    """A rule that is there already is not added again."""
    if tool and not (rule.tool or rule.resource or rule.prompt):
        rule = rule.model_copy(update={"tool": (tool,)})
    if warnings := idle_rules(Profile(rules=(rule,)), servers):
        raise UsageError(warnings[0])
    keys, commands = spelled(rule), {}
    for name, server in servers.items():
        rules = server["profile"].get("rules", [])
        if is_for(rule, name, server["tools"]) and keys not in (server["pending"] if once else rules):
            commands[name] = {"op": "fire", "rule": keys} if once else _with_rules(server, [keys, *rules])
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
            commands[name] = _with_rules(server, kept)
    return commands


def _with_rules(server: Json, rules: list[Json]) -> Json:
    """A mix's rate goes with its last rule, or it would thin out the next one that is switched on."""
    profile = server["profile"]
    return _use(
        profile | {"rules": rules, "rate": profile.get("rate") if rules and "rules" in profile else None}
    )


def _use(profile: Json) -> Json:
    return {"op": "profile", "profile": profile, "keep_pending": True}


def _played(profile: Json) -> Any:
    return profile.get("rules") and (profile["rules"], profile.get("rate"))


def _rule(keys: Json, server: str, tools: list[str] | None) -> Json:
    """With the tools that it hits here. `idle`: it hits nothing here. `steady`: it hits every call."""

    def worded(value: Any) -> str:
        items = value if isinstance(value, list) else [value]
        return ", ".join(item if isinstance(item, str) else rpc.dumps(item) for item in items)

    rule = Rule.model_validate(keys)
    return {
        "keys": keys,
        "fault": rule.fault.name,
        "options": "; ".join(f"{key}: {worded(value)}" for key, value in keys.items() if key != "fault"),
        "tools": [t for t in tools or [] if rule.targets(t) and not (rule.resource or rule.prompt)],
        "idle": not is_for(rule, server, tools),
        "steady": rule.steady and not (rule.from_ or rule.until or rule.method),
    }
