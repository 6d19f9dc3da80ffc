"""Reads calls that are not plain JSON, in a format learnt from how the chat template writes a sample.

A call is a name and then its arguments. They are either in one pair of brackets, as in Python or loose JSON,
or each between tags of its own, as in XML. Whatever surrounds them is copied from the sample.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from brownout.calls.tool import Tool
from brownout.client.models.parsing import CUT_OFF, decode, find_calls, make_call
from brownout.traces.events import Json, ToolCall

SAMPLES = [
    ToolCall(id="call00001", name="probe_tool", arguments={"key_a": "text_a", "key_b": 12345}),
    ToolCall(id="call00002", name="probe_next", arguments={"key_a": "text_b"}),
]
_SAMPLE = re.compile(r"(.*?)probe_tool(.*?)key_a(.*?)text_a(.*?)key_b(.*?)12345(.*)", re.DOTALL)
_PIECE = re.compile(r"<[^<>]*>|<?[^<\s]+")
_TAG = r"<[^<>]*>"
_NAME = r"\s*([\w.-]{1,128})"
_UNREADABLE = "it is not in the expected format"
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null", "=": ":", "(": "[", ")": "]"}


def _loosely(text: str) -> str:
    """A pattern for `text` with any spacing, and any id in place of a sample's."""
    pattern = "".join(rf"\s*{re.escape(piece)}" for piece in _PIECE.findall(text))
    return re.sub(r'call0000\d|(?<=")\d(?=")', lambda _: r"[\w-]+", pattern)


class _Bracketed:
    def __init__(self, quote: str = "") -> None:
        """`quote` is a marker that stands on both sides of a string, which then has no escapes."""
        marked = f"{re.escape(quote)}(?P<raw>.*?)(?:{re.escape(quote)}|$)" if quote else "(?P<raw>(?!))"
        self._lexeme = re.compile(
            marked + r"""|(?P<mark>["'])(?P<text>(?:(?!(?P=mark))[^\\]|\\.)*+)(?P=mark)?"""
            r"|(?P<word>[\w.+$@-]++)(?P<is_key>\s*[:=])?|\S",
            re.DOTALL,
        )

    def read(self, text: str, start: int, schema: Json) -> tuple[object, int]:
        source, end = self.as_json(text, start)
        return decode(f"{{{source[1:-1]}}}"), end

    def as_json(self, text: str, start: int) -> tuple[str, int]:
        pieces: list[str] = []
        depth = 0
        for lexeme in self._lexeme.finditer(text, start):
            if lexeme["raw"] is not None:
                piece = json.dumps(lexeme["raw"])
            elif lexeme["mark"]:
                escaped = re.sub(r'\\.|"', lambda m: {"\\'": "'", '"': '\\"'}.get(m[0], m[0]), lexeme["text"])
                piece = f'"{escaped}"'
            elif lexeme["is_key"]:
                piece = f'"{lexeme["word"]}":'
            else:
                piece = _PYTHON_WORDS.get(lexeme[0], lexeme[0])
            depth += (piece in ("[", "{")) - (piece in ("]", "}"))
            if piece in ("]", "}") and pieces[-1:] == [","]:
                pieces.pop()
            pieces.append(piece)
            if depth <= 0:
                if len(pieces) > 1:
                    return " ".join(pieces), lexeme.end()
                break
        raise ValueError(_UNREADABLE)


class _Tagged:
    def __init__(self, before: str, signs: Sequence[str], after: str) -> None:
        """An argument is `before`, its key, one of the `signs`, its value, and `after`."""
        # A line break next to a tag is layout. Any other space is part of the value.
        sign = "|".join(_loosely(sign) + r"\n?" if sign.endswith("\n") else _loosely(sign) for sign in signs)
        closer = re.escape(after.strip())
        if after.startswith("\n"):
            closer = r"\n?" + closer
        self._before = re.compile(_loosely(before))
        self._argument = re.compile(rf"\s*([^\n<>]{{1,128}}?)(?:{sign})(.*?){closer}", re.DOTALL)

    def read(self, text: str, start: int, schema: Json) -> tuple[object, int]:
        arguments = {}
        while opened := self._before.match(text, start):
            if not (found := self._argument.match(text, opened.end())):
                raise ValueError(_UNREADABLE)
            arguments[found[1]], start = _typed(found[2], schema, found[1]), found.end()
        return decode(json.dumps(arguments)), start


