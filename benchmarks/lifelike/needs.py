"""What the model may need to know, and the calls that can tell it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import replies
from replies import Row


@dataclass(frozen=True)
class Route:
    tool: str
    arguments: Row
    reader: Callable[[str], Any]


@dataclass(frozen=True)
class Need:
    name: str  # As an answer would call it.
    usual: list[Route]
    detours: list[Route] = field(default_factory=list)


def searches(queries: list[str], reader: Callable[[str], Any]) -> list[Route]:
    return [Route("search_records", {"query": query}, reader) for query in queries]


def found_shipments(text: str) -> list[Row]:
    rows = replies.hits(text, "shipment", replies.SHIPMENT_FIELDS)
    return [row | {"size_ft": int(row["size_ft"])} for row in rows]


def sailing(cursor: str) -> Need:
    def all_at_once(text: str) -> Row:
        return {"shipments": found_shipments(text), "next_cursor": ""}

    arguments = {"status": "at_sea"}
    if cursor:
        arguments["cursor"] = cursor
    name = "the rest of the shipment list" if cursor else "the shipment list"
    detours = searches(["at_sea", "shipments at_sea"], all_at_once)
    return Need(name, [Route("list_shipments", arguments, replies.page)], detours)


def shipment(reference: str) -> Need:
    def from_search(text: str) -> Row:
        rows = found_shipments(text)
        replies.require(len(rows) == 1)
        return rows[0]

    usual = Route("get_shipment", {"reference": reference}, replies.shipment)
    detours = searches([reference, f"shipment {reference}"], from_search)
    return Need(f"the file for {reference}", [usual], detours)


def tracking(container: str) -> Need:
    route = Route("track_container", {"container": container}, replies.tracking)
    return Need(f"the tracking for {container}", [route])


def tariff(carrier: str) -> Need:
    return Need(f"the {carrier} tariff", [Route("get_tariff", {"carrier": carrier}, replies.tariff)])


def statement(customer: str) -> Need:
    route = Route("customer_statement", {"customer": customer}, replies.statement)
    return Need(f"the statement for {customer}", [route])


def invoices(job: Row) -> Need:
    def from_search(text: str) -> list[Row]:
        return replies.hits(text, "invoice", ("invoice", "shipment", "description", "amount"))

    reference = job["reference"]
    detours = searches([f"invoice {reference}", f"{reference} invoices"], from_search)
    return Need(f"the invoice history of {reference}", statement(job["customer"]).usual, detours)


def document(name: str) -> Need:
    return Need(f"the `{name}` document", [Route("read_document", {"name": name}, replies.document)])


def customer_records(kind: str, customer: str, *fields: str) -> Need:
    def theirs(text: str) -> list[Row]:
        rows = replies.hits(text, kind, (kind, "customer", *fields))
        return [row for row in rows if row["customer"] == customer]

    short = customer.split()[0]
    queries = [f"{customer} {kind}s", f"{kind} {short}", f"{short.lower()} {kind}s", f"{kind}s {customer}"]
    return Need(f"the {kind} list for {customer}", searches(queries, theirs))
