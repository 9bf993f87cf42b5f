"""The admin's forms for an import: what to read, the answers, and a campaign file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import msgspec
from django import forms
from django.conf import settings
from django.core import signing

from campaign.access.audience import PLAYERS_SEE
from campaign.models.limits import LONGEST_NAME
from campaign.transfer import limits
from campaign.transfer.planning.questions import DAMAGE, LABELS, RATING, SKILL, Question, Repeats
from campaign.transfer.reading import Source
from campaign.transfer.rows import Reading
from rules.errors import BadInput

HINTS = {
    DAMAGE: "Such as 3D, 2D+1 or 9 points. Type skip to leave it out.",
    RATING: "A flak vest stops 3, and combat armour 10. Type skip to leave it out.",
    SKILL: "Such as Gun Combat. Leave it empty for none.",
}
SALT = "import preview"


@dataclass(frozen=True)
class Uploaded:
    """What was read from some files. `sealed` is the same, signed, for a page to carry."""

    names: list[str]
    reading: Reading
    sealed: str

    @classmethod
    def of(cls, names: list[str], reading: Reading, pasted: str) -> Self:
        sealed = signing.dumps(msgspec.to_builtins([names, reading]), salt=SALT, compress=True)
        # The rest of the allowance is for the answers.
        if len(sealed) + len(pasted.encode()) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 0.9:
            raise BadInput("file", "This holds too much text for one preview. Split it up.")
        return cls(names, reading, sealed)

    @classmethod
    def unsealed(cls, sealed: str) -> Self:
        try:
            kept = signing.loads(sealed, salt=SALT)
            return cls(*msgspec.convert(kept, tuple[list[str], Reading]), sealed)
        except (signing.BadSignature, msgspec.ValidationError):
            raise BadInput("file", "That preview is no longer good. Preview it again.") from None


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class SourceForm(forms.Form):
    """Files or text to import. A browser forgets its files, so `kept` carries what they held."""

    # A plain field, since the readers have better words for an empty file than FileField has.
    uploads = forms.Field(
        label="Choose files",
        required=False,
        widget=FilesInput({"data-most-files": settings.DATA_UPLOAD_MAX_NUMBER_FILES}),
        help_text=f"Up to {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files, with "
        f"{limits.LARGEST_FILE // limits.MEGABYTE} MB and {limits.MOST_ROWS:,} rows in all.",
    )
    text = forms.CharField(
        label="Or paste",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "class": "mono"}),
    )
    npc = forms.BooleanField(label="NPCs, unless it says otherwise", required=False)

    kept: Uploaded | None = None

    def reading(self, read: Callable[[list[Source]], Reading]) -> Reading:
        files, text = self.cleaned_data["uploads"], self.cleaned_data["text"]
        if files:
            limits.check_size(sum(file.size for file in files))
            reading = read([Source(file.name, file.read(), bool(text.strip())) for file in files])
            if not reading.refusals:
                self.kept = Uploaded.of([file.name for file in files], reading, text)
        elif sealed := self.data.get("kept"):
            self.kept = Uploaded.unsealed(sealed)
            reading = self.kept.reading
        elif text.strip():
            return read([Source("Pasted text", text)])
        else:
            raise BadInput("file", "Choose a file, or paste some text.")
        if text.strip():
            reading += read([Source("Pasted text", text, among_others=True)])
            limits.check_rows(len(reading))
        return reading


class AnswerField(forms.CharField):
    def __init__(self, question: Question) -> None:
        self.question = question
        choices = [("", "Choose…"), *((each, LABELS.get(each, each)) for each in question.choices)]
        super().__init__(
            label=question.text,
            required=not question.default,
            help_text="" if question.choices else HINTS[question.about],
            widget=forms.Select(choices=choices) if question.choices else forms.TextInput,
            error_messages={"required": "The import needs an answer to this."},
        )

    def clean(self, value: Any) -> str:
        try:
            return self.question.read(super().clean(value))
        except BadInput as error:
            raise forms.ValidationError(error.message) from None


class AnswerForm(forms.Form):
    """An import's questions. One that is new to the page shows its default, and no error."""

    def __init__(self, questions: list[Question], sent: Mapping[str, str]) -> None:
        defaults = {each.key: each.default for each in questions if each.default != Repeats.SKIP}
        super().__init__(defaults | dict(sent))
        self.fields = {question.key: AnswerField(question) for question in questions}
        for key in self.fields.keys() - sent.keys():
            self.errors.pop(key, None)


class CampaignFileForm(forms.Form):
    file = forms.FileField(
        label="Campaign file", help_text=f"Up to {limits.LARGEST_CAMPAIGN // limits.MEGABYTE} MB."
    )
    name = forms.CharField(
        required=False,
        max_length=LONGEST_NAME,
        help_text=f"Leave it empty to keep its own name. {PLAYERS_SEE}",
    )
