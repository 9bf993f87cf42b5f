"""Form fields that the Hit lab and the site share."""

import re
from typing import Any

from django import forms

from rules.dice import TypedDice
from rules.notation import tidy, two_dice, two_dice_added


class Number(forms.IntegerField):
    """A whole number, or a sum such as 6+6. The rules hold the limits.

    It is typed in a text box, since a browser sends a number box as empty if it cannot read it.
    """

    default_error_messages = {"invalid": "Type a whole number, or a sum such as 2+1."}

    def __init__(self, hint: str, signed: bool, **options: Any) -> None:
        # A phone's number pad has no minus sign.
        attrs = {"placeholder": hint, "inputmode": "text" if signed else "numeric"}
        widget = forms.TextInput(attrs | {"autocomplete": "off"})
        super().__init__(required=False, widget=widget, **options)
        # Where nothing is taken away, 6-2 is likelier to be two dice than 4.
        between = "[+-]" if signed else "[+]"
        self.pattern = rf"[+-]? ?[0-9]{{1,9}}( ?{between} ?[0-9]{{1,9}}){{0,19}}"

    def to_python(self, value: Any) -> int | None:
        if value is None or not (text := tidy(value)):
            return None
        if not re.fullmatch(self.pattern, text):
            raise forms.ValidationError(self.error_messages["invalid"], "invalid")
        return sum(map(int, re.findall("[+-]?[0-9]+", text.replace(" ", ""))))


class Dice(forms.CharField):
    """Damage dice as they fell. The rules read them, once the damage is known."""

    def __init__(self, hint: str = "Roll for me", **options: Any) -> None:
        attrs = {"placeholder": hint, "autocomplete": "off", "data-reading": "dice"}
        widget = forms.TextInput(attrs | options.pop("attrs", {}))
        super().__init__(required=False, max_length=200, widget=widget, **options)

    def to_python(self, value: Any) -> TypedDice:
        return TypedDice(super().to_python(value))


class TwoDice(Number):
    """A throw of 2D, as its total or as the two dice. `readings.js` says which `11` is."""

    default_error_messages = {
        "invalid": "Type the total, such as 7, or both dice, such as 4 3.",
        **dict.fromkeys(["min_value", "max_value"], "2D makes from 2 to 12, not %(value)s."),
    }

    def __init__(self, hint: str, **options: Any) -> None:
        super().__init__(hint, signed=False, **options)
        self.widget.attrs["data-reading"] = "throw"

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value and two_dice_added(value))


class TwoDiceApart(TwoDice):
    """A throw of 2D that keeps its dice as a pair, so that they can be drawn."""

    def clean(self, value: Any) -> Any:
        return two_dice(value) or super().clean(value)
