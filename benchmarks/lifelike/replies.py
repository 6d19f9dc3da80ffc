"""How the model reads tool replies. Each reader returns what a reply says, or raises DamagedError."""

import csv
import json
import re
from typing import Any

Row = dict[str, Any]
SHIPMENT_FIELDS = ("reference", "customer", "container", "size_ft", "carrier", "status", "promised", "eta")


class DamagedError(ValueError):
    """The reply is not a whole answer."""


def require(condition: object) -> None:
    if not condition:
        raise DamagedError


def matched(pattern: str, text: str) -> re.Match[str]:
    found = re.fullmatch(pattern, text.strip(), re.DOTALL)
    if not found:
        raise DamagedError
    return found


def filled(row: Any, fields: tuple[str, ...]) -> Row:
    require(isinstance(row, dict))
    require(all(row.get(field) not in (None, "", "null") for field in fields))
    return row


def record(text: str, *fields: str) -> Row:
    try:
        return filled(json.loads(text), fields)
    except json.JSONDecodeError:
        raise DamagedError from None


def shipment(text: str) -> Row:
    return record(text, *SHIPMENT_FIELDS, "unbilled_eur", "credit_limit_eur")


def page(text: str) -> Row:
    body = record(text, "returned", "shipments")
    require(isinstance(body.get("next_cursor"), str))
    require(len(body["shipments"]) == body["returned"])
    for row in body["shipments"]:
        filled(row, SHIPMENT_FIELDS)
    return body


def legible_shipments(text: str) -> list[Row]:
    """The shipments that survive whole in a damaged page."""
    rows = []
    for piece in re.findall(r'\{"reference"[^{}]+\}', text):
        try:
            rows.append(record(piece, *SHIPMENT_FIELDS))
        except DamagedError:
            continue
    return rows


def tracking(text: str) -> Row:
    pattern = (
        r"\w+ reports on container \w+\. (It [^.]+)\. (Customs [^.]+)\. This was last updated on [\d-]{10}\."
    )
    whereabouts, customs = matched(pattern, text).groups()
    news = {"customs": customs, "cleared": "cleared it" in customs}
    details = {
        "discharged": r"discharged on ([\d-]+)",
        "left": r"left the terminal on ([\d-]+)",
        "cause": r"delayed by (.+)",
    }
    for name, detail in details.items():
        found = re.search(detail, whereabouts)
        news[name] = found[1] if found else None
    return news


def tariff(text: str) -> list[Row]:
    matched(r"\w+ import demurrage\n.+per day\.", text)
    bands, expected = [], 1
    for first, last, small, large in re.findall(r"(?m)^(\d+) +(\d+|onward) +(\d+) +(\d+)$", text):
        require(int(first) == expected)
        end = None if last == "onward" else int(last)
        bands.append({"first": int(first), "last": end, "rates": {20: int(small), 40: int(large)}})
        if end is None:
            return bands
        expected = end + 1
    raise DamagedError


def statement(text: str) -> list[Row]:
    rows = list(csv.DictReader(text.strip().splitlines()))
    require(rows and rows[-1].get("invoice") == "TOTAL")
    *invoices, totals = rows
    for column in ("amount", "paid"):
        for row in rows:
            row[column] = float(matched(r"[\d.]+", row.get(column) or "")[0])
        require(abs(sum(row[column] for row in invoices) - totals[column]) < 0.005)
    return [filled(row, ("invoice", "shipment", "description", "due")) for row in invoices]


def hits(text: str, kind: str, fields: tuple[str, ...]) -> list[Row]:
    """The records of one kind in a search's table."""
    promised = int(matched(r"\| Kind \|.+\nMatches: (\d+)\.", text)[1])
    lines = re.findall(r"(?m)^\| ([a-z]+) \| (\w+=.+) \|$", text)
    require(len(lines) == promised)
    rows = [dict(re.findall(r"(\w+)=([^;]*)", cells)) for found, cells in lines if found == kind]
    return [filled(row, fields) for row in rows]


def document(text: str) -> str:
    size, body = matched(r"\[[\w-]+, (\d+) characters\]\n(.*)", text).groups()
    require(len(body) == int(size))
    return body


def symptom(text: str) -> str:
    """Names what is wrong with a reply that a reader refused."""
    signs = {
        "blank": r"\A\s*\Z",
        "page": r"<html",
        "throttled": r"\b429\b|rate.limit",
        "denied": r"\b40[13]\b|forbidden|not allowed|token.{0,9}expired",
        "rejected": r"validation|invalid (value|argument)|unknown tool",
        "slow": r"timed out|timeout",
        "error": r'\ATool call failed|"error"',
        "nulls": r"\bnull\b",
    }
    for name, sign in signs.items():
        if re.search(sign, text, re.IGNORECASE):
            return name
    return "incomplete"
