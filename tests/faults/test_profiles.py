import codecs

import pytest

from brownout.core.errors import UsageError
from brownout.faults.profile import Profile
from brownout.faults.sources import bundled_profiles, load_profile, parse_rule

CLEAN = """\
version: 1
rules:
  - fault: rate-limit
    tool: lookup
    per: 1.5s
    retry-after: date
    probability: 0.2
"""


def load(tmp_path, content):
    path = tmp_path / "p.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_profile(str(path))


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.replace("retry-after: date", "Retry_After: DATE").replace("rate-limit", "Rate_Limit"),
        CLEAN.replace("1.5s", "1500 ms").replace("0.2", "20%"),
        '{\n\t"rules": [{"fault": "rate-limit", "tool": ["lookup"], "per": 1.5,'
        '"retry_after": "date", "probability": 2e-1}]}',
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    assert load(tmp_path, saved) == load(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rate-limit", "rate-limt", ":3: unknown fault 'rate-limt'; did you mean 'rate-limit'"),
        ("probability", "probabilty", ":7: unknown key 'probabilty'; did you mean 'probability'"),
        ("date", "dat", ":6: unknown retry-after 'dat'; did you mean 'date'"),
        ("0.2", "20", ":7: probability: 20 is not a fraction"),
        ("1.5s", "soon", ":5: per: 'soon' is not a duration"),
        ("per: 1.5s", "tool: other", ":5: 'tool' is given twice"),
        ("per: 1.5s", "calls: 3-1", ":5: calls: the range '3-1' runs backwards"),
        ("lookup", "*", ":4: not valid YAML or JSON"),
        ("version: 1", "version: 2", ":1: version: this Brownout reads format version 1, not 2"),
        ("rules", "rule", ":2: unknown key 'rule'; did you mean 'rules'"),
        (CLEAN, "", ": not a profile: it is empty"),
        (
            CLEAN,
            "rules:\n  - fault: split-payload\n    method: tools/list",
            ":3: split-payload cannot hit tools/list",
        ),
        (CLEAN, "rules: &a [*a]", ": nested too deeply"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(UsageError) as raised:
        load(tmp_path, CLEAN.replace(old, new))
    assert f"p.yaml{message}" in str(raised.value)


def test_a_fault_flag_is_one_rule(tmp_path):
    assert (parse_rule("rate-limit,tool=lookup,per=1.5s,retry-after=date,probability=20%"),) == load(
        tmp_path, CLEAN
    ).rules
    assert parse_rule('validation-error,hint="a, b=c"').fault.hint == "a, b=c"
    with pytest.raises(UsageError, match="expected KEY=VALUE"):
        parse_rule("timeout,lookup_order")


@pytest.mark.parametrize("name", bundled_profiles())
def test_bundled_profiles_suit_both_transports_and_survive_a_round_trip(name):
    profile = load_profile(name)
    profile.check_transport("stdio")
    profile.check_transport("http")
    assert Profile.model_validate(profile.to_json()) == profile
