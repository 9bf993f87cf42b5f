"""A form for each thing that the referee does to a character by hand."""

from typing import Any

from django import forms

from campaign import wording
from campaign.access.audience import PLAYERS_SEE
from campaign.fields import DateField, UppField
from campaign.models import Character, Entry
from campaign.pages import fields
from campaign.pages.care.patient_form import PatientForm
from campaign.services.care import by_hand
from campaign.services.people.characters import change_upp, clashes_in_upp
from rules import ImperialDate, Outcome
from rules.characteristics import assumption
from rules.recovery.by_hand import GRADES_BY_HAND
from rules.recovery.health import BODY, INT, Points

HEALED_OFFERED = 100


class PointsForm(PatientForm):
    """A form with a box for each characteristic that can be lost, and a list of open wounds."""

    def __init__(self, character: Character, data: Any) -> None:
        super().__init__(character, data)
        health = character.health
        self.stats = [stat for stat in (*BODY, INT) if stat in health.full]
        self.fields = {s: fields.number("0", label=s.upper()) for s in self.stats} | self.fields
        if isinstance(wound := self.fields.get("wound"), forms.ChoiceField):
            wound.choices = [("", "None in particular"), *self.wounds()]

    def wounds(self) -> list[tuple[str, str]]:
        return [
            (str(each.number), f"{ImperialDate(each.opened)}: {wording.wound(each)}")
            for each in self.character.health.wounds
        ]

    @property
    def points(self) -> Points:
        return self.given(*self.stats)


def _wound(**options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(coerce=int, empty_value=None, required=False, **options)


class Harm(PointsForm):
    title, go_ahead = "Harm by hand", "Save this wound"
    advice = "For a fall, a drug or an old wound. Take points, or under Threshold choose a grade."
    grade = forms.TypedChoiceField(
        choices=[("", "None"), *((each.value, each.label) for each in GRADES_BY_HAND)],
        coerce=Outcome,
        empty_value=None,
        required=False,
    )
    reason = fields.note(required=True)
    shared = fields.share("reason")
    description = fields.wound_description()
    location = fields.wound_location()
    since = DateField(
        label="Dates from",
        required=False,
        help_text="Only for a wound from before today, which has been healing since. If it is "
        "older than this record, give the points that it held when the record began.",
    )

    @property
    def asked(self) -> dict[str, Any]:
        return self.given("reason", "shared", "grade", "since", "description", "location")

    def warnings(self) -> list[str]:
        since = self.cleaned_data["since"]
        if not since or since.minutes >= self.campaign.clock:
            return []
        entry = by_hand.try_harm(self.character, self.points, **self.asked)
        return [f"Nothing is saved yet. This is what a wound on {since} does:", *self.result(entry)]

    def save(self) -> Entry:
        return by_hand.harm(self.character, self.points, **self.asked)


class Heal(PointsForm):
    title = "Heal by hand"
    advice = "Give points back, or choose a wound and leave the points empty to close it."
    wound = _wound()
    reason = fields.note(required=True)
    shared = fields.share("reason")

    def save(self) -> Entry:
        return by_hand.heal(self.character, self.points, **self.given("reason", "shared", "wound"))


class Lasting(PointsForm):
    title = "Add a lasting injury"
    advice = "Points are lost for good. With no points and no penalty, it is a scar."
    penalty = fields.number("e.g. -1", label="Standing penalty")
    wound = _wound(label="Left by the wound")
    description = fields.note(required=True, help_text=PLAYERS_SEE)

    def wounds(self) -> list[tuple[str, str]]:
        """Healed wounds too, since a scar is often noticed only afterwards."""
        still_open = super().wounds()
        wounds = self.character.entries.live().filter(wound__isnull=False).select_related("wound")
        healed = wounds.exclude(number__in=dict(still_open)).as_played().reverse()[:HEALED_OFFERED]
        return still_open + [
            (str(each.number), f"{each.date}, healed: {str(each.wound) or each.sentence}")
            for each in healed
        ]

    def save(self) -> Entry:
        rest = self.given("description", "penalty", "wound")
        return by_hand.scar(self.character, points=self.points, **rest)


class NewUpp(PatientForm):
    title = "Change the UPP"
    advice = "For ageing or training. The change is dated today, so the past stays true."
    upp = UppField(label="New full characteristics")
    shown = UppField(required=False, widget=forms.HiddenInput)
    reason = fields.note()
    shared = fields.share("reason")

    def __init__(self, character: Character, data: Any) -> None:
        super().__init__(character, data)
        self.initial["upp"] = self.initial["shown"] = character.upp

    def warnings(self) -> list[str]:
        shown, typed = self.cleaned_data["shown"], self.cleaned_data["upp"]
        changed_too = clashes_in_upp(self.character, shown, typed) if shown else []
        return [*filter(None, [assumption(self.data["upp"])]), *changed_too]

    def save(self) -> Entry:
        return change_upp(self.character, **self.given())
