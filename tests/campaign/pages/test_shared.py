"""What the players' pages share is drawn once for each revision, and belongs to none of them."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from time import sleep

import pytest
from django.contrib.auth.models import User

from campaign.hosting.carrying import renew_own_revisions
from campaign.models import Campaign, Character, Role
from campaign.pages import shared
from campaign.services.fight import attacks
from campaign.services.ledger import writing
from campaign.services.people import characters
from campaign.services.setup import campaigns
from rules import BadInput
from tests.campaign.conftest import AVERAGE
from tests.campaign.pages.conftest import Reader
from tests.campaign.services.play import hit

SHARED = ["", "fight/", "screen/", "sickbay/"]
POLL = {"Seen-Revision": "0", "HX-Request": "true"}


@pytest.fixture
def ana(campaign):
    """A second player's character, whose rifle has fired and so can be reloaded."""
    campaign.weapons.filter(name="Rifle").update(magazine=20)
    rifle, user = campaign.weapons.get(name="Rifle"), User.objects.create_user("ana")
    return characters.create(campaign, "Ana", AVERAGE, player=user, weapon=rifle)


@pytest.fixture
def fight(campaign, guy, ana, thug, lurker):
    hit(lurker, [1], attacker=guy)
    hit(thug, [1], attacker=guy)
    attacks.attack([attacks.Shot(attacker=ana, target=guy, armour=0, dice="1 1 1")])
    return campaign.open_fight()


def path(campaign, page):
    return f"/campaigns/{campaign.pk}/{page}"


def marked_as_own(page):
    return re.findall(r"(\w+) \(you\)", page.text)


@pytest.mark.parametrize("page", ["", "fight/"])
def test_each_player_gets_their_own_marks(page, campaign, fight, ana, phone, pages):
    hers = Reader(pages(ana.player))
    seen = [marked_as_own(each.open(path(campaign, page))) for each in (hers, phone, hers)]
    assert seen == [["Ana"], ["Guy"], ["Ana"]]


def test_nobody_gets_anothers_form(campaign, fight, ana, phone, pages):
    where, reload = path(campaign, "fight/"), f"/characters/{ana.pk}/reload/"
    hers = Reader(pages(ana.player))
    first, again = (hers.open(where).forms[reload] for _ in range(2))
    assert first["copy"] != again["copy"]
    for page in (phone.open(where), phone.open(path(campaign, "screen/"))):
        assert reload not in page.forms and "Attack as Ana" not in page.text
        assert first["copy"] not in page.html and first["csrfmiddlewaretoken"] not in page.html


def test_a_choice_is_offered_only_to_the_defenders_player(campaign, guy, ana, phone, pages):
    [tied] = attacks.attack([attacks.Shot(target=guy, damage="4D", dice="2 4 3 4")])
    assert tied.tied
    hers, choose = Reader(pages(ana.player)), f"/entries/{tied.pk}/choose/"
    offered = [choose in each.open(path(campaign, "fight/")).forms for each in (hers, phone, hers)]
    assert offered == [False, True, False]


@pytest.mark.parametrize("page", SHARED)
def test_a_referee_who_looks_first_leaves_no_secret(page, campaign, fight, desk, phone):
    assert ("Lurker" in desk.open(path(campaign, page)).html) == (page != "screen/")
    assert "Lurker" not in phone.open(path(campaign, page)).html


@pytest.mark.parametrize("page", ["", "fight/", "sickbay/"])
def test_a_change_of_role_counts_at_once(page, campaign, fight, player, phone):
    seat, where = campaign.members.filter(user=player), path(campaign, page)
    for role in (Role.PLAYER, Role.REFEREE, Role.PLAYER):
        seat.update(role=role)
        assert ("Lurker" in phone.open(where).html) == (role == Role.REFEREE)
    seat.delete()
    assert phone.open(where).status == 404


@pytest.mark.parametrize("page", ["", "fight/", "sickbay/"])
def test_view_as_a_player_and_back(page, campaign, fight, desk, phone):
    where = path(campaign, page)
    desk.client.post("/account/view-as/", {"role": "player", "copy": "1"})
    seen = desk.open(where)
    assert "Back to referee" in seen.text and "Lurker" not in seen.html
    assert "Back to referee" not in phone.open(where).text
    desk.send(seen, "view-as/")
    assert "Lurker" in desk.open(where).html


@pytest.mark.parametrize("page", SHARED)
def test_a_write_is_seen_at_once(page, campaign, fight, guy, phone):
    phone.open(path(campaign, page))
    characters.edit(guy, name="Renamed")
    assert "Renamed" in phone.open(path(campaign, page)).text


@pytest.mark.parametrize("page", SHARED)
def test_a_restore_is_seen_at_once(page, campaign, fight, guy, phone):
    shown = Campaign.objects.get().revision
    phone.open(path(campaign, page))
    # The backup is one write behind, so that a restore which only added one would be missed.
    Campaign.objects.update(revision=shown - 1)
    Character.objects.filter(pk=guy.pk).update(name="Restored")
    renew_own_revisions()
    assert "Restored" in phone.open(path(campaign, page)).text


def test_a_campaign_that_takes_a_deleted_ones_id_shows_nothing_of_it(referee, player, phone):
    def found(name):
        campaign = Campaign.objects.create(pk=500, name=name, clock=0)
        campaign.rule_set = campaign.rule_sets.create(name="Rotation")
        campaign.save()
        characters.create(campaign, name, AVERAGE, player=player)
        characters.create(campaign, f"{name}’s friend", AVERAGE)
        return campaign, [phone.open(path(campaign, page)).text for page in SHARED[:3]]

    campaigns.delete(found("Former")[0], "Former")
    for text in found("Latter")[1]:
        assert "Latter’s friend" in text and "Former" not in text


@pytest.mark.parametrize(("page", "most"), [("", 3), ("fight/", 4), ("sickbay/", 3)])
def test_a_further_phone_costs_few_queries(
    page, most, campaign, fight, ana, phone, pages, django_assert_num_queries
):
    pages(ana.player).get(path(campaign, page), headers=POLL)
    with django_assert_num_queries(most):
        news = phone.client.get(path(campaign, page), headers=POLL).text
    assert "Guy" in news and 'id="today"' in news and "<head>" not in news


def test_one_thread_draws_while_the_others_wait():
    campaign, together, drawings = Campaign(pk=1), Barrier(6), []

    @shared.once_per_revision
    def draw(onlooker, campaign):
        sleep(0.05)
        drawings.append(object())
        return drawings[-1]

    def ask(_):
        together.wait()
        return draw(campaign)

    with ThreadPoolExecutor(6) as phones:
        assert list(phones.map(ask, range(6))) == drawings * 6


def test_only_so_many_campaigns_are_kept():
    draw = shared.once_per_revision(lambda onlooker, campaign: object())
    tables = [Campaign(pk=pk) for pk in range(shared.CAMPAIGNS_KEPT + 1)]
    first = [draw(each) for each in tables]
    assert draw(tables[-1]) is first[-1] and draw(tables[0]) is not first[0]


def test_a_refused_write_leaves_no_revision_to_draw_under(campaign):
    campaign.refresh_from_db()
    before = campaign.revision
    with pytest.raises(BadInput), writing(campaign):
        raise BadInput("dice", "No.")
    assert campaign.revision == before
