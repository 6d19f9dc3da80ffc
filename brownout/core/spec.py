"""The base of everything that users write, and the units that they write it in."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from brownout.core.errors import unknown


class Mistake(ValueError):
    """A validator's complaint about a place below the value that it was given."""

    def __init__(self, message: str, *at: str | int) -> None:
        super().__init__(message)
        self.at = at


def kebab(name: object) -> str:
    return str(name).strip().lower().replace("_", "-")


def spelled_as(name: Any, known: Iterable[str]) -> Any:
    """The one of `known` that differs only in letter case or `_` for `-`. Otherwise `name` as it is."""
    alike = [choice for choice in known if kebab(choice) == kebab(name)]
    return alike[0] if len(alike) == 1 and isinstance(name, str) else name


def with_known_keys(data: Mapping[Any, Any], known: Iterable[str]) -> dict[str, Any]:
    """Respell the keys in lower kebab case, and refuse those that are unknown or repeated."""
    names = set(known)
    result: dict[str, Any] = {}
    for key, value in data.items():
        name = kebab(key)
        if name not in names:
            raise Mistake(unknown("key", key, names), key)
        if name in result:
            raise Mistake(f"{name!r} is given twice", key)
        result[name] = value
    return result


class Spec(BaseModel):
    """Strict about meaning, and easy about letter case and `_` for `-`."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=lambda name: kebab(name).strip("-"),
        validate_by_name=True,
        serialize_by_alias=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @classmethod
    def key_names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _respell(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        result = with_known_keys(data, cls.key_names())
        for field in cls.model_fields.values():
            if isinstance(value := result.get(field.alias or ""), str):
                result[field.alias or ""] = spelled_as(value, choices_of(field.annotation))
        return result


def choices_of(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for member in get_args(annotation) for choice in choices_of(member)]


def _quantity(units: Mapping[str, float], example: str, most: float) -> BeforeValidator:
    def parse(value: Any) -> float:
        match = re.fullmatch(r"(\d+\.?\d*(?:e-?\d{1,2})?|\.\d+)\s*([a-z%]*)", str(value).strip().lower())
        if match and match[2] in units and (amount := float(match[1]) * units[match[2]]) <= most:
            return amount
        raise ValueError(f"{value!r} is not {example}")

    return BeforeValidator(parse, json_schema_input_type=float | str)


_SECONDS = {
    unit: seconds
    for seconds, units in {
        0.001: "ms",
        1: " s sec secs second seconds",
        60: "m min mins minute minutes",
        3600: "h hour hours",
        86400: "d day days",
    }.items()
    for unit in units.split(" ")
}

Seconds = Annotated[float, _quantity(_SECONDS, "a duration such as 250ms, 10s or 2m", 10 * 365 * 86400)]
Fraction = Annotated[float, _quantity({"": 1, "%": 0.01}, "a fraction from 0 to 1, such as 0.2 or 20%", 1)]
Bytes = Annotated[
    int,
    BeforeValidator(math.ceil),
    _quantity({"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "kib": 2**10, "mib": 2**20}, "a size up to 200MB", 2e8),
]


Text = Annotated[str, BeforeValidator(lambda value: str(value).lower() if isinstance(value, bool) else value)]
"""A word for a program, where an unquoted `true` is as much text as an unquoted 8080."""


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Names = Annotated[tuple[str, ...], BeforeValidator(_listed, json_schema_input_type=str | list[str])]
"""One name or a list of them."""
