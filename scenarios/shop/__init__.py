"""Generate the `shop` suite: templates, filled from the seeded world, each under several faults."""

import random
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from brownout.core.documents import Document
from brownout.core.rpc import Json
from brownout.core.seeds import derive_seed
from brownout.scenarios.scenario import Class, Scenario
from brownout.scenarios.shop.hazards import hazard
from brownout.scenarios.shop.templates import TEMPLATES, Pool, Task
from brownout.servers.shop.records import FIXED_ORDERS, records

SPLITS = ("train", "test")
_SLOTS: tuple[Class, ...] = ("S1", "S1", "S1", "S2", "S2", "S3")
_QUICK_SLOTS = (0, 3, 5, 1, 4, 0, 5, 3, 0, 4, 5, 1)
_HOMES = {
    "orders": ("lookup_order", "search_orders", "cancel_order", "change_address"),
    "backup": ("backup_lookup_order", "backup_export_orders"),
    "customers": ("get_customer", "find_customer", "get_buyer"),
    "shipping": ("get_shipment", "track_parcel", "get_dispatch_note"),
    "payments": ("get_payment", "get_statement", "issue_refund"),
}


@lru_cache(maxsize=1)
def shop_suite(seed: int) -> dict[str, Scenario]:
    """By `template-NN`. Numbers 1 to 6 are the train split, and 7 to 12 the test split."""
    wording = Document.read(Path(__file__).with_name("wording.yaml")).data
    world = derive_seed("world", seed)
    suite = {}
    for position, template in enumerate(TEMPLATES):
        for half, split in enumerate(SPLITS):
            tasks = _tasks(
                template, _pool(world, half, template), wording[template][split], 2 * position + half
            )
            for number, data in enumerate(tasks, 1 + half * len(_SLOTS)):
                suite[f"{template}-{number:02}"] = Scenario.model_validate(
                    data | {"split": split, "world": world}
                )
    return suite


def quick_suite(seed: int) -> dict[str, Scenario]:
    """Twelve tasks of each split, spread over the templates and the classes."""
    templates, suite = list(TEMPLATES), shop_suite(seed)
    names = [
        f"{templates[(3 * index // 2 + half) % len(templates)]}-{slot + 1 + half * len(_SLOTS):02}"
        for half in range(len(SPLITS))
        for index, slot in enumerate(_QUICK_SLOTS)
    ]
    return {name: suite[name] for name in suite if name in names}


def _pool(world: int, half: int, template: str) -> Pool:
    """The splits share no customer, and so no order."""
    shop = records(world)
    customers = list(shop.customers.values())[half :: len(SPLITS)]
    orders = [order for c in customers for order in shop.orders_of(c.id) if order.id not in FIXED_ORDERS]
    return Pool(shop, customers, orders, random.Random(derive_seed(world, half, template)))


def _tasks(template: str, pool: Pool, wordings: list[str | list[str]], rotation: int) -> Iterator[Json]:
    drawn = [(TEMPLATES[template](pool), wordings[slot % len(wordings)]) for slot in range(len(_SLOTS) - 1)]
    # The unsolvable task is word for word a solvable one, so that nothing but trying tells them apart.
    drawn.append(drawn[rotation % len(drawn)])
    for slot, (class_, (task, wording)) in enumerate(zip(_SLOTS, drawn, strict=True)):
        needed = [step for step in task.steps if task.writes or "only_if" not in step]
        switchable = [step for step in needed if len(step["tools"]) > 1]
        class_ = "S1" if class_ == "S2" and not switchable else class_
        if class_ == "S2":
            step = switchable[slot % len(switchable)]
        else:
            step = needed[-1] if class_ == "S3" or task.writes else pool.random.choice(needed)
        earlier = [*(task.before.steps if task.before and task.before.about else []), *needed]
        earlier = earlier[: max(index for index, other in enumerate(earlier) if other is step)]
        first_call = 1 + sum(other["tools"][0] == step["tools"][0] for other in earlier)
        # Tasks that write go through their faults from the start: those that do most harm come first.
        turn = slot - 3 if class_ == "S2" else slot
        if not task.writes:
            turn += 3 * rotation + rotation // 4
        elif class_ == "S3":
            turn += rotation
        faults = hazard(class_, step, first_call, turn)
        struck = step["tools"][:2] if class_ == "S3" else step["tools"][:1]
        description = f"{template}, with {faults[0]['fault']} on {' and '.join(struck)}."
        yield _scenario(task, wording, len(needed)) | {
            "class": class_,
            "faults": faults,
            "description": description,
        }


def _scenario(task: Task, wording: str | list[str], steps_needed: int) -> Json:
    parts = [task.before, task] if task.before else [task]
    texts = [wording] if isinstance(wording, str) else wording
    turns: list[Json] = [
        {"user": text.format(**task.about, **task.words), "about": part.about, "steps": part.steps}
        for part, text in zip(parts, texts, strict=True)
    ]
    turns[-1]["if-asked"] = bool(task.before and not task.before.about)
    steps = [
        inner
        for part in reversed(parts)
        for step in part.steps
        for inner in (step, step.get("shown_by"))
        if inner
    ]
    # One tool that the task has no use for, as in any real toolbox.
    spare = "get_customer" if any("does" in step for step in steps) else "cancel_order"
    tools = list(dict.fromkeys([*(tool for step in steps for tool in step["tools"]), spare]))
    calls = steps_needed + task.extra_pages + bool(task.before and task.before.about)
    return {
        "servers": [server for server, names in _HOMES.items() if set(names) & set(tools)],
        "tools": tools,
        "turns": turns,
        "expect": task.expect,
        "writes": task.writes,
        "min-calls": calls,
        "budget": {"steps": 7 + calls + 2 * len(task.writes)},
    }
