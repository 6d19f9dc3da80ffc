"""Find scenarios: the bundled and the generated suites, and users' files and folders."""

from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from brownout.core.documents import Document
from brownout.core.errors import UsageError, unknown
from brownout.core.spec import kebab
from brownout.scenarios.scenario import Scenario
from brownout.world.outside import BENCHMARKS, bridge, is_outside

_SUITES = Path(__file__).parent / "suites"
_SUFFIXES = (".yaml", ".yml", ".json")
GENERATED = {"shop": "shop_suite", "shop-quick": "quick_suite"}


def _bundled() -> dict[str, Path]:
    return {f"{path.parent.name}/{path.stem}": path for path in sorted(_SUITES.glob("*/*.yaml"))}


def suite_names() -> list[str]:
    return [*dict.fromkeys(name.partition("/")[0] for name in _bundled()), *GENERATED]


def find_scenarios(targets: Iterable[str], seed: int = 0) -> dict[str, Scenario]:
    """Each target is a suite, `suite/name`, a file or a folder. Files are named by their stem."""
    scenarios: dict[str, Scenario] = {}
    for target in targets:
        for name, scenario in _found(target, seed).items():
            if scenarios.setdefault(name, scenario) != scenario:
                raise UsageError(f"two different scenarios would be called {name!r}: rename {target}")
    return scenarios


def _found(target: str, seed: int) -> dict[str, Scenario]:
    suite, path, bundled = target.partition("/")[0], Path(target), _bundled()
    if found := {name: load_scenario(file) for name, file in bundled.items() if _names(target, name)}:
        return found
    generated: dict[str, Scenario] = {}
    if suite in GENERATED:
        tasks = getattr(import_module("brownout.scenarios.shop"), GENERATED[suite])(seed)
        generated = {f"{suite}/{name}": scenario for name, scenario in tasks.items()}
        if found := {name: scenario for name, scenario in generated.items() if _names(target, name)}:
            return found
    if is_outside(target) and not path.suffix:
        from brownout.scenarios.outside import outside_scenario  # It brings the grader with it.

        names = [f"{suite}/{task}" for task in bridge(suite).tasks]
        if found := {name: outside_scenario(name) for name in names if _names(target, name)}:
            return found
        raise UsageError(unknown("task", target, names))
    if path.is_dir():
        files = sorted(file for file in path.iterdir() if file.suffix.lower() in _SUFFIXES)
        if not files or len({file.stem for file in files}) < len(files):
            raise UsageError(f"{target} must hold YAML or JSON files, each with a name of its own")
        return {f"{path.resolve().name}/{file.stem}": load_scenario(file) for file in files}
    if path.is_file() or path.suffix:
        return {path.stem: load_scenario(path)}
    raise UsageError(
        unknown("suite or scenario", target, [*suite_names(), *BENCHMARKS, *bundled, *generated])
    )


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
        name, bundled = str(keys[key]), _bundled()
        parent = bundled.get(name, folder / name)
        if not parent.is_file():
            raise UsageError(f"{document.where(key)}: {unknown('scenario or file', name, bundled)}")
        if parent.resolve() in children:
            raise UsageError(f"{document.where(key)}: {name} extends itself")
        base = scenario_from(Document.read(parent), parent.parent, (*children, parent.resolve()))
        own = {kebab(key) for key in keys}
        inherited = {k: v for k, v in base.model_dump(exclude_unset=True).items() if k not in own}
        document = replace(document, data=inherited | {k: v for k, v in keys.items() if k != key})
    return _anchored(document.validate(Scenario), folder.resolve())


def _anchored(scenario: Scenario, folder: Path) -> Scenario:
    servers = {
        name: server.model_copy(update={"cwd": str(folder / (server.cwd or ""))})
        if server.command
        else server
        for name, server in scenario.servers.items()
    }
    is_file = scenario.check and scenario.check.rpartition(":")[0].endswith(".py")
    check = {"check": str(folder / scenario.check)} if scenario.check and is_file else {}
    return scenario.model_copy(update={"servers": servers} | check)
