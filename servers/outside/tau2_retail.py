"""The retail tasks of tau2-bench, from the user's own installation."""

import os
from functools import cache
from typing import Any

# Or else importing tau2 downloads a price list.
os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")

from tau2.domains.retail import environment as retail
from tau2.user.user_simulator import get_global_user_sim_guidelines

Json = dict[str, Any]


@cache
def _tasks() -> Json:
    return {f"retail-{task.id}": task for task in retail.get_tasks()}


@cache
def _pristine() -> tuple[Any, Json]:
    environment = retail.get_environment()
    return environment, environment.tools.db.model_dump()


def tasks() -> list[str]:
    return list(_tasks())


def scenario(task: str) -> Json:
    entry = _tasks()[task]
    if entry.initial_state:
        raise ValueError(f"{task} has an initial state, which this adapter cannot set")
    reference = [(action.name, action.arguments) for action in entry.evaluation_criteria.actions or []]
    return {
        "turns": [{"user": str(entry.user_scenario), "reference": reference}],
        "policy": _pristine()[0].get_policy(),
        "persona": f"{get_global_user_sim_guidelines()}\n\nYour scenario:\n{entry.user_scenario}",
        "split": "train" if entry.id in retail.get_tasks_split()["train"] else "test",
    }


@cache
def _tools() -> list[Json]:
    environment = _pristine()[0]
    return [
        {
            "name": tool.name,
            "description": tool.openai_schema["function"]["description"],
            "inputSchema": tool.openai_schema["function"]["parameters"],
            "annotations": {"readOnlyHint": not environment.tools.tool_mutates_state(tool.name)},
        }
        for tool in environment.get_tools()
    ]


class _World:
    def __init__(self) -> None:
        environment, data = _pristine()
        self._environment = retail.get_environment(type(environment.tools.db).model_validate(data))
        self._state: Json | None = data
        """None when it may have changed. The database is too large to copy after every read."""

    def tools(self) -> list[Json]:
        return _tools()

    def call(self, tool: str, arguments: Json) -> str:
        if self._environment.tools.tool_mutates_state(tool):
            self._state = None
        return str(self._environment.to_json_str(self._environment.use_tool(tool, **arguments)))

    def state(self) -> Json:
        self._state = self._state or self._environment.tools.db.model_dump()
        return self._state


def world(task: str) -> _World:
    return _World()
