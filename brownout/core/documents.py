"""Read the YAML and JSON that users write, and report mistakes by file and line."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from brownout.core import rpc
from brownout.core.errors import UsageError, unknown
from brownout.core.spec import Mistake, kebab

if TYPE_CHECKING:
    import yaml

MAX_BYTES = 4 * 2**20
MAX_VALUES = 100_000
MAX_DEPTH = 64
_STRING = r'("(?:[^"\\]|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])")
_TOO_DEEP = f"nested too deeply (the limit is {MAX_DEPTH} levels), or an alias contains itself"
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}

Place = tuple[str | int, ...]
ModelT = TypeVar("ModelT", bound=BaseModel)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise UsageError(f"{path}: larger than the limit of {MAX_BYTES // 2**20} MiB")
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}:{line}: not UTF-8 or UTF-16 text; save the file as UTF-8") from None


def plain_json(text: str) -> str:
    """Without the comments and trailing commas that editors allow. Each line keeps its number."""
    for pattern in (_COMMENT, _TRAILING_COMMA):
        text = pattern.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    return text


class _Decimal(float):
    """Where text is wanted, an unquoted 3.10 is not "3.1"."""

    spelling: str

    def __str__(self) -> str:
        return self.spelling


def scalar(text: str) -> Any:
    """Type an unquoted value as JSON would. YAML 1.1 makes `no` false, `010` eight and `1:30` ninety."""
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,99})", text):
        return int(text)
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+|(\.[0-9]+)?[eE][+-]?[0-9]{1,2})", text):
        number = _Decimal(text)
        number.spelling = text
        return float(text) if repr(number) == text else number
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

        if text.lstrip().startswith(("{", "//", "/*")):
            # JSON may be indented with tabs, which YAML forbids. In YAML, // is part of an unquoted URL.
            text = (plain if rpc.decode(plain := plain_json(text)) else text).replace("\t", " ")
        builder, written = _Builder(source), _Builder(source)

        class Loader(yaml.BaseLoader):
            def compose_node(self, parent: Any, index: Any) -> Any:
                written.spend(0, 0)  # The parser is slow, so a long file is refused before its end.
                return super().compose_node(parent, index)

        try:
            root = yaml.compose(text, Loader=Loader)
            return cls(source, builder.build(root, ()) if root else None, builder.lines)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            hint = "; quote a value that starts with *" if "alias" in str(error) else ""
            if str(error.problem).endswith("got '?'"):
                hint += "; inside {} or [], quote text that has a ?"
            if pasted := re.search(r"(?m)(?::|^ *-?)\xa0", text):
                hint += f"; line {text.count(chr(10), 0, pasted.end()) + 1} has a no-break space"
            raise UsageError(f"{source}:{line}: not valid YAML or JSON: {error.problem}{hint}") from None
        except (yaml.YAMLError, ValueError, OverflowError) as error:  # The last two: an escape out of range.
            raise UsageError(f"{source}: not valid YAML or JSON: {str(error).splitlines()[0]}") from None
        except RecursionError:
            raise UsageError(f"{source}: {_TOO_DEEP}") from None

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
        self._values = self._characters = 0

    def spend(self, characters: int, depth: int) -> None:
        """Aliases can blow a small file up without bound, so what is built has limits too."""
        self._values, self._characters = self._values + 1, self._characters + characters
        if depth > MAX_DEPTH:
            raise UsageError(f"{self.source}: {_TOO_DEEP}")
        if self._values > MAX_VALUES or self._characters > MAX_BYTES:
            limits = f"{MAX_VALUES:,} values or {MAX_BYTES // 2**20} MiB of text"
            raise UsageError(f"{self.source}: more than {limits}, counting aliases")

    def build(self, node: "yaml.Node", place: tuple[str, ...], line: int | None = None) -> Any:
        import yaml

        self.lines[place] = (node.start_mark.line if line is None else line) + 1
        self.spend(len(node.value) + len(place[-1] if place else ""), len(place))
        if isinstance(node, yaml.ScalarNode):
            return _whole(node.value) if node.style else scalar(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, (*place, str(index))) for index, item in enumerate(node.value)]
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            at = f"{self.source}:{key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                raise UsageError(f"{at}: a key must be a plain name")
            if (name := _whole(key.value)) in mapping:
                raise UsageError(f"{at}: {name!r} is given twice")
            mapping[name] = self.build(value, (*place, kebab(name)), key.start_mark.line)
        bases = mapping["<<"] if isinstance(mapping.get("<<"), list) else [mapping.get("<<")]
        if not (bases and all(isinstance(base, dict) for base in bases)):
            return mapping
        del mapping["<<"]
        return {key: value for part in (*reversed(bases), mapping) for key, value in part.items()}


def _whole(text: str) -> str:
    """JSON escapes an emoji as two halves, which YAML leaves apart."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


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
