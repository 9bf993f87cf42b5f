"""Form fields that several pages use."""

from typing import Any

from django import forms
from django.db.models import Model

from campaign.access.audience import PLAYERS_SEE
from campaign.models import Campaign, Character
from campaign.models.limits import LONGEST_NAME, LONGEST_NOTE
from rules.forms import Number


class CampaignForm(forms.Form):
    """A form whose `Pick` fields offer only this campaign's rows."""

    # Forms narrow their fields' querysets and choices, which a plain `Field` lacks.
    fields: dict[str, Any]

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign
        for field in self.fields.values():
            if isinstance(field, Pick):
                rows = getattr(campaign, field.rows).filter(**field.which)
                field.queryset = rows.prefetch_related(*field.prefetched)

    def given(self, *names: str) -> dict[str, Any]:
        """What was filled in, of these fields or of them all."""
        filled = {name: self.cleaned_data[name] for name in names or self.fields}
        return {name: value for name, value in filled.items() if value not in (None, "")}


class Pick(forms.ModelChoiceField):
    """A choice among the campaign's relation `rows`. It is required unless `empty` has words."""

    prefetched: tuple[str, ...] = ()

    def __init__(self, rows: str, empty: str = "", which: Any = None, **options: Any) -> None:
        super().__init__(None, required=not empty, **options)
        self.rows, self.which, self.empty_label = rows, which or {}, empty or "Choose…"
        if rows == "characters" and "error_messages" not in options:
            gone = "They have been archived or removed since this page opened. Choose another."
            self.error_messages["invalid_choice"] = gone

    def label_from_instance(self, row: Model) -> str:
        if not isinstance(row, Character):
            return str(row)
        return f"{row}{' (hidden)' * row.hidden}{' (dead)' * row.health.dead}"


class PickMany(Pick, forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, rows: str, which: Any = None, **options: Any) -> None:
        forms.ModelMultipleChoiceField.__init__(self, None, required=False, **options)
        self.rows, self.which = rows, which or {}


IN_PLAY = {"archived": False}


def name(required: bool = False, **options: Any) -> forms.CharField:
    return forms.CharField(max_length=LONGEST_NAME, required=required, **options)


def note(required: bool = False, **options: Any) -> forms.CharField:
    return forms.CharField(max_length=LONGEST_NOTE, required=required, **options)


def share(what: str) -> forms.BooleanField:
    """The tick under a note or a reason, which is private without it."""
    return forms.BooleanField(label=f"Show this {what} to players", required=False)


def wound_description() -> forms.CharField:
    return note(label="The wound", help_text=PLAYERS_SEE)


def wound_location() -> forms.CharField:
    return name(label="Body location", help_text=PLAYERS_SEE)


def number(hint: str = "", **options: Any) -> Number:
    """A box for a number, which can be below 0 if its hint has a minus sign."""
    return Number(hint, signed="-" in hint, **options)
