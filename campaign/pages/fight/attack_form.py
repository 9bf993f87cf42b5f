"""The fight screen's attack, from what was typed to the shots that are saved."""

from django import forms

from campaign.fields import DamageField
from campaign.models import Character, Entry, Fight
from campaign.models.fighters import InFight, aim, in_fight
from campaign.pages import fields
from campaign.pages.fight.rolls import RollsForm
from campaign.services.fight import attacks, fights
from campaign.services.ledger import writing
from campaign.services.people import characters
from rules import BadInput
from rules.forms import TwoDiceApart
from rules.throws import Needs, in_words


class TargetForm(RollsForm):
    """`needs` is what the screen said that the throw needs."""

    throw = TwoDiceApart("Roll", label="Attack throw, 2D")
    range = forms.CharField(required=False, max_length=20)
    needs = forms.IntegerField(required=False)


class AttackForm(fields.CampaignForm):
    """Each target's rolls come beside it, in a `TargetForm` prefixed with the target's id.

    `wielded` and `fight_range` come too: the weapon in hand and the range that the screen showed.
    """

    attacker = fields.Pick("characters", "Nobody")
    targets = fields.PickMany("characters")
    weapon = fields.Pick("weapons", "As wielded")
    once = forms.BooleanField(label="For this attack only", required=False)
    damage = DamageField(label="Or damage", required=False)
    improvised = forms.BooleanField(label="Improvised attack", required=False)
    to_hit = forms.BooleanField(label="Throw to hit", required=False)
    weakened = forms.BooleanField(label="Weakened blow", required=False)
    note = fields.note()
    shared = fields.share("note")

    def shots(self) -> list[tuple[attacks.Shot, int | None]]:
        """Each with what the screen said that it needs."""
        common = _filled(self)
        del common["once"]
        if not (targets := common.pop("targets")):
            raise BadInput("targets", "Choose a target.")
        found = []
        for target in targets:
            rolled = _filled(TargetForm(self.campaign, self.data, prefix=str(target.pk)))
            needs = rolled.pop("needs", None)
            if self.data.get("fight_range") and not common["to_hit"]:
                # The referee unticked the throw that a range asks for, so it is a hit.
                rolled.setdefault("margin", 0)
            found.append((attacks.Shot(target=target, **common, **rolled), needs))
        return found

    def save(self, fight: Fight) -> Entry:
        with writing(self.campaign):
            shots = self.shots()
            fights.must_be_open(fight)
            self._must_be_as_shown(fight, shots)
            first = attacks.attack([shot for shot, _ in shots])[0]
            # A weapon that is picked stays in hand for the next attack, unless it was for one.
            if (shot := shots[0][0]).attacker and shot.weapon and not self.cleaned_data["once"]:
                characters.edit(shot.attacker, cause=first, weapon=shot.weapon)
            return first

    def _must_be_as_shown(self, fight: Fight, shots: list[tuple[attacks.Shot, int | None]]) -> None:
        first, now = shots[0][0], fight.range_in_force or ""
        if "wielded" in self.data and first.attacker and not first.weapon:
            attacks.must_wield(first.attacker, self.data["wielded"])
        if self.data.get("fight_range", now) != now:
            words = in_words(now or "no")
            raise BadInput("range", f"The fight is at {words} range now. Check the attack.")
        if shown := [(shot, needs) for shot, needs in shots if needs is not None]:
            fighters = fighters_in(fight, [shot for shot, _ in shown])
            for shot, needs in shown:
                if (wanted := needs_of(shot, fighters).least) != needs:
                    words = f"It needs {wanted}+ against {shot.target} now, not {needs}+."
                    raise BadInput("throw", f"{words} Check the attack.")


def fighters_in(fight: Fight, shots: list[attacks.Shot]) -> dict[Character | None, InFight]:
    named = filter(None, [shots[0].attacker, *(shot.target for shot in shots)])
    return {each.character: each for each in in_fight(fight, named)}


def needs_of(shot: attacks.Shot, fighters: dict[Character | None, InFight]) -> Needs:
    by, at = fighters.get(shot.attacker), fighters[shot.target]
    weapon = shot.weapon_used()
    return aim(by, at, weapon, shot.range, dm=shot.dm or 0, weakened=shot.weakened).needs


def _filled(form: fields.CampaignForm) -> dict:
    for name, problems in form.errors.items():
        raise BadInput(name, str(problems[0]))
    return form.given()
