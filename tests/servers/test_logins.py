"""OAuth: `serve --oauth`, its faults, and logging in through the proxy."""

import asyncio
import base64
import hashlib
import json
import os
import re
import sys
import threading
from contextlib import AsyncExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote_plus, urlencode, urlsplit

import httpx2
import mcp
import pytest
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client
from support.processes import BROWNOUT, brownout, json_lines
from support.wire import HANDSHAKE, LOOKUP, MODERN, HttpClient, StdioClient

CALLBACK, VERIFIER = "http://127.0.0.1/callback", "v" * 43
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")
VISIT = "import sys, urllib.request as u; u.build_opener(u.ProxyHandler({})).open(sys.argv[1])"
WITH_BROWSER = os.environ | {"BROWSER": f"{sys.executable} -c '{VISIT}' %s"}


@pytest.fixture(params=["serve", "proxy"])
async def protected(request, faulty):
    """The URL of a server that wants a login, with these faults on it or on a proxy before it."""
    async with AsyncExitStack() as stack:

        async def start(*faults):
            server = None
            if request.param == "proxy":
                server = {"url": (await stack.enter_async_context(faulty("http", login=True)))["url"]}
            return (await stack.enter_async_context(faulty("http", *faults, server=server, login=True)))[
                "url"
            ]

        yield start


class Login:
    """The steps by hand."""

    def __init__(self, url, callback=CALLBACK, client=None, method="none"):
        self.url, self.origin, self.callback = url, url.removesuffix("/mcp"), callback
        self.http = httpx2.Client(
            base_url=self.origin, verify=False, trust_env=False, headers={"connection": "close"}
        )
        metadata = {"redirect_uris": [callback], "token_endpoint_auth_method": method}
        self.client = client or self.http.post("/register", json=metadata).json()
        self.common = {"client_id": self.client["client_id"], "resource": url}

    def consent(self, **extra):
        query = {
            "response_type": "code",
            "redirect_uri": self.callback,
            "code_challenge": CHALLENGE,
            "state": "s",
        }
        arrivals = tuple(self.callback + rest for rest in ("?", "/?", "&"))
        response = self.http.get("/authorize", params=self.common | query | extra)
        while response.is_redirect and not response.headers["location"].startswith(arrivals):
            response = self.http.get(response.headers["location"])
        self.last_response = response
        return dict(parse_qsl(urlsplit(response.headers.get("location", "")).query))

    def exchange(self, code, verifier=VERIFIER):
        form = {"grant_type": "authorization_code", "code": code, "redirect_uri": self.callback}
        return self.http.post("/token", data=self.common | form | {"code_verifier": verifier}).json()

    def tokens(self, **extra):
        return self.exchange(self.consent(**extra)["code"])

    def refresh(self, tokens):
        form = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
        return self.http.post("/token", data=self.common | form).json()

    def call(self, tokens):
        return HttpClient(self.url, headers={"authorization": f"Bearer {tokens['access_token']}"}).call()


async def test_a_login_step_by_step(protected, tmp_path):
    url = await protected()
    refused = HttpClient(url).call()
    login = Login(url)
    metadata = f"{login.origin}/.well-known/oauth-protected-resource/mcp"
    assert (refused.status, f'resource_metadata="{metadata}"' in refused.headers["www-authenticate"]) == (
        401,
        True,
    )
    assert login.http.get(metadata).json()["resource"] == url
    assert login.http.get("/.well-known/oauth-authorization-server").json()["issuer"] == login.origin
    assert login.client["redirect_uris"] == [CALLBACK]

    assert login.consent(redirect_uri="http://127.0.0.1/unregistered") == {}
    assert login.exchange(login.consent()["code"], "w" * 43)["error"] == "invalid_grant"
    answer = login.consent()
    assert (answer["state"], answer["iss"]) == ("s", login.origin)
    first = login.exchange(answer["code"])
    assert login.exchange(answer["code"])["error"] == "invalid_grant"
    second = login.refresh(first)
    assert login.call(second).data["status"] == "shipped"
    assert login.refresh(first)["error"] == "invalid_grant"
    assert login.call(second).status == 401

    trace = (tmp_path / "trace.jsonl").read_text()
    kept = [
        tokens[key].rpartition(".")[2]
        for tokens in (first, second)
        for key in ("access_token", "refresh_token")
    ]
    assert "oauth/token" in trace
    assert not any(secret in trace for secret in [*kept, answer["code"], VERIFIER])


async def test_bad_requests_get_errors(faulty):
    async with faulty("http", login=True) as entry:
        login = Login(entry["url"])
        assert login.consent(resource="http://127.0.0.1:1/mcp") == {}
        assert login.call({"access_token": "made-up"}).status == 401
        for path in ("/register", "/token", "/authorize"):
            assert login.http.post(path, content=b"\xff{").status_code in (400, 401)
        assert login.http.get("/token", headers={"origin": "http://web.invalid"}).status_code == 403


