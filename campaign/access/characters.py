"""A character as one viewer may see it. Pages and the API show this, never the row."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign import wording
from campaign.access.effects import Acting, acting, as_players_know
from campaign.access.viewer import Viewer
from campaign.models import Armour, Character, Entry, Fight, Weapon, birthdays
from campaign.models.ammunition import with_shots_fired
from campaign.models.in_force import in_force
from campaign.models.replay import health_at
from rules import BadInput, ImperialDate
from rules.ageing import birth_date
from rules.calendar import LAST_MINUTE, last_minute
from rules.characteristics import WOUNDABLE
from rules.recovery import care
from rules.recovery import health as state
from rules.recovery.events import Began, Injured
from rules.recovery.healing import fit_at
from rules.recovery.regimen import Offer
from rules.recovery.status import Condition, Status, needs_doctor, status


@dataclass(frozen=True)
class OpenWound:
    entry: int
    date: ImperialDate
    held: state.Points
    grade: str | None
    summary: str
    description: str
    location: str


@dataclass(frozen=True)
class Vitals:
    upp: str
    full: state.Points
    current: state.Points
    status: Status
    rule_set: str
    rules: dict[str, object]
    thresholds: tuple[int, ...]
    wounds: list[OpenWound]
    effects: list[Acting]
    needs: str
    needs_doctor: bool
    offers: list[Offer]
    fit_on: ImperialDate | None
    resting: bool
    born: str | None
    age: int | None
    skills: dict[str, int]
    weapon: Weapon | None
    armour: Armour | None
    layer: Armour | None
    wearing: str
    shots_left: int | None

    @property
    def outlook(self) -> str:
        """When they will be fit, or why nobody can say."""
        return str(self.fit_on or ("Not yet known" if self.effects else "Not without care"))

    @property
    def needed(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.needed]

    @property
    def bars(self) -> list[tuple[str, int, int]]:
        return [(stat, self.current[stat], full) for stat, full in self.full.items()]


@dataclass(frozen=True)
class Secrets:
    hidden: bool
    revealed: bool
    private_notes: str


@dataclass(frozen=True)
class CharacterView:
    """What the viewer may not see is None."""

    id: int
    campaign: int
    name: str
    npc: bool
    archived: bool
    player: str | None
    mine: bool
    condition: Condition
    badge: wording.Badge
    vitals: Vitals | None
    notes: str | None
    secrets: Secrets | None


def loaded(characters: QuerySet[Character]) -> QuerySet[Character]:
    """With all that a view needs, so that more characters cost no more queries."""
    joined = characters.select_related(
        "campaign__rule_set", "rule_set", "player", "weapon", "armour", "layer"
    )
    listed = joined.prefetch_related("skills", "rule_set__bands", "campaign__rule_set__bands")
    return with_shots_fired(listed)


def show_all(viewer: Viewer, characters: QuerySet[Character]) -> list[CharacterView]:
    return show_loaded(viewer, list(loaded(characters)))


def show_loaded(viewer: Viewer, characters: list[Character]) -> list[CharacterView]:
    campaigns = {each.campaign_id for each in characters}
    fights = {f.campaign_id: f for f in Fight.objects.filter(campaign__in=campaigns, open=True)}
    healths = [each.health for each in characters]
    words = _beginnings(campaigns, healths)
    return [
        _view(viewer, each, health, fights.get(each.campaign_id), each.campaign.clock, words)
        for each, health in zip(characters, healths, strict=True)
    ]


def show(viewer: Viewer, character: Character, at: ImperialDate | None = None) -> CharacterView:
    """`at` is a minute, or a day and so its end."""
    character = loaded(Character.objects.filter(pk=character.pk)).get()
    clock, now = character.campaign.clock, character.campaign.date
    if at and at.date != now.date and at > now:
        raise BadInput("at", f"That day has not come yet: it is {now.date}.")
    if not at or last_minute(at) >= clock:
        return show_loaded(viewer, [character])[0]
    if not viewer.sees_numbers(character):
        raise BadInput("at", "An NPC's past is known only to the referee.")
    if not (health := health_at(character, last_minute(at))).full:
        raise BadInput("at", f"{character}'s record begins after {at}.")
    words = _beginnings([character.campaign_id], [health])
    return _view(viewer, character, health, None, last_minute(at), words)


Words = dict[tuple[int, int], Entry]


def _beginnings(campaigns: Iterable[int], healths: list[state.Health]) -> Words:
    """The entries that opened these wounds and began these effects, by campaign and number."""
    numbers = {each.number for health in healths for each in health.wounds}
    numbers |= {each.number for health in healths for each in health.running}
    rows = Entry.objects.filter(campaign__in=campaigns, number__in=numbers)
    return {
        (row.campaign_id, row.number): row for row in rows.select_related("wound").defer("detail")
    }


def _view(
    viewer: Viewer,
    character: Character,
    health: state.Health,
    fight: Fight | None,
    now: int,
    words: Words,
) -> CharacterView:
    referee, mine = viewer.referees(character.campaign_id), viewer.plays(character)
    present = status(health, fight.number, fight.round) if fight else status(health)
    secrets = Secrets(character.hidden, character.revealed, character.private_notes)
    numbers = viewer.sees_numbers(character)
    return CharacterView(
        id=character.pk,
        campaign=character.campaign_id,
        name=character.name,
        npc=character.npc,
        archived=character.archived,
        player=character.player.username if character.player else None,
        mine=mine,
        condition=present.condition,
        badge=wording.badge(present),
        vitals=_vitals(character, health, present, now, words, referee, bool(fight))
        if numbers
        else None,
        notes=character.notes if referee or mine else None,
        secrets=secrets if referee else None,
    )


def _vitals(
    character: Character,
    health: state.Health,
    present: Status,
    now: int,
    words: Words,
    referee: bool,
    fighting: bool,
) -> Vitals:
    known = health if referee else as_players_know(health, now)
    rule_set, rules, durations = in_force(character, now)
    whole, weapon = health.whole, character.weapon
    thresholds = rules.thresholds(health.upp) if health.upp else ()
    fit = fit_at(known, now, durations)
    fired = vars(character)["shots_fired"]
    return Vitals(
        upp=str(whole),
        full={stat: value for stat, value in whole.as_dict().items() if stat in WOUNDABLE},
        current={
            stat: value for stat, value in health.current.as_dict().items() if stat in WOUNDABLE
        },
        status=present,
        rule_set=rule_set,
        rules=rules.as_dict(),
        thresholds=thresholds,
        wounds=[
            _wound(each, words[character.campaign_id, each.number], referee)
            for each in health.wounds
        ],
        effects=[
            acting(each, words[character.campaign_id, each.number], health, fighting)
            for each in ([] if health.dead else known.running)
        ],
        needs=wording.needs(known, now, durations),
        needs_doctor=needs_doctor(known),
        offers=care.offers(known, now),
        fit_on=None if fit is None else ImperialDate(min(fit, LAST_MINUTE)),
        resting=health.resting,
        born=None if character.born is None else birth_date(character.born),
        age=birthdays.age(character, health, now, secrets=referee),
        skills=character.levels,
        weapon=weapon,
        armour=character.armour,
        layer=character.layer,
        wearing=" and ".join(each.label(rules) for each in character.worn),
        shots_left=max(0, weapon.magazine - fired) if weapon and weapon.magazine else None,
    )


def _wound(wound: state.Wound, entry: Entry, referee: bool) -> OpenWound:
    words, event = (entry.wound.description, entry.wound.location), entry.event
    if isinstance(event, Began) and not referee and entry.facts.unseen:
        # Players first knew of it when it did harm.
        its = Entry.objects.live().filter(character=entry.character_id, change__began=entry.number)
        entry = its.exclude(detail__has_key="unseen").as_played()[0]
    # The wound's own times are not the clock's, once an effect has set a pace.
    older = event.since if isinstance(event, Injured) else None
    date, summary = ImperialDate(entry.time if older is None else older), wording.wound(wound)
    return OpenWound(entry.pk, date, wound.held, wound.grade, summary, *words)
