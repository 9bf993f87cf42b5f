"""What every route shares: the gate, reading a body, and answering a repeat only once."""

import json
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework import mixins, serializers, viewsets
from rest_framework.exceptions import ValidationError
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from campaign import once
from campaign.access import Viewer, entries
from campaign.api.replies import EntrySerializer
from campaign.models import Campaign, Entry
from campaign.once.receipts import Key, digest
from campaign.services.setup import campaigns
from rules import BadInput

IN_CAMPAIGN = OpenApiParameter("campaign", int, description="Only this campaign's.")
KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Sending the same request with the same key again changes nothing, and returns "
    "the first reply. Other contents under that key get a 422.",
)


class Schema(AutoSchema):
    """Adds the parameters that `Gated` reads for every route."""

    view: Any

    def get_override_parameters(self) -> list:
        shared = [] if self.method in SAFE_METHODS else [KEY]
        if self.view.action == "list" and self.view.queryset.model is not Campaign:
            shared.append(IN_CAMPAIGN)
        return [*super().get_override_parameters(), *shared]


# Base view sets have no docstring, since the schema would give it to every route.
class Gated(viewsets.GenericViewSet):
    lookup_value_regex = "[0-9]{1,18}"
    schema = Schema()
    # The actions that may store nothing. One that does write calls `once.hold` first.
    holds_late: tuple[str, ...] = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        key = request.method not in SAFE_METHODS and request.headers.get(KEY.name)
        # Checking a session's CSRF token would use the body up.
        body = request.body if key else b""
        super().initial(request, *args, **kwargs)
        if key:
            sending = once.sending_of(request)
            sending.keys = [
                Key(f"user {request.user.pk}", digest(request.method, request.path, key))
            ]
            sending.asked = digest(request.get_full_path(), _contents(body))
        if self.action not in self.holds_late:
            once.hold(request)

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(cast(User, self.request.user))

    def reader(self) -> Viewer:
        """The viewer, seen as a player if the address has `?for=players`."""
        if (readers := self.request.query_params.get("for")) not in (None, "players"):
            raise BadInput("for", "Give for=players, or leave it out.")
        return replace(self.viewer, as_player=True) if readers else self.viewer

    def of_campaign(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Narrow a list to the campaign that `?campaign=` names."""
        if self.action != "list" or not (chosen := self.request.query_params.get("campaign")):
            return rows
        if not chosen.isdecimal() or len(chosen) > 18:
            raise ValidationError({"campaign": ["This is a campaign's id."]})
        return rows.filter(campaign=get_object_or_404(self.viewer.campaigns(), pk=chosen))

    def refereed(self) -> Any:
        """The row in the URL, which only its campaign's referee may act on."""
        row = self.get_object()
        self.viewer.must_referee(campaign_id_of(row))
        return row

    def campaign_in_body(self) -> Campaign:
        chosen = self.read(CampaignChoice)["campaign"]
        campaign = get_object_or_404(self.viewer.campaigns(), pk=chosen)
        self.viewer.must_referee(campaign.pk)
        return campaign

    def read(
        self, asked: type[serializers.Serializer], campaign: Campaign | None = None, **options: Any
    ) -> dict[str, Any]:
        """The body's fields, validated. Names and ids in it are looked up in `campaign`."""
        context = {"campaign": campaign, "viewer": self.viewer}
        body = asked(data=self.request.data, context=context, **options)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def remember(self, entry: Entry) -> Entry:
        """Keep this request's key for as long as the entry's campaign lasts."""
        once.sending_of(self.request).kept_with = entry.campaign
        return entry

    def shown(self, entry: Entry) -> dict[str, Any]:
        return dict(EntrySerializer(entries.show(self.viewer, entry)).data)

    def recorded(self, entry: Entry) -> dict[str, Any]:
        """The reply to a request that added this entry."""
        return self.shown(self.remember(entry))

    def page_of(self, rows: Any, serializer: type[serializers.Serializer]) -> Response:
        return self.get_paginated_response(serializer(self.paginate_queryset(rows), many=True).data)


class Listed(mixins.ListModelMixin, mixins.RetrieveModelMixin, Gated):
    queryset: QuerySet[Any]
    serializer_class: type[serializers.Serializer]

    def get_queryset(self) -> QuerySet[Any]:
        rows = self.queryset.model.objects.filter(campaign__in=self.viewer.campaigns())
        return self.of_campaign(rows)


def campaign_id_of(row: Any) -> int:
    return row.pk if isinstance(row, Campaign) else row.campaign_id


def with_rule_set(campaign: Campaign, asked: dict[str, Any]) -> dict[str, Any]:
    """Replace any `rules` in a body by the campaign's `rule_set` that holds them."""
    if "rules" in asked:
        rules = asked.pop("rules")
        asked["rule_set"] = rules and campaigns.rule_set_for(campaign, rules)
    return asked


class CampaignChoice(serializers.Serializer):
    campaign = serializers.IntegerField()


def _contents(body: bytes) -> str:
    """A digest of a body, however its JSON is spaced or ordered."""
    try:
        return digest(json.loads(body or b"{}"))
    except (ValueError, RecursionError):
        return sha256(body).hexdigest()
