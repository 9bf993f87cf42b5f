"""A character's page, which is the medical record, and what its player can change there."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.access import Viewer, characters, entries
from campaign.fields import DateField
from campaign.fingerprints import fingerprint, must_match
from campaign.models import Character, Kind
from campaign.models.limits import LONGEST_TEXT
from campaign.models.replay import health_at
from campaign.pages import fields
from campaign.pages.base import PageRequest, about, back, button, refusals_on, show
from campaign.pages.record.history import page_of
from campaign.pages.record.paper import on_paper
from campaign.queries.record import chart as course
from campaign.services.fight import attacks
from campaign.services.ledger import writing_to
from campaign.services.people import characters as service
from rules import BadInput, ImperialDate
from rules.calendar import last_minute


class DayForm(forms.Form):
    at = DateField(label="State on a past day", required=False)


class RangeForm(DayForm):
    since = DateField(required=False)
    until = DateField(required=False)


class NotesForm(forms.Form):
    notes = forms.CharField(
        label="Seen by the player and the referee",
        required=False,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 4}),
    )
    fingerprint = forms.CharField(required=False, widget=forms.HiddenInput)

    @staticmethod
    def showing(notes: str) -> dict[str, str]:
        return {"notes": notes, "fingerprint": fingerprint(notes.split())}

    def save(self, character: Character) -> None:
        with writing_to(character):
            stored, typed = character.notes, self.cleaned_data["notes"]
            if stored.split() != typed.split():
                # If it is refused, the form comes back ready to replace what is stored now.
                self.data = self.showing(stored) | {"notes": typed}
                news = f"Someone has since written “{stored}”. Save again to replace that."
                sent = self.cleaned_data["fingerprint"]
                must_match(sent, self.data["fingerprint"], news, "notes")
            service.edit(character, notes=typed)


class GearForm(fields.CampaignForm):
    weapon = fields.Pick("weapons", "Nothing")
    armour = fields.Pick("armour", "Nothing")
    layer = fields.Pick("armour", "Nothing")


@about(Viewer.characters)
def record(request: PageRequest, character: Character) -> HttpResponse:
    viewer = request.viewer
    notes = NotesForm(initial=NotesForm.showing(character.notes))
    if request.method == "POST":
        viewer.must_control(character)
        if (notes := NotesForm(request.POST)).is_valid():
            with refusals_on(notes):
                notes.save(character)
                messages.success(request, "Notes saved.")
                return back(request, character)
    day, shown, at = DayForm(request.GET), None, None
    if day.is_valid() and day.cleaned_data["at"]:
        with refusals_on(day):
            shown = _version(request, viewer, character, day.cleaned_data["at"])
            at = day.cleaned_data["at"]

    def printed(reader: Viewer) -> dict[str, Any]:
        secret = character.hidden or (at and not reader.sees_numbers(character))
        return {} if secret else _version(request, reader, character, at)

    shown = shown or _version(request, viewer, character, None)
    paper = on_paper(request, printed)
    return show(request, "record/character", day=day, at=at, notes=notes, paper=paper, **shown)


def _version(
    request: PageRequest, viewer: Viewer, character: Character, at: ImperialDate | None
) -> dict[str, Any]:
    """The record as one viewer may see it, today or on a past day."""
    shown, until = characters.show(viewer, character, at), last_minute(at) if at else None
    private = _private(viewer, character, until) if shown.vitals else {}
    return {"c": shown, "v": shown.vitals} | page_of(request, viewer, character, until) | private


@about(Viewer.characters)
def chart(request: PageRequest, character: Character) -> HttpResponse:
    if not request.viewer.sees_numbers(character):
        raise Http404
    (days := RangeForm(request.GET)).is_valid()
    asked = days.cleaned_data
    last = min(filter(None, [asked.get("until"), asked.get("at")]), default=None)
    drawn = course.chart(character, asked.get("since"), last)
    return render(request, "record/parts/chart.html", {"chart": drawn})


@about(Viewer.characters)
@button
def gear(request: PageRequest, character: Character) -> None:
    request.viewer.must_control(character)
    if not (form := GearForm(request.campaign, request.POST)).is_valid():
        raise BadInput("weapon", "That is no longer among this campaign's gear.")
    chosen = {field: row for field, row in form.cleaned_data.items() if field in request.POST}
    with writing_to(character):
        service.must_carry(character, chosen)
        service.edit(character, **chosen)


@about(Viewer.characters)
@button
def reload(request: PageRequest, character: Character) -> None:
    request.viewer.must_control(character)
    attacks.reload(character)


@about(Viewer.characters, referee=True)
@button
def retire(request: PageRequest, character: Character) -> None:
    service.edit(character, archived=request.POST.get("archived") == "yes")


def _private(viewer: Viewer, character: Character, until: int | None) -> dict[str, Any]:
    """What only those who see this character's numbers are shown."""
    history = viewer.entries_of(character)
    injuries = entries.loaded(history.live().filter(kind=Kind.LASTING))
    health = character.health
    if until is not None:
        injuries, health = injuries.filter(time__lte=until), health_at(character, until)
    # An undo can change this record without naming its character, as "Undo it all" does.
    undos = viewer.entries_of(character.campaign).filter(kind=Kind.VOID)
    prefetch_related_objects([character], "skills")
    weapons = filter(None, [*character.carried_weapons.all(), character.weapon])
    standing = {each.number for each in health.lasting}
    return {
        "injuries": [(entries.show(viewer, each), each.number in standing) for each in injuries],
        "weapons": {each: character.skill_with(each.figures) for each in weapons},
        "armours": character.carried_armour.all(),
        "newest": max(each.values_list("pk", flat=True).first() or 0 for each in (history, undos)),
    }
