"""Who is using the admin, and which campaign their request is about."""

import re
from dataclasses import dataclass
from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest, QueryDict

from campaign.access import Viewer
from campaign.models import Campaign
from rules import BadInput

CAMPAIGN_FILTER = "campaign__id__exact"


@dataclass
class Scope:
    """A request's viewer, the campaigns that they referee, and the current one."""

    viewer: Viewer
    campaigns: list[Campaign]
    campaign: Campaign | None
    refusal: BadInput | None = None


def scope_of(request: HttpRequest) -> Scope:
    if "admin_scope" not in vars(request):
        viewer = Viewer(cast(User, request.user))
        campaigns = list(viewer.refereed())
        vars(request)["admin_scope"] = Scope(viewer, campaigns, _meant(request, campaigns))
    return vars(request)["admin_scope"]


def is_an_id(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,18}", text))


def _meant(request: HttpRequest, campaigns: list[Campaign]) -> Campaign | None:
    """The campaign that the address names, or else the referee's only one."""
    list_filters = QueryDict(request.GET.get("_changelist_filters"))
    named = (
        request.GET.get("campaign")
        or request.GET.get(CAMPAIGN_FILTER)
        or list_filters.get(CAMPAIGN_FILTER)
    )
    found = [each for each in campaigns if named in (None, str(each.pk))]
    return found[0] if len(found) == 1 else None
