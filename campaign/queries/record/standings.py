"""How a fight or a game night left people, as one viewer may see it."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign import wording
from campaign.access import Viewer
from campaign.models import Character
from campaign.queries.record import markdown
from rules.recovery.health import Health
from rules.recovery.status import Condition, Status


@dataclass(frozen=True)
class Standing:
    """How one character was left. `values` and `effects` are empty if their numbers are secret."""

    id: int
    name: str
    condition: Condition
    badge: wording.Badge
    values: str
    effects: str


def standing(viewer: Viewer, character: Character, health: Health, present: Status) -> Standing:
    values = effects = ""
    if viewer.sees_numbers(character):
        now, full = health.current.as_dict(), health.whole.as_dict()
        lowered = [f"{s.upper()} {now[s]}/{full[s]}" for s in full if now[s] < full[s]]
        values = ", ".join(lowered) or str(health.whole)
        referee = viewer.referees(character.campaign_id)
        known = [each for each in health.running if referee or not each.secret]
        effects = "" if health.dead else ", ".join(map(wording.effect_name, known))
    badge = wording.badge(present)
    return Standing(character.pk, character.name, present.condition, badge, values, effects)


def table(standings: Iterable[Standing]) -> list[str]:
    """The standings as the lines of a Markdown table."""
    return ["| Who | Condition | Characteristics |", "|---|---|---|", *map(_row, standings)]


def _row(each: Standing) -> str:
    condition = each.badge.label + (f"; {markdown.text(each.effects)}" if each.effects else "")
    return f"| {markdown.text(each.name)} | {condition} | {each.values} |"
