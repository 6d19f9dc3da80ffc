"""An outside benchmark's tools, as an MCP server that reports what each call changed."""

from brownout.core.errors import UsageError, unknown
from brownout.core.rpc import Json
from brownout.servers.outside import bridge
from brownout.servers.upstreams.sdk import PlainServer, SdkUpstream
from brownout.traces.events import Wrote
from brownout.traces.store import TraceWriter


class OutsideUpstream(SdkUpstream):
    def __init__(self, name: str, task: str, trace: TraceWriter | None) -> None:
        benchmark, _, self._task = task.partition("/")
        self._name, self._bridge, self._trace = name, bridge(benchmark), trace
        if self._task not in self._bridge.tasks:
            raise UsageError(unknown(f"{benchmark} task", self._task, self._bridge.tasks))
        self._opened = self._bridge.ask("open", self._task)
        super().__init__(PlainServer(name, self._opened["tools"], self._call, self._opened["policy"]))

    def _call(self, name: str, arguments: Json) -> Json:
        outcome: Json = {"text": f"Unknown tool: {name}", "failed": True, "changes": {}}
        if any(tool["name"] == name for tool in self._opened["tools"]):
            outcome = self._bridge.ask("call", self._opened["session"], name, arguments)
        if self._trace and outcome["changes"]:
            self._trace.write(
                Wrote(server=self._name, action=name, data=arguments, changes=outcome["changes"])
            )
        return {"content": [{"type": "text", "text": outcome["text"]}], "isError": outcome["failed"]}

    def reset(self) -> None:
        self.close()
        self._opened = self._bridge.ask("open", self._task)

    def close(self) -> None:
        """It raises if the benchmark's process has died, so that the agent is not blamed for that."""
        self._bridge.ask("close", self._opened["session"])
