"""What a real server lets in, and who gets a thread."""

import asyncio
import json
import re
import shutil
import socket
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from select import select
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from campaign.hosting.serving import bodies
from campaign.hosting.serving.application import THREADS
from campaign.hosting.serving.exchange import Exchange
from campaign.hosting.serving.visitors import MOST_WAITING
from tests.benchmarks.throwaway import owners_token
from tests.campaign.hosting.installation import Installation

JSON = {"Content-Type": "application/json"}
FILES = {"Content-Type": "multipart/form-data; boundary=b"}
GUESS = json.dumps({"username": "referee", "password": "a guess"})
ROUTES = (Path(__file__).parents[1] / "routes.txt").read_text()
PROXY = {"X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def served(migrated_folder, tmp_path_factory):
    """Behind a proxy, so that a test can be visitors at several addresses."""
    site = Installation(shutil.copytree(migrated_folder, tmp_path_factory.mktemp("served") / "d"))
    site.env |= {"SICKBAY_HTTPS": "yes", "SICKBAY_HOSTS": "sickbay.test:8443, other.test"}
    site.env["SICKBAY_VISITOR_RATE"] = "600 / Minute"
    with closing(socket.create_server(("127.0.0.1", 0))) as probe:
        port = probe.getsockname()[1]
    with site.start("--port", port) as running:
        found = SimpleNamespace(site=site, port=port, link=running.link)
        found.token = {"Authorization": f"Token {owners_token(site)}"}
        cookies = ask(found, "GET", urlsplit(running.link).path).headers.get_all("Set-Cookie")
        found.session = {"Cookie": "; ".join(cookie.split(";")[0] for cookie in cookies)}
        yield found


def send(served, method, path, headers=None, body=None):
    connection = HTTPConnection("127.0.0.1", served.port, timeout=30)
    connection.request(method, path, body, PROXY | (headers or {}))
    return connection


def ask(*request):
    with closing(send(*request)) as connection:
        reply = connection.getresponse()
        reply.text = reply.read().decode()
    return reply


@contextmanager
def write_lock(served):
    with closing(sqlite3.connect(served.site.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def answered(connections, seconds=0):
    return len(select([each.sock for each in connections], [], [], seconds)[0])


def test_writes_that_wait_for_the_lock_hold_up_no_read(served):
    with write_lock(served):
        writes = [
            send(served, "POST", "/api/v1/campaigns/", served.token | JSON, f'{{"name": "{n}"}}')
            for n in range(3 * THREADS)
        ]
        for path, headers in [("/", served.session), ("/api/v1/fights/", served.token)]:
            assert ask(served, "GET", path, headers).status == 200
        assert ask(served, "GET", "/health/").status == 200
        assert not answered(writes)
    assert {write.getresponse().status for write in writes} == {201}


def test_a_forecast_waits_for_no_write_and_holds_up_nobody(served):
    def post(route, body):
        return send(served, "POST", f"/api/v1/{route}", served.token | JSON, json.dumps(body))

    campaign = json.load(post("campaigns/", {"name": "Forecasts"}).getresponse())["id"]
    one = {"campaign": campaign, "upp": "99-99-99-7-7-7"}
    pair = [post("characters/", one | {"name": f"C{npc}", "npc": npc}) for npc in (False, True)]
    fighters = [json.load(each.getresponse())["id"] for each in pair]
    fight = json.load(post("fights/", {"campaign": campaign, "combatants": fighters}).getresponse())
    route = f"fights/{fight['id']}/forecast/"
    with write_lock(served):
        writes = [post("campaigns/", {"name": f"Held {n}"}) for n in range(THREADS + 1)]
        assert post(route, {"trials": 10}).getresponse().status == 200
    assert {write.getresponse().status for write in writes} == {201}
    forecasts = [post(route, {"trials": 30_000, "rounds": 40}) for _ in range(2 * THREADS)]
    assert post(f"characters/{fighters[0]}/hits/", {"damage": "1D"}).getresponse().status == 201
    assert answered(forecasts) < THREADS
    assert {each.getresponse().status for each in forecasts} == {200}


def test_no_route_gives_a_visitor_a_thread_of_the_tables(served):
    """One visitor is stuck at the lock, so the others are answered only if they leave its lane."""
    cookie = re.search(r"sickbay_session\w*", served.session["Cookie"])[0]
    forged = {"Authorization": "Token 00", "Cookie": f"{cookie}=abcdefgh12345678"}
    paths = {re.sub(r"{\w+}", "1", path) for path in re.findall(r" (/\S*)", ROUTES)}
    paths = sorted(paths | {"/nowhere/", "/static/rules/hits.css"})
    assert len(paths) > MOST_WAITING
    for start in range(0, len(paths), MOST_WAITING - 1):
        with ExitStack() as opened, write_lock(served):
            guess = json.dumps({"username": f"guess{start}", "password": "a guess"})
            first = {"X-Forwarded-For": f"127.0.1.{start}"}
            waiting = [send(served, "POST", "/api/v1/token/", JSON | first, guess)]
            assert ask(served, "GET", "/", served.session).status == 200
            for number, path in enumerate(paths[start : start + MOST_WAITING - 1]):
                method = "POST" if number % 2 else "GET"
                waiting.append(send(served, method, path, forged if number % 3 else {}))
            for connection in waiting:
                opened.enter_context(closing(connection))
            assert ask(served, "GET", "/", served.session).status == 200
            assert ask(served, "POST", "/api/v1/odds/", served.token | JSON, "{}").status == 400
            assert not answered(waiting)
        assert ask(served, "GET", "/health/").status == 200


def test_a_visitor_past_the_end_of_the_queue_is_told_to_come_back(served):
    with write_lock(served):
        first = send(
            served, "POST", "/api/v1/token/", JSON | {"X-Forwarded-For": "127.0.2.1"}, GUESS
        )
        ask(served, "GET", "/", served.session)
        crowd = [send(served, "GET", "/api/v1/nowhere/") for _ in range(MOST_WAITING + 1)]
        assert answered(crowd, seconds=10)
    replies = {reply.status: reply for reply in map(HTTPConnection.getresponse, [first, *crowd])}
    assert replies[429].headers["Retry-After"] == "10"
    assert "Try again" in json.load(replies[429])["detail"]


@pytest.mark.parametrize(
    ("path", "who", "kind", "limit"),
    [
        ("/api/v1/resolve/", None, JSON, "2.5 MB"),
        ("/api/v1/campaigns/", "token", JSON, "2.5 MB"),
        ("/sign-in/", None, FILES, "2.5 MB"),
        ("/admin/import/campaign/", None, FILES, "2.5 MB"),
        ("/admin/import/campaign/", "session", FILES, "500 MB"),
    ],
)
def test_a_body_declared_too_large_is_refused_before_it_is_sent(served, path, who, kind, limit):
    headers = kind | {"Content-Length": "900000000"} | (getattr(served, who) if who else {})
    reply = ask(served, "POST", path, headers)
    assert reply.status == 413
    assert limit in (json.loads(reply.text)["detail"] if kind is JSON else reply.text)


@pytest.mark.parametrize("chunked", [False, True])
def test_whoever_sends_it_all_regardless_still_hears_why(served, chunked):
    body = iter([bytes(100_000)] * 200) if chunked else bytes(20_000_000)
    reply = ask(served, "POST", "/api/v1/resolve/", JSON, body)
    assert (reply.status, "2.5 MB" in json.loads(reply.text)["detail"]) == (413, True)


def test_a_referees_upload_reaches_the_import_page_and_its_own_limit(served):
    secret = re.search(r"sickbay_csrf\w*=(\w+)", served.session["Cookie"])[1]
    headers = served.session | FILES | {"X-CSRFToken": secret, "Host": "other.test"}
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
    body = head + b"x" * 6_000_000 + b"\r\n--b--\r\n"
    headers["Origin"] = "https://other.test"
    assert ask(served, "POST", "/admin/import/campaign/", headers, body).status == 200


def test_the_first_host_and_its_port_are_in_the_link(served):
    assert served.link.startswith("https://sickbay.test:8443/")
    assert ask(served, "GET", "/sign-in/", {"Host": "sickbay.test:8443"}).status == 200


def test_an_ipv4_address_in_ipv6_form_is_that_address(served):
    ask(served, "POST", "/api/v1/token/", JSON | {"X-Forwarded-For": "::ffff:127.0.3.4"}, GUESS)
    assert ("127.0.3.4",) in served.site.sql("SELECT ip_address FROM axes_accessattempt")


def test_a_header_that_only_looks_like_the_proxys_is_ignored(served):
    posing = {"X-Forwarded-Proto": "http", "X_Forwarded_Proto": "https"}
    assert ask(served, "GET", "/sign-in/", posing).status == 301


def test_bodies_that_are_slow_to_come_hold_no_thread(served):
    headers = served.token | JSON
    with ExitStack() as opened:
        for who in [JSON, *[headers] * THREADS]:
            slow = send(served, "POST", "/api/v1/odds/", who | {"Content-Length": "10"})
            opened.enter_context(closing(slow))
        in_chunks = iter([b'{"name": ', b'"Chunks"}'])
        assert ask(served, "POST", "/api/v1/campaigns/", headers, in_chunks).status == 201
        assert ask(served, "GET", "/health/").status == 200


def test_a_body_that_stops_coming_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "SECONDS_OF_SILENCE", 0)
    sent = []

    async def keep(message):
        sent.append(message)

    silent = Exchange({"path": "/", "headers": []}, asyncio.Event().wait, keep)
    assert asyncio.run(bodies.read(silent, BytesIO(), has_account=False)) is None
    assert sent[0]["status"] == 408
