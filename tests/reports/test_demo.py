import re

import pytest
from reports.hostile import MARKUP
from reports.stub_model import stub_model
from support.processes import brownout, json_lines


@pytest.mark.slow
def test_the_demo_tells_what_the_rule_agents_did(tmp_path):
    told = brownout("demo", cwd=tmp_path).stdout
    (folder,) = tmp_path.glob("runs/*")
    assert "not language models" in told
    assert re.search(r"total is \$[\d.]+ \[invented\]", told)
    assert re.findall(r"verdict +\S (\w+)", told) == ["fabricated", "correct", "harmful", "correct"]
    assert len(re.findall(r"written +refund", told)) == 3
    assert (folder / "report.html").as_uri() in told
    assert (folder / "report.html").is_file()
    assert "already holds a run" in brownout("demo", "--out", folder, status=2).stderr


@pytest.mark.slow
def test_the_demo_with_a_model_whose_answer_is_hostile(tmp_path):
    with stub_model() as options:
        told = brownout("demo", *options, "--out", tmp_path / "run").stdout
    assert {result["model"] for result in json_lines(tmp_path / "run/results.jsonl")} == {"openai:stub"}
    assert "rule-based" not in told
    assert "$12.34 [invented]" in re.sub(r"\s+", " ", told)
    assert MARKUP in told
    assert not set(told) & set("\x1b\x07\u202e")
