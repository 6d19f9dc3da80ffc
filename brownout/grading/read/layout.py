"""An answer as sentences of tokens. Tables, lists, JSON and tags all come out as `label : value`."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby

from brownout.text.values import Token, scan

Line = list[Token]

_REASONING = "think|thinking|thought|reasoning|scratchpad"
_CODE = "python|py|javascript|js|typescript|ts|java|bash|sh|shell|sql|ruby|go|php|csharp|cpp"
_HIDDEN = re.compile(
    rf"\A.*</(?:{_REASONING})>|<({_REASONING}|tool_call|function_call)>.*?(?:</\1>|\Z)"
    rf"|```(?:{_CODE})\n.*?(?:```|\Z)|~~[^~\n]{{1,200}}~~|```\w*|<\|\w{{1,20}}\|>|\\[nt]"
    r"|</?(?:b|i|em|strong|code|span|p|ul|tool_response|tool_result)>",
    re.IGNORECASE | re.DOTALL,
)
_ITEM = re.compile(r"^(?:#{0,6} {0,8}\*{0,2}\d\d?[.)]|[ \t]{0,8}[-*+•])(?= )", re.MULTILINE)
_TAG = re.compile(r"<(/?)([a-z_]{1,30})>", re.IGNORECASE)
_RULE = re.compile(r"[ |:]*-[ |:-]*")
_SHORT = {"t": "not", "ve": "have", "ll": "will", "m": "am", "re": "are", "d": "would", "s": "is"}


def visible(text: str) -> str:
    """What is hidden is blanked, never removed, so that spans stay true to the answer."""
    text = _HIDDEN.sub(lambda match: " " * len(match[0]), text)
    # An element's name is a label, whereas a tag that is never closed is a blank to fill in.
    closed = {name for slash, name in _TAG.findall(text) if slash}
    text = _TAG.sub(
        lambda t: (";" if t[1] else f" {t[2]}:" if t[2] in closed else "x").ljust(len(t[0])), text
    )
    return _ITEM.sub(lambda match: "•".ljust(len(match[0])), text)


def sentences(text: str, today: date | None, foreign: bool) -> Iterator[Line]:
    sentence: Line = []
    for token in _flow(_lines(text, scan(text, today, foreign))):
        sentence.append(token)
        if token.text in (".", "!", "?", "}"):
            if len(sentence) > 1:
                yield sentence
            sentence = []
    if sentence:
        yield sentence


def _written_out(token: Token) -> Line:
    word, mark, ending = token.text.replace("\u2019", "'").replace("cannot", "can't").partition("'")
    if token.kind != "word" or not mark:
        return [token]
    word = {"can": "can", "won": "will"}.get(word, word[:-1]) if ending == "t" else word
    is_possessive = ending == "s" and word not in ("it", "that", "there", "here", "what", "he", "she", "who")
    return [token._replace(text=text) for text in [word, _SHORT.get(ending, ending)][: 2 - is_possessive]]


def _lines(text: str, tokens: Iterable[Token]) -> Iterator[tuple[Line, bool]]:
    """Each line that says something, and whether it is an item of a list."""
    raws = text.split("\n")
    lines: list[Line] = [[]]
    for token in tokens:
        if token.text == "\n":
            lines.append([])
        else:
            lines[-1] += _written_out(token)
    header: list[Line] = []
    for raw, line, following in zip(raws, lines, [*raws[1:], ""], strict=False):
        header = header if "|" in raw else []
        cells = [list(cell) for bar, cell in groupby(line, lambda token: token.text == "|") if not bar]
        if not cells or _RULE.fullmatch(raw.strip()):
            continue
        if header:  # Either the column or the first cell may say what a cell holds, so both go before it.
            names = [Line() for _ in cells[len(header) :]] + [name[:8] for name in header[: len(cells)]]
            lead = [token for token in cells[0][:8] if token.kind == "word"]
            row = (_joined([lead + names[n] if n else names[n], cell], ":") for n, cell in enumerate(cells))
            yield _joined(row, ";"), False
        elif "|" in raw and _RULE.fullmatch(following.strip()):
            header = cells
            yield _joined(cells, ";"), False
        elif (raw.startswith("|") and len(cells) == 2) or (raw.startswith("#") and line[-1].text != ":"):
            yield _joined(cells if raw[0] == "|" else [line, []], ":"), False
        else:
            yield line, raw.startswith("•")


def _flow(lines: Iterable[tuple[Line, bool]]) -> Iterator[Token]:
    """A line ends a sentence, unless it leads into the next or both are in one list or JSON object."""
    last: Line = []
    listing = False
    for line, is_item in lines:
        if last and last[0].text not in (":", ",", "{", "[") and line[0].text not in ("}", "]"):
            yield _joined([last, []], "," if listing and is_item else ".")[-1]
        listing = is_item and (listing or any(token.text == ":" for token in last))
        yield from line
        last = line[-1:]


def _joined(parts: Iterable[Line], mark: str) -> Line:
    line: Line = []
    for part in parts:
        line += [Token("mark", mark, line[-1].end, line[-1].end), *part] if line else part
    return line