@pytest.mark.parametrize(
    ("fault", "refreshed"),
    [
        ("token-expired", [200]),
        ("refresh-refused", ["invalid_grant", "invalid_grant"]),
        ("refresh-reused", [401, "invalid_grant"]),
        ("token-endpoint-down,requests=2", ["temporarily_unavailable", "temporarily_unavailable", 200]),
        ("insufficient-scope", [403, 403]),
    ],
)
async def test_what_refreshing_does_and_that_a_new_login_cures(protected, fault, refreshed):
    login = Login(await protected(f"{fault},calls=2"))
    tokens = login.tokens()
    assert [login.call(tokens).status for _ in "123"] == [200, *[403 if "scope" in fault else 401] * 2]
    for expected in refreshed:
        if "error" not in (answer := login.refresh(tokens)):
            tokens = answer
        assert (answer.get("error") or login.call(tokens).status) == expected
    assert login.call(login.refresh(login.tokens(scope="mcp:read mcp:write"))).status == 200


async def test_a_short_token_expires_when_it_said(faulty):
    async with faulty("http", "token-expired,lifetime=1s", login=True) as entry:
        login = Login(entry["url"])
        assert (tokens := login.tokens())["expires_in"] == 1
        await asyncio.sleep(1)
        assert login.call(tokens).status == 401


async def test_the_official_client_logs_in_refreshes_and_meets_other_faults(protected):
    url, visits = await protected("token-expired,calls=1", "truncated,calls=3"), []

    async def open_url(page):
        visits.append(asyncio.create_task(browser.get(page)))

    def plain(**options):
        return httpx2.AsyncClient(verify=False, trust_env=False, **options)

    auth = BrowserAuth("test", open_url=open_url, http_client_factory=plain)
    async with (
        plain(follow_redirects=True) as browser,
        plain(auth=auth) as http,
        mcp.Client(streamable_http_client(url, http_client=http)) as client,
    ):
        whole, cut = [(await client.call_tool(**LOOKUP)).content[0].text for _ in "12"]
        await asyncio.gather(*visits)
    assert (json.loads(whole)["status"], len(cut) < len(whole), len(visits)) == ("shipped", True, 1)


async def test_the_proxy_logs_in_for_a_stdio_client(faulty, tmp_path):
    faults = "token-expired,calls=1", "insufficient-scope,calls=3"
    async with faulty("http", *faults, login=True) as entry:
        command = [*BROWNOUT, "proxy", "--fault", "empty,calls=3", entry["url"]]
        with StdioClient(command, HANDSHAKE, env=WITH_BROWSER) as client:
            assert ["shipped" in str(client.call().message) for _ in "123"] == [True, True, False]
    steps = [
        e["params"] for e in json_lines(tmp_path / "trace.jsonl") if e.get("method", "").startswith("oauth/")
    ]
    assert [step["scope"] for step in steps if "scope" in step] == ["mcp:read", "mcp:read mcp:write"]
    assert [step.get("grant_type") for step in steps].count("refresh_token") == 1


