"""A history, a page at a time, and what can be done to one entry."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from campaign.access import Viewer, entries
from campaign.models import Campaign, Character, Entry, Kind, Wound
from campaign.pages import fields
from campaign.pages.base import Visit, about, button, once, refusals_on, show
from campaign.queries.history import HistoryFilter
from campaign.services import attacks, care, voids
from rules import BadInput
from rules.notation import listed

PAGE = 25
LONG_PAGE = 1000
FIGHTS_LISTED = 10


def page_of(request: Visit, subject: Campaign | Character) -> dict[str, Any]:
    """The cursor is the number of the last entry shown, so a late page costs no more."""
    seen = entries.loaded(request.viewer.entries_of(subject))
    found = HistoryFilter(request.GET, seen, request.viewer, request.campaign.pk)
    rows = found.qs if found.is_valid() else seen.none()
    if (before := request.GET.get("before", "")[:9]).isdecimal():
        rows = rows.filter(number__lt=before)
    size = LONG_PAGE if "long" in request.GET else PAGE
    page = list(rows[: size + 1])
    return {
        "search": found.form,
        "searched": found.form.has_changed(),
        "entries": entries.show_all(request.viewer, page[:size]),
        "older": page[size - 1].number if len(page) > size else None,
    }


@about(Viewer.campaigns)
def history(request: Visit, campaign: Campaign) -> HttpResponse:
    fights = request.viewer.fights().filter(campaign=campaign)
    shown = fights if "fights" in request.GET else fights[:FIGHTS_LISTED]
    more = len(shown) < fights.count()
    return show(request, "history", fights=shown, more_fights=more, **page_of(request, campaign))


class ReasonForm(forms.Form):
    reason = fields.note()


class WoundForm(forms.ModelForm):
    class Meta:
        model = Wound
        fields = ["description", "location"]


@about(Viewer.entries)
def entry(request: Visit, entry: Entry) -> HttpResponse:
    return _entry_page(request, entry)


@about(Viewer.entries, referee=True)
def amend(request: Visit, entry: Entry, how: str) -> HttpResponse:
    """Void an entry, lift the injury that it records, or describe its wound."""
    if how == "describe" and not hasattr(entry, "wound"):
        raise Http404
    form = WoundForm(request.POST) if how == "describe" else ReasonForm(request.POST)
    if request.method == "POST" and form.is_valid():
        with refusals_on(form):
            if how == "describe":
                care.describe(entry.wound, **form.cleaned_data)
                messages.success(request, "The wound is described.")
            else:
                write = voids.void if how == "void" else care.lift
                done = once(request, lambda: write(entry, form.cleaned_data["reason"]))
                messages.success(request, done.summary)
            return redirect(entry.character or entry.campaign)
    return _entry_page(request, entry, **{how: form} if request.method == "POST" else {})


@about(Viewer.entries, referee=True)
@button
def undo(request: Visit, entry: Entry) -> None:
    said = once(request, lambda: voids.undo(entry)).summary
    if entry.attack and entry.fight:
        attack = entry.fight.entries.filter(attack=entry.attack).as_played()
        targets = dict.fromkeys(attack.values_list("character__name", flat=True))
        whose = f"{entry.actor}’s" if entry.actor else "the"
        said = f"Undid {whose} attack on {listed(targets)}."
    elif entry.character:
        said = f"{entry.character}: {said}"
    messages.success(request, said)


@about(Viewer.entries)
@button
def choose(request: Visit, entry: Entry) -> None:
    request.viewer.must_defend(entry)
    once(request, lambda: attacks.choose(entry, positions(request.POST.get("stopped", ""))))


def positions(text: str) -> list[int]:
    """The stopped dice, as a button's value spells them."""
    if not all(each.isdecimal() and len(each) < 3 for each in text.split()):
        raise BadInput("stopped", "The stopped dice are not among this hit's choices.")
    return [int(each) for each in text.split()]


def _entry_page(request: Visit, entry: Entry, **sent: forms.BaseForm) -> HttpResponse:
    viewer, character = request.viewer, entry.character
    shown = entries.show(viewer, entry)
    lasting = [each.number for each in character.health.lasting] if character else []
    blank = {"void": ReasonForm(auto_id="void_%s")} if shown.can_void else {}
    offered: dict[str, forms.BaseForm] = dict(blank)
    if shown.can_void and entry.number in lasting:
        offered["lift"] = ReasonForm(auto_id="lift_%s")
    if shown.can_void and shown.wound:
        offered["describe"] = WoundForm(instance=shown.wound)
    undone = viewer.entries().filter(cause=entry, kind=Kind.VOID)
    tied = viewer.referees(entry.campaign_id) and attacks.open_to_choice(entry)
    undone_by = entries.show_all(viewer, undone)
    return show(request, "entry", entry=shown, forms=offered | sent, tied=tied, undone_by=undone_by)
