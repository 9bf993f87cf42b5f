"""How long a hit takes to reach the phones, with six at each table and every table in a fight.

python -m tests.benchmarks.polling [TABLES ...] [--against CHECKOUT]
"""

import re
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from random import Random
from statistics import median, quantiles
from threading import Event
from time import monotonic, sleep
from unittest.mock import patch

from tests.benchmarks.throwaway import Api, Phone, database_name, fill, temporary_site
from tests.campaign.hosting import installation

HERE = Path(__file__).parents[2]
# Each table takes a hit this often, in seconds. One table alone is hit oftener, for more samples.
BETWEEN_HITS, BETWEEN_HITS_ALONE = 10, 1.3
# The most milliseconds for the median, by the number of tables.
PROMISES = {1: 100, 50: 250}
TIMES_THE_HIT = 8
STRAGGLERS = 20
# Releases up to 0.3.0 give the revision in the second form, and hold no poll.
REVISION = re.compile(r'(?:data-revision=|"Seen-Revision": )"([0-9]+)"')


class Player:
    """Polls the fight as poll.js does, and notes when each revision arrives."""

    def __init__(self, running, session, campaign):
        self.phone, self.campaign, self.arrived = Phone(running, session), campaign, []
        self.page = f"campaigns/{campaign}/fight/"
        html = self.phone.open(self.page)
        self.seen, self.is_held = int(REVISION.search(html)[1]), "data-revision" in html

    def follow(self, after, done):
        headers = {"HX-Request": "true", "Wait-For-Campaign": self.campaign}
        with closing(self.phone.connection):
            while not done.wait(after):
                began = monotonic()
                try:
                    html = self.phone.open(self.page, headers | {"Seen-Revision": self.seen})
                except (OSError, HTTPException):
                    if done.is_set():
                        return
                    raise
                if html:
                    self.seen = int(REVISION.search(html)[1])
                    self.arrived.append((self.seen, monotonic()))
                after = 0 if html and self.is_held else -(monotonic() - began) % 1

    def delay(self, revision, sent):
        return next((at for seen, at in self.arrived if seen >= revision), float("inf")) - sent


def hit(api, table, number):
    """Gives the seconds that it took."""
    began, target = monotonic(), table["party"][number % len(table["party"])]
    api.call(f"characters/{target}/hits/", {"damage": "1D", "dice": "1"})
    return monotonic() - began


def referee(api, table, times):
    """Gives the revision that shows each hit, and when the hit was sent."""
    revision, sent = api.call(f"campaigns/{table['campaign']}/")["revision"], []
    for number, due in enumerate(times):
        sleep(max(0, due - monotonic()))
        sent.append((revision + 1 + number, monotonic()))
        hit(api, table, number)
    return sent


def play(site, tables, seconds):
    """The seconds that a hit takes with nobody polling, and from each hit to each of its phones."""
    random, done = Random(0), Event()
    gap = BETWEEN_HITS if len(tables) > 1 else BETWEEN_HITS_ALONE
    with ThreadPoolExecutor(7 * len(tables)) as pool, site.start() as running:
        try:
            # A table's first hit opens its fight.
            for table in tables:
                hit(Api(running, table["token"]), table, 0)
            api = Api(running, tables[-1]["token"])
            alone = median(hit(api, tables[-1], number) for number in range(12))
            seats = [[Player(running, s, t["campaign"]) for s in t["players"]] for t in tables]
            following = [pool.submit(p.follow, random.random(), done) for s in seats for p in s]
            begin, games = monotonic() + 3, []
            for table, players in zip(tables, seats, strict=True):
                first = begin + random.uniform(0, gap)
                times = [first + number * gap for number in range(max(1, int(seconds / gap)))]
                games.append(
                    (pool.submit(referee, Api(running, table["token"]), table, times), players)
                )
            due = [(p, *sent) for hits, players in games for sent in hits.result() for p in players]
            end = monotonic() + STRAGGLERS
            while monotonic() < end and any(p.seen < revision for p, revision, _ in due):
                sleep(0.1)
        finally:
            done.set()
    for each in following:
        each.result()
    return alone, [player.delay(revision, sent) for player, revision, sent in due]


def measure(checkout, counts, seconds):
    """Prints the figures, and yields each promise that they break."""
    print(f"{checkout}, on {database_name()}. Milliseconds from a hit to a phone:", flush=True)
    manage = [sys.executable, str(checkout / "manage.py")]
    with patch.object(installation, "MANAGE", manage), temporary_site() as site:
        tables = fill(site, max(counts), weeks=1)
        for count in counts:
            alone, delays = play(site, tables[:count], seconds)
            usual, slow = median(delays), quantiles(delays, n=20, method="inclusive")[-1]
            print(
                f"{count:3} tables: median {usual * 1e3:.0f}, 95th percentile {slow * 1e3:.0f}, "
                f"worst {max(delays) * 1e3:.0f}. "
                f"The median is {usual / alone:.1f} times the hit itself ({alone * 1e3:.0f}).",
                flush=True,
            )
            if usual * 1e3 > PROMISES.get(count, float("inf")):
                yield f"With {count} tables a hit took over {PROMISES[count]} ms to arrive."
            if count == 1 and usual > TIMES_THE_HIT * alone:
                yield f"A hit took over {TIMES_THE_HIT} times its own time to arrive."


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", type=int, default=list(PROMISES))
    parser.add_argument("--seconds", type=int, default=20, help="of play, for each count of tables")
    parser.add_argument("--against", type=Path, help="another checkout to time, such as a release")
    options = parser.parse_args()
    broken = list(measure(HERE, options.tables, options.seconds))
    if options.against:
        list(measure(options.against.resolve(), options.tables, options.seconds))
    sys.exit("\n".join(broken) or 0)


if __name__ == "__main__":
    main()
