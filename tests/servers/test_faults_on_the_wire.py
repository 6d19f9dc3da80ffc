"""Every fault, over every transport and era that it supports, judged by the bytes that a client gets."""

import pytest
from support.processes import listening
from support.wire import ERAS, HANDSHAKE, LOOKUP, MODERN
from support.wire_checks import connections, errors, payloads  # noqa: F401 (they fill CHECKS)
from support.wire_checks.common import CHECKS

from brownout.faults.registry import FAULTS
from brownout.faults.sources import parse_rule

ONE_ERA = {"session-lost": HANDSHAKE, "reject-discover": MODERN}
CASES = [
    (spec, transport, era)
    for spec in CHECKS
    for transport in ("stdio", "http")
    for era in ERAS
    if not parse_rule(spec).fault.unfit(transport) and ONE_ERA.get(spec, era) == era
]


def test_every_fault_is_checked():
    assert {spec.partition(",")[0] for spec in CHECKS} == set(FAULTS)


@pytest.mark.parametrize(("spec", "transport", "era"), CASES)
async def test_on_a_built_in_server(raw, spec, transport, era):
    async with raw(transport, era, spec, only=[LOOKUP["name"]]) as client:
        CHECKS[spec](client)


@pytest.fixture(scope="module")
def orders_url(tmp_path_factory):
    with listening(tmp_path_factory.mktemp("orders") / "log", "serve", "orders") as url:
        yield url


# Behind the proxy, `stale` has no snapshot to serve: test_proxy.py covers it.
@pytest.mark.parametrize(("spec", "transport", "era"), [case for case in CASES if case[0] != "stale"])
async def test_behind_the_proxy(raw, orders_url, spec, transport, era):
    async with raw(transport, era, spec, server={"url": orders_url}, only=[LOOKUP["name"]]) as client:
        CHECKS[spec](client)
