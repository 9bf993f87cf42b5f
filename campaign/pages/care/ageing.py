"""The form for a birthday's ageing throws."""

from typing import Any

from django import forms

from campaign.models import Character, Entry
from campaign.pages.care.patient_form import PatientForm
from campaign.services.care import ageing
from rules import BadInput
from rules.ageing import FIRST_THROWS, asked_at
from rules.forms import TwoDice


class Ageing(PatientForm):
    title = "Make ageing throws"
    other_button = ("skip", "Wave them away")
    age = forms.IntegerField(widget=forms.HiddenInput, min_value=FIRST_THROWS, required=False)

    def __init__(self, character: Character, data: Any) -> None:
        super().__init__(character, data)
        try:
            self.initial["age"] = age = ageing.next_age(character)
        except BadInput as refusal:
            # Once the form is sent, the refusal shows as its error.
            self.advice = "" if self.is_bound else refusal.message
            return
        asked = asked_at(age)
        self.stats = list(asked)
        self.advice = (
            f"{character} has turned {age}. Type each 2D as rolled, or leave it for the site to "
            "roll. A miss lowers the characteristic for good, to no less than 1."
        )
        for stat, (needs, costs) in asked.items():
            self.fields[stat] = TwoDice(
                "Roll",
                label=f"{stat.upper()} {needs}+",
                help_text=f"or −{costs}",
                min_value=2,
                max_value=12,
            )

    def result(self, entry: Entry) -> list[str]:
        return [f"{self.character}:", entry.note, entry.summary]

    def save(self) -> Entry:
        throws = self.given()
        age = throws.pop("age", None)
        try:
            if "skip" in self.data:
                return ageing.wave_away(self.character, age)
            return ageing.throw(self.character, throws, age)
        except BadInput:
            # The page that comes back is for the birthday that is due.
            self.data = dict(self.data.items()) | {"age": self.initial.get("age")}
            raise
