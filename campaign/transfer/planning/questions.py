"""What an import cannot decide for the referee. The admin and the terminal ask the same."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from campaign.transfer.reading import titles, values
from rules.errors import BadInput, quoted

# What was typed, by each question's key.
Answers = Mapping[str, str]

REPEATS, DAMAGE, RATING, SKILL, HIDDEN = "repeats", "damage", "rating", "skill", "hidden"
COLUMN, UNMARKED = "column", "unmarked"
YES, NO = "yes", "no"


class Repeats(StrEnum):
    SKIP = "skip"
    COPY = "copy"
    REPLACE = "replace"


LABELS = {
    Repeats.SKIP: "Leave them out",
    Repeats.COPY: "Add them as numbered copies",
    Repeats.REPLACE: "Replace the old figures",
    YES: "Yes, hide them",
    NO: "No, players may see them",
}


@dataclass(frozen=True)
class Question:
    """`name` is the gear or the words that it is about. One with a `default` can wait."""

    about: str
    name: str = ""
    text: str = ""
    choices: tuple[str, ...] = ()
    default: str = ""

    @property
    def key(self) -> str:
        """Safe as the name of a form's field, whatever the gear is called."""
        return f"{self.about}{self.name.casefold().encode(errors='replace').hex()}"

    def read(self, typed: str) -> str:
        """The answer in its plain form. A question with no choices also takes `skip`."""
        if (word := typed.strip().casefold()) in (self.choices or [Repeats.SKIP]):
            return word
        if self.choices:
            raise BadInput(self.key, f"Answer {' or '.join(self.choices)}, not {quoted(typed)}.")
        if self.about == SKILL:
            return values.name(typed) if word else Repeats.SKIP
        return values.damage(word) if self.about == DAMAGE else str(values.rating(word))

    def answer(self, answers: Answers) -> str:
        """Empty while there is no good one."""
        try:
            return self.read(answers.get(self.key, self.default))
        except BadInput:
            return ""


def about_hiding(words: str, name: str = "") -> Question:
    """One for all the rows that say the same. `name` is the first of them."""
    words = " ".join(words.split())
    text = f"Does {quoted(words)} mean hidden, as for {name}?"
    return Question(HIDDEN, words, text, (YES, NO), YES if titles.is_plain(words) else "")
