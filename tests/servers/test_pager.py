import pytest

from brownout.calls.listing import Pager
from brownout.core import rpc


def walk(next_cursors):
    pager, asked = Pager(), []
    while pager.wants_more:
        asked.append(pager.params)
        pager.turn(next_cursors[pager.pages_read])
    return asked, pager.has_ended


@pytest.mark.parametrize(
    ("next_cursors", "followed"),
    [
        ([None], []),
        (["a", "", None], ["a", ""]),
        (["a", "a"], ["a"]),
        (["a", "b", "a"], ["a", "b"]),
        ([{"page": 2}, None], [{"page": 2}]),
    ],
)
def test_a_list_ends_with_no_cursor_or_a_repeated_one(next_cursors, followed):
    assert walk(next_cursors) == ([{}, *({"cursor": cursor} for cursor in followed)], True)


@pytest.mark.parametrize(("last", "has_ended"), [(None, True), ("more", False)])
def test_only_so_many_pages_are_read(last, has_ended):
    asked, ended = walk([*map(str, range(rpc.MAX_PAGES - 1)), last])
    assert (len(asked), ended) == (rpc.MAX_PAGES, has_ended)
