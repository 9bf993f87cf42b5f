"""Records each change of what someone wields or wears, so that it can be read and undone."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.models import Armour, Character, Entry, Kind, Weapon
from campaign.models.facts import GearFacts, SlotName, Swap
from campaign.services.ledger import record
from rules.errors import BadInput


class Slot(NamedTuple):
    """A place for gear. `stock` and `carried` name the campaign's and character's lists for it."""

    stock: str
    carried: str
    using: str
    leaving: str
    nothing: str


SLOTS: dict[SlotName, Slot] = {
    "weapon": Slot("weapons", "carried_weapons", "Wields", "Puts away", "wields nothing"),
    "armour": Slot("armour", "carried_armour", "Wears", "Takes off", "wears nothing"),
    "layer": Slot("armour", "carried_armour", "Also wears", "Takes off", "wears no second layer"),
}


def settle_layer(character: Character, stored: Character | None) -> None:
    """Refuse a new second layer that cannot be one, and drop one that repeats the armour."""
    if character.layer == character.armour:
        character.layer = None
    if (layer := character.layer) and not layer.layer and layer != (stored and stored.layer):
        raise BadInput(
            "layer",
            f"{layer.name} cannot be a second layer. Only armour that is marked as worn with "
            "another can, such as reflec or ablat.",
        )


def note_change(character: Character, stored: Character, cause: Entry | None) -> None:
    """Record how a character's gear differs from what is stored."""
    sentences, swaps = [], {}
    for field, slot in SLOTS.items():
        was, now = getattr(stored, field), getattr(character, field)
        if was == now:
            continue
        left = was and was not in character.worn
        if now:
            sentences.append(
                f"{slot.using} {now.name}{f' in place of {was.name}' if left else ''}."
            )
        elif left:
            sentences.append(f"{slot.leaving} {was.name}.")
        new = bool(now) and not getattr(stored, slot.carried).contains(now)
        swaps[field] = Swap(was=was and was.name, picked_up=new)
    if swaps:
        facts = GearFacts(gear=swaps)
        record(character, Kind.GEAR, None, " ".join(sentences), cause=cause, facts=facts)


def if_restored(entry: Entry) -> list[str]:
    """What `restore` would do, in words."""
    lines = []
    for field, swap, was in _swaps_back(entry):
        using = f"{entry.character} {SLOTS[field].using.lower()}"
        if swap.was and not was:
            lines.append(f"{using} the same as now: {swap.was} has been renamed or deleted.")
        elif was:
            lines.append(f"{using} {was.name} again.")
        else:
            lines.append(f"{entry.character} {SLOTS[field].nothing} again.")
    return lines


def restore(entry: Entry) -> None:
    character = Character.objects.get(entries=entry)
    for field, swap, was in _swaps_back(entry):
        if swap.was and not was:
            continue
        used, carried = getattr(character, field), getattr(character, SLOTS[field].carried)
        setattr(character, field, was)
        if used and swap.picked_up and used not in character.worn:
            carried.remove(used)
        carried.add(*filter(None, [was]))
        character.save(update_fields=[field])


def _swaps_back(entry: Entry) -> Iterator[tuple[SlotName, Swap, Weapon | Armour | None]]:
    """Each slot that has not been changed again since, with the gear that it held before."""
    later = Entry.objects.live().filter(
        character=entry.character, kind=Kind.GEAR, position__gt=entry.position
    )
    for field, swap in entry.facts_as(GearFacts).gear.items():
        if not later.filter(detail__gear__has_key=field).exists():
            stock = getattr(entry.campaign, SLOTS[field].stock)
            yield field, swap, stock.filter(name=swap.was).first()
