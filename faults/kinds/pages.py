"""The HTML that gateways and firewalls send."""

from http import HTTPStatus

from brownout.faults.fault import Call

_EXPLANATIONS = {
    403: "This request was blocked by the site's security rules.",
    502: "The gateway received an invalid response from the upstream server.",
    503: "No healthy upstream server is available.",
    504: "The upstream server did not respond in time.",
}


def request_id(call: Call) -> str:
    return f"{call.random.getrandbits(48):012x}"


def gateway_page(status: int, call: Call) -> str:
    title = f"{status} {HTTPStatus(status).phrase}"
    return (
        f"<!DOCTYPE html>\n<html>\n<head><title>{title}</title></head>\n<body>\n"
        f"<h1>{title}</h1>\n<p>{_EXPLANATIONS[status]}</p>\n"
        f"<hr><small>Request ID: {request_id(call)}</small>\n</body>\n</html>\n"
    )
