"""Which page of a list of tools to ask for next, and when to stop."""

from typing import Any

from brownout.core import rpc
from brownout.core.rpc import Json


class Pager:
    """While it `wants_more`, ask for the page at `cursor`, and give that page's next cursor to `turn`."""

    def __init__(self) -> None:
        self.pages_read = 0
        self.has_ended = False
        """Still False once it wants no more, if the list is longer than `rpc.MAX_PAGES`."""
        self._cursors: list[Any] = [None]

    @property
    def wants_more(self) -> bool:
        return not self.has_ended and self.pages_read < rpc.MAX_PAGES

    @property
    def cursor(self) -> Any:
        """As the server gave it. None for the first page."""
        return self._cursors[-1]

    @property
    def params(self) -> Json:
        """The cursor, as a request holds it."""
        return {} if self.cursor is None else {"cursor": self.cursor}

    def turn(self, next_cursor: object) -> None:
        """No cursor ends the list. So does one that was given before, which would lead in a circle."""
        self.pages_read += 1
        if next_cursor in self._cursors:
            self.has_ended = True
        else:
            self._cursors.append(next_cursor)
