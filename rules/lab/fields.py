"""The lab's kinds of field. They check shapes only: the rules judge the values, in their words."""

from collections.abc import Iterable, Mapping

from django import forms

from rules.forms import Number


class Switch(forms.TypedChoiceField):
    """On or off, as a list. An unticked box would be left out, which means the default."""

    def __init__(self, label: str, help_text: str = "", blank: str = "") -> None:
        """`blank` labels a third choice, which leaves the question open."""
        answers = [("", blank), ("on", "Yes"), ("off", "No")]
        super().__init__(
            label=label,
            help_text=help_text,
            choices=answers if blank else [("on", "On"), ("off", "Off")],
            required=not blank,
            coerce="on".__eq__,
        )


def spelt(value: object) -> str:
    """A value as its field holds it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def text(label: str, help_text: str = "", *, required: bool = False, **attrs: str) -> forms.Field:
    widget = forms.TextInput({"autocomplete": "off", "spellcheck": "false", **attrs})
    return forms.CharField(label=label, help_text=help_text, required=required, widget=widget)


def number(label: str, help_text: str = "", *, signed: bool = False) -> forms.Field:
    return Number("", signed, label=label, help_text=help_text)


def choice(label: str, choices: Mapping[str, str], help_text: str = "") -> forms.Field:
    offered, required = list(choices.items()), "" not in choices
    return forms.ChoiceField(label=label, choices=offered, help_text=help_text, required=required)


def picker(label: str, names: Iterable[str]) -> forms.Field:
    """A list of gear or presets that fills in other fields. Any name is let through."""
    widget = forms.Select(choices=[("", "Other"), *((name, name) for name in names)])
    return forms.CharField(label=label, required=False, widget=widget)
