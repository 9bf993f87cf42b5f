"""What every route shares."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import pagination, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from campaign import once
from campaign.access import Viewer, entries
from campaign.api import keys
from campaign.api.replies import EntrySerializer
from campaign.models import Campaign, Character, Entry, Fight, Kind
from campaign.queries.record.history import HistoryFilter
from rules import BadInput

IN_CAMPAIGN = OpenApiParameter("campaign", int, description="Only this campaign's.")
FOR = OpenApiParameter("for", enum=["players"], description="A referee's way to their version.")
HISTORY = [
    OpenApiParameter("q", description="Words to search for."),
    OpenApiParameter("kind", enum=Kind.values),
    OpenApiParameter("since", description="The first day, as ddd-yyyy."),
    OpenApiParameter("until", description="The last day, as ddd-yyyy."),
]


class NewestFirst(pagination.CursorPagination):
    ordering = "-number"

    def decode_cursor(self, request: Any) -> pagination.Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and cursor.position is not None and not str(cursor.position).isdecimal():
            raise ValidationError({"cursor": [self.invalid_cursor_message]})
        return cursor


def post(request: Any, reply: Any = EntrySerializer, path: str | None = None) -> Any:
    """Declares a POST, under one row, that adds to the history."""

    def declare(view: Callable[..., Response]) -> Any:
        schema = extend_schema(request=request, responses={201: reply})
        return schema(action(["post"], detail=True, url_path=path)(view))

    return declare


def history_route(view: Callable[..., Response]) -> Any:
    schema = extend_schema(parameters=HISTORY, responses=EntrySerializer(many=True))
    return schema(action(["get"], detail=True, pagination_class=NewestFirst)(view))


class Gated(viewsets.GenericViewSet):
    lookup_value_regex = "[0-9]{1,18}"
    schema = keys.KeyedSchema()
    # The actions that may store nothing. One that does write calls `once.hold` first.
    holds_late: tuple[str, ...] = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # Checking a session's CSRF token would use the body up.
        body = request.body if keys.has_key(request) else None
        super().initial(request, *args, **kwargs)
        if body is not None:
            keys.note_key(request, body)
        if self.action not in self.holds_late:
            once.hold(request)

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(cast(User, self.request.user))

    def reader(self) -> Viewer:
        """Applies `?for=players`."""
        if (readers := self.request.query_params.get("for")) not in (None, "players"):
            raise BadInput("for", "Give for=players, or leave it out.")
        return replace(self.viewer, as_player=True) if readers else self.viewer

    def of_campaign(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """Applies a list's `?campaign=`."""
        if self.action != "list" or not (chosen := self.request.query_params.get("campaign")):
            return rows
        if not chosen.isdecimal() or len(chosen) > 18:
            raise ValidationError({"campaign": ["This is a campaign's id."]})
        return rows.filter(campaign=get_object_or_404(self.viewer.campaigns(), pk=chosen))

    def refereed(self) -> Any:
        """The row in the URL, which only its campaign's referee may act on."""
        row = self.get_object()
        self.viewer.must_referee(row.pk if isinstance(row, Campaign) else row.campaign_id)
        return row

    def campaign_in_body(self) -> Campaign:
        chosen = self.read(CampaignChoice)["campaign"]
        campaign = get_object_or_404(self.viewer.campaigns(), pk=chosen)
        self.viewer.must_referee(campaign.pk)
        return campaign

    def read(
        self, asked: type[serializers.Serializer], campaign: Campaign | None = None, **options: Any
    ) -> dict[str, Any]:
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

    def recorded(self, entry: Entry, **more: Any) -> Response:
        """The reply to a request that added this entry."""
        return Response(self.shown(self.remember(entry)) | more, status.HTTP_201_CREATED)

    def history_of(self, subject: Campaign | Character | Fight) -> Response:
        campaign = subject.pk if isinstance(subject, Campaign) else subject.campaign_id
        seen = entries.loaded(self.viewer.entries_of(subject))
        found = HistoryFilter(self.request.query_params, seen, self.viewer, campaign)
        if not found.is_valid():
            raise ValidationError(found.errors)
        page = entries.show_all(self.viewer, self.paginate_queryset(found.qs) or [])
        return self.get_paginated_response(EntrySerializer(page, many=True).data)


class CampaignChoice(serializers.Serializer):
    campaign = serializers.IntegerField()
