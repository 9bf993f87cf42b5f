"""A fight among hidden NPCs alone is hidden too: players do not know that it exists."""

from django.db.models import Exists, OuterRef, Q

from campaign.models import Combatant, Entry, Fight


def hidden_fight(fight: str = "pk") -> Q:
    """A filter for rows whose field `fight` is the id of such a fight."""
    fighters = Combatant.objects.filter(fight=OuterRef(fight))
    seen = Entry.objects.filter(fight=OuterRef(fight), character__hidden=False)
    return Q(Exists(fighters), ~Exists(fighters.filter(character__hidden=False)), ~Exists(seen))


def is_hidden_fight(fight: Fight) -> bool:
    return Fight.objects.filter(hidden_fight(), pk=fight.pk).exists()
