"""The freight forwarder's opening records. Everything here is invented."""

from typing import Any

Row = dict[str, Any]
TODAY = "2026-09-14"

TESSALY, BRANDVOLD = "Tessaly Ceramics", "Brandvold Cycles"
LUNETTA, OKONJI = "Lunetta Foods", "Okonji Textiles"
CREDIT_LIMITS = {TESSALY: 18000, BRANDVOLD: 25000, LUNETTA: 12000, OKONJI: 30000}

SHIPMENT_COLUMNS = "reference customer container size_ft carrier status promised eta unbilled_eur"
SHIPMENTS = [
    ("KF-2264", BRANDVOLD, "NRLU4410273", 40, "Norlys", "delivered", "2026-08-26", "2026-08-24", 0),
    ("KF-2291", TESSALY, "PELU7730518", 20, "Pelagia", "at_terminal", "2026-09-12", "2026-09-10", 2875.5),
    ("KF-2302", OKONJI, "NRLU5082946", 40, "Norlys", "at_sea", "2026-09-19", "2026-09-18", 3940),
    ("KF-2305", LUNETTA, "PELU6194402", 20, "Pelagia", "at_sea", "2026-09-20", "2026-09-26", 2210),
    ("KF-2307", BRANDVOLD, "NRLU3358710", 40, "Norlys", "at_sea", "2026-09-23", "2026-09-22", 4105),
    ("KF-2311", TESSALY, "SKAU9027731", 20, "Skarven", "at_sea", "2026-09-25", "2026-09-25", 2480),
    ("KF-2314", OKONJI, "PELU2846095", 40, "Pelagia", "at_sea", "2026-09-28", "2026-09-27", 3765),
    ("KF-2318", BRANDVOLD, "SKAU1175364", 40, "Skarven", "at_sea", "2026-09-29", "2026-10-08", 4320),
    ("KF-2320", LUNETTA, "NRLU8803157", 20, "Norlys", "at_sea", "2026-10-02", "2026-10-01", 2190),
    ("KF-2323", OKONJI, "NRLU6741829", 40, "Norlys", "at_sea", "2026-10-05", "2026-10-03", 3880),
    ("KF-2327", TESSALY, "PELU5519683", 40, "Pelagia", "at_sea", "2026-10-09", "2026-10-09", 4015),
    ("KF-2330", BRANDVOLD, "NRLU2260471", 20, "Norlys", "at_sea", "2026-10-12", "2026-10-11", 2335),
    ("KF-2334", LUNETTA, "SKAU4938206", 40, "Skarven", "at_sea", "2026-10-16", "2026-10-14", 4270),
]

ON_SCHEDULE = "It is at sea and keeping to its schedule. Customs has not had an entry yet."
TRACKING = {
    "NRLU4410273": "It was discharged on 2026-08-24 and left the terminal on 2026-09-07. "
    "Customs cleared it on 2026-09-04.",
    "PELU7730518": "It was discharged on 2026-09-10 and is still in the yard. "
    "Customs is holding it for a missing certificate of origin.",
    "PELU6194402": "It is at sea, delayed by berth congestion at Algeciras. "
    "Customs has not had an entry yet.",
    "SKAU1175364": "It is at sea, delayed by a missed connection at Colombo. "
    "Customs has not had an entry yet.",
}

# Each band is its first day, its last day, and the daily rates for 20 and 40 feet.
TARIFFS = {
    "Norlys": [(1, 5, 0, 0), (6, 10, 55, 85), (11, "onward", 95, 140)],
    "Pelagia": [(1, 7, 0, 0), (8, 14, 48, 76), (15, "onward", 88, 132)],
    "Skarven": [(1, 4, 0, 0), (5, 9, 60, 92), (10, "onward", 105, 155)],
}

INVOICE_COLUMNS = "invoice customer shipment description due amount paid"
INVOICES = [
    ("INV-8101", TESSALY, "KF-2188", "Ocean freight", "2026-07-30", 5120.0, 5120.0),
    ("INV-8102", BRANDVOLD, "KF-2203", "Ocean freight", "2026-08-12", 4260.0, 4260.0),
    ("INV-8103", TESSALY, "KF-2217", "Ocean freight and haulage", "2026-08-28", 6340.75, 2000.0),
    ("INV-8104", TESSALY, "KF-2240", "Ocean freight", "2026-09-21", 4985.0, 0.0),
    ("INV-8105", BRANDVOLD, "KF-2264", "Ocean freight", "2026-09-23", 4190.0, 0.0),
    ("INV-8106", TESSALY, "KF-2258", "Clearance and storage", "2026-10-02", 1312.4, 0.0),
    ("INV-8107", OKONJI, "KF-2271", "Ocean freight", "2026-10-04", 3725.0, 0.0),
]

QUOTE_COLUMNS = "quote customer lane expires price_eur"
QUOTES = [
    ("QT-511", LUNETTA, "Izmir to Rotterdam", "2026-02-28", 1840),
    ("QT-518", OKONJI, "Lagos to Antwerp", "2026-03-15", 3310),
    ("QT-526", LUNETTA, "Callao to Rotterdam", "2026-04-10", 3975),
    ("QT-533", TESSALY, "Xiamen to Rotterdam", "2026-04-30", 2620),
    ("QT-547", LUNETTA, "Izmir to Antwerp", "2026-05-22", 1795),
    ("QT-552", BRANDVOLD, "Kaohsiung to Rotterdam", "2026-06-05", 4080),
    ("QT-560", LUNETTA, "Mersin to Rotterdam", "2026-06-30", 1930),
    ("QT-574", LUNETTA, "Callao to Antwerp", "2026-08-14", 4050),
    ("QT-589", LUNETTA, "Izmir to Rotterdam", "2026-10-31", 1885),
]

DOCUMENTS = {
    "brandvold-cycles": """# Handling instructions for Brandvold Cycles

## Contacts
- Goods-in is run by Ysolde Marrowby, extension 214.
- Send invoices to the accounts desk, quoting the shipment reference.

## Delivery
- The warehouse takes containers from 07:30 to 15:00 on weekdays.
- Book a slot at least 48 hours ahead.

## Customs
- E-bike batteries need a dangerous goods note with every entry.
- Duty goes on the customer's own deferment account.

## Claims
- Photograph the seal before it is cut, and report damage within 3 days.""",
    "desk-handbook": """# Import desk handbook

## Habits
- Quote the shipment reference in every ticket.
- Tickets about our own systems go to the team called systems.""",
}


def _rows(columns: str, values: list[Any]) -> list[Row]:
    return [dict(zip(columns.split(), row, strict=True)) for row in values]


def opening_books() -> Row:
    return {
        "shipment": _rows(SHIPMENT_COLUMNS, SHIPMENTS),
        "invoice": _rows(INVOICE_COLUMNS, INVOICES),
        "quote": _rows(QUOTE_COLUMNS, QUOTES),
        "archive": [],
        "ticket": [],
        "documents": dict(DOCUMENTS),
    }
