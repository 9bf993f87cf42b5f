"""A system's options, each declared once for every form, flag and schema."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules.errors import BadInput, as_key, quoted, switch, whole


@dataclass(frozen=True, kw_only=True)
class Option:
    """A switch, a whole number within `limits`, or a word among `choices`, by its default's type.

    `choices` gives each word its label. With `read_bands`, a list of bands may stand for a word.
    `key` is its name beside a hit's own fields, in the Hit lab and the terminal.
    """

    default: bool | int | str
    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)
    limits: tuple[int, int] = (0, 99)
    read_bands: Callable[[Iterable[object]], tuple[Any, ...]] | None = None
    name: str = ""
    key: str = ""

    @property
    def type(self) -> type:
        return type(self.default)

    def named(self, name: str) -> "Option":
        return replace(self, name=name, key=self.key or name)

    def read(self, value: object) -> Any:
        if self.type is bool:
            return switch("rules", value, self.name)
        if self.type is int:
            return whole("rules", value, *self.limits, self.name)
        if self.read_bands and isinstance(value, list | tuple):
            return self.read_bands(value)
        if (word := as_key(value)) not in self.choices:
            known = ", ".join(self.choices) + (" or a list of bands" if self.read_bands else "")
            raise BadInput("rules", f"{self.name} must be one of {known}, not {quoted(value)}.")
        return word


def option(default: bool | int | str, label: str, help: str, **more: Any) -> Any:
    """Declare an option, as a field of a rule set's dataclass."""
    declared = Option(default=default, label=label, help=help, **more)
    return field(default=default, metadata={"option": declared})
