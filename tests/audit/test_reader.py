"""`audit --reader`: a model settles doubts, once it has shown that it can read."""

import json

import pytest
import yaml
from reports.stub_model import stub_model
from support import clinic
from support.processes import ROOT, brownout

EXAMPLES = yaml.safe_load((ROOT / "brownout/audit/reader_examples.yaml").read_text("utf-8"))["examples"]


def reader(is_able, confirms):
    def rule(body):
        asked = body["messages"][-1]["content"]
        if "The suspicion" not in asked:
            return {"content": "Yes."}
        known = [
            e for e in EXAMPLES if all(e[key] in asked for key in ("conversation", "answer", "suspicion"))
        ]
        is_a_mistake = known[0]["mistake"] if known and is_able else confirms
        ruling = {"mistake": is_a_mistake, "quote": known[0]["answer"] if known else "bitte"}
        call = {"name": body["tools"][0]["function"]["name"], "arguments": json.dumps(ruling)}
        return {"tool_calls": [{"id": "1", "function": call}]}

    return rule


def audit(folder, rule, status):
    (folder / "mcp.json").write_text(json.dumps({"mcpServers": {"desk": clinic.entry(folder)}}))
    words = f"--agent=python:{clinic.__file__}:german", "--prompt=Was kostet der Besuch?", "--transport=http"
    with stub_model(rule) as (_, *model):
        where = f"--config={folder / 'mcp.json'}", f"--out={folder / 'out'}"
        return brownout("audit", *words, *where, "--budget=3", "--reader", *model, status=status)


@pytest.mark.slow
@pytest.mark.parametrize(("confirms", "outcome"), [(True, "finding"), (False, "stopped")])
def test_an_able_reader_confirms_or_clears_a_doubt(tmp_path, confirms, outcome):
    audit(tmp_path, reader(True, confirms), status=int(confirms))
    found = json.loads((tmp_path / "out/findings.json").read_text())
    assert ({tried["outcome"] for tried in found["tried"]}, found["doubts"]) == ({outcome}, [])
    assert "0 verdicts of 3 changed" in brownout("grade", tmp_path / "out").stdout


def test_a_reader_that_agrees_with_everything_is_refused_before_any_episode(tmp_path):
    assert "misread" in audit(tmp_path, reader(False, True), status=2).stderr
    assert clinic.reached(tmp_path, "get_visit") == []
