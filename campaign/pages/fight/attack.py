"""An attack from the fight screen, which is saved at once, and what its throw needs."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.access import Viewer
from campaign.models import Fight
from campaign.models.fighters import in_fight
from campaign.pages.base import PageRequest, about
from campaign.pages.fight.attack_form import AttackForm, TargetForm
from campaign.pages.fight.console import redrawing
from rules import BadInput
from rules.notation import counted

REFUSED = 422


@about(Viewer.fights, referee=True)
@require_safe
def needs(request: PageRequest, fight: Fight) -> HttpResponse:
    """What each throw of an attack would need, for the screen's script. It stores nothing."""
    try:
        shots = AttackForm(request.campaign, request.GET).shots()
    except BadInput as error:
        return JsonResponse({"refusal": _in_words(error)})
    attacker, weapon = shots[0].attacker, shots[0].weapon_used()
    fighters = in_fight(fight, filter(None, [*(shot.target for shot in shots), attacker]))
    by = fighters.pop() if attacker else None
    left = by.blows_left if by and fight.range and weapon and weapon.melee else None
    blows = "" if left is None else f"{counted(left, 'full blow')} left"
    targets: dict[int, object] = {}
    for shot, at in zip(shots, fighters, strict=True):
        try:
            found = shot.aim(by, at, weapon).needs
        except BadInput as error:
            targets[shot.target.pk] = {"refusal": error.message}
        else:
            dms = [*map(str, found.dms)]
            targets[shot.target.pk] = {"needs": found.least, "words": str(found), "dms": dms}
    return JsonResponse({"blows": blows, "targets": targets})


@about(Viewer.fights, referee=True)
@require_POST
@redrawing
def attack(request: PageRequest, fight: Fight) -> HttpResponse:
    """Save an attack. A refusal is plain text, which the screen shows beside what was typed."""
    form = AttackForm(request.campaign, request.POST)
    try:
        form.save(fight)
    except BadInput as error:
        if error.field == "fight":
            # The screen is about to reload, which would take the refusal with it.
            messages.error(request, f"{fight} had ended, so the attack was not saved.")
        return HttpResponse(_in_words(error), "text/plain; charset=utf-8", REFUSED)
    return redirect("fight", fight.campaign_id)


def _in_words(error: BadInput) -> str:
    field = (AttackForm.base_fields | TargetForm.base_fields).get(error.field)
    label = str(field and field.label or error.field.replace("_", " ")).removeprefix("Or ")
    return f"{label[0].upper()}{label[1:]}: {error.message}"
