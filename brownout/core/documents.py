"""Read the YAML and JSON that users write, and report mistakes by file and line."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from brownout.core.errors import UsageError, unknown
from brownout.core.spec import Mistake, kebab

if TYPE_CHECKING:
    import yaml

_MAX_VALUES = 200_000  # Aliases can blow a small file up without bound.
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}

Place = tuple[str | int, ...]
ModelT = TypeVar("ModelT", bound=BaseModel)


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if wide else "utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}:{line}: not UTF-8 or UTF-16 text; save the file as UTF-8") from None


def scalar(text: str) -> Any:
    """Type an unquoted value as JSON would. YAML 1.1 makes `no` false, `010` eight and `1:30` ninety."""
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,99})", text):
        return int(text)
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,99})\.[0-9]+", text):
        return float(text)
    return _WORDS.get(text.lower(), text)


@dataclass(frozen=True)
class Document:
    """Plain data that remembers the line of each value."""

    source: str
    data: Any
    lines: dict[tuple[str, ...], int]

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls.parse(read_text(path), str(path))

    @classmethod
    def parse(cls, text: str, source: str) -> "Document":
        import yaml  # Slow, and a proxy with no profile does without it.

        if text.lstrip().startswith("{"):
            text = text.replace("\t", " ")  # JSON may be indented with tabs, which YAML forbids.
        builder = _Builder(source)
        try:
            root = yaml.compose(text, Loader=yaml.BaseLoader)
            return cls(source, builder.build(root, ()) if root else None, builder.lines)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            hint = "; quote a value that starts with *" if "alias" in str(error) else ""
            raise UsageError(f"{source}:{line}: not valid YAML or JSON: {error.problem}{hint}") from None
        except yaml.YAMLError as error:
            raise UsageError(f"{source}: not valid YAML or JSON: {str(error).splitlines()[0]}") from None
        except RecursionError:
            raise UsageError(f"{source}: nested too deeply, or an alias contains itself") from None

    def where(self, *place: str | int) -> str:
        """`file:line` of the deepest part of `place` that the file has."""
        found: tuple[str, ...] = ()
        for part in map(kebab, place):
            if (*found, part) in self.lines:
                found += (part,)
        return f"{self.source}:{self.lines.get(found, 1)}" if self.lines else self.source

    def validate(self, model: type[ModelT]) -> ModelT:
        if not isinstance(self.data, dict):
            found = "it is empty" if self.data is None else "it has no keys at the top level"
            raise UsageError(f"{self.source}: not a {model.__name__.lower()}: {found}")
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            problems = (_explain(detail) for detail in error.errors())
            raise UsageError("\n".join(f"{self.where(*at)}: {text}" for at, text in problems)) from None


class _Builder:
    def __init__(self, source: str) -> None:
        self.source = source
        self.lines: dict[tuple[str, ...], int] = {}

    def build(self, node: "yaml.Node", place: tuple[str, ...], line: int | None = None) -> Any:
        import yaml

        self.lines[place] = (node.start_mark.line if line is None else line) + 1
        if len(self.lines) > _MAX_VALUES:
            raise UsageError(f"{self.source}: more than {_MAX_VALUES:,} values, counting aliases")
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else scalar(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, (*place, str(index))) for index, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            at = f"{self.source}:{key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                raise UsageError(f"{at}: a key must be a plain name")
            if key.value in mapping:
                raise UsageError(f"{at}: {key.value!r} is given twice")
            mapping[key.value] = self.build(value, (*place, kebab(key.value)), key.start_mark.line)
        merged = mapping.pop("<<") if isinstance(mapping.get("<<"), dict) else {}
        return merged | mapping


def _explain(detail: ErrorDetails) -> tuple[Place, str]:
    place, context = detail["loc"], detail.get("ctx", {})
    key = next((part for part in reversed(place) if isinstance(part, str)), None)
    cause = context.get("error")
    if isinstance(cause, Mistake):
        return place + cause.at, str(cause)
    if detail["type"] == "missing":
        return place, f"{key!r} is missing"
    if detail["type"] == "literal_error":
        choices = re.split(r", | or ", context["expected"].replace("'", ""))
        return place, unknown(str(key), detail["input"], choices)
    if detail["type"] in ("model_type", "dict_type"):
        text = f"expected keys and values, not {detail['input']!r}"
    elif detail["type"] in ("tuple_type", "list_type"):
        text = "expected a list"
    else:
        text = str(cause or f"{detail['msg'].replace('Input should', 'should')}, not {detail['input']!r}")
    return place, f"{key}: {text}" if key else text
