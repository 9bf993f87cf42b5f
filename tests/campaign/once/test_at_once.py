"""Taps that overlap, which only a real server and a database on disk can show."""

import re
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.benchmarks.throwaway import Api, owners_token, temporary_site

TAPS = 6
PASSWORD = "jump-drive-7"
INVITE = """
from campaign.models import Campaign
from campaign.services.people import accounts
print(accounts.invite(Campaign.objects.get(name="Reft"), accounts.owner()).get_absolute_url())
"""


def at_once(send):
    with ThreadPoolExecutor(TAPS) as pool:
        return list(pool.map(lambda _: send(), range(TAPS)))


def browser():
    session = requests.Session()
    session.trust_env = False
    return session


def test_requests_that_overlap_write_once_and_share_the_reply():
    with temporary_site() as site, site.start() as running:
        api = Api(running, owners_token(site))
        campaign = api.call("campaigns/", {"name": "Reft"})["id"]
        fight = f"fights/{api.call('fights/', {'campaign': campaign})['id']}/"
        replies = at_once(lambda: api.send(f"{fight}extras/", {"count": 2, "upp": "777777"}, "k"))
        assert replies == [(201, api.call(fight))] * TAPS
        assert len(replies[0][1]["combatants"]) == 2

        root = running.address.rstrip("/")
        invite = root + site.run("shell", "--verbosity=0", "-c", INVITE).strip()
        page = browser().get(invite)
        form = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text))
        form |= {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
        for landed in at_once(lambda: browser().post(invite, form, cookies=page.cookies)):
            assert (landed.status_code, landed.url) == (200, f"{root}/campaigns/{campaign}/")
