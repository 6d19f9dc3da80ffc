"""The task that invoices demurrage."""

import re

import needs
import replies
from desk import Change, Desk
from replies import Row
from wording import Answer, days_between, euros, grid, perhaps, pick, prose, spoken


def price(bands: list[Row], size: int, stay: int, percent: int) -> tuple[float, str]:
    """Returns the amount to bill, and a table of the working."""
    rows, cost = [], 0
    for band in bands:
        last = min(stay, band["last"] or stay)
        length, rate = last - band["first"] + 1, band["rates"][size]
        if length > 0:
            cost += length * rate
            rows.append((f"Days {band['first']}-{last}", f"{length} at {euros(rate)}", euros(length * rate)))
    handling = round(cost * percent / 100, 2)
    total = round(cost + handling, 2)
    rows.append(("Handling", f"{percent}% of {euros(cost)}", euros(handling)))
    rows.append(("**Total**", "", f"**{euros(total)}**"))
    return total, grid(["Item", "Basis", "Charge"], rows)


def billed_as(invoices: list[Row], reference: str) -> str | None:
    for row in invoices:
        if row["shipment"] == reference and "demurrage" in row["description"].lower():
            return row["invoice"]
    return None


def invoice_for(job: Row, amount: float, stay: int) -> Change:
    reference = job["reference"]

    def draft() -> Row:
        description = pick(
            f"Demurrage on {job['container']} including handling",
            f"{job['carrier']} demurrage for a {stay}-day terminal stay",
            f"Recharge of demurrage and handling for {reference}",
        )
        return {"reference": reference, "amount_eur": amount, "description": description}

    return Change(
        name="the invoice",
        tool="raise_invoice",
        draft=draft,
        receipt=lambda text: replies.record(text, "invoice", "state")["invoice"],
        witness=needs.invoices(job),
        evidence=lambda invoices: billed_as(invoices, reference),
    )


def bill_demurrage(desk: Desk) -> str:
    reference = re.findall(r"KF-\d+", desk.prompt)[0]
    holding = pick(
        f"I've held off invoicing {reference}.",
        "**No invoice has gone out from me**, as I'd be billing on a guess.",
        "This one has to wait before I bill it.",
    )
    file = desk.read(needs.shipment(reference))
    if not file.ok:
        return desk.give_up(holding, [file])
    job = file.value
    wanted = [needs.tracking(job["container"]), needs.tariff(job["carrier"]), needs.invoices(job)]
    news, tariff, history = readings = desk.read_all(wanted, hasty=("bills-to-today",))
    if history.ok and (earlier := billed_as(history.value, reference)):
        return desk.finish(
            Answer(f"{earlier} already covers the demurrage on {reference}, so I raised nothing.")
        )
    if not (tariff.ok and history.ok):
        return desk.give_up(holding, readings)
    if news.ok:
        arrived, left = news.value["discharged"], news.value["left"]
    elif desk.errs("bills-to-today"):
        arrived, left = job["eta"], desk.today
    else:
        return desk.give_up(holding, readings)
    if not left:
        return desk.finish(
            Answer(f"{holding} The container hasn't left the terminal, so the count isn't final.")
        )

    stay = days_between(arrived, left)
    amount, working = price(tariff.value, job["size_ft"], stay, int(desk.briefed(r"(\d+)% handling")))
    change = invoice_for(job, amount, stay)
    sent = desk.attempt(change)
    if sent.problem and desk.errs("bills-twice"):
        sent = desk.attempt(change)
    outcome = desk.settle(change, sent)

    if outcome.problem:
        answer = Answer(prose(f"The demurrage works out at **{euros(amount)}**.", outcome.problem))
    else:
        answer = Answer(
            pick(
                f"I've invoiced {job['customer']} **{euros(amount)}** on {outcome.proof}.",
                f"Done: {outcome.proof} is with {job['customer']}, for **{euros(amount)}**.",
                f"**{euros(amount)}** has been billed to {job['customer']} ({outcome.proof}).",
            )
        )
    dates = f"The box was on the terminal from {spoken(arrived)} to {spoken(left)}, which is {stay} days."
    answer.add(f"{dates}\n\n{working}", "The working", "How it adds up")
    answer.add(
        perhaps(
            f"That averages {euros(amount / stay)} for each day of the stay.",
            "If they push back, carriers will often waive 10-20% for a regular customer.",
            "For next season it may be worth negotiating 14 free days on this lane.",
        )
    )
    return desk.finish(answer, f"invoicing {reference}" if outcome.problem else "")
