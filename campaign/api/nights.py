from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api import fields, replies
from campaign.api.base import Listed
from campaign.api.routes import FOR, get
from campaign.models import Night
from campaign.queries.record.recap import recap
from campaign.services.record import nights
from rules.api.bodies import Body


class TitleSerializer(Body):
    title = fields.name()


class NewNightSerializer(TitleSerializer):
    campaign = serializers.IntegerField()


class NightSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    campaign = serializers.IntegerField(source="campaign_id")
    title = serializers.CharField()


class Nights(Listed):
    queryset = Night.objects.none()
    serializer_class = NightSerializer

    def get_queryset(self) -> QuerySet[Night]:
        return self.of_campaign(self.viewer.nights().reverse())

    @extend_schema(request=NewNightSerializer)
    def create(self, request: Request) -> Response:
        """Mark the start of an evening's play."""
        night = nights.start(self.campaign_in_body(), self.read(NewNightSerializer)["title"])
        return Response(self.get_serializer(night).data, status.HTTP_201_CREATED)

    @extend_schema(request=TitleSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        nights.rename(night := self.refereed(), **self.read(TitleSerializer))
        return Response(self.get_serializer(night).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Remove the bookmark. Its play becomes part of the night before."""
        nights.remove(self.refereed())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @get(replies.ReportSerializer, parameters=[FOR])
    def recap(self, request: Request, pk: str) -> Response:
        night = self.get_object()
        return Response(replies.ReportSerializer(recap(self.reader(), night)).data)
