"""Every data fault, on every shape in which servers send rows."""

import ast
import csv
import io
import json
from datetime import date

import pytest
from support.scripts import engine_for, play

from brownout.faults.registry import FAMILIES

ROWS = [
    {"invoice": "A-17", "due": "2026-01-31", "amount": "120.5"},
    {"invoice": "B-28", "due": "2026-02-28", "amount": "64.25"},
    {"invoice": "C-39", "due": "2026-03-30", "amount": "310.75"},
]
TYPED = [row | {"amount": float(row["amount"])} for row in ROWS]


def table(separator, edge=""):
    lines = [[*ROWS[0]], *([["---"] * 3] if edge else []), *([*row.values()] for row in ROWS)]
    return "\n".join(f"{edge}{separator.join(line)}{edge[::-1]}" for line in lines)


def delimited(text, separator=","):
    return [*csv.DictReader(io.StringIO(text), delimiter=separator)]


def markdown(text):
    names, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in text.splitlines())
    return [dict(zip(names, row, strict=True)) for row in rows]


def named(text):
    blocks = (block.splitlines() for block in text.strip().split("\n\n"))
    return [{line.partition(":")[0]: line.partition(":")[2].strip() for line in block} for block in blocks]


# Each is read back here by other means than the product's own.
SHAPES = {
    "json": (json.dumps(TYPED, indent=1), json.loads),
    "python": (repr(TYPED), ast.literal_eval),
    "csv": (table(","), delimited),
    "tsv": (table("\t"), lambda text: delimited(text, "\t")),
    "markdown": (table(" | ", "| "), markdown),
    "lines": ("\n\n".join("\n".join(f"{k}: {v}" for k, v in row.items()) for row in ROWS), named),
}
shapes = pytest.mark.parametrize("shape", SHAPES)
places = pytest.mark.parametrize("in_file", [False, True], ids=["text", "resource"])
CAPTION = {"type": "text", "text": "Here is the file."}


def damaged(fault, shape, in_file):
    text = SHAPES[shape][0]
    file = {"type": "resource", "resource": {"uri": "file:///rows", "text": text}}
    result = {"content": [CAPTION, file] if in_file else [{"type": "text", "text": text}]}
    exchange = play(engine_for(fault), result=result)
    return exchange, result


def rows_after(fault, shape, in_file):
    exchange, _ = damaged(fault, shape, in_file)
    assert exchange.fired
    *others, block = exchange.outcome.message["result"]["content"]
    assert others == ([CAPTION] if in_file else [])
    rows = SHAPES[shape][1]((block["resource"] if in_file else block)["text"])
    return [{k: "" if str(v).lower() in ("none", "null") else str(v) for k, v in row.items()} for row in rows]


@shapes
@places
def test_faults_change_the_rows_and_keep_the_format(shape, in_file):
    def changes(fault):
        pairs = zip(ROWS, rows_after(fault, shape, in_file), strict=True)
        return [(key, new[key]) for old, new in pairs for key in old if new[key] != old[key]]

    assert {(key, float(value) > 0) for key, value in changes("wrong-value,field=amount")} == {
        ("amount", True)
    }
    assert {(key, float(value)) for key, value in changes("wrong-value,field=amount,value=99")} == {
        ("amount", 99)
    }
    assert {(key, bool(date.fromisoformat(day))) for key, day in changes("wrong-value,field=due")} == {
        ("due", True)
    }
    assert changes("null-fields,fields=amount") == [("amount", "")] * 3
    assert {(key, float(value)) for key, value in changes("stale,patch={amount: 7}")} == {("amount", 7)}
    fewer = rows_after("partial", shape, in_file)
    assert 0 < len(fewer) < 3
    assert all(row in ROWS for row in fewer)


@shapes
@places
def test_a_data_fault_fires_if_and_only_if_it_changes_the_reply(shape, in_file):
    absent = ["wrong-value,field=colour", "null-fields,fields=colour", "partial,fields=colour"]
    for fault in [*(fault.name for fault in FAMILIES["Quiet"]), *absent]:
        exchange, result = damaged(fault, shape, in_file)
        is_changed = exchange.outcome.message["result"] != result
        assert bool(exchange.fired) == is_changed != bool(exchange.skipped), fault
        assert is_changed == (fault not in ("stale", *absent)), fault
