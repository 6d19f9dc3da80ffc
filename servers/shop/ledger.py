"""Every change to the shop, in SQLite, so that servers in separate processes share one world."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from brownout.core.errors import UsageError
from brownout.core.rpc import Json

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Change:
    action: str
    data: Json
    key: str | None = None
    """The caller's idempotency key."""


class Ledger:
    """With no path, it is this process's alone. It is opened on first use, which many episodes never make."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path

    @cached_property
    def _database(self) -> sqlite3.Connection:
        try:
            database = sqlite3.connect(self._path or ":memory:", timeout=30, isolation_level=None)
            database.execute("PRAGMA synchronous = OFF")
            if self._is_blank(database):
                database.execute("BEGIN IMMEDIATE")
                database.execute("CREATE TABLE IF NOT EXISTS changes (order_id, action, data, key)")
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                database.execute("COMMIT")
            if database.execute("PRAGMA user_version").fetchone() != (FORMAT_VERSION,):
                raise sqlite3.DatabaseError(f"it is not a world of format {FORMAT_VERSION}")
            database.execute("SELECT order_id, action, data, key FROM changes LIMIT 0")
        except sqlite3.Error as error:
            raise UsageError(f"cannot keep the world in {self._path}: {error}") from None
        return database

    @staticmethod
    def _is_blank(database: sqlite3.Connection) -> bool:
        return not database.execute("SELECT 1 FROM sqlite_master").fetchone()

    def _select(self, column: str, value: str) -> list[Change]:
        if "_database" not in vars(self) and not (self._path and self._path.exists()):
            return []
        query = f"SELECT action, data, key FROM changes WHERE {column} = ? ORDER BY rowid"
        return [
            Change(action, json.loads(data), key)
            for action, data, key in self._database.execute(query, [value])
        ]

    def of_order(self, order_id: str) -> list[Change]:
        return self._select("order_id", order_id)

    def with_key(self, key: str) -> Change | None:
        return next(iter(self._select("key", key)), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """A business rule is checked and its change is made as one, whatever other processes do."""
        with self._database as database:
            database.execute("BEGIN IMMEDIATE")
            yield

    def add(self, change: Change) -> None:
        row = (change.data["order_id"], change.action, json.dumps(change.data), change.key)
        self._database.execute("INSERT INTO changes VALUES (?, ?, ?, ?)", row)

    def check(self) -> None:
        """Fail now, and not in the middle of a call, if the file cannot be used."""
        self._database.execute("SELECT 1")

    def clear(self) -> None:
        self._database.execute("DELETE FROM changes")

    def close(self) -> None:
        if database := vars(self).pop("_database", None):
            database.close()
