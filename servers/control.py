"""The control API: change the faults of running servers, and read their calls. See docs/control.md."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import anyio
from anyio.abc import TaskStatus
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from brownout.core import rpc
from brownout.core.documents import Document
from brownout.core.errors import BrownoutError, UsageError, unknown
from brownout.core.http import is_loopback
from brownout.core.rpc import Json
from brownout.core.spec import kebab
from brownout.faults.profile import Profile, Rule
from brownout.faults.sources import bundled_profiles, load_profile, parse_rule
from brownout.servers.commands import SendCommand, is_for, spelled
from brownout.servers.hosts.listener import bind, foreign_request, listening, url_of
from brownout.servers.transport.streamable import header_map

_MAX_BODY = 2**20


async def host_control(
    servers: Mapping[str, SendCommand],
    address: tuple[str, int],
    token: str | None,
    more_routes: Sequence[Route] = (),
    *,
    task_status: TaskStatus[str],
) -> None:
    """Serve until cancelled. Starts by giving its URL."""
    on_loopback = is_loopback(address[0])
    if not (on_loopback or token):
        raise UsageError(f"the control API needs --control-token to listen on {address[0]}")
    api = _Api(servers)
    routes = [
        Route("/servers", api.describe),
        Route("/profile", api.set_profile, methods=["PUT"]),
        Route("/fire", api.fire, methods=["POST"]),
        Route("/reset", api.reset, methods=["POST"]),
        Route("/calls", api.calls),
        *more_routes,
    ]
    app = Starlette(routes=routes, exception_handlers={BrownoutError: _explain})

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = header_map(scope["headers"])
        refusal = foreign_request(headers, on_loopback=on_loopback, own_origin_only=True)
        offered = headers.get("authorization", "").encode("latin-1")
        # A browser can send no token for the console's page, which holds no data and asks for the token.
        if token and scope["path"] != "/" and not secrets.compare_digest(offered, f"Bearer {token}".encode()):
            refusal = refusal or (401, "A bearer token is required")
        await (json_reply({"error": refusal[1]}, refusal[0]) if refusal else app)(scope, receive, send)

    with bind(*address) as sock:
        async with listening(guarded, sock):
            task_status.started(url_of(sock))
            await anyio.sleep_forever()


@dataclass(frozen=True)
class _Api:
    servers: Mapping[str, SendCommand]

    async def describe(self, request: Request) -> Response:
        return json_reply({"servers": await self._send(request, {"op": "describe"})})

    async def set_profile(self, request: Request) -> Response:
        body = await _document(request)
        profile = bundled_profile(body.data) if isinstance(body.data, str) else body.validate(Profile)
        aimed, others = await describe_aim(self.servers, request)
        warnings = idle_rules(profile, aimed, others)
        servers = await self._send(request, {"op": "profile", "profile": profile.to_json()})
        return json_reply({"servers": servers, "warnings": warnings})

    async def fire(self, request: Request) -> Response:
        body = await _document(request)
        rule = parse_rule(body.data) if isinstance(body.data, str) else body.validate(Rule)
        aimed, others = await describe_aim(self.servers, request)
        check_rule(rule, aimed, others)
        return json_reply({"servers": await self._send(request, {"op": "fire", "rule": spelled(rule)})})

    async def reset(self, request: Request) -> Response:
        return json_reply({"servers": await self._send(request, {"op": "reset"})})

    async def calls(self, request: Request) -> Response:
        since = rpc.loads(request.query_params.get("since", "0"))
        if not isinstance(since, int | float):
            raise UsageError("`since` must be a number: the `time` of the last call that you have")
        answers = await self._send(request, {"op": "calls", "since": since})
        calls = [call for answer in answers.values() for call in answer["calls"]]
        return json_reply({"calls": sorted(calls, key=lambda call: call["time"])})

    async def _send(self, request: Request, command: Json) -> dict[str, Json]:
        return {name: await self.servers[name](command) for name in _aim(self.servers, request)}


def _aim(servers: Mapping[str, SendCommand], request: Request) -> list[str]:
    """Those that `request` names, or else all."""
    names = request.query_params.getlist("server") or list(servers)
    if strangers := [name for name in names if name not in servers]:
        raise UsageError(unknown("server", strangers[0], servers))
    return list(dict.fromkeys(names))


async def describe_aim(
    servers: Mapping[str, SendCommand], request: Request
) -> tuple[dict[str, Json], dict[str, Json]]:
    """The descriptions of the servers that `request` is aimed at, and of the others."""
    names = _aim(servers, request)
    others = {name: await send_command({"op": "describe"}) for name, send_command in servers.items()}
    aimed = {name: others.pop(name) for name in names}
    return aimed, others


def check_rule(rule: Rule, aimed: Mapping[str, Json], others: Mapping[str, Json]) -> None:
    if warnings := idle_rules(Profile(rules=(rule,)), aimed, others):
        raise UsageError(warnings[0])


def idle_rules(profile: Profile, aimed: Mapping[str, Json], others: Mapping[str, Json]) -> list[str]:
    """Warnings of rules that no server in the aim would play. One that cannot exist there is an error."""
    for server in aimed.values():
        profile.check_transport(server["transport"])
    tools = {name: server["tools"] or [] for name, server in {**aimed, **others}.items()}
    warnings = []
    for rule in profile.rules:
        if any(is_for(rule, name, server["tools"]) for name, server in aimed.items()):
            continue
        # A server whose tools are not known is no home for a misspelt tool, unless the rule names it.
        known = [name for name in others if tools[name] or rule.server]
        if homes := ", ".join(name for name in known if is_for(rule, name, tools[name])):
            aim = ", ".join(aimed)
            warnings.append(
                f"the {rule.fault.name} rule is for {homes}, and the aim is {aim}: aim at {homes} to use it"
            )
        else:
            warnings += Profile(rules=(rule,)).idle_rules(tools)
    return warnings


def bundled_profile(name: str) -> Profile:
    """Never a path: a caller may not make us read files."""
    if kebab(name) not in (bundled := bundled_profiles()):
        raise UsageError(unknown("profile", name, bundled))
    return load_profile(str(bundled[kebab(name)]))


async def read_body(request: Request) -> str:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_BODY:
            raise UsageError(f"the body is larger than {_MAX_BODY // 2**20} MiB")
    return body.decode("utf-8-sig", errors="replace")


async def _document(request: Request) -> Document:
    return Document.parse(await read_body(request), "body")


def json_reply(data: Json, status: int = 200) -> Response:
    return Response(rpc.encode(data), status, {"x-content-type-options": "nosniff"}, "application/json")


async def _explain(request: Request, error: Exception) -> Response:
    return json_reply({"error": str(error)}, 400 if isinstance(error, UsageError) else 502)
