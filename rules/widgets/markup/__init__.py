"""HTML and SVG for the widgets. Everything passes through here, so typed text is escaped."""

from fractions import Fraction
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from rules.hit import Outcome, Source


def percent(chance: Fraction) -> str:
    """Rounded, but never so that the rare reads as impossible or the likely as certain."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance < Fraction(1, 1000):
        return "<0.1%"
    return ">99.9%" if chance > Fraction(999, 1000) else f"{float(chance):.1%}"


_templates = Environment(
    loader=PackageLoader(__name__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["percent"] = percent
_templates.globals.update(Outcome=Outcome, Source=Source)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(values)


def note(text: str, tone: str = "plain") -> str:
    """A sentence set apart. Its tone is `plain`, `good` or `problem`."""
    return render("note.html", text=text, tone=tone)
