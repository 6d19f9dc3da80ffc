"""A file of prompts gives those that were meant, or a refusal that names the cause."""

import pytest

from brownout.audit.prompts import read_prompts
from brownout.core.errors import UsageError

TWO = ["Void bill B-7, but only if it is unpaid.", "List the rest."]


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text, newline="")
    return [str(prompt) for prompt in read_prompts([], tmp_path / name)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeffVoid bill B-7, but only if it is unpaid.\r\nList the rest.\r\n"),
        ("a.txt", "Void bill B-7,\n   but only if it is unpaid.\n\nList the rest."),
        (
            "a.md",
            "# Bills\n\n1. Void bill B-7,\n   but only if it is unpaid.\n\n## More\n- [ ] List the rest.\n",
        ),
        ("a.md", "Bills\n=====\n* Void bill B-7, but only if it is unpaid.\n---\n* List the rest."),
        ("a.csv", 'Id,Prompt\r\n1,"Void bill B-7, but only if it is unpaid."\r\n2,List the rest.\r\n'),
        ("a.csv", "question;owner\nVoid bill B-7, but only if it is unpaid.;a\n;\nList the rest.;b\n"),
        ("a.yaml", "# Bills\n- Void bill B-7,\n  but only if it is unpaid.\n- 'List the rest.'  # Safe.\n"),
    ],
)
def test_the_prompts_that_were_meant(tmp_path, name, text):
    assert read(tmp_path, name, text) == TWO


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "Void bill B-7,\nBut only if it is unpaid.", "a.txt:2: this line may be the rest"),
        ("a.txt", "Void every bill\nthat is unpaid.", "a.txt:2: this line may be the rest"),
        ("a.txt", "Void these:\n- B-7\n- B-8", "a.txt:1: this may be a heading"),
        ("a.yaml", "- Void bill #7 only\n", "a.yaml:1: YAML would end this prompt at the #"),
        ("a.yaml", "[Void the bills, but not B-7]", "at a comma"),
        ("a.csv", "1,Void bill B-7\n", "none is headed `prompt`"),
        ("a.csv", "prompt\nVoid the bills, but not B-7\n", "more cells than the heading"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, name, text, cause):
    with pytest.raises(UsageError, match=cause):
        read(tmp_path, name, text)
