import pytest

from brownout.client.models.loops import is_in_a_loop


@pytest.mark.parametrize("period", [1, 7, 90])
def test_a_repeated_passage_is_a_loop(period):
    assert is_in_a_loop([*range(1000, 1050), *[n % period for n in range(400)]])


def test_a_long_table_is_no_loop():
    rows = [token for row in range(100) for token in (*range(30), 200_000 + row)]
    assert not any(is_in_a_loop(rows[:length]) for length in range(0, len(rows), 7))


def test_a_short_turn_is_left_to_finish():
    assert not is_in_a_loop([5] * 300)
