"""Narrowing a history, for the medical record and the API alike."""

from typing import Any

import django_filters
from django.db.models import QuerySet

from campaign.access import Viewer
from campaign.access.entries import matching, of_kind
from campaign.fields import DateField
from campaign.models import Entry, Kind
from rules import ImperialDate
from rules.calendar import last_minute


class DateFilter(django_filters.Filter):
    field_class = DateField


class HistoryFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(label="Search", method="search", max_length=200)
    kind = django_filters.ChoiceFilter(
        label="Kind", choices=Kind.choices, empty_label="All", method="shown_as"
    )
    since = DateFilter(label="From", method="from_day")
    until = DateFilter(label="To", method="to_day")

    def __init__(self, data: Any, entries: QuerySet[Entry], viewer: Viewer, campaign: int) -> None:
        super().__init__(data, entries)
        self.viewer, self.campaign = viewer, campaign

    def search(self, entries: QuerySet[Entry], name: str, words: str) -> QuerySet[Entry]:
        return entries.filter(matching(self.viewer, self.campaign, words))

    def shown_as(self, entries: QuerySet[Entry], name: str, kind: str) -> QuerySet[Entry]:
        return entries.filter(of_kind([kind], self.viewer.referees(self.campaign)))

    def from_day(self, entries: QuerySet[Entry], name: str, day: ImperialDate) -> QuerySet[Entry]:
        return entries.filter(time__gte=day.minutes)

    def to_day(self, entries: QuerySet[Entry], name: str, day: ImperialDate) -> QuerySet[Entry]:
        return entries.filter(time__lte=last_minute(day))
