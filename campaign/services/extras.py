"""Thugs and creatures, made on the spot for one fight."""

from typing import Any

from campaign.models import Character, Fight
from campaign.services import characters, fights
from campaign.services.ledger import belongs, writing
from rules.characteristics import Target
from rules.errors import BadInput


def add(
    fight: Fight,
    count: int = 1,
    name: str = "",
    template: Character | None = None,
    upp: Target | None = None,
    **fields: Any,
) -> list[Character]:
    """`fields` are those of `Character`. Any that are set override the template's."""
    fields = {field: value for field, value in fields.items() if value}
    with writing(fight.campaign) as campaign:
        belongs(campaign, template=template)
        if template and not upp:
            made = characters.copy(template, count, name, **fields)
        elif upp and not template:
            made = characters.numbered(campaign, name or "Thug", count, upp, **fields)
        else:
            raise BadInput("upp", "Either type a UPP or a creature's hits, or choose a template.")
        fights.join(fight, made, extra=True)
        return made