@contextmanager
def stand_in(answer):
    """`answer(handler)` gives a status, headers and a JSON body. Yields the origin and the paths asked."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
            asked.append(self.path)
            status, headers, body = answer(self)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


async def test_a_token_goes_to_no_trace_and_no_other_origin(faulty, tmp_path):
    def upstream(request):
        if "authorization-server" in request.path:
            return (
                200,
                {},
                {"issuer": origin, "authorization_endpoint": origin, "token_endpoint": f"{origin}/t"},
            )
        if request.path == "/t":
            return 307, {"location": other}, {}
        return (
            (401 if request.path == "/mcp" else 404),
            {},
            {"error": f"bad {request.headers['authorization']}"},
        )

    with stand_in(lambda _: (200, {}, {})) as (other, leaked), stand_in(upstream) as (origin, _):
        async with faulty("http", server={"url": f"{origin}/mcp"}, login=True) as entry:
            assert (
                b"a-long-secret"
                in HttpClient(entry["url"], MODERN, {"authorization": "Bearer a-long-secret"}).call().raw
            )
            form = {"grant_type": "refresh_token", "refresh_token": "a-long-secret"}
            url = entry["url"].replace("/mcp", "/token")
            assert (
                httpx2.post(url, data=form, follow_redirects=True, verify=False, trust_env=False).status_code
                == 502
            )
    assert (leaked, "a-long-secret" in (tmp_path / "trace.jsonl").read_text()) == ([], False)


async def test_an_upstream_cannot_ask_for_the_tokens_of_another(faulty):
    with (
        stand_in(lambda _: (200, {}, {})) as (other, asked),
        stand_in(lambda _: (200, {}, {"resource": f"{other}/mcp", "authorization_servers": [other]})) as (
            origin,
            _,
        ),
    ):
        async with faulty("http", server={"url": f"{origin}/mcp"}, login=True) as entry:
            answer = httpx2.get(entry["url"].replace("/mcp", "/authorize"), verify=False, trust_env=False)
    assert (answer.status_code, "another server" in answer.text, asked) == (502, True, [])


def test_oauth_needs_http():
    assert "--oauth needs --http" in brownout("serve", "orders", "--oauth", status=2).stderr


@pytest.mark.slow
async def test_a_login_that_does_not_help_is_not_asked_for_again(faulty, tmp_path):
    async with faulty("http", "auth-expired", login=True) as entry:
        with StdioClient([*BROWNOUT, "proxy", entry["url"]], HANDSHAKE, env=WITH_BROWSER) as client:
            assert all("HTTP 401" in client.call().message["error"]["message"] for _ in "123")
    assert (tmp_path / "trace.jsonl").read_text().count("oauth/authorize") <= 3


@pytest.mark.parametrize(
    ("registered", "used"),
    [
        ("http://127.0.0.1:3000/callback", "http://127.0.0.1:4000/callback"),
        ("http://localhost/callback", "http://localhost:4000/callback"),
        ("http://[::1]/callback", "http://[::1]:4000/callback"),
        ("http://127.0.0.1:3000", "http://127.0.0.1:3000"),
        ("http://127.0.0.1", "http://127.0.0.1:4000"),
    ],
)
async def test_a_loopback_redirect_may_have_any_port_and_no_path(protected, registered, used):
    login = Login(await protected(), registered)
    login.callback = used
    assert login.call(login.tokens()).status == 200


@pytest.mark.parametrize(
    ("registered", "used"),
    [
        ("http://127.0.0.1:3000/callback", "http://127.0.0.1:4000/other"),
        ("http://127.0.0.1:3000/callback", "http://localhost:3000/callback"),
        ("https://127.0.0.1:3000/callback", "https://127.0.0.1:4000/callback"),
    ],
)
async def test_the_rest_of_a_redirect_must_match(protected, registered, used):
    login = Login(await protected(), registered)
    login.callback = used
    assert (login.consent(), login.last_response.status_code) == ({}, 400)


DOCUMENT = "https://127.0.0.1/client.json"
"""A metadata document's URL, as a client ID. The stand-in knows its redirect URIs, and fetches nothing."""


class Upstream:
    """An MCP endpoint with its authorization server, which names itself in its answers.

    It registers clients only if it is given a `client` to hand out. Otherwise it knows only DOCUMENT.
    """

    def __init__(self, client=None, redirects=(CALLBACK,), issuer=None):
        self.client, self.redirects, self.issuer = client, list(redirects), issuer
        self.received = []
        """The path, Authorization header and form of each request."""

    def __call__(self, request):
        origin, url = f"http://{request.headers['host']}", urlsplit(request.path)
        form, authorization = (
            dict(parse_qsl(url.query or request.body.decode())),
            request.headers["authorization"],
        )
        self.received.append((url.path, authorization, form))
        match url.path:
            case "/.well-known/oauth-protected-resource/mcp":
                return 200, {}, {"resource": f"{origin}/mcp", "authorization_servers": [origin]}
            case "/.well-known/oauth-authorization-server":
                return 200, {}, self.metadata(origin)
            case "/register":
                self.redirects = json.loads(request.body)["redirect_uris"]
                return 201, {}, self.client
            case "/authorize":
                return self.authorize(origin, form)
            case "/token" if form.get("redirect_uri", self.redirect) == self.redirect:
                return 200, {}, {"access_token": "the-access-token", "refresh_token": "the-refresh-token"}
            case "/mcp" if authorization == "Bearer the-access-token":
                reply = {"jsonrpc": "2.0", "id": json.loads(request.body)["id"], "result": {"content": []}}
                return 200, {"content-type": "application/json"}, reply
        return 401, {"www-authenticate": "Bearer"}, {}

    def metadata(self, origin):
        return {
            "issuer": origin,
            "authorization_endpoint": f"{origin}/authorize",
            "token_endpoint": f"{origin}/token",
            "revocation_endpoint": f"{origin}/revoke",
            "registration_endpoint": self.client and f"{origin}/register",
            "code_challenge_methods_supported": ["S256"],
            "client_id_metadata_document_supported": True,
            "authorization_response_iss_parameter_supported": True,
        }

    def authorize(self, origin, form):
        self.redirect = form["redirect_uri"]
        asked, *known = [re.sub(r":\d+", "", uri) for uri in [self.redirect, *self.redirects]]
        if asked not in known or form["client_id"] != (self.client or {}).get("client_id", DOCUMENT):
            return 400, {}, {}
        answer = urlencode({"code": "the-code", "state": form["state"], "iss": self.issuer or origin})
        return 302, {"location": f"{self.redirect}{'&' if '?' in self.redirect else '?'}{answer}"}, {}

    def last(self, path):
        return [(authorization, form) for asked, authorization, form in self.received if asked == path][-1]


