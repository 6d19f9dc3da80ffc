import json
from dataclasses import replace

import pytest
from pydantic import BaseModel

from brownout.core.documents import MAX_BYTES
from brownout.core.errors import UsageError
from brownout.core.stored import StoredFormat, read_stored

NOTES = StoredFormat("notes", 1, damaged="is damaged at `{where}`")


class Notes(BaseModel):
    lines: list[str]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "notes.json"


def test_a_file_of_ours_has_no_limit_of_size(path):
    path.write_text(json.dumps({"version": 1, "lines": ["x" * MAX_BYTES]}))
    assert len(read_stored(path, Notes, NOTES).lines[0]) == MAX_BYTES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        (b'{"version": 2}', "has notes format 2; this Brownout reads 1"),
        (b'{"version": "1.2.0"}', "is damaged at `version`"),
        (b'{"lines": []}', "is damaged at `version`"),
        (b'{"version": 1, "lines": [1]}', "is damaged at `lines.0`"),
        (b'{"version": 1, "li', "is damaged"),
        (b"\xff\x00\xfe", "is damaged"),
    ],
)
def test_a_file_that_does_not_fit_is_named_with_the_reason(path, content, message):
    if content:
        path.write_bytes(content)
    with pytest.raises(UsageError, match=message) as raised:
        read_stored(path, Notes, NOTES)
    assert str(path) in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_was_saved_again_opens(path, encoding):
    path.write_text('{"version": 1, "lines": ["é"]}', encoding=encoding)
    assert read_stored(path, Notes, NOTES).lines == ["é"]


def test_an_older_file_is_migrated_before_it_is_validated(path):
    path.write_text('{"text": "a b"}')
    older = replace(NOTES, needs_version=False, migrate=lambda data: {"lines": data["text"].split()})
    assert read_stored(path, Notes, older).lines == ["a", "b"]
