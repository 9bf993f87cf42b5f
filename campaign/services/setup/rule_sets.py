"""Editing a rule set. The history keeps its own copy, so the past does not change."""

from collections.abc import Sequence

from campaign.models import Band, RuleSet
from campaign.models.names import clashes
from campaign.services.ledger import check, writing
from rules import BadInput


def save(row: RuleSet, bands: Sequence[Band] | None = None) -> None:
    """Add or edit a rule set. `bands`, if given, replace those that it has."""
    with writing(row.campaign) as campaign:
        check(row, "name")
        if clashes(row, campaign.rule_sets.all()):
            raise BadInput("name", "This campaign already has one of that name.")
        row.save()
        if bands is not None:
            row.bands.all().delete()
            for band in bands:
                band.pk, band.rule_set = None, row
            Band.objects.bulk_create(bands)
        row.rules  # noqa: B018 (refuses bands with a gap or a contradiction)


def delete(row: RuleSet) -> None:
    with writing(row.campaign) as campaign:
        if campaign.rule_set_id == row.pk:
            raise BadInput("rule_set", f"The campaign uses {row}. Give it another rule set first.")
        if character := campaign.characters.filter(rule_set=row).first():
            raise BadInput("rule_set", f"{character} uses {row}. Change that first.")
        row.delete()
