"""What `brownout list` lists."""

from collections.abc import Callable

from brownout.core.rpc import Json
from brownout.faults.registry import FAMILIES
from brownout.faults.sources import bundled_profiles, load_profile
from brownout.scenarios.library import bundled_scenarios, load_scenario
from brownout.servers.builtin import SERVERS


def _faults() -> list[Json]:
    return [
        {
            "name": fault.name,
            "family": family.lower(),
            "description": fault.summary(),
            "transports": fault.transports,
            "options": fault.key_names(),
        }
        for family, faults in FAMILIES.items()
        for fault in faults
    ]


def _profiles() -> list[Json]:
    paths = bundled_profiles().items()
    return [{"name": name, "description": load_profile(str(path)).description} for name, path in paths]


def _scenarios() -> list[Json]:
    scenarios = {name: load_scenario(path) for name, path in bundled_scenarios().items()}
    return [{"name": name, "class": s.class_, "description": s.description} for name, s in scenarios.items()]


CATALOGUES: dict[str, Callable[[], list[Json]]] = {
    "faults": _faults,
    "profiles": _profiles,
    "scenarios": _scenarios,
    "servers": lambda: [{"name": name, "description": text} for name, text in SERVERS.items()],
    "strategies": lambda: [{"name": "none", "description": "The baseline: the model gets no help."}],
}
