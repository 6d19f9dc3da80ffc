"""The file in which a user sets findings aside."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from brownout.core.documents import read_text
from brownout.core.errors import UsageError

FORMAT_VERSION = 1


def read_dismissals(path: Path) -> dict[str, str]:
    """For each id, why. It is a list, or `version` and the list under `dismissed`."""
    try:
        data = yaml.load(read_text(path), yaml.BaseLoader)  # All is text, or the id 012e45 would be a number.
    except yaml.YAMLError as error:
        raise UsageError(f"{path} is not YAML: {' '.join(str(error).split())}") from None
    if isinstance(data, dict) and "dismissed" in data:
        if data.get("version", "1") != str(FORMAT_VERSION):
            raise UsageError(
                f"{path} has format version {data['version']}, and this Brownout reads {FORMAT_VERSION}"
            )
        data = data["dismissed"]
    if not isinstance(data or [], list):
        raise UsageError(f"{path} is not a list: begin each entry with `- id:`")
    return dict(_entries(path, data or []))


def _entries(path: Path, items: list[Any]) -> Iterator[tuple[str, str]]:
    for number, item in enumerate(items, 1):
        entry = {str(key).lower(): value for key, value in item.items()} if isinstance(item, dict) else {}
        for key in ("id", "why"):
            if not (isinstance(entry.get(key), str) and entry[key].strip()):
                raise UsageError(f"{path}: entry {number} needs `id` and `why`, and has no `{key}`")
        yield entry["id"].strip().lower(), " ".join(entry["why"].split())


def entry_for(finding_id: str) -> str:
    """Its reason is left blank, so the file is refused until the user has given one."""
    return f'- id: "{finding_id}"\n  why: '
