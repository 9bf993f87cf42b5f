"""What a form says of a field that it refuses, in place of Django's stock messages."""

from django import forms

GONE = "That is no longer among the choices. Choose another."
MESSAGES: dict[type[forms.Field], dict[str, str]] = {
    forms.Field: {"required": "Fill this in."},
    forms.CharField: {"max_length": "That is %(show_value)d letters. The most is %(limit_value)d."},
    forms.IntegerField: {
        "invalid": "Type a whole number.",
        "min_value": "The least that it can be is %(limit_value)s.",
        "max_value": "The most that it can be is %(limit_value)s.",
    },
    forms.DecimalField: {"invalid": "Type a number, such as 1.5."},
    forms.FileField: {"required": "Choose a file.", "empty": "That file is empty."},
    forms.ChoiceField: {"required": "Choose one.", "invalid_choice": GONE},
    forms.MultipleChoiceField: {"invalid_choice": GONE},
    forms.ModelChoiceField: {"invalid_choice": GONE},
    forms.ModelMultipleChoiceField: {"invalid_choice": GONE, "invalid_pk_value": GONE},
}


def use() -> None:
    """Reword every field that is made from now on, on the pages and in the admin."""
    for field, messages in MESSAGES.items():
        field.default_error_messages = vars(field).get("default_error_messages", {}) | messages
