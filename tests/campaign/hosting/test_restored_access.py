"""A restore takes the campaigns back, and lets nobody in who has since been shut out."""

from urllib.request import Request

import pytest

from tests.benchmarks.throwaway import Api, owners_token
from tests.campaign.hosting.installation import Installation

GRANT = """
from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token
from campaign.models import Campaign
from campaign.services.people import accounts, screen_links
from campaign.services.setup import campaigns
for name in ("kept", "revoked"):
    user = User.objects.create_superuser(name)
    campaign = campaigns.create(name, user)
    Token.objects.create(user=user)
    screen_links.make(campaign, user)
    accounts.invite(campaign, user)
    accounts.sign_in_path(user)
"""
HOLDERS = {
    "authtoken_token": "user_id",
    "campaign_screenlink": "referee_id",
    "campaign_invite": "referee_id",
    "campaign_signinlink": "user_id",
}


@pytest.fixture
def backup(site):
    site.run("shell", "-c", GRANT)
    site.run("backup")
    return site.backups("manual")[0]


def holders(site):
    return [site.sql(f"SELECT {column} FROM {table}") for table, column in HOLDERS.items()]


@pytest.mark.parametrize("lost", [False, True], ids=["by the database", "by the newest backup"])
def test_what_was_revoked_stays_revoked(site, backup, lost):
    for table, column in HOLDERS.items():
        site.sql(f"DELETE FROM {table} WHERE {column} = 2")
    site.sql("UPDATE auth_user SET password = 'new', is_active = 0, is_superuser = 0 WHERE id = 2")
    site.sql("UPDATE campaign_campaign SET name = 'Mistake ' || id")
    accounts = site.sql("SELECT * FROM auth_user")
    if lost:
        site.run("backup")
        site.database.unlink()
    site.run("restore", backup)
    assert site.sql("SELECT name FROM campaign_campaign ORDER BY id") == [("kept",), ("revoked",)]
    assert holders(site) == [[(1,)]] * len(HOLDERS)
    assert site.sql("SELECT * FROM auth_user") == accounts


def test_another_sites_accounts_have_no_say(site, backup, tmp_path):
    other = Installation(tmp_path / "other")
    with other.start():
        other.run("restore", backup)
    assert holders(other) == holders(site)
    assert other.sql("SELECT * FROM auth_user") == site.sql("SELECT * FROM auth_user")


def test_an_open_phone_stays_signed_in_and_is_shown_the_restored_state(site):
    with site.start() as running:
        api = Api(running, owners_token(site))
        campaign = api.call("campaigns/", {"name": "Spinward"})["id"]
        site.run("backup")
        phone = running.signed_in()

        def add(name):
            api.call("characters/", {"campaign": campaign, "name": name, "upp": "777777"})
            return api.call(f"campaigns/{campaign}/")["revision"]

        def poll(revision):
            address = f"{running.address}/campaigns/{campaign}/"
            return phone.open(Request(address, headers={"Seen-Revision": str(revision)}))

        seen = add("Mistake")
        assert poll(seen).status == 204
        site.run("restore", *site.backups("manual"))
        assert add("Guy") > seen
        page = poll(seen).read()
    assert b"Guy" in page and b"Mistake" not in page


def test_a_database_put_back_by_hand_reuses_no_revision(site, backup):
    revisions = "SELECT revision FROM campaign_campaign"
    with site.start():
        site.sql("UPDATE campaign_campaign SET revision = revision + 5")
        seen = site.sql(revisions)
    for stale in site.data.glob("sickbay.sqlite3*"):
        stale.unlink()
    backup.rename(site.database)
    with site.start():
        assert min(site.sql(revisions)) > max(seen)
