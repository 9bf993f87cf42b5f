"""Back and forward through one hit's steps, stopping for the reader to make any choice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ipywidgets import HTML, Button, VBox

from rules.errors import BadInput
from rules.hit import Hit, Outcome
from rules.scene import Record, Scene
from rules.systems import RuleSet
from rules.systems.attack import Attack, play
from rules.widgets.controls import button, on_change, row, show, text
from rules.widgets.markup import note, render
from rules.widgets.pictures import draw_scene


class Stepper(VBox):
    def __init__(self, on_move: Callable[[], object] = lambda: None) -> None:
        self.first = button("« Start", lambda: self.go_to(1))
        self.back = button("‹ Back", lambda: self.go_to(self.shown - 1))
        self.next = button("Next ›", lambda: self.go_to(self.shown + 1), primary=True)
        self.last = button("Result »", lambda: self.go_to(len(self.record["steps"])))
        self.place, self.picture, self.sentences, self.question = HTML(), HTML(), HTML(), HTML()
        self.choices = row()
        self.by_hand = text("Or by hand: STR, DEX and END left", width=210, hint="such as 737")
        on_change(self._place_by_hand, self.by_hand)
        moves = row(self.first, self.back, self.next, self.last, self.place)
        choosing = (self.question, self.choices, self.by_hand)
        super().__init__([moves, *choosing, self.picture, self.sentences])
        self.record: Record = {}
        self.shown = 1
        self.undecided = False
        self._refusal = ""
        self.hit: Hit
        self._fresh: Hit | None = None
        self._on_move = on_move
        self._rules: RuleSet | None = None
        # The attack on show, while it leaves the defender a choice.
        self._choosing: Attack | None = None

    @property
    def finished(self) -> bool:
        return bool(self.record) and self.shown == len(self.record["steps"])

    def play(self, attack: Attack, rules: RuleSet) -> Hit:
        """Step through a new attack. It must state every roll, since a choice plays it again."""
        fresh = play(attack, rules).hit
        if (fresh, rules) == (self._fresh, self._rules):
            # Drawing the same hit again must not cost the reader their place or their choice.
            self.go_to(self.shown)
            return self.hit
        self.hit = self._fresh = fresh
        self._choosing = attack if len(self.hit.choices) > 1 else None
        self._open(self.hit.as_dict(), rules)
        return self.hit

    def replay(self, record: Record, rules: RuleSet | None) -> None:
        """Step through a hit of the past, whose choice is already made."""
        self._choosing = self._fresh = None
        self._open(record, rules)

    def go_to(self, step: int) -> None:
        steps = self.record["steps"]
        tie = self._tie
        self.shown = max(1, min(step, tie if self.undecided and tie else len(steps)))
        scene = Scene(self.record, self.shown, self._rules, undecided=self.undecided)
        waiting = self.undecided and self.shown == tie
        self.picture.value = draw_scene(scene)
        self.sentences.value = render("steps.html", steps=scene.steps)
        self.place.value = f"Step {self.shown} of {len(steps)}"
        self.question.value = self._ask() if waiting else ""
        self.first.disabled = self.back.disabled = self.shown == 1
        self.next.disabled = self.last.disabled = waiting or self.finished
        self._offer(bool(tie) and self.shown >= tie)
        self._on_move()

    @property
    def _tie(self) -> int:
        """The step at which the reader is asked, or 0."""
        if not self._choosing:
            return 0
        steps = enumerate(self.record["steps"])
        return next(at for at, step in steps if step["kind"] == "choice" or "after" in step)

    def _ask(self) -> str:
        if self._refusal:
            return note(self._refusal, "problem")
        tied = any(choice["stopped"] for choice in self.record["choices"])
        return note(f"{'A tie, so the' if tied else 'The'} defender chooses. You decide:")

    def _open(self, record: Record, rules: RuleSet | None) -> None:
        # Someone who has seen the result wants to see how a change moves it.
        step = len(record["steps"]) if self.finished else 1
        self.record, self._rules, self.undecided = record, rules, bool(self._choosing)
        self._refusal = self.by_hand.value = ""
        self.go_to(step)

    def _choose(self, after: Record | str) -> None:
        if not (self._choosing and self._rules):
            return
        was_finished = self.finished
        try:
            self.hit = play(replace(self._choosing, after=after), self._rules).hit
        except BadInput as error:
            # An earlier choice must not pass for the one that was typed.
            self._refusal, self.undecided = error.message, True
        else:
            self._refusal, self.undecided, self.record = "", False, self.hit.as_dict()
        self.go_to(len(self.hit.steps) if was_finished else self._tie + 1)

    def _take(self, choice: Record) -> None:
        self.by_hand.value = ""
        self._choose(choice["after"])

    def _place_by_hand(self) -> None:
        if self.by_hand.value.strip():
            self._choose(self.by_hand.value)

    def _offer(self, offered: bool) -> None:
        for old in self.choices.children:
            old.close()
        self.choices.children = [self._button(each) for each in self.record["choices"] if offered]
        show(self.by_hand, offered and self.record["by_hand"])

    def _button(self, choice: Record) -> Button:
        taken = not self.undecided and choice["after"] == self.record["after"]
        label = f"Lose {choice['label']}: {Outcome(choice['outcome']).label.lower()}"
        choose = partial(self._take, choice)
        return button(f"✓ {label}" if taken else label, choose, primary=self.undecided)
