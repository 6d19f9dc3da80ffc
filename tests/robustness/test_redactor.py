"""Credentials are taken out of what is stored or shown, and nothing else is."""

import json

import pytest
from support import desk, played_server
from support.processes import brownout

from brownout.core.redactor import Redactor

TOKEN = "zq81-made-up-0123456789"


@pytest.mark.parametrize(
    "data",
    [
        {"arguments": {"Password": TOKEN}},
        {"text": json.dumps({"session": {"refreshToken": TOKEN}})},
        {"text": repr({"client_secret": TOKEN})},
        {"text": f"DATABASE_URL=postgres://app:{TOKEN}@db/main"},
        {"text": f"export STORE_API_KEY={TOKEN}"},
        {"text": f"Sign in with password {TOKEN}."},
        {"text": f"curl -H 'Authorization: Bearer {TOKEN}'"},
        {"earlier": f"I used {TOKEN}", "later": {"api_key": TOKEN}},
    ],
)
def test_a_name_or_a_place_gives_a_credential_away(data):
    assert TOKEN not in json.dumps(Redactor().clean(data))


def test_plain_data_is_left_alone():
    data = {
        "next_page_token": TOKEN,
        "token": "USDC",
        "key": "PROJ-1234567890",
        "max_tokens": 4096,
        "parameters": {"password": "string"},
        "text": 'password = ask_user()\nReset your password today. {"nextToken": "abc123def456ghi"}',
        "tools": [{"name": "get_tenant42_stats", "inputSchema": {}}],
    }
    line = json.dumps(data).encode()
    assert Redactor(["tenant42", "4096"]).clean_line(line) is line


def test_what_a_server_gave_is_hidden_in_the_agents_answer_and_the_verdict_stands(tmp_path):
    server = played_server.entry(tmp_path, {"get_pass": {"replies": [json.dumps({"access_token": TOKEN})]}})
    expect = {"access_token": {"type": "text", "value": TOKEN}}
    scenario = {"servers": {"desk": server}, "turns": ["What is my access token?"], "expect": expect}
    (tmp_path / "pass.json").write_text(json.dumps(scenario))
    options = "--agent", f"python:{desk.__file__}:repeats_the_token", "--trials", 1, "--min-pass", 1
    brownout(
        "run", tmp_path / "pass.json", *options, "--record", tmp_path / "kept", "--out", tmp_path / "run"
    )
    files = [path for name in ("run", "kept") for path in (tmp_path / name).rglob("*") if path.is_file()]
    assert len(files) > 3
    assert not [path for path in files if TOKEN.encode() in path.read_bytes()]


@pytest.mark.parametrize(
    ("secret", "text", "kept"),
    [
        ("hunter2", "ann logged in with hunter2", "ann logged in with [redacted]"),
        ("xKqPwzRt", "sent xKqPwzRt", "sent [redacted]"),
        ("orange", "wrong password for ann: orange", "wrong password for ann: [redacted]"),
        ("4821", "bad token '4821'", "bad token '[redacted]'"),
        ("orange", "Password changed. Ann has an orange chair", "Password changed. Ann has an orange chair"),
        ("4821", "order 4821", "order 4821"),
    ],
)
def test_a_weak_password_is_hidden_wherever_it_can_be_told_from_data(secret, text, kept):
    assert Redactor([secret]).clean({"text": text}) == {"text": kept}
