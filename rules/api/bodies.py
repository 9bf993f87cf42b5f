"""What every request's body is checked for, before any field is read."""

from collections.abc import Collection
from itertools import islice
from typing import Any

from rest_framework import serializers

OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}
MOST_ITEMS = 200
MOST_UNKNOWN_NAMED = 5


class Body(serializers.Serializer):
    """Refuses unknown fields, and a list or object past its `max_length` or `MOST_ITEMS`."""

    def known_fields(self) -> Collection[str]:
        return self.fields.keys()

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        if isinstance(data, dict) and (problems := self._unknown(data) or self._too_long(data)):
            raise serializers.ValidationError(problems)
        return super().to_internal_value(data)

    def _unknown(self, data: dict[str, Any]) -> dict[str, Any]:
        # Passing over "armor" or "hiden" would give something that looks right and is not.
        known = self.known_fields()
        unknown = islice((name for name in data if name not in known), MOST_UNKNOWN_NAMED)
        problem = f"There is no such field. The fields are {', '.join(self.fields)}."
        return {name: [problem] for name in unknown}

    def _too_long(self, data: dict[str, Any]) -> dict[str, Any]:
        # The framework counts a list only after it has read every item.
        problems = {}
        for name, field in self.fields.items():
            is_list = isinstance(field, serializers.ListField)
            most = is_list and getattr(field, "max_length", None) or MOST_ITEMS
            if isinstance(data.get(name), list | dict) and len(data[name]) > most:
                problems[name] = [f"Ensure this field has no more than {most} elements."]
        return problems


# It has no docstring, since the schema would give that to every subclass.
class BodyWithoutNulls(Body):
    def to_internal_value(self, data: Any) -> dict[str, Any]:
        values = super().to_internal_value(data)
        return {name: value for name, value in values.items() if value is not None}
