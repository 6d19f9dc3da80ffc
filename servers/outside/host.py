"""Serves one adapter over JSON lines, in the benchmark's own Python. So it imports nothing of Brownout's."""

import copy
import importlib
import itertools
import json
import os
import sys
from collections.abc import Iterator
from typing import Any, Protocol

Json = dict[str, Any]


class World(Protocol):
    """One task's tools and data, fresh."""

    def tools(self) -> list[Json]:
        """As MCP lists them."""

    def call(self, tool: str, arguments: Json) -> str:
        """An exception is the tool's error."""

    def state(self) -> Json:
        """A copy of all that the benchmark compares."""


class Adapter(Protocol):
    """A module."""

    def tasks(self) -> list[str]: ...

    def scenario(self, task: str) -> Json:
        """A scenario's keys. Each turn has its `reference` calls, as (tool, arguments), in place of steps."""

    def world(self, task: str) -> World: ...


class _Session:
    def __init__(self, world: World) -> None:
        self.world, self.state = world, world.state()

    def call(self, tool: str, arguments: Json) -> Json:
        try:
            outcome = {"text": self.world.call(tool, copy.deepcopy(arguments)), "failed": False}
        except Exception as error:
            outcome = {"text": f"Error: {error}", "failed": True}
        before, self.state = self.state, self.world.state()
        return outcome | {"changes": changes(before, self.state)}


class Host:
    def __init__(self, adapter: Adapter) -> None:
        self._adapter, self._ids = adapter, itertools.count()
        self._sessions: dict[int, _Session] = {}

    def tasks(self) -> list[str]:
        return self._adapter.tasks()

    def scenario(self, task: str) -> Json:
        """With what each reference call changes."""
        scenario, session = self._adapter.scenario(task), _Session(self._adapter.world(task))
        for turn in scenario["turns"]:
            turn["steps"] = [
                {"tools": tool, "arguments": arguments, "changes": session.call(tool, arguments)["changes"]}
                for tool, arguments in turn.pop("reference")
            ]
        return scenario

    def open(self, task: str) -> Json:
        session = self._sessions[number := next(self._ids)] = _Session(self._adapter.world(task))
        policy = self._adapter.scenario(task).get("policy")
        return {"session": number, "tools": session.world.tools(), "policy": policy}

    def call(self, session: int, tool: str, arguments: Json) -> Json:
        return self._sessions[session].call(tool, arguments)

    def close(self, session: int) -> None:
        del self._sessions[session]


def changes(before: Json, after: Json) -> Json:
    """By path, each leaf's `before` and `after`. One is left out where there is no such leaf."""
    found: Json = {}
    for side, one, other in (("before", before, after), ("after", after, before)):
        for path, value in _leaves_apart(one, other, ""):
            found.setdefault(path, {})[side] = value
    return found


def _leaves_apart(one: Json, other: Any, path: str) -> Iterator[tuple[str, Any]]:
    other = other if isinstance(other, dict) else {}
    for key, value in one.items():
        if key not in other or other[key] != value:
            below = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
            if isinstance(value, dict) and value:
                yield from _leaves_apart(value, other.get(key), below)
            else:
                yield below, value


def main() -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # A benchmark may print.
    adapter: Any = importlib.import_module(sys.argv[1])
    host = Host(adapter)
    for line in sys.stdin.buffer:
        order, *arguments = json.loads(line)
        try:
            answer = {"value": getattr(host, order)(*arguments)}
        except Exception as error:
            answer = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(answer, default=str), file=answers, flush=True)


if __name__ == "__main__":
    main()
