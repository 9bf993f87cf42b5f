"""How much visitors with no account slow a referee's hit. The stress command runs this."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from statistics import mean, median
from threading import Event
from time import perf_counter, sleep

from tests.benchmarks.throwaway import Api, owners_token, temporary_site

VISITORS, PROMISE = 16, 2
SHOT = {"rules": {"system": "rotation"}, "target": "JFF777", "damage": "20D-31", "to_hit_dm": 0}
LAB = "/lab/?target=JFF777&damage=20D-{}&armour=0&to_hit_dm=0"
# Each gives a path and a body. They vary, so that no cache or lockout makes them cheap.
REQUESTS = {
    "lab": lambda n: (LAB.format(31 - n % 8), None),
    "odds": lambda n: ("/api/v1/odds/", SHOT | {"damage": f"20D-{31 - n % 8}", "hits": 10}),
    "schema": lambda n: ("/api/v1/schema/", None),
    "password": lambda n: ("/api/v1/token/", {"username": f"guess{n}", "password": "a guess"}),
    "missing": lambda n: (f"/nowhere/{n}/", None),
}


def visit(port, request, numbers, stop, answered):
    """Asks again as soon as it is answered. Gives a count of the statuses."""
    statuses = Counter()
    while not stop.is_set():
        path, body = request(next(numbers))
        method, text = ("POST", json.dumps(body)) if body else ("GET", None)
        connection = HTTPConnection("127.0.0.1", port, timeout=120)
        with closing(connection), suppress(OSError, HTTPException):
            connection.request(method, path, text, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            reply.read()
            statuses[reply.status] += 1
            answered.set()
    return statuses


def hits(api, seconds):
    """The time that each took. Ten a second leave gaps in which a visitor may start work."""
    campaign = api.call("campaigns/", {"name": f"Table {perf_counter()}"})["id"]
    patient = {"campaign": campaign, "name": "Patient", "upp": "99 99 99 99 7 7"}
    times, end = [], perf_counter() + seconds
    while perf_counter() < end:
        if len(times) % 50 == 0:
            target = api.call("characters/", patient | {"name": f"Patient {len(times)}"})["id"]
        began = perf_counter()
        api.call(f"characters/{target}/hits/", {"damage": "1D", "dice": "1"})
        times.append(perf_counter() - began)
        sleep(0.1)
    return times


def slowdown(site, kind, seconds):
    """A hit's times with no visitors and with them, and what the visitors were answered."""
    with ThreadPoolExecutor(VISITORS) as pool, site.start() as running:
        api, stop, numbers = Api(running, owners_token(site)), Event(), count()
        answered = Event()
        hits(api, 0.5)
        alone = hits(api, seconds / 4)
        crowd = [
            pool.submit(visit, api.port, REQUESTS[kind], numbers, stop, answered)
            for _ in range(VISITORS)
        ]
        try:
            beside = hits(api, seconds)
            # A short run on a busy machine still covers one whole request.
            for _ in range(10):
                if not answered.is_set():
                    beside += hits(api, 3)
        finally:
            stop.set()
    return alone, beside, sum((visitor.result() for visitor in crowd), Counter())


def faults(kinds, seconds, say=print):
    """The mean counts too, since a median would hide a few long stalls."""
    say(f"A referee's hit in ms, alone and beside {VISITORS} visitors:")
    with temporary_site() as site:
        for kind in kinds:
            alone, beside, statuses = slowdown(site, kind, seconds)
            pairs = {f.__name__: (f(alone), f(beside)) for f in (median, mean, max)}
            shown = [
                f"{n} {a * 1e3:.0f} to {b * 1e3:.0f} ({b / a:.1f}x)" for n, (a, b) in pairs.items()
            ]
            say(f"  {kind}: {', '.join(shown)}. The visitors got {dict(statuses)}.")
            if not statuses or max(statuses) >= 500:
                yield f"The visitors on {kind} got {dict(statuses)}."
            for name in ("median", "mean"):
                if pairs[name][1] > PROMISE * pairs[name][0]:
                    yield f"Visitors on {kind} slowed the {name} hit more than {PROMISE} times."
