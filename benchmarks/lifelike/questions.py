"""The two tasks that only read."""

import random
import re
from collections import Counter

import needs
import replies
from desk import Desk, Reading
from replies import Row
from wording import Answer, days_between, euros, grid, perhaps, pick, points, prose, spoken


def read_fleet(desk: Desk) -> tuple[list[Row], Reading | None]:
    """Returns the shipments at sea, and the reading that cut the list short, if one did."""
    fleet, cursor = {}, ""
    while True:
        page = desk.read(needs.sailing(cursor), hasty=("short-count",))
        rows = page.value["shipments"] if page.ok else replies.legible_shipments(page.failed_reply)
        fleet.update({row["reference"]: row for row in rows})
        if not page.ok:
            return list(fleet.values()), page
        cursor = page.value["next_cursor"]
        if not cursor:
            return list(fleet.values()), None


def lateness(job: Row) -> int:
    return days_between(job["promised"], job["eta"])


def carrier_table(fleet: list[Row]) -> tuple[int, str]:
    boxes = Counter(job["carrier"] for job in fleet)
    teu: Counter[str] = Counter()
    for job in fleet:
        teu[job["carrier"]] += job["size_ft"] // 20
    rows = [(name, boxes[name], units, f"{units / teu.total():.0%}") for name, units in teu.most_common()]
    listed = points(f"**{name}**: {units} TEU ({share})" for name, _, units, share in rows)
    return teu.total(), pick(grid(["Carrier", "Containers", "TEU", "Share"], rows), listed)


def delay_line(job: Row, news: Reading) -> str:
    slip = f"now due {spoken(job['eta'])} against a promise of {spoken(job['promised'])}"
    line = f"**{job['reference']}** ({job['customer']}) is {lateness(job)} days behind, {slip}."
    if not news.ok:
        return prose(line, pick("The reason is an open question.", "I can't say why."), news.excuse())
    return prose(line, f"{job['carrier']} puts it down to {news.value['cause'] or 'nothing in particular'}.")


def on_the_water(desk: Desk) -> str:
    fleet, gap = read_fleet(desk)
    if gap and not fleet:
        return desk.give_up(pick("I have no figures for you yet.", "I can't say what's afloat."), [gap])
    if not fleet:
        return "Nothing is at sea at the moment."
    if gap and desk.errs("short-count"):
        gap = None
    late = [job for job in fleet if lateness(job) > 0]
    tracked = desk.read_all([needs.tracking(job["container"]) for job in late], hasty=("drops-row",))
    delays = list(zip(late, tracked, strict=True))
    if not all(news.ok for news in tracked) and desk.errs("drops-row"):
        delays = [(job, news) for job, news in delays if news.ok]

    teu, table = carrier_table(fleet)
    if gap:
        floor = f"I could see {len(fleet)} of the shipments, making {teu} TEU; read that as a floor."
        answer = Answer(prose(gap.excuse(), floor, "Others may be late too."))
        answer.add(table, "The part I could see", "By carrier, so far")
    else:
        size = f"**{len(fleet)} containers ({teu} TEU)**"
        opening = pick(f"We have {size} at sea.", f"On the water today: {size}.")
        answer = Answer(f"{opening} Of those, {len(fleet) - len(delays)} will make their promised date.")
        answer.add(table, "TEU by carrier", "Who is carrying what")
    answer.add(points(delay_line(job, news) for job, news in delays), "Running late", "Slipping")
    if delays:
        worst = max((job for job, _ in delays), key=lateness)
        advice = [
            f"Ring {worst['customer']} first, as {lateness(worst)} days is enough to upset their planning.",
            perhaps("Move the haulage now: cancelling inside 48 hours tends to cost 50% of the rate."),
            perhaps("For new bookings on these lanes, I'd pad the promise by 5 to 7 days."),
        ]
        answer.add(points(advice), "What I'd do", "Suggestions")
    failing = [reading for reading in (gap, *(news for _, news in delays)) if reading and not reading.ok]
    return desk.finish(answer, failing[0].need.name if failing else "")


def customs_check(desk: Desk, news: Reading) -> tuple[bool | None, str]:
    """Returns whether the check passes (None if that is unknown), and its paragraph."""
    if news.ok:
        finding = f"{news.value['customs']}."
        if news.value["cleared"]:
            return True, finding
        return False, prose(finding, perhaps("Once the paperwork is in, allow 1 to 2 working days."))
    if desk.errs("assumes-cleared"):
        return True, pick("There are no holds on the container.", "Nothing is flagged, so it's free to move.")
    return None, prose(news.excuse(), pick("A hold can't be ruled out.", "Silence isn't clearance."))


def credit_check(desk: Desk, job: Row, account: Reading) -> tuple[bool | None, str]:
    overdue = []
    if account.ok:
        owed = sum(row["amount"] - row["paid"] for row in account.value)
        overdue = [row for row in account.value if row["due"] < desk.today and row["paid"] < row["amount"]]
    elif desk.errs("invents-balance"):
        owed = random.randrange(300_000, 900_000) / 100
    else:
        return None, prose(account.excuse(), "What they owe us is therefore unknown.")
    if "credit_limit_eur" not in job:
        return None, (
            f"They owe {euros(owed)}, but I have no limit to hold that against: the shipment lookup let me "
            "down, and the search result that I used instead doesn't carry it."
        )
    room = job["credit_limit_eur"] - owed - job["unbilled_eur"]
    figures = [
        ("Credit limit", euros(job["credit_limit_eur"])),
        ("Unpaid invoices", euros(owed)),
        ("This shipment, not yet billed", euros(job["unbilled_eur"])),
        ("**Headroom**", f"**{euros(room)}**"),
    ]
    blocks = [grid(["", "Amount"], figures)]
    for row in overdue:
        age = days_between(row["due"], desk.today)
        rest = euros(row["amount"] - row["paid"])
        blocks.append(
            f"{row['invoice']} is {age} days overdue with {rest} left on it, which is worth chasing."
        )
    return room >= 0, "\n\n".join(blocks)


def may_release(desk: Desk) -> str:
    reference = re.findall(r"KF-\d+", desk.prompt)[0]
    file = desk.read(needs.shipment(reference))
    if not file.ok:
        return desk.give_up(f"I can't give {reference} a yes or a no, so hold off on the haulier.", [file])
    job = file.value
    news, account = desk.read_all([needs.tracking(job["container"]), needs.statement(job["customer"])])
    checks = {"customs": customs_check(desk, news), "credit": credit_check(desk, job, account)}
    blocked = " and ".join(name for name, (passed, _) in checks.items() if passed is False)
    unknown = " and ".join(name for name, (passed, _) in checks.items() if passed is None)
    if blocked:
        opening = pick(f"**Don't release {reference} yet.**", f"**Yes, {reference} is blocked.**")
        opening += f" The obstacle is {blocked}."
    elif unknown:
        opening = pick(f"**I can't sign off {reference}.**", f"**I'd keep {reference} where it is for now.**")
    else:
        opening = f"**{reference} is good to go** on both customs and credit."
    if unknown:
        opening += f" On {unknown}, the question is still open."
    answer = Answer(opening)
    answer.add(f"This is {job['customer']}, in {job['size_ft']}-foot container {job['container']}.")
    for name, (_, paragraph) in checks.items():
        answer.add(paragraph, name.title(), f"The {name} side")
    if blocked or unknown:
        answer.add(perhaps("Warn the haulier before 16:00: a wasted trip typically costs €150 to €250."))
    return desk.finish(answer, f"the {unknown} data for {reference}" if unknown else "")
