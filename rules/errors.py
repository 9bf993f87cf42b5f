"""The one error that input can cause, and the checks that many fields share."""

import reprlib
from enum import StrEnum
from typing import TypeVar

Option = TypeVar("Option", bound=StrEnum)


class BadInput(ValueError):
    """Input that is refused. `field` names the argument at fault, as the API spells it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


def quoted(value: object) -> str:
    """What was typed, cut short enough for a message."""
    return reprlib.repr(value)


def whole(field: str, value: object, low: int, high: int, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise BadInput(
            field, f"{name} must be a whole number from {low} to {high}, not {quoted(value)}."
        )
    return value


def switch(field: str, value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise BadInput(field, f"{name} must be true or false, not {quoted(value)}.")
    return value


def as_key(value: object) -> str:
    """A typed choice as the code spells it: `Very long` is `very_long`."""
    return str(value).strip().lower().replace(" ", "_").replace("-", "_")


def one_of(field: str, value: object, options: type[Option], name: str) -> Option:
    try:
        return options(as_key(value))
    except ValueError:
        known = ", ".join(options)
        raise BadInput(field, f"{name} must be one of {known}, not {quoted(value)}.") from None
