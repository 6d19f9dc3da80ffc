"""Load a function that a user has named."""

import importlib
import importlib.util
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from brownout.core.errors import UsageError, unknown
from brownout.core.seeds import derive_seed


def load_function(reference: str) -> Callable[..., Any]:
    """`path/to/file.py:name`, or `package.module:name`."""
    source, _, name = reference.rpartition(":")
    if not source:
        raise UsageError(f"{reference!r} is not FILE.py:FUNCTION or MODULE:FUNCTION")
    try:
        module = (
            _run_file(Path(source).resolve()) if source.endswith(".py") else importlib.import_module(source)
        )
    except (Exception, SystemExit) as error:
        raise UsageError(f"cannot load {source}: {type(error).__name__}: {error}") from None
    functions: dict[str, Callable[..., Any]] = {k: v for k, v in vars(module).items() if callable(v)}
    if name not in functions:
        raise UsageError(f"{source}: {unknown('function', name, functions)}")
    return functions[name]


@cache
def _run_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"{path.stem}_{derive_seed(str(path)):x}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # As for a script, its neighbours can be imported.
    spec.loader.exec_module(module)
    return module
