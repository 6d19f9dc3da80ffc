from datetime import UTC, datetime

import pytest

from brownout.core.replies import Trouble, loud_trouble, only_reads, quiet_trouble

NOW = datetime(2026, 6, 16, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (" \n", "empty"),
        ('{"id": "7", "state": "op', "cut-off"),
        ('[{"a": "}]"}, {"a"', "cut-off"),
        ("{", "cut-off"),
        ("<!DOCTYPE html>\n<html><title>Oops</title>", "html"),
        ('{"ticket_id": "7", "state": null, "owner": null}', "null"),
        ("State: null\nOwner: null", "null"),
        ('{"error": {"code": "upstream"}}', "error-object"),
        ('{"success": false, "message": "no", "data": null}', "error-object"),
        ("[]", None),
        ("{}", None),
        ('{"results": [], "next": null, "cursor": null}', None),
        ('{"result": null}', None),
        ('{"ok": false}', None),
        ("No results were found.", None),
        ("[INFO] started {", None),
        ('{"a": 1}\n{"a": 2}', None),
        ('{"job": "nightly", "status": "error", "error": "disk full"}', None),
        ('{"error": null, "status": "ok"}', None),
        ("The <html> element is the root.", None),
    ],
)
def test_what_is_broken_and_what_is_not(text, kind):
    assert quiet_trouble(text) == (kind and Trouble(kind))


def test_a_file_may_hold_anything_but_a_gateways_page():
    assert not any(quiet_trouble(text, verbatim=True) for text in ("", '{"a', "<html><title>Home</title>"))
    assert quiet_trouble("<html><title>502 Bad Gateway</title>", verbatim=True) == Trouble("html")


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("HTTP 429 Too Many Requests\nRetry-After: 7", Trouble("rate-limit", 7)),
        ("HTTP 503\nRetry-After: Tue, 16 Jun 2026 10:00:30 GMT", Trouble("unavailable", 30)),
        ("Request failed with HTTP 403 Forbidden", Trouble("denied")),
        ("HTTP 504 Gateway Timeout; x-ratelimit-remaining: 98", Trouble("timeout")),
        ("timeout must be under 60", Trouble("refused")),
        ("Size XL is unavailable; choose M or L", Trouble("refused")),
        ("There is no order 503.", Trouble("refused")),
    ],
)
def test_loud_errors(text, trouble):
    assert loud_trouble(text, NOW) == trouble


def test_what_counts_as_a_read():
    names = ("get_time", "getTime", "git_show", "get_or_create", "check_out", "send_mail", "forget", "op7")
    names += ("execute_query", "append_to_list", "search_replace", "getOrCreateUser", "clear_search_history")
    assert [name for name in names if only_reads(name, {})] == ["get_time", "getTime", "git_show"]
    assert not only_reads("get_ticket", {"readOnlyHint": False})


def test_only_a_refusal_at_the_door_shows_that_a_write_never_ran():
    texts = (
        "HTTP 429",
        "Request failed with HTTP 403",
        "Refunded, but the receipt got HTTP 429",
        "Rate limit hit",
    )
    assert [loud_trouble(text, NOW).never_ran for text in texts] == [True, True, False, False]
