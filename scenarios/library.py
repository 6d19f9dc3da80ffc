"""Find scenarios: the bundled and the generated suites, and users' files and folders."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from os import PathLike
from pathlib import Path

from brownout.core.documents import Document
from brownout.core.errors import UsageError, unknown
from brownout.core.spec import kebab
from brownout.scenarios.outside import outside_scenario
from brownout.scenarios.scenario import Scenario
from brownout.servers.outside import BENCHMARKS, bridge, is_outside
from brownout.servers.registry import actions_of
from brownout.servers.spec import ServerSpec

_SUITES = Path(__file__).parent / "suites"
_SUFFIXES = (".yaml", ".yml", ".json")
GENERATED = {"shop": "shop_suite", "shop-quick": "quick_suite"}


def _bundled() -> dict[str, Path]:
    return {f"{path.parent.name}/{path.stem}": path for path in sorted(_SUITES.glob("*/*.yaml"))}


def suite_names() -> list[str]:
    return [*dict.fromkeys(name.partition("/")[0] for name in _bundled()), *GENERATED]


def find_scenarios(targets: Iterable[str | PathLike[str]], seed: int = 0) -> dict[str, Scenario]:
    """Each target is a suite, `suite/name`, a file or a folder. Files are named by their stem."""
    scenarios: dict[str, Scenario] = {}
    for target in targets:
        for name, scenario in (_named(target, seed) or _in_files(Path(target))).items():
            if scenarios.setdefault(name, scenario) != scenario:
                raise UsageError(f"two different scenarios would be called {name!r}: rename {target}")
    return scenarios


def _named(given: str | PathLike[str], seed: int) -> dict[str, Scenario]:
    """Nothing, if it is a path. A name wins over a folder of that name, which is `./name`."""
    if not isinstance(given, str) or Path(given).suffix:
        return {}
    target, bundled = kebab(given), _bundled()
    suite = target.partition("/")[0]
    if found := {name: load_scenario(file) for name, file in bundled.items() if _names(target, name)}:
        return found
    generated: dict[str, Scenario] = {}
    if suite in GENERATED:
        tasks = getattr(import_module("brownout.scenarios.shop"), GENERATED[suite])(seed)
        generated = {f"{suite}/{name}": scenario for name, scenario in tasks.items()}
        if found := {name: scenario for name, scenario in generated.items() if _names(target, name)}:
            return found
    if is_outside(target):
        names = [f"{suite}/{task}" for task in bridge(suite).tasks]
        if found := {name: outside_scenario(name) for name in names if _names(target, name)}:
            return found
        raise UsageError(unknown("task", given, names))
    if not Path(given).exists():
        known = [*suite_names(), *BENCHMARKS, *bundled, *generated]
        raise UsageError(unknown("suite or scenario", given, known))
    return {}


def _in_files(path: Path) -> dict[str, Scenario]:
    if path.is_dir():
        files = sorted(file for file in path.iterdir() if file.suffix.lower() in _SUFFIXES)
        if not files or len({file.stem for file in files}) < len(files):
            raise UsageError(f"{path} must hold YAML or JSON files, each with a name of its own")
        return {f"{path.resolve().name}/{file.stem}": load_scenario(file) for file in files}
    return {path.stem: load_scenario(path)}


def _names(target: str, name: str) -> bool:
    """The scenario itself, its suite, or the template that it was generated from."""
    return target.rstrip("/") in (name, name.partition("/")[0], family(name))


def family(name: str) -> str:
    stem, _, number = name.rpartition("-")
    return stem if number.isdigit() and name.partition("/")[0] in (*GENERATED, *BENCHMARKS) else name


def load_scenario(path: Path) -> Scenario:
    return scenario_from(Document.read(path), path.parent, (path.resolve(),))


def scenario_from(document: Document, folder: Path, children: tuple[Path, ...] = ()) -> Scenario:
    """`extends` supplies the top-level keys that it leaves out. Paths are relative to `folder`."""
    keys = document.data if isinstance(document.data, dict) else {}
    if key := next((key for key in keys if kebab(key) == "extends"), None):
        base = _parent(str(keys[key]), document.where(key), folder, children)
        own = {kebab(key) for key in keys}
        inherited = {k: v for k, v in base.model_dump(exclude_unset=True).items() if k not in own}
        document = replace(document, data=inherited | {k: v for k, v in keys.items() if k != key})
    scenario = document.validate(Scenario)
    for index, write in enumerate(scenario.writes):
        if write.action and write.action not in (actions := actions_of(scenario.servers.values())):
            raise UsageError(f"{document.where('writes', index)}: {unknown('action', write.action, actions)}")
    return _anchored(scenario, folder.resolve())


def _parent(name: str, where: str, folder: Path, children: tuple[Path, ...]) -> Scenario:
    path = (bundled := _bundled()).get(kebab(name), folder / name)
    if path.resolve() in children:
        raise UsageError(f"{where}: {name} extends itself")
    if path.is_file():
        return scenario_from(Document.read(path), path.parent, (*children, path.resolve()))
    with suppress(UsageError, KeyError):
        return _named(name, 0)[kebab(name)]
    raise UsageError(f"{where}: {unknown('scenario or file', name, bundled)}")


def _anchored(scenario: Scenario, folder: Path) -> Scenario:
    def anchored(server: ServerSpec) -> ServerSpec:
        key = "recording" if server.recording else "cwd" if server.command or server.reset else None
        return server.model_copy(update={key: str(folder / (getattr(server, key) or ""))}) if key else server

    servers = {name: anchored(server) for name, server in scenario.servers.items()}
    is_file = scenario.check and scenario.check.rpartition(":")[0].endswith(".py")
    check = {"check": str(folder / scenario.check)} if scenario.check and is_file else {}
    return scenario.model_copy(update={"servers": servers} | check)
