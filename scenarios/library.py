"""Find scenarios: the bundled suites, and users' files and folders."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from brownout.core.documents import Document
from brownout.core.errors import UsageError, unknown
from brownout.core.spec import kebab
from brownout.scenarios.scenario import Scenario

_SUITES = Path(__file__).parent / "suites"
_SUFFIXES = (".yaml", ".yml", ".json")


def bundled_scenarios() -> dict[str, Path]:
    return {f"{path.parent.name}/{path.stem}": path for path in sorted(_SUITES.glob("*/*.yaml"))}


def load_scenario(path: Path) -> Scenario:
    return _extended(path, ()).validate(Scenario)


def _extended(path: Path, children: tuple[Path, ...]) -> Document:
    """`extends` supplies the top-level keys that a file leaves out."""
    document = Document.read(path)
    keys = document.data if isinstance(document.data, dict) else {}
    key = next((key for key in keys if kebab(key) == "extends"), None)
    if key is None:
        return document
    name, bundled = str(keys[key]), bundled_scenarios()
    parent = bundled.get(name, path.parent / name)
    if not parent.is_file():
        raise UsageError(f"{document.where(key)}: {unknown('scenario or file', name, bundled)}")
    if parent.resolve() in (children := (*children, path.resolve())):
        raise UsageError(f"{document.where(key)}: {name} extends itself")
    base = _extended(parent, children)
    base.validate(Scenario)  # So that its own mistakes are reported with its own lines.
    own = {kebab(key) for key in keys}
    inherited = {key: value for key, value in base.data.items() if kebab(key) not in own}
    return replace(document, data=inherited | {k: v for k, v in keys.items() if k != key})


def find_scenarios(targets: Iterable[str]) -> dict[str, Scenario]:
    """Each target is a suite, `suite/name`, a file or a folder. Files are named by their stem."""
    paths: dict[str, Path] = {}
    for target in targets:
        for name, path in _paths(target).items():
            if paths.setdefault(name, path).resolve() != path.resolve():
                raise UsageError(f"{paths[name]} and {path} would both be called {name!r}: rename one")
    return {name: load_scenario(path) for name, path in paths.items()}


def _paths(target: str) -> dict[str, Path]:
    bundled, path = bundled_scenarios(), Path(target)
    if found := {name: file for name, file in bundled.items() if target in (name, name.partition("/")[0])}:
        return found
    if path.is_dir():
        files = sorted(file for file in path.iterdir() if file.suffix.lower() in _SUFFIXES)
        if not files:
            raise UsageError(f"{target} holds no YAML or JSON files")
        return {f"{path.resolve().name}/{file.stem}": file for file in files}
    if path.is_file() or path.suffix:
        return {path.stem: path}
    raise UsageError(
        unknown("suite or scenario", target, {*bundled, *(n.partition("/")[0] for n in bundled)})
    )
