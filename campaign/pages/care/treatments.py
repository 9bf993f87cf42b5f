"""A form for each of a medic's treatments."""

from typing import Any, ClassVar

from campaign.models import Character, Entry, Kind
from campaign.pages import fields
from campaign.pages.care.patient_form import PatientForm
from campaign.services.care import treatments
from rules import BadInput
from rules.forms import TwoDice
from rules.recovery.care import UNASKED, death, offer, revive
from rules.recovery.regimen import Attempt, Care


class PickMedic(fields.Pick):
    prefetched = ("skills",)

    def label_from_instance(self, row: Any) -> str:
        name, level = super().label_from_instance(row), row.medical
        return name if level is None else f"{name}, Medical-{level}"


class Treatment(PatientForm):
    kind: ClassVar[Kind]
    medic = PickMedic("characters", "Someone not on the roster", fields.IN_PLAY)
    note = fields.note()
    shared = fields.share("note")
    advice = ""

    def __init__(self, character: Character, data: Any) -> None:
        super().__init__(character, data)
        try:
            self.examine()
        except BadInput as error:
            self.refusal = error.message
            # What was typed stays in sight, and the refusal then shows as the form's error.
            if not self.is_bound:
                self.fields, self.advice = {}, self.refusal

    def examine(self) -> None:
        """Raises BadInput if the patient cannot have this."""
        raise NotImplementedError

    def warnings(self) -> list[str]:
        words = treatments.shortfall(self.character, self.kind, **self.given())
        return [words] if words else []

    def save(self) -> Entry:
        return treatments.treat(self.character, self.kind, **self.given())


class Offered(Treatment):
    """A treatment whose advice and rolls depend on the patient's wounds."""

    days = fields.number("Roll 5D for me", label="Days in hospital")
    throw = TwoDice("Roll for me", label="The 2D as rolled")
    effect = fields.number(
        "e.g. 2 or -1",
        label="Or the Effect",
        help_text="The whole throw less 8. Use it if the medic is not on the roster.",
    )
    field_order = ["medic", *UNASKED]
    asks: tuple[str, ...] = ()

    def __init__(self, character: Character, data: Any) -> None:
        super().__init__(character, data)
        for name in UNASKED:
            # A roll that was typed stays, to be refused if it has since lost its use.
            if name not in self.asks and not self.data.get(name):
                self.fields.pop(name, None)

    def examine(self) -> None:
        found = offer(Attempt(Care(self.kind)), self.character.health, self.campaign.clock)
        self.advice, self.asks = found.advice, found.asks


class FirstAid(Offered):
    kind, title = Kind.FIRST_AID, "Give first aid"


class Surgery(Offered):
    kind, title = Kind.SURGERY, "Operate"


class Hospital(Offered):
    kind, title = Kind.HOSPITAL, "Begin hospital care"


class Revival(Treatment):
    kind, title = Kind.REVIVE, "Revive"
    advice = "Each 0 becomes 1. The patient is still a serious case, and needs a hospital."

    def examine(self) -> None:
        revive(self.character.health)


class Death(Treatment):
    kind, title = Kind.DEATH, "Declare death"
    advice = "The record is kept, and this can be undone."

    def examine(self) -> None:
        death(self.character.health)
