"""Offers to give the starter weapons a new system's damage, after a change of system."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from campaign.admin.confirmation import Confirmation
from campaign.models import Campaign
from campaign.services.setup.gear import bring_into_line, out_of_line
from rules.notation import counted


def mention(request: HttpRequest, campaign: Campaign) -> None:
    if found := out_of_line(campaign):
        words = format_html(
            'Weapons keep the damage that they had. <a href="{}?campaign={}">Use {}’s for {}</a>.',
            reverse("admin:starter_damage"),
            campaign.pk,
            _system(campaign),
            counted(len(found), "starter weapon"),
        )
        messages.warning(request, words)


def offer(campaign: Campaign, back: str) -> Confirmation:
    found, system = out_of_line(campaign), _system(campaign)

    class DamageForm(forms.Form):
        weapons = forms.TypedMultipleChoiceField(
            choices=[
                (each.pk, f"{each.name}: {each.damage} to {to}") for each, to in found.items()
            ],
            initial=[each.pk for each in found],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Tick at least one.",
                "invalid_choice": "One of these has been changed since. Check the list.",
            },
        )

    def change(weapons: list[int]) -> str:
        changed = counted(len(bring_into_line(campaign, set(weapons))), "weapon")
        return f"Gave {system}’s damage to {changed}."

    return Confirmation(
        title=f"Use {system}’s damage",
        text="These have another system’s damage. Figures of your own stay, and so do past hits."
        if found
        else "No starter weapon has another system’s damage.",
        form=DamageForm,
        button="Change them",
        act=change,
        back=back,
    )


def _system(campaign: Campaign) -> str:
    assert campaign.rule_set
    return campaign.rule_set.rules.system.title()
