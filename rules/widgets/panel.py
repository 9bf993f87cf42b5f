"""The frame of every widget: controls, then a result or the reason why there is none."""

from collections.abc import Callable, Iterable
from typing import Any

from ipywidgets import HTML, Button, VBox, Widget

from rules.errors import BadInput
from rules.widgets.confirm import Confirm
from rules.widgets.controls import button, on_change, show
from rules.widgets.markup import note, render

FIELD_NAMES = {
    "after": "The defender's choice",
    "check": "Knock-out check",
    "column": "Armour",
    "full": "Full UPP",
    "to_hit_dm": "Attack DM",
    "upp": "Target",
}


class Panel(VBox):
    """A widget. A subclass makes controls, calls `lay_out`, and fills in its result in `draw`."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("sickbay")
        self.message = HTML()
        self.result = VBox()
        self._busy = self._drawn = False
        self._confirms: list[Confirm] = []

    def lay_out(self, controls: Iterable[Widget], result: Iterable[Widget]) -> None:
        style = HTML(render("style.html"), layout={"display": "none"})
        self.result.children = tuple(result)
        self.children = (style, *controls, self.result, self.message)
        self.refresh()

    def watch(self, *controls: Widget) -> None:
        on_change(self.refresh, *controls)

    def clear_with(self, picker: Widget, box: Widget) -> None:
        """Empty `box` whenever `picker` changes."""
        on_change(lambda: self.refresh(lambda: box.set_trait("value", "")), picker)

    def button(self, label: str, action: Callable[[], object], *, primary: bool = False) -> Button:
        return button(label, lambda: self.refresh(action), primary=primary)

    def confirm(
        self,
        label: str,
        on_screen: Callable[[], object],
        action: Callable[[Any], object],
        **options: Any,
    ) -> Confirm:
        """A button that commits to the result on show. It is off while there is none."""
        self._confirms.append(Confirm(label, on_screen, action, self.refresh, **options))
        return self._confirms[-1]

    def offer(self) -> None:
        """Update the confirming buttons. Call it if the result changes between refreshes."""
        if not self._busy:
            for each in self._confirms:
                each.offer(each.on_screen() if self._drawn else None)

    def refresh(self, action: Callable[[], object] | None = None) -> None:
        """Do `action` and draw again, once, however many controls either of them changes."""
        if self._busy:
            return
        self._busy = True
        try:
            refused = self._refusal(action) if action else ""
            undrawn = self._refusal(self.draw)
        finally:
            self._busy = False
        self.message.value = refused if refused == undrawn else refused + undrawn
        self._drawn = not undrawn
        # An old result under new controls would mislead.
        show(self.result, self._drawn)
        self.offer()

    def draw(self) -> None:
        raise NotImplementedError

    def __repr__(self) -> str:
        # A saved notebook keeps this text, and the usual one spells out every control's value.
        return f"{type(self).__name__}: run this cell to use it."

    @staticmethod
    def _refusal(attempt: Callable[[], object]) -> str:
        try:
            attempt()
        except BadInput as error:
            name = FIELD_NAMES.get(error.field, error.field.replace("_", " ").capitalize())
            return note(f"{name}: {error.message}", "problem")
        return ""
