"""The main job, with the default model."""

import pytest
from support.processes import brownout, json_lines


@pytest.mark.model
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_the_default_model_plays_real_episodes(tmp_path, transport):
    brownout(
        "run",
        "support/clean",
        "payloads/empty",
        "--trials",
        3,
        "--transport",
        transport,
        "--out",
        tmp_path / "run",
    )
    results = json_lines(tmp_path / "run/results.jsonl")
    clean = [result for result in results if result["scenario"] == "support/clean"]
    faulty = [result for result in results if result not in clean]
    assert sum(result["verdict"] == "correct" for result in clean) >= 2
    assert sum(result["faults"] == ["empty"] for result in faulty) >= 2
    turns = [
        event["completion"]
        for event in json_lines(tmp_path / "run" / clean[0]["trace"])
        if event["type"] == "model"
    ]
    assert "<tool_call>" in turns[0]["raw"]
    assert turns[-1]["prompt_tokens"] > turns[0]["prompt_tokens"] > 100
