"""The two routes that store nothing and need no account."""

from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiResponse, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import AnonRateThrottle
from rest_framework.views import APIView

from rules.api import serializers
from rules.api.bodies import Body
from rules.characteristics import assumption

REFUSALS = {
    400: OpenApiResponse({"type": "object"}, "Bad input: each field at fault, with its messages."),
    429: OpenApiResponse({"type": "object"}, "Visitors with no account are asking too much."),
}
GUY = {"rules": {"system": "rotation"}, "target": "777777", "damage": "4D", "armour": 3}


class OpenView(APIView):
    permission_classes = [AllowAny]
    throttle_classes = [AnonRateThrottle]


class ResolveView(OpenView):
    @extend_schema(
        summary="Work out one hit",
        request=serializers.ResolveSerializer,
        responses={200: serializers.ResolvedSerializer, **REFUSALS},
        examples=[OpenApiExample("Guy", GUY | {"dice": [2, 4, 3, 4]}, request_only=True)],
    )
    def post(self, request: Request) -> Response:
        asked, notes = _read(request, serializers.ResolveSerializer)
        hit = asked.pop("rules").resolve(**asked)
        return Response(hit.as_dict() | {"notes": notes})


class OddsView(OpenView):
    @extend_schema(
        summary="The exact chance of each outcome",
        request=serializers.OddsQuestionSerializer,
        responses={200: serializers.OddsSerializer, **REFUSALS},
        examples=[OpenApiExample("Guy", GUY, request_only=True)],
    )
    def post(self, request: Request) -> Response:
        asked, notes = _read(request, serializers.OddsQuestionSerializer)
        rules, hits = asked.pop("rules"), asked.pop("hits", None)
        reply = {
            "outcomes": {name: str(chance) for name, chance in rules.odds(**asked).items()},
            "points_lost": {n: str(chance) for n, chance in rules.points_lost(**asked).items()},
            "notes": notes,
        }
        if hits:
            reply["down_within"] = [str(chance) for chance in rules.down_within(**asked, hits=hits)]
        return Response(reply)


def _read(request: Request, serializer: type[Body]) -> tuple[dict[str, Any], list[str]]:
    """The request's arguments, and a note of anything that was assumed about its target."""
    body = serializer(data=request.data)
    body.is_valid(raise_exception=True)
    target = body.initial_data["target"]
    note = "" if isinstance(target, dict) else assumption(str(target))
    return dict(body.validated_data), [note] if note else []
