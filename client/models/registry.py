"""From a `--model` spec to a back end. A new back end is one module and one line in BACKENDS."""

from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from brownout.client.models.base import Model, ModelSettings
from brownout.core.errors import UsageError, unknown
from brownout.traces.runs import agent_kind

DEFAULT_MODEL = "hf:HuggingFaceTB/SmolLM2-1.7B-Instruct"

_LOCAL_EXTRA = ("llama_cpp", "jinja2", "gguf", "numpy", "huggingface_hub")


@dataclass(frozen=True)
class Backend:
    """Functions are named as "module.function", so that nothing heavy is imported until it is used."""

    open: str
    """(name, settings) -> an async context manager that yields a Model."""
    check: str
    """(name, settings) -> None, or UsageError. It loads nothing and uses no network."""
    needs: tuple[str, ...] = ()
    jobs: int = 1
    """How many episodes to play at once, unless the user says."""
    is_served: bool = False


_FILE = Backend("local.open_path", "files.check_path", _LOCAL_EXTRA, jobs=64)
BACKENDS = {
    "hf": Backend("local.open_hub", "hub.check_name", _LOCAL_EXTRA, jobs=64),
    "openai": Backend("openai.open_openai", "openai.check_openai", is_served=True),
    "ollama": Backend("ollama.open_ollama", "ollama.check_ollama", is_served=True),
    "rule": Backend("rules.open_rule", "registry.check_rule"),
}


def open_model(spec: str, settings: ModelSettings) -> AbstractAsyncContextManager[Model]:
    check_model(spec, settings)
    backend, name = _split(spec)
    opened: AbstractAsyncContextManager[Model] = _load(backend.open)(name, settings)
    return opened


def check_model(spec: str, settings: ModelSettings) -> None:
    """Raise UsageError for whatever can be known to be wrong before anything is started."""
    backend, name = _split(spec)
    _load(backend.check)(name, settings)
    if missing := [module for module in backend.needs if find_spec(module) is None]:
        raise UsageError(
            f"{spec} runs in process, which needs {', '.join(missing)}: "
            'in a clone of Brownout, run `pip install ".[local]"` or `make run`'
        )


def check_base_url(specs: Iterable[str | None], settings: ModelSettings) -> None:
    if settings.base_url and not any(spec and _split(spec)[0].is_served for spec in specs):
        raise UsageError("--base-url says where an openai: or ollama: --model is, and none was given")


def usual_jobs(spec: str) -> int:
    return 1 if agent_kind(spec) == "own" else _split(spec)[0].jobs


def check_rule(name: str, settings: ModelSettings) -> None:
    agents = import_module("brownout.client.models.rules").RULE_AGENTS
    if name not in agents:
        raise UsageError(unknown("rule agent", name, agents))


def _split(spec: str) -> tuple[Backend, str]:
    scheme, colon, name = spec.partition(":")
    if not colon or scheme not in BACKENDS:
        # One letter before a colon is a Windows drive.
        if colon and len(scheme) > 1 and scheme.isalnum() and not Path(spec).exists():
            raise UsageError(unknown("kind of model", scheme, BACKENDS))
        scheme, name = "", spec
    if not name:
        raise UsageError(f"the model {spec!r} has no name")
    return BACKENDS.get(scheme, _FILE), name


def _load(function: str) -> Callable[..., Any]:
    module, _, name = function.partition(".")
    loaded: Callable[..., Any] = getattr(import_module(f"brownout.client.models.{module}"), name)
    return loaded
