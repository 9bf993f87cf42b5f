"""A small form that adds one entry to a character's record."""

from collections.abc import Sequence
from typing import Any, ClassVar

from campaign.models import Character, Entry
from campaign.pages import fields


class PatientForm(fields.CampaignForm):
    title: ClassVar[str]
    advice: str
    # Why it cannot be done, whatever is filled in.
    refusal = ""
    go_ahead = "Go ahead anyway"
    # The name and the words of a second button, which sends the same form.
    other_button: ClassVar[tuple[str, str] | None] = None
    stats: Sequence[str] = ()

    def __init__(self, character: Character, data: Any) -> None:
        super().__init__(character.campaign, data)
        self.character = character

    def warnings(self) -> list[str]:
        """What the referee should read, and agree to, before this is saved."""
        return []

    def result(self, entry: Entry) -> list[str]:
        """What the entry does, and what that changes in the rest of the record."""
        lines = [f"{self.character}: {entry.summary}"]
        if changes := entry.facts.changes or entry.facts.secret_changes:
            lines += [f"{self.character} {changes[0]}", *changes[1:]]
        return lines

    def save(self) -> Entry:
        raise NotImplementedError
