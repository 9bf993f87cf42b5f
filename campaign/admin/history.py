"""Fights and the history. They are made in play, so the admin only names and voids them."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from campaign.admin.base import CampaignRowAdmin
from campaign.admin.confirmation import MOST_ROWS, confirm
from campaign.models import Entry, Fight
from campaign.models.limits import LONGEST_NOTE
from campaign.services.fight import fights
from campaign.services.ledger import rehearsing
from campaign.services.record import voids
from rules import BadInput
from rules.notation import counted


class RecordAdmin(CampaignRowAdmin):
    ordering = ["-pk"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    @admin.display(description="Date", ordering="time")
    def when(self, row: Fight | Entry) -> str:
        return str(row.date)


class FightAdmin(RecordAdmin):
    purpose = "Give a fight a title and a place, to find it by later."
    list_display = ["named", "when", "state"]
    search_fields = ["title", "place"]
    fields = [("title", "place"), ("when", "state")]
    readonly_fields = ["when", "state"]

    @admin.display(description="Fight", ordering="number")
    def named(self, fight: Fight) -> str:
        return str(fight)

    def state(self, fight: Fight) -> str:
        if fight.open:
            return f"In round {fight.round}"
        return f"Ended after {counted(fight.round, 'round')}"

    def save_model(self, request: HttpRequest, obj: Fight, form: Any, change: bool) -> None:
        fights.rename(obj, **form.cleaned_data)


class VoidForm(forms.Form):
    reason = forms.CharField(
        max_length=LONGEST_NOTE, help_text="It is kept in the history, for referees only."
    )


def _if_voided(chosen: QuerySet[Entry]) -> list[str]:
    entries = list(chosen.order_by("campaign", "-pk"))
    try:
        campaigns = groupby(entries, attrgetter("campaign_id"))
        return [line for _, theirs in campaigns for line in voids.plan(list(theirs)).lines]
    except BadInput:
        # A move of the clock can go once the later entries have, so try them one by one.
        with rehearsing():
            lines = []
            for entry in entries:
                lines += voids.plan([Entry.objects.get(pk=entry.pk)]).lines
                voids.void(entry)
        return lines


class EntryAdmin(RecordAdmin):
    purpose = "Everything that has happened. Nothing is edited here: void a mistake instead."
    actions = ["void"]
    list_display = ["when", "character", "what", "actor_name", "note"]
    list_display_links = ["what"]
    list_filter = ["kind", "voided"]
    sortable_by = ["when"]
    search_fields = ["character__name", "actor__name", "summary", "note", "weapon_name"]
    search_help_text = "Finds names, weapons, notes and what happened."
    fields = [
        "what",
        ("when", "kind"),
        ("who", "actor_name"),
        ("weapon_name", "during"),
        ("note", "shared"),
    ]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).select_related("character", "actor")

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return reverse("entry", args=[obj.pk])

    @admin.display(description="What happened")
    def what(self, entry: Entry) -> str:
        return format_html("<s>{}</s> (voided)" if entry.voided else "{}", entry.summary)

    @admin.display(description="Character")
    def who(self, entry: Entry) -> str:
        return str(entry.character or self.empty_value_display)

    @admin.display(description="By")
    def actor_name(self, entry: Entry) -> str:
        return str(entry.actor or self.empty_value_display)

    @admin.display(description="Fight")
    def during(self, entry: Entry) -> str:
        return str(entry.fight or self.empty_value_display)

    @admin.action(description="Void")
    def void(self, request: HttpRequest, queryset: QuerySet[Entry]) -> HttpResponse:
        # Newest first, since an older entry may be undone only once the later ones are.
        entries = list(queryset.order_by("-pk")[: MOST_ROWS + 1])

        def void_all(reason: str) -> str:
            for entry in entries:
                voids.void(entry, reason)
            return f"Voided {counted(len(entries), 'entry', 'entries')}."

        return confirm(
            request,
            title="Void these entries?" if len(entries) > 1 else "Void this entry?",
            text="A voided entry stays in the history, struck through, and health is worked out "
            "again without it. A void cannot be undone.",
            rows=entries,
            form=VoidForm,
            button="Void",
            danger=True,
            act=void_all,
            changes=lambda: _if_voided(queryset.filter(pk__in=[each.pk for each in entries])),
        )