def _typed(text: str, schema: Json, key: str) -> object:
    """Nothing is quoted between tags, so only the schema can tell the order "1042" from the number."""
    properties = schema.get("properties")
    match properties.get(key) if isinstance(properties, dict) else None:
        case {"type": kind}:
            kinds = str(kind)
        case {"anyOf": [*options]} | {"oneOf": [*options]}:
            kinds = str([option.get("type") for option in options if isinstance(option, dict)])
        case _:
            kinds = ""
    if "string" in kinds and not ("null" in kinds and text in ("null", "None")):
        return text
    with suppress(ValueError):
        return decode(_PYTHON_WORDS.get(text, text))
    with suppress(ValueError):  # Some templates print a list as Python does.
        source, end = _Bracketed().as_json(text, 0)
        if not text[end:].strip():
            return decode(source)
    return text


@dataclass(frozen=True)
class CallFormat:
    opener: re.Pattern[str]
    first: re.Pattern[str]
    """From the opener to the first call's arguments. It captures the name."""
    following: re.Pattern[str]
    """The same, from the arguments of the call before."""
    arguments: _Bracketed | _Tagged
    closer: re.Pattern[str]

    def find(self, text: str, tools: Sequence[Tool], cut_off: bool) -> tuple[str, list[ToolCall]]:
        """As `find_calls`, to which it falls back: models slip into JSON."""
        schemas = {tool.name: tool.parameters for tool in tools}
        words, calls, position = [], list[ToolCall](), 0
        while opener := self.opener.search(text, position):
            words.append(text[position : opener.start()])
            named, name = self.first.match(text, opener.start()), ""
            try:
                if not named:
                    raise ValueError(_UNREADABLE)
                while named:
                    name = named[1]
                    arguments, position = self.arguments.read(text, named.end(), schemas.get(name, {}))
                    named, closer = self.following.match(text, position), self.closer.match(text, position)
                    # An open call may have more arguments to come.
                    if not named and cut_off and not (closer and closer[0]):
                        raise ValueError(CUT_OFF)
                    calls.append(make_call(name, arguments))
                position = closer.end() if closer else position
            except ValueError as error:
                calls.append(ToolCall(id="", name=name, problem=CUT_OFF if cut_off else str(error)))
                position = len(text)
        if not any(call.name for call in calls):
            rest, others = find_calls(text, schemas, cut_off)
            if any(call.name for call in others):
                return rest, others
        return "".join([*words, text[position:]]).strip(), calls


def learn(one: str, two: str) -> CallFormat | None:
    """From a turn with the first of SAMPLES, and one with both, which is empty if the template refuses it."""
    if not (sample := _SAMPLE.fullmatch(one)):
        return None
    head, middle, sign, between, other_sign, tail = sample.groups()
    arguments: _Bracketed | _Tagged
    if bracket := re.search(r"""[({]\s*["']?$""", middle):
        quote = re.search(_TAG, sign)
        arguments, after_name, end = _Bracketed(quote[0] if quote else ""), middle[: bracket.start()], r"\s*."
    elif (after := re.match(rf"\s*{_TAG}", between)) and (before := between[after.end() :].strip()):
        arguments = _Tagged(before, [sign, other_sign], after[0])
        after_name, end = middle.rpartition(before)[0], re.escape(after[0])
    else:
        return None
    pieces = _PIECE.findall(head)
    if not pieces or pieces[0][0] not in "<[":
        return None
    name = f"{_NAME}(?![\\w.-]){_loosely(after_name)}"
    opener, first = re.escape(pieces[0]), _loosely(head)
    if pieces[-1].startswith("<"):  # Models tend to leave out a tag that only wraps the others.
        opener, first = f"{opener}|{re.escape(pieces[-1])}", f"(?:{first}|{_loosely(pieces[-1])})"
    again = re.search(rf"12345{end}(.*?)probe_next", two, re.DOTALL)
    closers = re.findall(rf"{_TAG}|[\])}}]", re.sub(f"^{end}", "", tail))
    return CallFormat(
        re.compile(opener),
        re.compile(first + name),
        re.compile(_loosely(again[1]) + name if again else "(?!)"),
        arguments,
        re.compile("".join(f"(?:{_loosely(piece)})?" for piece in closers)),
    )
