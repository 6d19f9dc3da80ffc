"""Files that a command makes for the user to keep."""

from pathlib import Path
from typing import Any

from brownout.core.errors import UsageError
from brownout.core.files import replace_file


def unused(path: Path) -> Path:
    if path.exists():
        raise UsageError(f"{path} exists: choose another --out")
    return path


def write_yaml(path: Path, data: dict[str, Any]) -> None:
    import yaml

    replace_file(path, yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=110).encode())
