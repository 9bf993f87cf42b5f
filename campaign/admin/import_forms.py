"""The admin's forms for an import: what to read, the answers, and a campaign file."""

from collections.abc import Callable
from typing import Any

import msgspec
from django import forms
from django.conf import settings
from django.core import signing

from campaign.models.limits import LONGEST_NAME
from campaign.transfer import limits
from campaign.transfer.planning.questions import DAMAGE, RATING, Question
from campaign.transfer.reading import Source
from campaign.transfer.rows import Reading
from rules.errors import BadInput

HINTS = {
    DAMAGE: "Such as 3D or 2D+1. Type skip to leave it out.",
    RATING: "A flak vest stops 3, and combat armour 10. Type skip to leave it out.",
}
SALT = "import preview"


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class SourceForm(forms.Form):
    # A plain field, since the readers have better words for an empty file than FileField has.
    uploads = forms.Field(
        label="Choose files",
        required=False,
        widget=FilesInput,
        help_text=f"Up to {limits.LARGEST_FILE // limits.MEGABYTE} MB "
        f"and {limits.MOST_ROWS:,} rows in all.",
    )
    text = forms.CharField(
        label="Or paste",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "class": "mono"}),
    )
    npc = forms.BooleanField(label="NPCs, unless it says otherwise", required=False)

    def reading(self, read: Callable[[list[Source]], Reading]) -> Reading:
        files, text = self.cleaned_data["uploads"] or [], self.cleaned_data["text"]
        if not files and not text.strip():
            raise BadInput("file", "Choose a file, or paste some text.")
        limits.check_size(sum(file.size for file in files))
        pasted = [Source("Pasted text", text)] if text.strip() else []
        return read([*(Source(file.name, file.read()) for file in files), *pasted])


class AnswerField(forms.CharField):
    def __init__(self, question: Question) -> None:
        self.question = question
        choices = [("", "Choose…"), *((each, each.label) for each in question.choices)]
        super().__init__(
            label=question.text,
            help_text=HINTS.get(question.about, ""),
            widget=forms.Select(choices=choices) if question.choices else forms.TextInput,
            error_messages={"required": "The import needs an answer to this."},
        )

    def clean(self, value: Any) -> str:
        try:
            return self.question.read(super().clean(value))
        except BadInput as error:
            raise forms.ValidationError(error.message) from None


class AnswerForm(forms.Form):
    def __init__(self, questions: list[Question], data: Any = None) -> None:
        super().__init__(data)
        self.fields = {question.key: AnswerField(question) for question in questions}


class CampaignFileForm(forms.Form):
    file = forms.FileField(
        label="Campaign file", help_text=f"Up to {limits.LARGEST_CAMPAIGN // limits.MEGABYTE} MB."
    )
    name = forms.CharField(
        required=False, max_length=LONGEST_NAME, help_text="Leave it empty to keep its own name."
    )


def sealed(reading: Reading) -> str:
    """The preview page carries what was read, so that no upload waits on the server."""
    text = signing.dumps(msgspec.to_builtins(reading), salt=SALT, compress=True)
    # The rest of the allowance is for the answers.
    if len(text) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 0.9:
        raise BadInput("file", "This holds too much text for one preview. Split it up.")
    return text


def unsealed(text: str) -> Reading:
    try:
        return msgspec.convert(signing.loads(text, salt=SALT), Reading)
    except (signing.BadSignature, msgspec.ValidationError):
        raise BadInput("file", "That preview is no longer good. Preview it again.") from None
