"""The damage systems, and a preset for each variant that the posts describe."""

from collections.abc import Mapping
from dataclasses import fields
from types import MappingProxyType
from typing import Any

from rules.errors import BadInput, quoted
from rules.systems.bands import Band
from rules.systems.base import RuleSet
from rules.systems.rotation import Rotation
from rules.systems.threshold import Threshold

__all__ = ["PRESETS", "SYSTEMS", "Band", "Rotation", "RuleSet", "Threshold", "rule_set"]

SYSTEMS: dict[str, Any] = {system.system: system for system in (Rotation, Threshold)}

PRESETS: Mapping[str, RuleSet] = MappingProxyType(
    {
        "Rotation": Rotation(),
        "Rotation, basic": Rotation(overflow=False, exceptional=False),
        "Threshold": Threshold(),
        "Threshold, strict": Threshold(table="strict"),
        "Threshold, END-weighted": Threshold(formula="end_weighted"),
        "Threshold, random stat": Threshold(formula="random_stat"),
        "Threshold, with penalties": Threshold(penalties=True),
        "Threshold, with armour": Threshold(armour=True),
    }
)


def rule_set(options: Mapping[str, Any]) -> RuleSet:
    """The rule set that `{"system": "threshold", "table": "strict"}` and the like describe."""
    if not isinstance(options, Mapping):
        raise BadInput("rules", 'Rules are an object, such as {"system": "rotation"}.')
    options = dict(options)
    name = options.pop("system", None)
    if not (system := SYSTEMS.get(str(name).strip().lower())):
        raise BadInput("rules", f"system must be {' or '.join(SYSTEMS)}, not {quoted(name)}.")
    known = [field.name for field in fields(system)]
    for option in options:
        if option not in known:
            raise BadInput(
                "rules", f"{name} has no option {quoted(option)}. It has {', '.join(known)}."
            )
    try:
        return system(**options)
    except BadInput as error:
        raise BadInput("rules", error.message) from None
