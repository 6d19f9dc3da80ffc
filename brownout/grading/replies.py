"""A reply as its values, each under the nearest name, and its lists of rows."""

import re
from typing import Any, NamedTuple

from brownout.calls.content import Content
from brownout.calls.shapes import shaped
from brownout.core.rpc import Json
from brownout.text.arithmetic import Row
from brownout.text.values import phrase, uncoloured

NAMING = re.compile(r"(?:id|ref|sku|key|no|number)$")
_PAIR = re.compile(r'"([^"\n]{1,60})"\s*:\s*"?([^"{\[,}\n]{0,400})|\b(\w{1,30})=([^\s,;]{1,80})')
_AMOUNT = re.compile(r"(?<![\w.:/-])[$€£]?(-?\d[\d,]{0,18}(?:\.\d{1,12})?)(?: ?[a-zA-Z%]{1,4})?(?![\w:/-])")
_NOTHING = re.compile(r"\W*(?:no|0|nothing|none)\b|.{0,40}\bnot found", re.IGNORECASE)


class Field(NamedTuple):
    key: str
    text: str
    is_own: bool
    """False in a reply or a row that is about another record than the asked one."""
    when: str = ""
    """The days and years in its row."""


class Records:
    def __init__(self, about: dict[str, set[str]]) -> None:
        """`about` is the asked record: for each argument's name, the values that mean it."""
        self.about, self.asked, self.others = about, set[str]().union(*about.values()), set[str]()
        self._shapes = {re.sub(r"\d", "0", name) for name in self.asked if re.search(r"\d\w{3}", name[::-1])}

    def is_asked(self, name: str, among: set[str] | None = None) -> bool:
        """Tools pad a name, as in `ORD-4821` or "Paris, France", but never with more digits."""
        pairs = (sorted((name, other), key=len) for other in among or self.asked)
        return any(
            short in long and not re.search(r"\d", long.replace(short, "", 1)) for short, long in pairs
        )

    def is_own(self, row: Json | str) -> bool:
        """False if arguments, a row or the opening of prose name another record, which is then remembered."""
        if isinstance(row, str):
            names = {w for w in map(phrase, row[:60].split()[:4]) if re.sub(r"\d", "0", w) in self._shapes}
            others = set() if names and any(name in phrase(row) for name in self.asked) else names
        else:
            named = [(phrase(v), self.about.get(phrase(k))) for k, v in row.items() if type(v) in (str, int)]
            others = {name for name, asked in named if asked and not self.is_asked(name, asked)}
        self.others |= others
        return not others


class Reply:
    def __init__(self, content: Content | None, is_own: bool, records: Records) -> None:
        self.lists: list[list[Row]] = []
        self.rows: list[Row] = []
        fields: dict[Field, None] = {}
        parts = _parts_of(content) if content else []
        stack: list[tuple[str, Any, bool, str]] = [("", part, is_own, "") for part in parts]
        while stack:
            key, node, own, when = stack.pop()
            if isinstance(node, dict):
                own = records.is_own(node) and own
                when += " ".join(
                    v for v in node.values() if isinstance(v, str) and re.match(r"\d{4}-\d\d", v)
                )[:200]
                stack += [(name, value, own, when if self.lists else "") for name, value in node.items()]
                fields |= {Field("", name, own): None for name in node if re.search(r"\d", name)}
                self.rows.append(row := _row(node))
                is_series = len(row) > 1 and all(isinstance(value, float) for value in row.values())
                if is_series:
                    self.lists.append([{"": value} for value in row.values()])
            elif isinstance(node, list):
                stack += [(key, item, own, when) for item in node]
                self.lists.append([*map(_row, node)])
            elif isinstance(node, str) and (not key or len(node) > 20) and (shape := shaped(node)):
                stack.append((key, shape.data, own, when))
                fields[Field("", shape.prose, own)] = None
            else:
                text = "" if node is None else str(node)
                fields[Field(key, text, own := own and (bool(key) or records.is_own(text)), when)] = None
                stack += [
                    (m[1] or m[3], m[2] or m[4], own, when) for m in _PAIR.finditer("" if key else text)
                ]
                if len(lines := [line for line in text.splitlines() if line.strip()]) > 1:
                    self.lists.append([_row([line.split()[0], *_AMOUNT.findall(line)[:4]]) for line in lines])
        if len(parts) > 1 and len(self.rows) > 1:  # An SDK sends one block for each row.
            self.lists.append(self.rows)
        self.fields = [field for field in fields if field.key or field.text.strip()]
        self.keys = {field.key for field in self.fields}
        self.is_empty = [] in self.lists or any(_NOTHING.match(field.text) for field in self.fields[:8])


def _parts_of(content: Content) -> list[Any]:
    texts = [*map(uncoloured, content.texts)]
    return [*texts, content.structured] if content.says_more else texts


def _row(node: Any) -> Row:
    cells = node.items() if isinstance(node, dict) else enumerate(node if isinstance(node, list) else [node])
    row: Row = {phrase(key): str(value) for key, value in cells if not isinstance(value, dict | list)}
    amounts = {key: _AMOUNT.fullmatch(str(text)) for key, text in row.items() if not NAMING.search(key)}
    return row | {key: float(amount[1].replace(",", "")) for key, amount in amounts.items() if amount}
