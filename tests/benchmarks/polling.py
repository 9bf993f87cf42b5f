"""How many tables of six polling players one process holds, with every table in a fight.

python -m tests.benchmarks.polling
"""

import re
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from statistics import median
from time import monotonic, sleep

from tests.benchmarks.throwaway import Api, Phone, database_name, fill, temporary_site

SECONDS, BETWEEN_HITS, PROMISE = 30, 10, 2


def follow(phone, page, begin, end):
    """Polls as the page does. Gives when each revision arrived."""
    arrived, seen = [], "0"
    with closing(phone.connection):
        while begin < end:
            sleep(max(0, begin - monotonic()))
            if html := phone.open(page, {"Seen-Revision": seen, "HX-Request": "true"}):
                seen = re.search(r'"Seen-Revision": "([0-9]+)"', html)[1]
                arrived.append((int(seen), monotonic()))
            # A poll that falls due while the last is still out is dropped.
            begin += 1 + int(monotonic() - begin)
    return arrived


def referee(api, table, begin):
    """Gives when each hit was sent, and the revision that shows it."""
    sent = []
    for number in range(SECONDS // BETWEEN_HITS):
        sleep(max(0, begin + number * BETWEEN_HITS - monotonic()))
        now = monotonic()
        api.call(f"characters/{table['party'][number]}/hits/", {"damage": "1D", "dice": "1"})
        sent.append((api.call(f"campaigns/{table['campaign']}/")["revision"], now))
    return sent


def delays(running, tables):
    """For each hit and each player at its table, the seconds from sending it to seeing it."""
    random, begin = Random(0), monotonic() + 1
    # Phones join over the first seconds, and stay for stragglers after the last hit.
    first_hit, end = begin + 10, begin + 10 + SECONDS + 2 * PROMISE
    with ThreadPoolExecutor(7 * len(tables)) as pool:
        games = []
        for table in tables:
            api, page = Api(running, table["token"]), f"campaigns/{table['campaign']}/fight/"
            hits = pool.submit(referee, api, table, first_hit + random.uniform(0, BETWEEN_HITS))
            for session in table["players"]:
                joins = begin + random.uniform(0, 8)
                games.append((hits, pool.submit(follow, Phone(running, session), page, joins, end)))
    return sorted(
        next((at for seen, at in polls.result() if seen >= revision), float("inf")) - sent
        for hits, polls in games
        for revision, sent in hits.result()
    )


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", type=int, default=list(range(5, 41, 5)))
    steps = parser.parse_args().tables
    with temporary_site() as site:
        tables = fill(site, max(steps), weeks=1)
        with site.start() as running:
            print(f"On {database_name()}, seconds from a hit to a player's page:")
            for count in steps:
                found = delays(running, tables[:count])
                line = f"{count:3} tables: median {median(found):.2f}, worst {found[-1]:.2f}"
                print(line, flush=True)
                if found[-1] > PROMISE:
                    break


if __name__ == "__main__":
    main()
