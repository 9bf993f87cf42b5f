"""The sickbay page: who is hurt, and the clock that heals them."""

from contextlib import suppress
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.access import Viewer
from campaign.fields import DateField, SpanField
from campaign.models import Campaign, Kind
from campaign.pages.base import Visit, about, once, refusals_on, show
from campaign.queries import sickbay as ward
from campaign.services import clock
from rules import BadInput
from rules.calendar import DAY, HOUR, WEEK

SPANS = {"10 min": 10, "1 hour": HOUR, "1 day": DAY, "1 week": WEEK}


class ClockForm(forms.Form):
    span = SpanField(label="Move by", required=False)
    date = DateField(label="Or move to", required=False)

    def minutes(self, campaign: Campaign) -> int:
        span, date = self.cleaned_data["span"], self.cleaned_data["date"]
        if (span is None) == (date is None):
            raise BadInput("span", "Type either a span or a date.")
        return clock.until(campaign, date) if date else span


@about(Viewer.campaigns)
def sickbay(request: Visit, campaign: Campaign) -> HttpResponse:
    context: dict[str, Any] = {"patients": ward.patients(request.viewer, campaign)}
    if request.viewer.referees(campaign.pk):
        last = campaign.entries.live().first()
        if last and last.kind == Kind.CLOCK:
            context |= {"moved": last, "news": ward.news_of(last)}
        context |= {"form": ClockForm(), "fight": campaign.open_fight(), "ahead": _ahead(campaign)}
    return show(request, "sickbay", **context)


@about(Viewer.campaigns, referee=True)
def move(request: Visit, campaign: Campaign) -> HttpResponse:
    """A GET previews the move that a POST makes."""
    form = ClockForm(request.POST or request.GET or None)
    context: dict[str, Any] = {"form": form, "fight": campaign.open_fight()}
    if form.is_valid():
        with refusals_on(form):
            if request.method == "POST":
                once(request, lambda: clock.advance(campaign, form.minutes(campaign)))
                return redirect("sickbay", campaign.pk)
            plan = clock.plan(campaign, form.minutes(campaign))
            context |= {"plan": plan, "news": ward.news(campaign, plan.recoveries)}
    return show(request, "clock", **context)


def _ahead(campaign: Campaign) -> list[tuple[str, clock.Move, list[str]]]:
    """What each of the one-tap moves would do, and to whom."""
    ahead = []
    # At the end of the calendar, the longer moves are not on offer.
    with suppress(BadInput):
        for words, minutes in SPANS.items():
            plan = clock.plan(campaign, minutes)
            ahead.append((words, plan, [each.name for each in plan.patients if not each.archived]))
    return ahead
