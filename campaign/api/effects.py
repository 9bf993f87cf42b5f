"""A campaign's effects, which only its referees know of, and the request that gives one."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from campaign.api import fields
from campaign.api.fields import OPTIONAL
from campaign.api.gear import LISTED_BY_CAMPAIGN, Gear
from campaign.models import Effect
from campaign.services.care import effects
from rules.api.bodies import Body
from rules.api.fields import DamageField, DiceField


class EffectSerializer(Body, serializers.ModelSerializer):
    campaign = serializers.IntegerField(source="campaign_id")
    does = serializers.CharField(source="in_words", read_only=True)

    class Meta:
        model = Effect
        fields = [*(each.name for each in Effect._meta.fields), "does"]


class GiveEffectSerializer(Body):
    effect = fields.Row("effects")
    damage = DamageField(help_text="In place of the effect's own, such as 3D.", **OPTIONAL)
    dice = DiceField(help_text="Of its first damage. Default: rolled.", **OPTIONAL)
    save = serializers.IntegerField(help_text="Its first save's 2D as rolled.", **OPTIONAL)  # type: ignore[assignment]
    secret = serializers.BooleanField(default=False, help_text="Players see only the losses.")


@LISTED_BY_CAMPAIGN
class Effects(Gear):
    queryset = Effect.objects.none()
    serializer_class = EffectSerializer

    def get_queryset(self) -> QuerySet[Any]:
        return self.of_campaign(Effect.objects.filter(campaign__in=self.viewer.refereed()))

    def save(self, item: Any, **asked: Any) -> None:
        effects.save(item, **asked)
