"""What a forecast is asked, and what it replies."""

from typing import Any

from rest_framework import serializers

from campaign.queries.fight.forecast import Setup
from rules.api.bodies import Body
from rules.forecast.engine import MOST_ROUNDS, MOST_SEED, MOST_TRIALS, ROUNDS, TRIALS


class TrialsSerializer(Body):
    trials = serializers.IntegerField(default=TRIALS, min_value=1, max_value=MOST_TRIALS)
    rounds = serializers.IntegerField(default=ROUNDS, min_value=1, max_value=MOST_ROUNDS)
    seed = serializers.IntegerField(default=None, allow_null=True, min_value=0, max_value=MOST_SEED)


class FateSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    side = serializers.CharField()
    down = serializers.FloatField(help_text="The dead included.")
    dead = serializers.FloatField(help_text="The dying included.")
    already_down = serializers.BooleanField()
    out_of_reach = serializers.BooleanField()


class ForecastSerializer(serializers.Serializer):
    summary = serializers.CharField()
    party_wins = serializers.FloatField()
    foes_win = serializers.FloatField()
    neither = serializers.FloatField()
    party_death = serializers.FloatField(help_text="Anyone in the party who is now up dies.")
    combatants = FateSerializer(many=True)
    lengths = serializers.ListField(
        child=serializers.FloatField(), help_text="The share that is decided in each round."
    )
    trials = serializers.IntegerField()
    seed = serializers.IntegerField()


def forecast_of(setup: Setup, **settings: Any) -> Any:
    found = setup.forecast(**settings)
    pairs = zip(setup.members, found.combatants, strict=True)
    fates = [{"id": member.key, **vars(fate)} for member, fate in pairs]
    return ForecastSerializer(vars(found) | {"summary": str(found), "combatants": fates}).data
