"""Plain ipywidgets controls, dressed alike."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import partial
from typing import Any

from ipywidgets import Button, Checkbox, Dropdown, HBox, Text, Widget

from rules.errors import BadInput, quoted
from rules.notation import tidy, two_dice_added
from rules.systems import PRESETS


def text(label: str, value: object = "", width: int = 110, hint: str = "") -> Text:
    """A text box. Numbers use one too, since a number box would correct a slip in silence."""
    return field(Text(str(value), placeholder=hint, continuous_update=False), label, width)


def pick(label: str, options: Iterable[Any], width: int = 170, **value: Any) -> Dropdown:
    return field(Dropdown(options=list(options), **value), label, width)


def pick_one_of(label: str, options: type[StrEnum], width: int = 130, **value: Any) -> Dropdown:
    return pick(label, [(option.replace("_", " "), option) for option in options], width, **value)


def pick_rules(label: str, preset: str) -> Dropdown:
    if preset not in PRESETS:
        raise BadInput("compare", f"There is no preset {quoted(preset)}: {'; '.join(PRESETS)}.")
    return pick(label, PRESETS.items(), 210, value=PRESETS[preset])


def restock(control: Dropdown, options: Iterable[tuple[str, Any]], gone: str = "") -> None:
    """Give a dropdown new options, and keep its choice if that is still among them.

    If it is not, the first is chosen. With `gone`, the choice stays instead, marked by that word.
    """
    chosen, options = control.value, list(options)
    values = [value for _, value in options]
    if gone and chosen is not None and chosen not in values:
        options.append((f"{control.label.removesuffix(f': {gone}')}: {gone}", chosen))
        values.append(chosen)
    control.options = options
    control.value = chosen if chosen in values else next(iter(values), None)


def tick(label: str, value: bool = False) -> Checkbox:
    return Checkbox(value, description=label, indent=False)


def button(label: str, action: Callable[[], object], *, primary: bool = False) -> Button:
    control = Button(description=label, button_style="primary" if primary else "")
    control.on_click(lambda _: action())
    return control


def field(control: Widget, label: str, width: int) -> Widget:
    control.description = label
    control.layout.width = f"{width}px"
    return control.add_class("sb-field")


def row(*controls: Widget) -> HBox:
    return HBox(controls).add_class("sb-row")


def show(widget: Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


def on_change(action: Callable[[], object], *controls: Widget) -> None:
    for control in controls:
        control.observe(lambda _: action(), "value")


def on_enter(action: Callable[[], object], control: Text) -> None:
    """Call `action` on Enter. The browser reports it just before the text that was typed."""
    control.on_msg(lambda _, said, __: said.get("event") == "submit" and action())


def number(control: Text, blank: int | None = 0) -> Any:
    """What was typed, as a whole number if it is one. The rules refuse the rest, in their words."""
    try:
        return int(tidy(control.value)) if control.value.strip() else blank
    except ValueError:
        return control.value


def two_dice(control: Text, blank: int | None = 0) -> Any:
    """`number`, for a throw of 2D, which may be typed as its two dice."""
    added = two_dice_added(control.value)
    return number(control, blank) if added == control.value else int(added)


class Removable(HBox):
    """A row that is greyed when removed. Hiding it would let a double click remove the next."""

    def __init__(self, controls: Sequence[Widget], refresh: Callable[..., None]) -> None:
        self._controls = controls
        self.remove = button("Remove", lambda: refresh(partial(self._keep, False)))
        self.put_back = button("Put back", lambda: refresh(partial(self._keep, True)))
        super().__init__([*controls, self.remove, self.put_back])
        self.add_class("sb-row")
        self._keep(True)

    def _keep(self, kept: bool) -> None:
        self.kept = kept
        for control in (*self._controls, self.remove):
            control.disabled = not kept
        self.remove.description = "Remove" if kept else "Removed"
        show(self.put_back, not kept)
        (self.remove_class if kept else self.add_class)("sb-removed")
