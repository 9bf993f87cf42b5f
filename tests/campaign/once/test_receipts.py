from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import Entry, Kind, Receipt
from campaign.once.middleware import COUNTED_ONCE
from campaign.services import ledger
from campaign.services.fight import fights
from campaign.services.setup import campaigns
from rules import BadInput, Threshold
from rules.systems import saved as rule_set_file
from tests.campaign.admin.sheet import Sheet
from tests.campaign.once.conftest import saved

KEY = {"Idempotency-Key": "k"}


@pytest.fixture
def fight(campaign, guy):
    return fights.start(campaign)


@pytest.fixture
def shoot(api, referee, guy):
    def send(user=referee, **body):
        return api(user).post(f"/api/v1/characters/{guy.pk}/hits/", body, headers=KEY)

    return send


def hits():
    return Entry.objects.filter(kind=Kind.HIT).count()


@pytest.mark.parametrize("first_reply", ["lost", "waiting", "shown"])
def test_a_repeat_says_what_was_done_and_that_it_counted_once(pages, referee, fight, first_reply):
    client, path = pages(referee), f"/fights/{fight.pk}/next-round/"
    sent = {"copy": "one", "next": f"/campaigns/{fight.campaign_id}/"}
    cookies = deepcopy(client.cookies)
    client.post(path, sent, follow=first_reply == "shown")
    if first_reply == "lost":
        client.cookies = cookies
    said = client.post(path, sent, follow=True).context["messages"]
    assert [each.message for each in said] == ["Round 2 begins.", COUNTED_ONCE]


@pytest.mark.parametrize("first_reply", ["lost", "waiting"])
def test_a_repeat_keeps_its_undo_button(pages, referee, campaign, guy, first_reply):
    client, path = pages(referee), f"/campaigns/{campaign.pk}/effects/"
    sent = {"copy": "one", "to": guy.pk, "effect": campaign.effects.get(name="Fall").pk}
    cookies = deepcopy(client.cookies)
    client.post(path, sent)
    if first_reply == "lost":
        client.cookies = cookies
    page = client.post(path, sent, follow=True)
    undo = f"/entries/{Entry.objects.get(kind=Kind.EFFECT).pk}/undo/"
    assert [each.extra_tags for each in page.context["messages"]] == [undo, ""]
    assert f'action="{undo}"' in page.text


def test_only_a_write_that_stands_is_reported(campaign):
    with ledger.watching() as writes:
        with ledger.rehearsing():
            campaigns.change(campaign, "Reft")
        with pytest.raises(BadInput), ledger.saving():
            campaigns.change(campaign, "Reft")
            campaigns.delete(campaign, "Another name")
        assert not writes.made
        campaigns.change(campaign, "Reft")
        assert writes.made


def test_a_receipt_costs_three_queries(pages, referee, guy):
    client = pages(referee)
    with CaptureQueriesContext(connection) as queries:
        client.post(f"/characters/{guy.pk}/rest/", {"copy": "a"})
    assert sum("campaign_receipt" in each["sql"] for each in queries) == 3


def test_another_copy_or_other_contents_are_a_new_form(pages, referee, campaign):
    client, start = pages(referee), campaign.clock
    for copy, span in [("a", "1 hour"), ("b", "1 hour"), ("b", "2 hours"), ("a", "1 hour")]:
        client.post(f"/campaigns/{campaign.pk}/clock/", {"copy": copy, "span": span})
    campaign.refresh_from_db()
    assert campaign.clock - start == 4 * 60


def test_a_file_counts_by_its_contents(pages, referee, campaign):
    sheet = Sheet(pages(referee), f"/admin/campaign/ruleset/import/?campaign={campaign.pk}")
    for name in ("Ours 1", "Ours 2", "Ours 1"):
        file = rule_set_file.dumps(name, Threshold()).encode()
        sheet.send(file=SimpleUploadedFile("saved.json", file))
    assert campaign.rule_sets.filter(name__startswith="Ours").count() == 2


def test_a_refused_tap_can_be_tried_again(pages, referee, guy):
    client, path = pages(referee), f"/characters/{guy.pk}/rest/"
    assert "already" in client.post(path, {"copy": "a", "resting": "yes"}, follow=True).text
    assert not Receipt.objects.exists()
    client.post(path, {"copy": "b"})
    client.post(path, {"copy": "a", "resting": "yes"})
    guy.refresh_from_db()
    assert guy.health.restless_since is None


def test_a_refused_admin_form_leaves_no_receipt(pages, referee, guy):
    sheet = Sheet(pages(referee), f"/admin/campaign/character/{guy.pk}/change/")
    assert (sheet.send(name="").status_code, Receipt.objects.count()) == (200, 0)


def test_a_refused_call_does_not_use_up_its_key(shoot):
    assert [shoot(damage="many").status_code, shoot(damage="1D").status_code] == [400, 201]


def test_a_key_with_other_contents_is_refused_and_not_reported_as_saved(shoot):
    first = shoot(damage="1D", note="First")
    other = shoot(damage="2D", note="Second")
    assert other.status_code == 422 and "was not saved" in other.json()["detail"]
    assert (shoot(note="First", damage="1D").json(), hits()) == (first.json(), 1)


def test_nobody_gets_anothers_reply(shoot, campaign, player, outsider, pages, referee, guy):
    first = shoot(damage="1D")
    assert shoot(player, damage="1D").status_code == 403
    campaigns.set_member(campaign, outsider, "referee")
    assert shoot(outsider, damage="1D").json()["id"] != first.json()["id"]
    path, sent = f"/characters/{guy.pk}/rest/", {"copy": "a"}
    pages(referee).post(path, sent)
    assert pages(player).post(path, sent).status_code == 403
    assert Client().post(path, sent).url.startswith("/sign-in/")


def test_a_session_and_its_csrf_token_can_send_a_key(referee, guy):
    client = Client(enforce_csrf_checks=True)
    client.force_login(referee, "django.contrib.auth.backends.ModelBackend")

    token = {"X-CSRFToken": str(client.get("/account/").context["csrf_token"])}
    sent = (f"/api/v1/characters/{guy.pk}/hits/", {"damage": "1D"}, "application/json")
    replies = [client.post(*sent, headers=headers) for headers in (KEY | token, KEY | token, KEY)]
    assert ([reply.status_code for reply in replies], hits()) == ([201, 201, 403], 1)


def test_receipts_go_after_a_week_or_with_their_history(shoot, pages, referee, guy, campaign):
    client, first = pages(referee), shoot(damage="1D")
    client.post(f"/characters/{guy.pk}/rest/", {"copy": "a"})
    Receipt.objects.update(made=timezone.now() - timedelta(days=8))
    client.post(f"/characters/{guy.pk}/rest/", {"copy": "b", "resting": "yes"})
    assert (Receipt.objects.count(), shoot(damage="1D").json()) == (2, first.json())
    campaigns.delete(campaign, campaign.name)
    assert Receipt.objects.count() == 1


def test_a_write_is_not_kept_without_its_receipt(shoot, monkeypatch):
    before = saved()
    monkeypatch.setattr(Receipt, "save", fail_to_keep(Receipt.save))
    with pytest.raises(OSError, match="full"):
        shoot(damage="1D")
    assert (saved(), Receipt.objects.count()) == (before, 0)


def fail_to_keep(save):
    def failing(receipt, **options):
        if receipt.reply:
            raise OSError("The disk is full")
        save(receipt, **options)

    return failing
