"""The panels of an admin form, of which the unused ones are folded away."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Manager, Model


def panel(
    title: str, lines: Sequence[Any], used: bool, description: str = "", look: str = "figures"
) -> Any:
    """A Django fieldset. `look` is its CSS class."""
    classes = [look] if used else [look, "folded"]
    return title, {"fields": lines, "description": description, "classes": classes}


def uses(row: Model | None, lines: Sequence[Sequence[str]]) -> bool:
    """Whether any of these fields holds something that a new row would not."""
    return row is not None and any(_is_set(row, name) for line in lines for name in line)


def _is_set(row: Model, name: str) -> bool:
    value = getattr(row, name)
    return value.exists() if isinstance(value, Manager) else value != getattr(type(row)(), name)
