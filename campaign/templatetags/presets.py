from django import template

from campaign.models import Campaign
from campaign.services.setup import campaigns
from rules import PRESETS
from rules.notation import listed

register = template.Library()


@register.filter
def presets_lacking(campaign: Campaign) -> str:
    """Name the systems whose presets the campaign lacks."""
    names = (PRESETS[each].system.title() for each in campaigns.presets_lacking(campaign))
    systems = list(dict.fromkeys(names))
    return listed(systems) if systems else ""
