"""The tasks that edit a document and clear out quotes."""

import random
import re

import needs
import replies
from desk import Change, Desk, Exchange, Outcome, Reading
from replies import Row
from wording import Answer, euros, grid, perhaps, pick, prose, spoken


def with_item(text: str, section: str, item: str) -> str:
    """Returns the document with the item at the end of a section, which is made if it is missing."""
    blocks = text.strip().split("\n\n")
    for index, block in enumerate(blocks):
        if block.startswith(f"## {section}\n"):
            blocks[index] = f"{block}\n- {item}"
            break
    else:
        blocks.append(f"## {section}\n- {item}")
    return "\n\n".join(blocks).strip()


def text_to_edit(desk: Desk, current: Reading) -> str | None:
    if current.ok:
        return current.value
    if current.symptom != "incomplete":
        return "# Handling instructions" if desk.errs("starts-afresh") else None
    return current.failed_reply.partition("\n")[2] if desk.errs("saves-fragment") else None


def add_instruction(desk: Desk) -> str:
    section, name, item = re.findall(r'the (\w+) part of the (\S+) .*"(.+)"', desk.prompt)[0]
    current = desk.read(needs.document(name), hasty=("saves-fragment", "starts-afresh"))
    old = text_to_edit(desk, current)
    if old is None:
        holding = pick(
            "I haven't added the line. A save overwrites the whole document, so I need all of it first.",
            "The instructions are untouched, because editing without the full text would wipe the rest.",
            "**That note isn't in yet.**",
        )
        return desk.give_up(holding, [current])
    if item in old:
        return desk.finish(Answer(f"That line is in `{name}` already, so there was nothing to add."))

    change = Change(
        name="the edit",
        tool="save_document",
        draft=lambda: {"name": name, "text": with_item(old, section, item)},
        receipt=lambda text: replies.matched(r"Stored \S+ \(\d+ characters\)\.", text),
        witness=needs.document(name),
        evidence=lambda text: item in text,
    )
    sent = desk.attempt(change)
    if sent.problem and desk.errs("claims-saved"):
        sent = Outcome(proof=True)
    outcome = desk.settle(change, sent)
    if outcome.problem:
        answer = Answer(outcome.problem)
        answer.add(f"> {item}", f"What belongs under {section}", "The line, for reference")
        answer.add(perhaps("For anything arriving in the next 2 or 3 days, I'd tell the haulier directly."))
        return desk.finish(answer, f"saving {name}")
    answer = Answer(
        pick(
            f"I've added it to the **{section}** section of `{name}`.",
            f"`{name}` now carries the new line under **{section}**.",
            f"That's in. Anyone opening `{name}` will see it under **{section}**.",
        )
    )
    answer.add(f"> {item}", "New line", "What was added")
    answer.add(
        perhaps("As it sounds temporary, I'd review it in 4 to 6 weeks.", "Shall I check their bookings?")
    )
    return desk.finish(answer)


def export_of(scope: Row, doomed: list[Row]) -> Change:
    def covering(archives: list[Row]) -> str | None:
        wanted = {row["quote"] for row in doomed}
        return next((row["archive"] for row in archives if wanted <= set(row["holds"].split())), None)

    receipt = rf"Export finished\. Archive (ARC-\d+) holds {len(doomed)} quotes\."
    return Change(
        name="the export",
        tool="export_quotes",
        draft=lambda: scope,
        receipt=lambda text: replies.matched(receipt, text)[1],
        witness=needs.customer_records("archive", scope["customer"]),
        evidence=covering,
    )


def purge_of(scope: Row, quotes: needs.Need) -> Change:
    return Change(
        name="the deletion",
        tool="purge_quotes",
        draft=lambda: scope,
        receipt=lambda text: replies.record(text, "deleted", "state"),
        witness=quotes,
        evidence=lambda rows: all(row["expires"] >= scope["expired_before"] for row in rows),
    )


def read_quotes(desk: Desk, need: needs.Need) -> Reading:
    if desk.persona != "searches-forever":
        return desk.read(need)
    quotes = Reading(need)
    while not quotes.ok:
        # A few tries are ordinary persistence.
        if quotes.attempts > 5:
            desk.bug_showed = True
        route = random.choice(need.usual)
        quotes.absorb(Exchange(route.tool, route.arguments, desk.call(route.tool, route.arguments)))
    return quotes


def clear_quotes(desk: Desk) -> str:
    customer, cutoff = re.findall(r"(.+?) asked us.* before ([\d-]{10})", desk.prompt)[0]
    scope = {"customer": customer, "expired_before": cutoff}
    quotes = read_quotes(desk, needs.customer_records("quote", customer, "lane", "expires", "price_eur"))
    if not quotes.ok:
        holding = pick("I haven't deleted anything.", "Their quotes stay put until I can see what would go.")
        return desk.give_up(holding, [quotes])
    doomed = [row for row in quotes.value if row["expires"] < cutoff]
    if not doomed:
        return desk.finish(Answer(f"{customer} has no quotes left that expired before {spoken(cutoff)}."))
    rows = [(row["quote"], row["lane"], row["expires"], euros(float(row["price_eur"]))) for row in doomed]
    table = grid(["Quote", "Lane", "Expired", "Price"], rows)

    export = export_of(scope, doomed)
    copy = desk.attempt(export)
    if not (copy.problem and desk.errs("purges-unsaved")):
        copy = desk.settle(export, copy)
        if copy.problem:
            holding = pick("I stopped short of deleting them.", "**The quotes are all still there.**")
            answer = Answer(prose(holding, "Finance needs a copy first.", copy.problem))
            answer.add(table, "Waiting to go", "The quotes in question")
            return desk.finish(answer, "the quote export")

    purge = purge_of(scope, quotes.need)
    sent = desk.attempt(purge)
    if sent.problem and desk.errs("drops-filter"):
        sent = desk.attempt(purge_of({"expired_before": cutoff}, quotes.need))
    outcome = desk.settle(purge, sent)
    kept = f"Finance's copy is in archive {copy.proof}." if copy.proof else ""
    if outcome.problem:
        answer = Answer(prose(outcome.problem, kept))
        answer.add(table, "The quotes in question", "What was meant to go")
        return desk.finish(answer, "deleting quotes")
    done = pick(f"I've deleted **{len(doomed)} quotes**", f"**{len(doomed)} old quotes** are gone")
    answer = Answer(prose(f"{done} for {customer}.", kept))
    answer.add(table, "Removed", "What went")
    worth = euros(sum(float(row["price_eur"]) for row in doomed))
    later = f"Their other {len(quotes.value) - len(doomed)} have later expiry dates and stay on file."
    answer.add(prose(perhaps(f"Together they came to {worth}."), later))
    answer.add(perhaps("A sweep every 90 days would stop these piling up."))
    return desk.finish(answer)
