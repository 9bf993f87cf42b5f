"""Times the pages that cost most to draw, in this process and with no server.

python -m tests.benchmarks.pages

Each round follows a write, so nothing that was drawn in the round before can serve again.
"""

import os
from argparse import ArgumentParser
from random import Random
from statistics import median
from time import process_time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.db import connection  # noqa: E402
from django.db.models import F  # noqa: E402
from django.test import Client  # noqa: E402

from campaign.models import Campaign  # noqa: E402
from tests.benchmarks import years  # noqa: E402

POLL = {"Seen-Revision": "0", "HX-Request": "true"}
CROWD = 300


def browser(user):
    client = Client(SERVER_NAME="localhost")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def crowded(referee):
    """A campaign of 300 characters, each with their own UPP, weapon and armour."""
    campaign, random = years.found(referee), Random(0)
    weapons, armour = list(campaign.weapons.all()), list(campaign.armour.all())
    for number in range(CROWD - campaign.characters.count()):
        upp = years.Characteristics.parse("".join(random.choices("456789ABC", k=6)))
        gear = {"weapon": random.choice(weapons), "armour": random.choice(armour)}
        years.characters.create(campaign, f"NPC {number}", upp, npc=True, **gear)
    return campaign


def requests():
    """By name, a browser, a page and headers, in the order in which they are asked for."""
    desk = browser(referee := User.objects.create_user("referee"))
    years.play(table := years.found(referee), weeks=3)
    years.fight_begins(table)
    party, crowd = list(table.characters.filter(npc=False)), crowded(referee)
    first, second = (browser(each.player) for each in party[:2])
    one_of_crowd = browser(crowd.characters.filter(npc=False)[0].player)
    fight, record = f"/campaigns/{table.pk}/fight/", party[0].get_absolute_url()
    return {
        "A fight reaches the first phone": (first, fight, POLL),
        "Each further phone": (second, fight, POLL),
        "The shared screen, after them": (desk, f"/campaigns/{table.pk}/screen/", POLL),
        "The fight screen's redraw": (desk, fight, {"HX-Request": "true"}),
        "A record, referee": (desk, record, {}),
        "The same, with no players' version": (desk, f"{record}?for=referee", {}),
        "Roster of 300, referee": (desk, crowd.get_absolute_url(), {}),
        "Roster of 300, player": (one_of_crowd, crowd.get_absolute_url(), {}),
        "Hazard or drug to one of 300": (desk, f"/campaigns/{crowd.pk}/effects/", {}),
    }


def cost(client, page, headers):
    """The milliseconds of CPU time, and the queries, that a request takes."""
    queries = []
    with connection.execute_wrapper(lambda run, *query: queries.append(1) or run(*query)):
        began = process_time()
        assert client.get(page, headers=headers).status_code == 200
        return 1000 * (process_time() - began), len(queries)


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    connection.creation.create_test_db(verbosity=0, serialize=False)
    asked = requests()
    costs = {name: [] for name in asked}
    for _ in range(rounds):
        Campaign.objects.update(revision=F("revision") + 1)
        for name, request in asked.items():
            costs[name].append(cost(*request))
    print(f"CPU time, the median of {rounds}:")
    for name, each in costs.items():
        print(f"{name:36}{median(time for time, _ in each):7.1f} ms{each[-1][1]:4} queries")


if __name__ == "__main__":
    main()
