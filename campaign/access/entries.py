"""A history entry as one viewer may see it, and a search that finds no more than that."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery

from campaign.access.viewer import TOLD, Viewer
from campaign.models import ATTACKS, FINAL, Character, Entry, Fight, Kind, Wound
from rules import ImperialDate


@dataclass(frozen=True)
class Named:
    id: int | None
    name: str


@dataclass(frozen=True)
class EntryView:
    id: int
    number: int | None
    cause: int | None
    kind: Kind
    date: ImperialDate
    character: Named | None
    actor: Named | None
    fight: Fight | None
    round: int | None
    weapon: str
    summary: str
    note: str
    wound: Wound | None
    hit: dict[str, Any] | None
    rule_set: str
    rules: dict[str, Any] | None
    armour: str
    voided: bool
    can_void: bool


def loaded(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.select_related("character", "actor", "fight", "wound")


def show_all(viewer: Viewer, entries: Iterable[Entry]) -> list[EntryView]:
    return [show(viewer, entry) for entry in entries]


def show(viewer: Viewer, entry: Entry) -> EntryView:
    referee, character, actor = viewer.referees(entry.campaign_id), entry.character, entry.actor
    told = not character or viewer.sees_numbers(character)
    unseen = bool(actor and actor.hidden and not referee)
    detail = entry.detail if told else {}
    hit, summary = detail.get("hit"), entry.summary
    if not told and entry.kind in ATTACKS:
        summary = f"{entry.detail['hit']['label']}."
    if hit and actor and not viewer.sees_numbers(actor):
        # The attack throw would give away the attacker's skill and wounds.
        steps = [step for step in hit["steps"] if step["kind"] != "attack"]
        hit = hit | {"steps": steps, "margin": None}
    stranger = Named(None, "an unseen attacker" if entry.kind in ATTACKS else "someone unseen")
    by = stranger if unseen else _named(actor)
    return EntryView(
        id=entry.pk,
        # Gaps in the numbers would count a hidden NPC's entries.
        number=entry.number if referee else None,
        cause=entry.cause_id,
        kind=Kind(entry.kind),
        date=entry.date,
        character=_named(character),
        actor=None if entry.kind in (Kind.VOID, Kind.RELOAD) else by,
        fight=entry.fight,
        round=entry.detail.get("round"),
        weapon="" if unseen else entry.weapon_name,
        summary=summary,
        note=entry.note if told and not unseen else "",
        wound=getattr(entry, "wound", None) if told else None,
        hit=hit,
        rule_set=detail.get("rule_set", ""),
        rules=detail.get("rules"),
        armour=detail.get("armour", ""),
        voided=entry.voided,
        can_void=referee and not entry.voided and entry.kind not in FINAL,
    )


def matching(viewer: Viewer, campaign_id: int, words: str) -> Q:
    """Each word must be somewhere in what the viewer would be shown."""
    told, seen = Q(), Q()
    if not viewer.referees(campaign_id):
        told = Q(character=None) | TOLD
        seen = Q(actor=None) | Q(actor__hidden=False)

    def anywhere(word: str) -> Q:
        def within(*fields: str) -> Q:
            return Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR)

        return (
            within("fight__title", "fight__place", "character__name")
            | told & within("summary", "wound__description", "wound__location")
            | seen & within("actor__name", "weapon_name")
            | told & seen & within("note")
        )

    return Q(*map(anywhere, words.split()))


def open_ties(viewer: Viewer, characters: QuerySet[Character]) -> list[EntryView]:
    """The tied hits whose result this viewer may still change."""
    newest = Entry.objects.filter(character=OuterRef("pk")).values("pk")[:1]
    last = characters.order_by().annotate(last=Subquery(newest)).values("last")
    hits = loaded(Entry.objects.filter(pk__in=last, kind=Kind.HIT))
    return [
        show(viewer, hit)
        for hit in hits
        if hit.tied
        and (viewer.referees(hit.campaign_id) or (hit.character and viewer.plays(hit.character)))
    ]


def _named(character: Character | None) -> Named | None:
    return Named(character.pk, character.name) if character else None
