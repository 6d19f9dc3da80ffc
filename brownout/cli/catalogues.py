"""What `brownout list` lists."""

from collections import Counter
from collections.abc import Callable

from brownout.core.rpc import Json
from brownout.core.text import count
from brownout.faults.registry import families
from brownout.faults.sources import bundled_profiles, load_profile
from brownout.scenarios.library import family, find_scenarios, suite_names
from brownout.servers.outside import BENCHMARKS
from brownout.servers.registry import all_servers


def _faults() -> list[Json]:
    return [
        {
            "name": fault.name,
            "family": family.lower(),
            "description": fault.summary(),
            "transports": fault.transports,
            "options": fault.key_names(),
        }
        for family, faults in families().items()
        for fault in faults
    ]


def _profiles() -> list[Json]:
    paths = bundled_profiles().items()
    return [{"name": name, "description": load_profile(str(path)).description} for name, path in paths]


def _scenarios() -> list[Json]:
    return [
        {"name": name, "class": scenario.class_, "split": scenario.split, "description": scenario.description}
        for name, scenario in find_scenarios(suite_names()).items()
    ]


def _strategies() -> list[Json]:
    from brownout.client.strategies.registry import STRATEGIES  # It brings the SDK with it.

    return [
        {"name": name, "description": kind.summary(), "options": kind.Options.key_names()}
        for name, kind in STRATEGIES.items()
    ]


def folded(scenarios: list[Json]) -> list[Json]:
    """One row for each template of a generated suite."""
    templates = Counter(family(row["name"]) for row in scenarios if row["split"])
    summaries = [
        {"name": name, "class": "", "description": count(n, "generated task")}
        for name, n in templates.items()
    ]
    outside = [
        {"name": name, "class": "", "description": f"The tasks of {package}, if you have installed it."}
        for name, (_, package) in BENCHMARKS.items()
    ]
    return [row for row in scenarios if not row["split"]] + summaries + outside


CATALOGUES: dict[str, Callable[[], list[Json]]] = {
    "faults": _faults,
    "profiles": _profiles,
    "scenarios": _scenarios,
    "servers": lambda: [{"name": name, "description": text} for name, text in all_servers().items()],
    "strategies": _strategies,
}
