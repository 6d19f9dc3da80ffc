"""The live console: a page beside the control API. Its own routes, under /console, are internal."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import anyio
from anyio.abc import TaskStatus
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from brownout.console.agent import AgentChoice, QuestionBox, shop_questions
from brownout.console.feed import Feed
from brownout.console.switches import Switches
from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.rpc import Json
from brownout.core.tasks import gather
from brownout.faults.registry import families
from brownout.faults.sources import bundled_profiles
from brownout.reports.web.headline import fault_summary
from brownout.reports.web.page import page
from brownout.scenarios.scenario import Scenario
from brownout.servers import client_config
from brownout.servers.commands import SendCommand, apply_command
from brownout.servers.control import host_control, json_reply, read_body
from brownout.servers.hosts.relayed import host_relayed
from brownout.servers.proxy import Proxy
from brownout.servers.transport.stderr import say

_ASSETS = ("console.css", "control.js", "switches.js", "asking.js", "console.js")
_PROBE_SECONDS = 3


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
            if not proxy.spec.server.is_real:  # A real one would be started twice, or asked for a login.
                await apply_command(proxy, {"op": "learn"})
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
        self._switches, self._feed = Switches(send_command), Feed(send_command)
        self._launch = secrets.token_hex(8)
        self._next_probe = 0.0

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
        """`since` is the number of the last call that the page has."""
        since = rpc.loads(request.query_params.get("since", "0"))
        if not isinstance(since, int):
            raise UsageError("`since` must be a whole number")
        servers = await self._describe()
        await self._feed.catch_up()
        return json_reply(
            {
                "launch": self._launch,
                "servers": servers,
                "calls": self._feed.after(since),
                "began": self._feed.began,
                "conversation": await self._box.progress(max(self._feed.began.values())),
            }
        )

    async def _describe(self) -> dict[str, Json]:
        """Upstreams are probed only while a page is open, and seldom: they may be somebody's real ones."""
        op = "describe"
        if anyio.current_time() >= self._next_probe:
            op, self._next_probe = "probe", anyio.current_time() + _PROBE_SECONDS
        described = await gather(send_command({"op": op}) for send_command in self._send_command.values())
        return {
            name: self._switches.shown(name, server)
            for name, server in zip(self._send_command, described, strict=True)
        }

    async def ask(self, request: Request) -> Response:
        body = rpc.decode(await read_body(request))
        self._box.ask(str(body.get("model")), str(body.get("question", "")))
        self._feed.note_question()
        return json_reply({})

    async def stop(self, request: Request) -> Response:
        self._box.stop()
        return json_reply({})
