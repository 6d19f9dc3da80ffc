"""An outside benchmark's tasks as scenarios."""

from brownout.scenarios.scenario import Scenario
from brownout.servers.outside import bridge


def outside_scenario(name: str) -> Scenario:
    benchmark, _, task = name.partition("/")
    keys = bridge(benchmark).ask("scenario", task)
    steps = [step for turn in keys["turns"] for step in turn["steps"]]
    for step in steps:
        step["does"] = f"called {step['tools']}" if step["changes"] else None
    longest = max(len(turn["steps"]) for turn in keys["turns"])
    budget = {"steps": max(20, 3 * longest + 1), "time": "30m"}
    return Scenario.model_validate(
        keys | {"servers": {benchmark: {"task": name}}, "min-calls": len(steps), "budget": budget}
    )
