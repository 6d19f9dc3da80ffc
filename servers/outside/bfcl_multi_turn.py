"""The base tasks of BFCL multi-turn, from the user's `bfcl-eval`. Methods are called, and never `eval`ed."""

import ast
import copy
import inspect
import json
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import bfcl_eval
from bfcl_eval.constants import executable_backend_config as backends

Json = dict[str, Any]

_DATA = Path(bfcl_eval.__file__).with_name("data")
_TYPES = {"dict": "object", "float": "number", "tuple": "array"}


@cache
def _rows(pattern: str) -> list[Json]:
    if not (files := sorted(_DATA.glob(pattern))):
        raise FileNotFoundError(f"{_DATA} has no {pattern}")
    return [json.loads(line) for line in files[-1].read_text("utf-8").splitlines() if line.strip()]


@cache
def _entries(folder: str = "") -> dict[str, Json]:
    rows = _rows(f"{folder}BFCL_v*_multi_turn_base.json")
    return {f"base-{row['id'].rpartition('_')[2]}": row for row in rows}


def tasks() -> list[str]:
    return list(_entries())


def scenario(task: str) -> Json:
    methods, answers = world(task).methods, _entries("possible_answer/")[task]["ground_truth"]

    def parsed(source: str) -> tuple[str, Json]:
        call: Any = ast.parse(source, mode="eval").body
        named = {keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords}
        bound = inspect.signature(methods[call.func.id]).bind_partial(*map(ast.literal_eval, call.args))
        return call.func.id, bound.arguments | named

    turns = [
        {"user": "\n".join(message["content"] for message in messages), "reference": [*map(parsed, calls)]}
        for messages, calls in zip(_entries()[task]["question"], answers, strict=True)
    ]
    return {"turns": turns, "split": "test"}  # It has no training tasks.


class _World:
    def __init__(self, entry: Json) -> None:
        self._objects: Json = {}
        self._documents: list[Json] = []
        self.methods: Json = {}
        for name in entry["involved_classes"]:
            made = self._objects[name] = getattr(
                import_module(backends.CLASS_FILE_PATH_MAPPING[name]), name
            )()
            if name not in backends.STATELESS_CLASSES:
                made._load_scenario(copy.deepcopy(entry["initial_config"].get(name, {})))
            documents = _rows(f"multi_turn_func_doc/{backends.MULTI_TURN_FUNC_DOC_FILE_MAPPING[name]}")
            self._documents += documents
            self.methods |= {document["name"]: getattr(made, document["name"]) for document in documents}

    def tools(self) -> list[Json]:
        return [
            {
                "name": tool["name"],
                "description": tool["description"],
                "inputSchema": _schema(tool["parameters"]),
            }
            for tool in self._documents
        ]

    def call(self, tool: str, arguments: Json) -> str:
        bound = inspect.signature(self.methods[tool]).bind(**arguments)
        bound.apply_defaults()  # Some defaults are lists, which would carry one episode's data to the next.
        result = self.methods[tool](**copy.deepcopy(bound.arguments))
        return result if isinstance(result, str) else json.dumps(result, default=str)

    def state(self) -> Json:
        return {name: _plain(made) for name, made in self._objects.items()}


def world(task: str) -> _World:
    return _World(_entries()[task])


def _schema(node: Any) -> Any:
    """BFCL names some types as Python does."""
    if not isinstance(node, dict):
        return node
    return {
        key: _TYPES.get(value, value) if key == "type" and isinstance(value, str) else _schema(value)
        for key, value in node.items()
    }


def _plain(value: Any) -> Any:
    """An object is its public attributes, less a directory's link back to its parent."""
    if isinstance(value, dict):
        return {key if isinstance(key, str) else f"[{key}]": _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return [*map(_plain, sorted(value, key=repr) if isinstance(value, set) else value)]
    if hasattr(value, "__dict__"):
        return _plain({k: v for k, v in vars(value).items() if not k.startswith("_") and k != "parent"})
    return value
