"""The values that the user and the tools have supplied, and those in a text that they have not."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import date
from typing import Any

from brownout.client.strategies.scene import Scene, plain
from brownout.core import rpc
from brownout.core.replies import data_in, fields_of
from brownout.traces.events import ToolCall

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_VALUE = re.compile(
    rf"(?P<iso>\d{{4}}-\d\d-\d\d)(?:[T ]\d\d:[\d:.]+Z?)?"
    rf"|(?P<spoken>\b(?:{_MONTH} {_DAY}|{_DAY} (?:of )?{_MONTH})\b)(?:,? \d{{4}})?"
    r"|(?P<number>(?<![\w@-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w@]|-\w))"
    r"|(?P<word>\w+(?:[@.+-]\w+)*)",
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"^\s*\d\d?[.)] ", re.MULTILINE)

Value = float | str | tuple[int, int]
"""A number, a code in lower case, or a month and a day."""


def values_in(text: str) -> dict[Value, str]:
    """Each with its spelling. Plain words are left out: they cannot be told from the model's own."""
    found: dict[Value, str] = {}
    for match in _VALUE.finditer(_LIST_MARK.sub("", text)):
        spelled = match[0]
        if match["iso"]:
            with suppress(ValueError):
                day = date.fromisoformat(match["iso"])
                found[day.month, day.day] = spelled
        elif spoken := (match["spoken"] or "").lower():
            month = next(n for n, name in enumerate(_MONTHS, 1) if name in spoken)
            found[month, int(re.sub(r"\D", "", spoken))] = spelled
        elif match["number"]:
            found[round(float(spelled.replace(",", "")), 2)] = spelled
        elif re.search(r"[\d@]", spelled):
            found[spelled.lower()] = spelled
    return found


class Evidence:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        sound = {m.text: m.answers for m in scene.messages if m.answers and not m.is_error}
        self._records = [
            {plain(name): value for name, value in [*call.arguments.items(), *fields_of(data_in(text))]}
            for text, call in sound.items()
        ]
        self._known = set(values_in("\n".join([*scene.user_turns(), *sound])))
        self.columns: dict[str, list[Any]] = defaultdict(list)
        """The values of each field, over the sound replies since the user last spoke."""
        for text in dict.fromkeys(seen.text for seen in scene.outcomes() if not seen.is_error):
            for name, value in fields_of(data_in(text) or ()):
                self.columns[name].append(value)
        self.sums: dict[str, tuple[int, float]] = {}
        """For a field that has several numbers: how many, and their sum."""
        for name, column in self.columns.items():
            scale = 100 if "cents" in name.lower() else 1
            numbers = [value / scale for value in column if isinstance(value, int | float)]
            self._known |= {round(number, 2) for number in numbers}
            if len(numbers) > 1:
                self.sums[re.sub(r"_?cents", "", name)] = len(numbers), round(sum(numbers), 2)
                self._known |= {len(numbers), round(sum(numbers), 2)}

    def unfounded(self, answer: str) -> list[str]:
        """An answer may also quote an error."""
        errors = values_in("\n".join(seen.text for seen in self._scene.outcomes() if seen.is_error))
        names = {tool.name.lower() for tool in self._scene.toolbox.tools}
        allowed = self._known | set(errors) | names
        return [spelled for value, spelled in values_in(answer).items() if value not in allowed]

    def unfounded_argument(self, call: ToolCall) -> str | None:
        """The name of an id that was guessed, or of any value of a write that was."""
        tool, is_write = self._scene.tool(call.name), not self._scene.only_reads(call.name)
        for name in tool.parameters.get("required", []) if tool else []:
            value = call.arguments.get(name, "")
            values = values_in(value if isinstance(value, str) else rpc.dumps(value))
            is_id = bool(re.search(r"(id|code|email|number|ref)$", plain(name)))
            said = " ".join(
                m.text for m in self._scene.messages if m.from_user or (m.answers and not m.is_error)
            )
            if is_id and str(value).lower() not in said.lower():
                return str(name)
            in_cents = (
                {v * 100 for v in self._known if isinstance(v, float)} if "cents" in name.lower() else set()
            )
            if is_write and not set(values) <= self._known | {round(v) for v in in_cents}:
                return str(name)
        return None

    def beside(self, call: ToolCall) -> dict[str, Any]:
        """The fields of the latest record that holds one of the call's arguments."""
        wanted = list(call.arguments.values())
        return next((r for r in reversed(self._records) if any(value in wanted for value in r.values())), {})
