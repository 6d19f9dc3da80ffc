"""The live console: a page beside the control API. Its own routes, under /console, are internal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import anyio
from anyio.abc import TaskStatus
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from brownout.calls.tool import is_idempotency_key, write_key
from brownout.console.agent import AgentChoice, QuestionBox, shop_questions
from brownout.console.switches import Switches
from brownout.core import rpc
from brownout.core.rpc import Json
from brownout.faults.registry import families
from brownout.faults.sources import bundled_profiles
from brownout.reports.web.headline import fault_summary
from brownout.reports.web.page import page
from brownout.reports.web.story import call_step
from brownout.scenarios.scenario import Scenario
from brownout.servers import client_config
from brownout.servers.commands import SendCommand, apply_command
from brownout.servers.control import host_control, json_reply, read_body
from brownout.servers.hosts.relayed import host_relayed
from brownout.servers.proxy import Proxy
from brownout.servers.transport.stderr import say
from brownout.traces.calls import CallLog
from brownout.traces.events import Exchanged

_ASSETS = ("console.css", "control.js", "switches.js", "asking.js", "console.js")
_MOST_CALLS = 200


@dataclass(frozen=True)
class Console:
    address: tuple[str, int]
    token: str | None
    choice: AgentChoice

    async def host(
        self,
        send_command: Mapping[str, SendCommand],
        config: Mapping[str, Json],
        offered: Sequence[Scenario],
        *,
        task_status: TaskStatus[str],
    ) -> None:
        """Serve it and the control API until cancelled. Starts by giving their URL."""
        box = QuestionBox(config, send_command, offered, self.choice)
        urls = {name: entry["url"] for name, entry in config.items() if "url" in entry}
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(box.serve)
            routes = _Routes(send_command, urls, box).all()
            task_status.started(
                await tasks.start(host_control, send_command, self.address, self.token, routes)
            )

    async def beside(
        self, is_shop: bool, proxy: Proxy, url: str | None, *, task_status: TaskStatus[None]
    ) -> None:
        """For `serve` and `proxy`. Their stdio is the client's, so the agent gets a way in of its own."""
        name = proxy.engine.server
        async with anyio.create_task_group() as tasks:
            entry = {"url": url} if url else await tasks.start(host_relayed, proxy)
            offered = shop_questions(await proxy.tool_names() or []) if is_shop else []
            address = await tasks.start(
                self.host, {name: partial(apply_command, proxy)}, {name: entry}, offered
            )
            say(f"The console and the control API are at {address}")
            task_status.started()


class _Routes:
    def __init__(
        self, send_command: Mapping[str, SendCommand], urls: Mapping[str, str], box: QuestionBox
    ) -> None:
        self._send_command, self._urls, self._box = send_command, urls, box
        self._switches = Switches(send_command)

    def all(self) -> list[Route]:
        return [
            Route("/", self.front_page),
            Route("/console/setup", self.setup),
            Route("/console/state", self.state),
            Route("/console/faults", self._switches.change, methods=["POST"]),
            Route("/console/ask", self.ask, methods=["POST"]),
            Route("/console/stop", self.stop, methods=["POST"]),
        ]

    async def front_page(self, request: Request) -> Response:
        shell = page("Brownout console", _ASSETS, connects=True)
        policy = f"{shell.policy}; frame-ancestors 'none'"
        return HTMLResponse(shell.start + shell.end, headers={"content-security-policy": policy})

    async def setup(self, request: Request) -> Response:
        transport = "http" if self._urls else "stdio"
        offered = {
            family: {fault.name: fault_summary(fault) for fault in faults if transport in fault.transports}
            for family, faults in families().items()
        }
        return json_reply(
            {
                "families": {family: faults for family, faults in offered.items() if faults},
                "profiles": list(bundled_profiles()),
                "urls": dict(self._urls),
                "snippets": client_config.snippets(self._urls) if self._urls else {},
                **self._box.describe(),
            }
        )

    async def state(self, request: Request) -> Response:
        """`since` has a time for each server, since one may record a call while another is being read."""
        since = rpc.decode(request.query_params.get("since", ""))
        servers, began, calls = {}, {}, []
        for name, send_command in self._send_command.items():
            servers[name] = self._switches.shown(name, await send_command({"op": "describe"}))
            after = since[name] if isinstance(since.get(name), float) else 0
            log = await send_command({"op": "calls", "since": after})
            calls += log["calls"]
            began[name] = log["began"]
        latest = sorted(calls, key=lambda call: call["time"])
        return json_reply(
            {
                "servers": servers,
                "calls": [_call(Exchanged.model_validate(call)) for call in latest[-_MOST_CALLS:]],
                "began": began,
                "since": since | {call["server"]: call["time"] for call in latest},
                "conversation": await self._box.progress(max(began.values())),
            }
        )

    async def ask(self, request: Request) -> Response:
        body = rpc.decode(await read_body(request))
        self._box.ask(str(body.get("model")), str(body.get("question", "")))
        return json_reply({})

    async def stop(self, request: Request) -> Response:
        self._box.stop()
        return json_reply({})


def _call(call: Exchanged) -> Json:
    """`write` is the same for the same write, so that the page can tell a repeat."""
    has_key = any(value and is_idempotency_key(name) for name, value in call.arguments.items())
    is_write = not has_key and CallLog([call]).changes()
    write = write_key(f"{call.server} {call.name}", call.arguments) if is_write else None
    return call_step(call) | {"time": call.time, "client": call.headers.get("user-agent"), "write": write}
