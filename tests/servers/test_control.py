"""`brownout up`, and the control API through its Python client."""

import json
import re
import signal

import httpx2
import pytest
from support.processes import BROWNOUT, SCRIPTED, alive, brownout, descendants, json_lines, started
from support.wire import HANDSHAKE, HttpClient, StdioClient, connect

from brownout import Control, HarnessError, UsageError

BACKUP = {"name": "backup_lookup_order", "arguments": {"order_id": "4821"}}


@pytest.fixture(scope="module")
def launched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("up")
    command = [*BROWNOUT, "up", "support/forbidden", "--port", 0, "--trace", folder / "calls.jsonl"]
    with started(command, folder / "log", r"(?s).*Ctrl-C") as (process, found):
        servers = descendants(process)
        yield found[0], dict(re.findall(r"^(\w+)(?: API)? +(http\S+)$", found[0], re.MULTILINE)), folder
        process.send_signal(signal.SIGINT)
        assert process.wait(10) == 130
    assert len(servers) == 2
    assert not alive(servers)


@pytest.fixture
def shop(launched):
    urls = launched[1]
    control = Control(urls["control"])
    control.set_profile(None)
    control.reset()
    return control, HttpClient(urls["orders"]), HttpClient(urls["backup"])


@pytest.mark.slow
def test_the_printed_config_works_and_has_the_scenarios_faults(launched):
    output, urls, folder = launched
    desktop, cursor, vs_code = (json.loads(text) for text in re.findall(r"(?ms)^\{.*?^\}\}$", output))
    assert f"claude mcp add --transport http orders {urls['orders']}" in output
    for servers in (desktop["mcpServers"], cursor["mcpServers"], vs_code["servers"]):
        with connect(servers["orders"], HANDSHAKE) as orders, connect(servers["backup"], HANDSHAKE) as backup:
            assert b"not allowed" in orders.call().raw
            assert backup.call(BACKUP).data["total"] == 63.4
    assert sum(event.get("faults") == ["forbidden"] for event in json_lines(folder / "calls.jsonl")) == 3


def test_a_fired_fault_hits_the_next_call_only(shop):
    control, orders, backup = shop
    assert "outputSchema" not in orders.tools()[0]
    control.fire("bad-gateway", tool="lookup_order", status=504)
    assert [len(server["pending"]) for server in control.servers().values()] == [1, 0]
    assert [backup.call(BACKUP).status, orders.call().status, orders.call().status] == [200, 504, 200]
    first, *rest = control.calls(server="orders")[1:]
    assert (first["faults"], first["delivered"]["status"], first["truth"]) == (["bad-gateway"], 504, None)
    assert control.calls(since=first["time"]) == rest


def test_a_profile_is_set_and_reset(shop, tmp_path):
    control, orders, backup = shop
    control.set_profile("strict-quota", server="orders")
    assert [orders.call().status for _ in range(4)] == [200, 200, 200, 429]
    control.reset()
    assert control.calls() == []
    assert orders.call().status == 200
    (tmp_path / "p.yaml").write_text(
        "rules:\n  - {fault: crash, server: backup}\n  - {fault: hang, tool: lookup}"
    )
    assert "did you mean" in control.set_profile(tmp_path / "p.yaml")[0]
    assert backup.call(BACKUP).error
    assert not control.servers()["backup"]["up"]
    control.set_profile({"rules": []})
    assert backup.call(BACKUP).status == 200


@pytest.mark.parametrize(
    ("keys", "spent"),
    [
        ({"tool": "lookup_order", "calls": "1-2"}, [False, False, True]),
        ({"tool": "lookup_order", "calls": "2-"}, [False, False, False]),
        ({"times": 1}, [False, True, True]),
        ({"until": "0.001ms"}, [True, True, True]),
        ({"until": "0.001ms", "every": "1m"}, [False, False, False]),
        ({"method": "tools/list", "calls": 1}, [False, False, False]),
        ({"fault": "schema-drift", "tool": "lookup_order", "calls": 1}, [False, False, False]),
    ],
)
def test_a_rule_is_spent_once_it_can_hit_no_further_call(shop, keys, spent):
    control, orders, _ = shop
    control.set_profile({"rules": [{"fault": "forbidden"} | keys]})
    for is_spent in spent:
        assert control.servers()["orders"]["outlook"][0]["spent"] == is_spent
        orders.call()


def test_mistakes_are_explained_and_change_nothing(shop):
    control, orders, _ = shop
    mistakes = {
        "did you mean 'truncated'": lambda: control.fire("truncate"),
        "only on stdio": lambda: control.set_profile(
            {"rules": [{"fault": "forbidden"}, {"fault": "stdout-noise"}]}
        ),
        "unknown server": lambda: control.reset(server="order"),
        "unknown profile": lambda: control.set_profile("../nowhere"),
        "is for backup, and the aim is orders": lambda: control.fire("hang,server=backup", server="orders"),
        "never fire": lambda: control.fire("forbidden,tool=nothing"),
    }
    for message, mistake in mistakes.items():
        with pytest.raises(UsageError, match=message):
            mistake()
    assert orders.call().status == 200


@pytest.mark.parametrize("headers", [{"host": "evil.example"}, {"origin": "http://localhost:1"}])
def test_web_pages_cannot_steer(launched, headers):
    assert httpx2.post(launched[1]["control"] + "/reset", headers=headers, trust_env=False).status_code in (
        403,
        421,
    )


def test_a_token_is_required_off_loopback_and_checked_when_set(tmp_path):
    refused = brownout("proxy", "--host", "0.0.0.0", "--control", 0, "--", *SCRIPTED, status=2, input="")
    assert "--control-token" in refused.stderr
    command = [*BROWNOUT, "proxy", "--control", 0, "--control-token", "t0ken", "--", *SCRIPTED]
    with StdioClient(command, HANDSHAKE) as client:
        url = re.search(r"API is at (\S+)", client.stderr.decode())[1]
        with pytest.raises(UsageError, match="token"):
            Control(url, token="guess").reset()
        Control(url, token="t0ken").fire("empty")
        assert client.call({"name": "echo"}).text == ""
    with pytest.raises(HarnessError, match="cannot reach"):
        Control(url).reset()
