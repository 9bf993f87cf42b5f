"""Form fields for the table's notation, shared by the pages and the admin."""

from collections.abc import Callable
from typing import Any, ClassVar

from django import forms

from rules import BadInput, Damage, ImperialDate
from rules.ageing import age_at, birth_date, parse_birth
from rules.calendar import parse_span, span_in_words
from rules.characteristics import parse_target
from rules.recovery.by_hand import full_values


class NotationField(forms.Field):
    """Text that the rules read. It cleans to their value, or to None if it is empty."""

    parse: Callable[[str], Any]
    example: ClassVar[str]

    def to_python(self, value: Any) -> Any:
        if value is None or not str(value).strip():
            return None
        try:
            return self.parse(str(value))
        except BadInput as error:
            raise forms.ValidationError(error.message) from None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"placeholder": self.example, "autocomplete": "off", "spellcheck": "false"}


class DateField(NotationField):
    parse = staticmethod(ImperialDate.parse)
    example = "ddd-yyyy"


class DamageField(NotationField):
    parse = staticmethod(Damage.typed)
    example = "e.g. 3D+1"

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"data-reading": "damage"}


class SpanField(NotationField):
    parse = staticmethod(parse_span)
    example = "e.g. 3 days"

    def to_python(self, value: Any) -> Any:
        return super().to_python(self.prepare_value(value))

    def prepare_value(self, value: Any) -> Any:
        return span_in_words(value) if isinstance(value, int) else value


class BirthField(NotationField):
    """An age or a date of birth, as of the minute `now`. It cleans to the minute of birth."""

    example = "34 or ddd-yyyy"
    now = 0

    def to_python(self, value: Any) -> Any:
        self.parse = lambda text: parse_birth(text, self.now)
        return value if isinstance(value, int) else super().to_python(value)

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, int):
            return birth_date(value) or str(age_at(value, self.now))
        return value


def full_target(text: str) -> Any:
    full_values(target := parse_target(text))
    return target


class UppField(NotationField):
    parse = staticmethod(full_target)
    example = "777777 or 12/5"
