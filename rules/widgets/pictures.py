"""A hit or a table as a picture. A notebook keeps it as a figure, and a widget shows it live."""

from dataclasses import dataclass
from typing import Any, Self

from rules.hit import Hit
from rules.systems import RuleSet
from rules.widgets.markup import render
from rules.widgets.ruler import Ruler
from rules.widgets.scene import Scene


@dataclass(frozen=True, repr=False)
class Drawing:
    """An SVG picture, and what it shows in words."""

    svg: str
    words: str

    @property
    def html(self) -> str:
        return self.svg

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self.words


class Chart(Drawing):
    """A picture of figures. Its words repeat them, where a hit's are steps to read beside it."""

    @classmethod
    def drawn(cls, template: str, sentences: list[str], **values: Any) -> Self:
        words = "\n".join(sentences)
        return cls(render(template, words=words, **values), words)


def draw_hit(hit: Hit, rules: RuleSet | None = None) -> Drawing:
    """The hit once every step is done. Given its `rules`, it has any ruler of theirs too."""
    svg = draw_scene(Scene(hit.as_dict(), len(hit.steps)), rules)
    return Drawing(svg, "\n".join(step.text for step in hit.steps))


def draw_table(rules: RuleSet, threshold: int) -> Drawing:
    """The totals that each band covers at this DT."""
    ruler = Ruler(rules, threshold)
    return Drawing(render("table.svg", ruler=ruler), str(ruler))


def draw_scene(scene: Scene, rules: RuleSet | None) -> str:
    ruler = None
    if rules and scene.seen("threshold") and rules.ruler(scene.hit["threshold"]):
        ruler = Ruler(rules, scene.hit["threshold"], scene.figure("band"))
    return render("hit.svg", scene=scene, ruler=ruler)
