"""The lab's rule set: a system, and a field for each option that a system declares."""

from collections.abc import Mapping
from typing import Any

from django import forms

from rules.errors import BadInput
from rules.lab import fields
from rules.systems import DEFAULT, PRESETS, SYSTEMS, RuleSet
from rules.systems.options import Option


def option_fields(rules: RuleSet) -> dict[str, str]:
    """A rule set as this form's fields spell it."""
    options = {each.key: fields.spelt(getattr(rules, each.name)) for each in rules.options()}
    return {"system": rules.system, **options}


def _field(option: Option) -> forms.Field:
    if option.type is bool:
        return fields.Switch(option.label, option.help)
    if option.type is int:
        return fields.number(option.label, option.help, signed=option.limits[0] < 0)
    return fields.choice(option.label, option.choices, option.help)


class OptionsForm(forms.Form):
    def __init__(self, query: Mapping[str, str]) -> None:
        options = [option for system in SYSTEMS.values() for option in system.options()]
        self.defaults = {"system": DEFAULT.system}
        self.defaults |= {option.key: fields.spelt(option.default) for option in options}
        super().__init__(self.defaults | dict(query), label_suffix="")
        self.fields["preset"] = fields.picker("Rule set", PRESETS)
        self.fields["system"] = fields.choice("System", {name: name.title() for name in SYSTEMS})
        self.fields |= {option.key: _field(option) for option in options}

    @property
    def presets(self) -> dict[str, dict[str, str]]:
        """The fields that lab.js fills in for each preset."""
        return {name: option_fields(rules) for name, rules in PRESETS.items()}

    @property
    def groups(self) -> dict[str, list[forms.BoundField]]:
        return {name: [self[o.key] for o in system.options()] for name, system in SYSTEMS.items()}

    @property
    def rules(self) -> RuleSet:
        """The chosen rules, or the default if they are faulty, so that the form can be drawn."""
        return self.cleaned_data["rules"] if self.is_valid() else DEFAULT

    def clean(self) -> dict[str, Any]:
        if not (system := SYSTEMS.get(self.cleaned_data.get("system", ""))):
            return self.cleaned_data
        # Another system's options are out of sight, and have no bearing.
        for key in self.errors.keys() - {option.key for option in system.options()}:
            del self.errors[key]
        values = {}
        for option in system.options():
            try:
                if (value := self.cleaned_data.get(option.key)) is not None:
                    values[option.name] = option.read(value)
            except BadInput as error:
                self.add_error(option.key, error.message)
        return self.cleaned_data | {"rules": system(**values)}

    def query(self) -> dict[str, str]:
        return {key: self.data[key] for key, was in self.defaults.items() if self.data[key] != was}
