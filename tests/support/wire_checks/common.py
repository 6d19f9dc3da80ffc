from support.wire import MODERN

CHECKS = {}


def check(*specs):
    def register(function):
        CHECKS.update(dict.fromkeys(specs, function))
        return function

    return register


def healthy(received):
    assert (received.data["status"], received.data["total"]) == ("shipped", 63.4)


def refused(client, received, status):
    """The default form: an HTTP status on HTTP, and on stdio a tool error that names it. Gives the body."""
    if client.transport == "http":
        assert received.status == status
        return received.raw.decode()
    assert received.result["isError"] is True
    assert f"HTTP {status}" in received.text
    return received.text


def quietly(client, received):
    """It looks like success, in a valid envelope, from a tool with no schema to break."""
    assert received.status in (None, 200)
    assert not received.result.get("isError")
    assert received.result.get("resultType") == ("complete" if client.era == MODERN else None)
    assert "outputSchema" not in client.tools()[0]
    return received
