"""Routes under one row: decorators that declare one with its schema, and the history."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import pagination
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.access import entries
from campaign.api.base import Gated, campaign_id_of
from campaign.api.replies import EntrySerializer
from campaign.models import Kind
from campaign.queries.record.history import HistoryFilter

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


def get(reply: Any, path: str | None = None, parameters: Any = None, **options: Any) -> Any:
    schema = extend_schema(parameters=parameters, responses=reply)
    return lambda view: schema(action(["get"], detail=True, url_path=path, **options)(view))


def post(
    request: Any, reply: Any = EntrySerializer, path: str | None = None, status: int = 201
) -> Any:
    schema = extend_schema(request=request, responses={status: reply})
    return lambda view: schema(action(["post"], detail=True, url_path=path)(view))


def referees_post(
    request: Any, reply: Any = EntrySerializer, path: str | None = None, status: int = 201
) -> Any:
    """A POST for referees alone. Its view takes the row and the body's fields, and returns data."""

    def declare(answer: Callable[..., Any]) -> Any:
        @wraps(answer)
        def view(self: Any, _: Request, pk: str) -> Response:
            row = self.refereed()
            asked = self.read(request, getattr(row, "campaign", row)) if request else {}
            return Response(answer(self, row, **asked), status)

        return post(request, reply, path, status)(view)

    return declare


class WithHistory(Gated):
    @get(EntrySerializer(many=True), parameters=HISTORY, pagination_class=NewestFirst)
    def history(self, request: Request, pk: str) -> Response:
        subject = self.get_object()
        visible = entries.loaded(self.viewer.entries_of(subject))
        found = HistoryFilter(request.query_params, visible, self.viewer, campaign_id_of(subject))
        if not found.is_valid():
            raise ValidationError(found.errors)
        page = entries.show_all(self.viewer, self.paginate_queryset(found.qs) or [])
        return self.get_paginated_response(EntrySerializer(page, many=True).data)
