"""What a recap and a fight's report say of particular nights."""

import pytest

from campaign.access import Viewer
from campaign.queries.record.recap import recap
from campaign.queries.record.report import report
from campaign.services.care import by_hand, clock
from campaign.services.fight import fights
from campaign.services.people import characters
from campaign.services.record import nights, voids
from campaign.services.setup import campaigns
from rules import Cepheus, ImperialDate, Threshold
from rules.calendar import DAY
from tests.campaign.services.play import give, harm, hit


@pytest.fixture
def night(campaign, guy):
    return nights.start(campaign, "One")


@pytest.fixture
def told(referee):
    def words(night, heading):
        return [line.words for line in recap(Viewer(referee), night).sections.get(heading, [])]

    return words


def knock_out(campaign, who):
    characters.edit(who, rule_set=campaigns.rule_set_for(campaign, Threshold()))
    return hit(who, [6, 5], check=2)


def test_fit_on_the_day_that_the_last_wound_closed(campaign, guy, night, told):
    hit(guy, [2])
    clock.advance(campaign, 2 * DAY)
    second = hit(guy, [4])
    clock.advance(campaign, 2 * DAY)
    by_hand.scar(guy, "Stiff", points={"str": 2}, wound=second.number)
    assert told(night, "Recoveries") == ["Got 4 STR back. Fit on 104-1105."]


def test_a_fight_whose_only_hit_was_undone_is_left_out(guy, night, told):
    voids.void(mistake := hit(guy, [2]))
    fights.end(mistake.fight)
    assert told(night, "Fights") == []


def test_a_fight_of_misses_hurt_nobody(guy, night, told):
    fights.end(hit(guy, [2], margin=-1).fight)
    assert told(night, "Fights") == ["1 round, on 100-1105. Nobody was hurt."]


def test_a_lasting_injury_that_is_lifted_says_so(campaign, guy, night, told):
    first, second = (by_hand.scar(guy, name, points={"str": 1}) for name in ("Stiff", "Weak"))
    by_hand.lift(first, "A brace")
    later = nights.start(campaign, "Two")
    by_hand.lift(second, "")
    assert told(night, "Wounds") == [
        "Lasting injury (Stiff), lifted on 100-1105. "
        "Lasting injury (Weak). A permanent loss of 1 STR."
    ]
    assert told(later, "Recoveries") == ["Lasting injury (Weak), lifted on 100-1105."]


def test_someone_who_is_knocked_out_at_the_end_is_named(campaign, thug, night, told, referee):
    fights.end(fight := knock_out(campaign, thug).fight)
    assert told(night, "Fights") == ["1 round against Thug, on 100-1105. It left Thug knocked out."]
    assert "| Thug | Hurt; ended the fight knocked out |" in report(Viewer(referee), fight).markdown


def test_each_night_tells_its_own_part_of_a_fight(campaign, guy, night, told):
    fight = hit(guy, [1]).fight
    fights.next_round(fight)
    hit(guy, [6])
    later = nights.start(campaign, "Two")
    fights.next_round(fight), fights.next_round(fight), fights.end(fight)
    assert told(night, "Fights") == [
        "Rounds 1 to 2, on 100-1105, and not yet over. This part left Guy unconscious."
    ]
    assert told(later, "Fights") == [
        "Rounds 3 to 4, on 100-1105, to its end. This part hurt nobody."
    ]


def test_a_night_that_ends_in_mid_fight_keeps_its_knock_out(campaign, thug, night, referee):
    fight = knock_out(campaign, thug).fight
    before = recap(Viewer(referee), night).markdown
    nights.start(campaign, "Two")
    fights.end(fight)
    assert recap(Viewer(referee), night).markdown == before
    assert "| Thug | Unconscious |" in before


def test_a_fight_is_not_blamed_for_someone_who_was_down_before_it(guy, thug, night, told):
    harm(guy, str=7, dex=7)
    fights.end(hit(thug, [1]).fight)
    assert told(night, "Fights") == ["1 round against Thug, on 100-1105. Nobody was left down."]


def test_a_death_is_dated_by_what_killed(campaign, guy, night, told):
    campaigns.change(campaign, rules=Cepheus())
    clock.advance(campaign, 2 * DAY)
    by_hand.harm(guy, {"int": 1}, "Bad air")
    fatal = {"str": 7, "dex": 7, "end": 7}
    by_hand.harm(guy, fatal, "A fall", since=ImperialDate.parse("101-1105"))
    assert told(night, "Deaths") == ["Died on 101-1105 (A fall)."]


def test_what_a_round_brings_is_reported_in_that_round(campaign, guy, referee):
    fight = fights.start(campaign)
    give(guy, "No air", dice=[1])
    fights.next_round(fight)
    rounds = report(Viewer(referee), fight).rounds
    assert [(number, [each.kind for each in told]) for number, told in rounds] == [
        (1, ["effect"]),
        (2, ["course"]),
    ]
