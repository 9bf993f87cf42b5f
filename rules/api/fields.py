"""Fields that hand their input to the rules, so that the API refuses in the rules' own words."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules.api import schemas
from rules.characteristics import KEYS, PHYSICAL, Target, parse_target, target_of
from rules.dice import Damage
from rules.errors import BadInput, quoted
from rules.systems import RuleSet, rule_set
from rules.systems.arguments import read_after


class ReadByRules(serializers.Field):
    def to_internal_value(self, data: Any) -> Any:
        try:
            return self.read(data)
        except BadInput as error:
            raise serializers.ValidationError(error.message) from None

    def read(self, data: Any) -> Any:
        raise NotImplementedError


class RulesField(ReadByRules):
    def read(self, data: Any) -> RuleSet:
        rules = rule_set(data)
        tables = [value for value in rules.as_dict().values() if isinstance(value, list)]
        # PostgreSQL cannot store one.
        if any("\0" in band["label"] for table in tables for band in table):
            raise BadInput("rules", "A band's label cannot hold a null character.")
        return rules

    def to_representation(self, value: RuleSet) -> dict[str, Any]:
        return value.as_dict()


class RulesSchema(OpenApiSerializerFieldExtension):
    """The schema of `RulesField`. Unlike a decorator's, it covers systems registered later."""

    target_class = RulesField
    match_subclasses = True

    def get_name(self) -> str:
        return "Rules"

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> schemas.Schema:
        return schemas.rules()


@extend_schema_field(schemas.TARGET, component_name="Target")
class TargetField(ReadByRules):
    def read(self, data: Any) -> Target:
        if not isinstance(data, Mapping):
            return parse_target(data)
        values = {key.lower(): value for key, value in data.items()}
        if not {*PHYSICAL} <= set(values) <= set(KEYS):
            raise BadInput("target", "Give str, dex and end, and any of int, edu and soc.")
        return target_of(values)


@extend_schema_field(schemas.DAMAGE)
class DamageField(ReadByRules):
    def read(self, data: Any) -> str:
        return str(Damage.parse(data))


@extend_schema_field(schemas.DICE)
class DiceField(ReadByRules):
    """Damage dice. Their faces are checked later, when the damage is known."""

    def read(self, data: Any) -> list[int] | str:
        if not isinstance(data, list | str):
            raise BadInput("dice", f'Give a list or a line such as "2 4 3 4", not {quoted(data)}.')
        return data


@extend_schema_field(schemas.STATS)
class StatsField(ReadByRules):
    """Random characteristics. Their names are checked later, if the hit needs them."""

    def read(self, data: Any) -> list[str] | str:
        if not all(isinstance(name, str) for name in (data if isinstance(data, list) else [data])):
            raise BadInput("random_stat", f"Give str, dex or end, or a list, not {quoted(data)}.")
        return data


@extend_schema_field(schemas.AFTER)
class AfterField(ReadByRules):
    def read(self, data: Any) -> dict[str, int] | None:
        return read_after(data if isinstance(data, Mapping) else str(data))


@extend_schema_field(schemas.POSITIONS)
class PositionsField(ReadByRules):
    def read(self, data: Any) -> list[int]:
        if not isinstance(data, list):
            raise BadInput("stopped", f"Give a list of positions, from 0, not {quoted(data)}.")
        return data
