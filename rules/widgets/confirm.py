"""A button that acts once, on exactly what was on the screen when it was pressed.

A click can reach the kernel just behind an edit whose result nobody has seen, or behind another
click. So each thing shown gets a button of its own, and a click on an older one does nothing.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from ipywidgets import HBox

from rules.errors import BadInput
from rules.widgets.controls import button


class Confirm(HBox):
    """A button that passes `on_screen()` to `action`, and is off while that is None.

    `about` names the field in its refusal.
    """

    def __init__(
        self,
        label: str,
        on_screen: Callable[[], object],
        action: Callable[[Any], object],
        refresh: Callable[..., None],
        *,
        primary: bool = False,
        about: str = "hit",
    ) -> None:
        super().__init__()
        self.on_screen, self._about = on_screen, about
        self._action, self._refresh = action, refresh
        self._button = partial(button, label, primary=primary)
        self._latest = self._done = 0
        self._renew(None)

    def offer(self, subject: object) -> None:
        if subject != self._subject:
            self._renew(subject)

    def _renew(self, subject: object) -> None:
        self._subject = subject
        self._latest += 1
        fresh = self._button(partial(self._refresh, partial(self._press, self._latest)))
        fresh.disabled = subject is None
        self.children = (fresh,)

    def _press(self, number: int) -> None:
        if number == self._done:
            return
        if number != self._latest or self._subject is None:
            changed = "It changed as you pressed, so nothing was done. Check it first."
            raise BadInput(self._about, changed)
        self._action(self._subject)
        self._done = number
        self._renew(None)
