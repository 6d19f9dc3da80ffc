"""Write files so that a kill or a full disk loses nothing, and say what went wrong."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from brownout.core.errors import BrownoutError, HarnessError, UsageError

_DISK_FAILURES = ("ENOSPC", "EDQUOT", "EFBIG", "EIO")


def cannot_write(path: Path, error: OSError) -> BrownoutError:
    kind = HarnessError if errno.errorcode.get(error.errno or 0) in _DISK_FAILURES else UsageError
    return kind(f"cannot write to {path}: {error.strerror}")


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` when the block ends: all of it, or nothing."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.new")
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout.
            with path.open("wb") as stream:
                yield stream
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_file(path: Path, data: bytes, mode: int = 0o666) -> None:
    with replacing(path, mode) as file:
        file.write(data)
