"""Open the versioned JSON files that Brownout writes. Unlike what users write, they may be of any size."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from brownout.core import rpc
from brownout.core.errors import UsageError
from brownout.core.rpc import Json

ModelT = TypeVar("ModelT", bound=BaseModel)


@dataclass(frozen=True)
class StoredFormat:
    name: str
    version: int
    damaged: str = "is damaged, or is not Brownout's"
    """Said of a file that does not fit. `{where}` in it stands for the first field that is wrong."""
    needs_version: bool = True
    """If not, a file that names no version is taken to have this one."""
    migrate: Callable[[Json], Json] | None = None
    """Brings what an older Brownout wrote up to date. Its data is not yet validated, and may be damaged."""

    def check_version(self, path: Path, found: object) -> None:
        if found != self.version:
            raise UsageError(f"{path} has {self.name} format {found}; this Brownout reads {self.version}")

    def damage(self, path: Path, where: str) -> UsageError:
        return UsageError(f"{path} {self.damaged.format(where=where)}")


def read_stored(path: Path, model: type[ModelT], stored_as: StoredFormat) -> ModelT:
    try:
        return model.model_validate(read_stored_json(path, stored_as))
    except ValidationError as error:
        raise stored_as.damage(path, ".".join(map(str, error.errors()[0]["loc"]))) from None


def read_stored_json(path: Path, stored_as: StoredFormat) -> Json:
    """For a file that has no model."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    # A shell or an editor may have saved it again, as UTF-16 or with a byte order mark.
    data = rpc.decode(content.decode(json.detect_encoding(content), errors="replace"))
    version = data.get("version", None if stored_as.needs_version else stored_as.version)
    if not isinstance(version, int):  # Other programs' files have versions too, such as "1.2.0".
        raise stored_as.damage(path, "version")
    stored_as.check_version(path, version)
    return stored_as.migrate(data) if stored_as.migrate else data
