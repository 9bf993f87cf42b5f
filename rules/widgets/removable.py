"""A row of controls that can be removed, and put back."""

from collections.abc import Callable, Sequence
from functools import partial

from ipywidgets import HBox, Widget

from rules.widgets.controls import button, show


class Removable(HBox):
    """A row that is greyed when removed. If it went, a double click would remove the next too."""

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
