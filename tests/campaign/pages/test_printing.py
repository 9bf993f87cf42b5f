"""What a referee prints or copies is the players' version, unless they ask for their own."""

import re
from html.parser import HTMLParser

import pytest

from campaign.services.care import by_hand, clock
from campaign.services.fight import fights
from campaign.services.people import characters
from campaign.services.record import nights
from rules.calendar import DAY
from tests.campaign.services.play import give, hit

SECRETS = ("Lurker", "Anthrax", "Poisoned round")
VOID_TAGS = ("input", "meta", "link", "img", "br")


class Printed(HTMLParser):
    """The words that the style sheets leave on paper."""

    def __init__(self, page):
        super().__init__()
        self.dropped, self.words = [], []
        self.feed(page.html)
        self.text = " ".join("".join(self.words).split())

    def handle_starttag(self, tag, attrs):
        if tag not in VOID_TAGS:
            self.dropped.append(tag == "form" or "no-print" in dict(attrs).get("class", ""))

    def handle_endtag(self, tag):
        if tag not in VOID_TAGS:
            self.dropped.pop()

    def handle_data(self, data):
        if not any(self.dropped):
            self.words.append(data)


def secrets_in(text):
    return tuple(each for each in SECRETS if each in text)


def copied(page):
    return "".join(re.findall(r'<pre id="markdown">(.*?)</pre>', page.html, re.DOTALL))


@pytest.fixture
def night(campaign, guy, lurker):
    night = nights.start(campaign, "One")
    hit(guy, [2], attacker=lurker)
    by_hand.harm(guy, {"end": 1}, "Poisoned round")
    give(guy, "Anthrax", secret=True, save=2, dice=[1])
    return night


@pytest.fixture
def fight(campaign, night):
    fights.end(fight := campaign.open_fight())
    return fight


@pytest.mark.parametrize("day", ["", "100-1105"])
def test_a_record_is_printed_as_the_players_see_it(desk, campaign, guy, night, day):
    clock.advance(campaign, DAY)
    page = desk.open(guy, at=day)
    assert secrets_in(page.text) == SECRETS
    assert secrets_in(Printed(page).text) == ()
    assert "Hit by an unseen attacker" in Printed(page).text
    assert secrets_in(Printed(desk.open(guy, at=day, **{"for": "referee"})).text) == SECRETS


def test_an_npcs_numbers_and_notes_stay_off_paper(desk, thug, lurker):
    characters.edit(thug, notes="Owes Cr5")
    printed = Printed(desk.open(thug)).text
    assert "Only the referee knows more" in printed
    assert not any(each in printed for each in ("9B8654", "Owes Cr5", "Over the campaign"))
    assert "Owes Cr5" in Printed(desk.open(thug, **{"for": "referee"})).text
    printed = Printed(desk.open(lurker)).text
    assert "The players do not know of this" in printed and "777777" not in printed


def test_a_report_is_printed_and_copied_as_the_players_see_it(desk, fight):
    page, own = desk.open(fight), desk.open(fight, **{"for": "referee"})
    assert secrets_in(page.text) == SECRETS
    for shared in (Printed(page).text, copied(page)):
        assert "an unseen attacker" in shared and secrets_in(shared) == ()
    assert secrets_in(Printed(own).text) == secrets_in(copied(own)) == SECRETS


def test_a_fight_that_the_players_know_nothing_of_is_not_shared(desk, lurker):
    page = desk.open(hit(lurker, [2]).fight)
    assert "Lurker" not in Printed(page).text and copied(page) == ""


def test_a_recap_opens_as_the_players_version(desk, phone, night):
    assert secrets_in(desk.open(night).html) == ()
    assert secrets_in(copied(desk.open(night, **{"for": "referee"}))) == SECRETS
    assert secrets_in(phone.open(night, **{"for": "referee"}).html) == ()


def test_the_api_gives_a_referee_the_players_report(api, referee, fight):
    def told(**query):
        return api(referee).get(f"/api/v1/fights/{fight.pk}/report/", query).json()["markdown"]

    assert (secrets_in(told()), secrets_in(told(**{"for": "players"}))) == (SECRETS, ())
