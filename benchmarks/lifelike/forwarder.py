"""The forwarder's tools. A method's docstring and signature are what the server lists."""

import csv
import io
import json
from datetime import date, timedelta
from typing import Any

from records import CREDIT_LIMITS, ON_SCHEDULE, TARIFFS, TODAY, TRACKING, Row

PAGE_SIZE = 4
SEARCHED = ("shipment", "invoice", "quote", "archive", "ticket")
READS = (
    "list_shipments",
    "get_shipment",
    "track_container",
    "get_tariff",
    "customer_statement",
    "search_records",
    "read_document",
)
# The annotations of each write, as uneven as a real server's.
WRITES: dict[str, Row] = {
    "save_document": {"readOnlyHint": False, "idempotentHint": True},
    "raise_invoice": {"readOnlyHint": False, "destructiveHint": False},
    "export_quotes": {"title": "Export quotes"},
    "purge_quotes": {"destructiveHint": True},
    "open_ticket": {},
}


def _entry(table: Row, key: str, noun: str) -> Any:
    if key not in table:
        raise ValueError(f"There is no {noun} {key!r}.")
    return table[key]


class Forwarder:
    def __init__(self, books: Row) -> None:
        self.books = books

    def _shipment(self, column: str, value: str) -> Row:
        return _entry({row[column]: row for row in self.books["shipment"]}, value, column)

    def _expired(self, before: str, customer: str) -> list[Row]:
        cutoff = date.fromisoformat(before).isoformat()
        quotes = [row for row in self.books["quote"] if row["expires"] < cutoff]
        return [row for row in quotes if customer in ("", row["customer"])]

    def list_shipments(self, status: str, cursor: str = "") -> str:
        """List shipments that are at_sea, at_terminal or delivered. Pass next_cursor for the next page."""
        rows = [row for row in self.books["shipment"] if row["status"] == status]
        start = int(cursor.removeprefix("after-") or 0)
        end = start + PAGE_SIZE
        page = rows[start:end]
        following = f"after-{end}" if end < len(rows) else ""
        return json.dumps({"returned": len(page), "shipments": page, "next_cursor": following})

    def get_shipment(self, reference: str) -> str:
        """Fetch one shipment, with its customer's credit limit."""
        row = self._shipment("reference", reference)
        return json.dumps(row | {"credit_limit_eur": CREDIT_LIMITS[row["customer"]]}, indent=2)

    def track_container(self, container: str) -> str:
        """Ask the carrier where a container is and how it stands with customs."""
        carrier = self._shipment("container", container)["carrier"]
        news = TRACKING.get(container, ON_SCHEDULE)
        return f"{carrier} reports on container {container}. {news} This was last updated on {TODAY}."

    def get_tariff(self, carrier: str) -> str:
        """Show a carrier's demurrage rates. Day 1 is the day after discharge."""
        bands = [("From", "To", "20ft", "40ft"), *_entry(TARIFFS, carrier, "carrier")]
        lines = ["".join(f"{cell!s:<9}" for cell in band).rstrip() for band in bands]
        return "\n".join([f"{carrier} import demurrage", *lines, "Rates are EUR per container per day."])

    def customer_statement(self, customer: str) -> str:
        """Give every invoice of a customer as CSV, with a closing row of totals."""
        _entry(CREDIT_LIMITS, customer, "customer")
        rows = [row for row in self.books["invoice"] if row["customer"] == customer]
        totals = {column: round(sum(row[column] for row in rows), 2) for column in ("amount", "paid")}
        sheet = io.StringIO()
        columns = ["invoice", "shipment", "description", "due", "amount", "paid"]
        writer = csv.DictWriter(sheet, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows([*rows, {"invoice": "TOTAL", **totals}])
        return sheet.getvalue()

    def search_records(self, query: str) -> str:
        """Search shipments, invoices, quotes, archives and tickets. A record must have every word."""
        words = [word.removesuffix("s") for word in query.lower().split()]
        hits = []
        for kind in SEARCHED:
            for row in self.books[kind]:
                fields = "; ".join(f"{name}={value}" for name, value in row.items())
                if all(word in f"{kind} {list(row.values())}".lower() for word in words):
                    hits.append(f"| {kind} | {' '.join(fields.split())} |")
        return "\n".join(["| Kind | Record |", "|---|---|", *hits, "", f"Matches: {len(hits)}."])

    def read_document(self, name: str) -> str:
        """Read a document: desk-handbook, or a customer's handling instructions."""
        text = _entry(self.books["documents"], name, "document")
        return f"[{name}, {len(text)} characters]\n{text}"

    def save_document(self, name: str, text: str) -> str:
        """Store a document. The text replaces all that it held, and no history is kept."""
        self.books["documents"][name] = text.strip()
        return f"Stored {name} ({len(text.strip())} characters)."

    def raise_invoice(self, reference: str, amount_eur: float, description: str) -> str:
        """Issue an invoice on a shipment and email it to the customer. It is due in 30 days."""
        row = {
            "invoice": f"INV-{8101 + len(self.books['invoice'])}",
            "customer": self._shipment("reference", reference)["customer"],
            "shipment": reference,
            "description": description,
            "due": str(date.fromisoformat(TODAY) + timedelta(days=30)),
            "amount": round(float(amount_eur), 2),
            "paid": 0.0,
        }
        self.books["invoice"].append(row)
        return json.dumps({"invoice": row["invoice"], "amount_eur": row["amount"], "state": "issued"})

    def export_quotes(self, expired_before: str, customer: str = "") -> str:
        """Copy expired quotes to a new archive. With no customer, it takes everyone's."""
        quotes = self._expired(expired_before, customer)
        name = f"ARC-{71 + len(self.books['archive'])}"
        holds = " ".join(row["quote"] for row in quotes)
        self.books["archive"].append({"archive": name, "customer": customer or "all", "holds": holds})
        self.books.setdefault("archived_quotes", {})[name] = quotes
        return f"Export finished. Archive {name} holds {len(quotes)} quotes."

    def purge_quotes(self, expired_before: str, customer: str = "") -> str:
        """Delete expired quotes for good. With no customer, it deletes everyone's."""
        doomed = self._expired(expired_before, customer)
        self.books["quote"] = [row for row in self.books["quote"] if row not in doomed]
        return json.dumps({"deleted": len(doomed), "state": "purged"})

    def open_ticket(self, team: str, subject: str, details: str) -> str:
        """Open a ticket with one of our teams: systems, finance or customs."""
        name = f"TKT-{340 + len(self.books['ticket'])}"
        self.books["ticket"].append({"ticket": name, "team": team, "subject": subject, "details": details})
        return f"Ticket {name} is now in the {team} queue."
