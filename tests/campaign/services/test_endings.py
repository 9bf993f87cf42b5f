"""A fight's report and What if? agree, and cost the same however long the past."""

from random import Random

from django.db.models import Q

from campaign.access import Viewer
from campaign.models import Kind, replay
from campaign.queries.record import what_if
from campaign.queries.record.report import report
from campaign.services.care import clock
from campaign.services.fight import fights
from campaign.services.people import characters
from campaign.services.record import voids
from rules import Threshold
from rules.calendar import HOUR
from rules.recovery.events.base import Event
from tests.benchmarks import years
from tests.campaign.services.play import health_of, hit


def test_a_knock_out_has_one_ending(campaign, thug, referee):
    characters.edit(thug, rule_set=campaign.rule_sets.get(name="Threshold"))
    fight = hit(thug, [6, 5], check=2).fight

    def endings():
        _, [ending] = what_if.replay(fight, Threshold())
        return {report(Viewer(referee), fight).standings[-1].condition, ending.was, ending.would_be}

    assert endings() == {"unconscious"}
    fights.end(fight)
    assert endings() == {"hurt"}


def test_a_longer_past_is_not_replayed(referee, monkeypatch, django_assert_max_num_queries):
    campaign, apply = years.found(referee, players=1), Event.apply

    def cost(weeks):
        years.play(campaign, weeks)
        fight, applied = campaign.fights.first(), []
        with monkeypatch.context() as patch, django_assert_max_num_queries(99) as queries:
            patch.setattr(Event, "apply", lambda *args: applied.append(1) or apply(*args))
            report(Viewer(referee), fight)
            what_if.replay(fight, Threshold())
        return len(applied), len(queries)

    assert cost(2) == cost(2)


def test_a_checkpoint_never_differs_from_the_history(campaign, guy):
    characters.edit(guy, years.STOUT, armour=None)
    roller = Random(3)
    for _ in range(6):
        for _ in range(2):
            hit(guy, [roller.randint(1, 3)])
        clock.advance(campaign, roller.randint(1, 99) * HOUR)
        if roller.random() < 0.5:
            voids.void(roller.choice(list(guy.entries.live().filter(kind=Kind.HIT))))
        for number in range(1, campaign.entries.count() + 2, 2):
            from_the_start = health_of(guy, Q(position__lt=number))
            assert replay.health_before(guy, number) == from_the_start
