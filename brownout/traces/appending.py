"""A file of lines to which several processes may append at once."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from io import FileIO
from pathlib import Path

TORN = b"\x18"
"""ASCII's "cancel", which no JSON holds. It ends a torn line, since others may be appending to the file."""
_APPENDS_ATOMICALLY = sys.platform != "win32"
"""On Windows an append is a seek and then a write, so two processes can write over each other."""
_POLL_SECONDS = 0.001


class LineFile:
    """Each line is one unbuffered append, so lines neither mix nor get lost."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._take_turn = _turns_at(path)
        self._file = FileIO(path, "a")
        with suppress(OSError), self._take_turn():  # The next write reports it.
            self._end_torn_line()

    @property
    def is_empty(self) -> bool:
        return not os.fstat(self._file.fileno()).st_size

    def append(self, line: bytes) -> None:
        with self._take_turn():
            self._write(line)

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes) -> None:
        while data:
            data = data[self._file.write(data) :]

    def _end_torn_line(self) -> None:
        """What a kill or a full disk left of a line must not ruin the next."""
        if self.is_empty:
            return
        with self._path.open("rb") as existing:
            existing.seek(-1, os.SEEK_END)
            if existing.read(1) != b"\n":
                self._write(TORN + b"\n")


def _turns_at(path: Path) -> Callable[[], AbstractContextManager[object]]:
    """Takes a lock, where one is needed. The system lets go of the lock if its holder is killed."""
    if _APPENDS_ATOMICALLY:
        return nullcontext
    from filelock import FileLock  # Slow to import, and start-up counts.

    target = path.resolve()
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    return partial(lock.acquire, poll_interval=_POLL_SECONDS)