@pytest.mark.parametrize(
    "callback", ["http://127.0.0.1:3000/callback", "http://localhost:3000", "http://127.0.0.1/a/b?app=1"]
)
async def test_a_client_with_a_metadata_document_logs_in_through_the_proxy(faulty, callback):
    with stand_in(upstream := Upstream(redirects=[callback])) as (origin, _):
        async with faulty("http", server={"url": f"{origin}/mcp"}, login=True) as entry:
            login = Login(entry["url"], callback, {"client_id": DOCUMENT})
            offered = login.http.get("/.well-known/oauth-authorization-server").json()
            answer = login.consent()
            assert login.call(login.exchange(answer["code"])).status == 200
    assert offered["client_id_metadata_document_supported"]
    assert answer["iss"] == offered["issuer"] == login.origin
    assert login.last_response.headers["location"].count("app=1") == callback.count("app=1")
    assert upstream.last("/token")[1]["resource"] == f"{origin}/mcp"


async def test_an_answer_from_another_issuer_is_not_passed_off_as_the_proxys(faulty):
    with stand_in(Upstream(issuer="http://127.0.0.1/another")) as (origin, _):
        async with faulty("http", server={"url": f"{origin}/mcp"}, login=True) as entry:
            login = Login(entry["url"], client={"client_id": DOCUMENT})
            assert (login.consent(), login.last_response.status_code) == ({}, 502)


def call_through_stdio(origin, **env):
    with StdioClient([*BROWNOUT, "proxy", f"{origin}/mcp"], env=WITH_BROWSER | env) as client:
        reply = client.call().message
    return reply, client.stderr.decode()


def test_a_stdio_proxy_logs_in_with_the_users_metadata_document():
    with stand_in(Upstream()) as (origin, _):
        refused, advice = call_through_stdio(origin)
        reply, _ = call_through_stdio(origin, BROWNOUT_CLIENT_ID=DOCUMENT)
    assert "HTTP 401" in refused["error"]["message"]
    assert "Set BROWNOUT_CLIENT_ID to the URL of your client ID metadata document" in advice
    assert reply["result"] == {"content": []}


@pytest.mark.parametrize("method", ["client_secret_basic", "client_secret_post", "none"])
def test_a_stdio_proxy_authenticates_as_it_was_registered(method):
    name, secret = "urn:client 1", "a+b/c%41:é"
    upstream = Upstream({"client_id": name, "client_secret": secret, "token_endpoint_auth_method": method})
    with stand_in(upstream) as (origin, _):
        assert "result" in call_through_stdio(origin)[0]
    authorization, form = upstream.last("/token")
    assert form.get("client_secret") == (secret if method == "client_secret_post" else None)
    if method == "client_secret_basic":
        pair = base64.b64decode(authorization.removeprefix("Basic ")).decode().split(":")
        assert [unquote_plus(half) for half in pair] == [name, secret]
    else:
        assert authorization is None


async def test_a_stored_login_reaches_its_own_upstream_and_no_other(faulty):
    """As when a client keeps its tokens, and the proxy is started again before this upstream or another."""
    own, other = Upstream({"client_id": "c", "client_secret": "the-client-secret"}), Upstream()

    def use_everything(url):
        later, basic = Login(url, client=login.client), ("c", login.client["client_secret"])
        later.http.post("/token", data={"grant_type": "client_credentials"}, auth=basic)
        later.http.post("/revoke", data={"token": tokens["refresh_token"]})
        return later.call(tokens).status, later.refresh(tokens).get("error")

    with stand_in(own) as (own_origin, _), stand_in(other) as (other_origin, _):
        async with faulty("http", server={"url": f"{own_origin}/mcp"}, login=True) as entry:
            tokens = (login := Login(entry["url"])).tokens()
        async with faulty("http", server={"url": f"{own_origin}/mcp"}, login=True) as entry:
            assert use_everything(entry["url"]) == (200, None)
        async with faulty("http", server={"url": f"{other_origin}/mcp"}, login=True) as entry:
            assert use_everything(entry["url"]) == (401, "invalid_client")
    assert other.received == [("/mcp", None, {})]
    assert own.last("/token")[1]["refresh_token"] == own.last("/revoke")[1]["token"] == "the-refresh-token"
    assert f"Basic {base64.b64encode(b'c:the-client-secret').decode()}" in str(own.received)
