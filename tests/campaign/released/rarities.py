"""A campaign that stores what the demo never does."""

from campaign.models import Kind
from campaign.services import attacks, campaigns, care, characters, clock, fights, gear, voids
from campaign.services.attacks import Shot
from rules import Characteristics, ImperialDate, Outcome
from rules.calendar import DAY

AVERAGE = Characteristics.parse("777777")


def play(owner):
    campaign = campaigns.create("Rarities", owner, ImperialDate.parse("200-1105"))
    campaigns.change(campaign, rest=2 * DAY)
    own = campaigns.copy_with_own_bands(campaign.rule_sets.get(name="Threshold, random stat"))
    gear.save(rifle := campaign.weapons.get(name="Rifle"), magazine=5)
    vest = campaign.armour.get(name="Flak vest")
    guy = characters.create(campaign, "Guy", AVERAGE, armour=vest, weapon=rifle, notes="Owes Cr5")
    pell = characters.create(campaign, "Pell", AVERAGE)
    rival = characters.create(campaign, "Rival", AVERAGE, npc=True, revealed=True, rule_set=own)

    def attack(target, **shot):
        return attacks.attack([Shot(target=target, **shot)])[0]

    attacks.choose(attack(guy, damage="4D", dice="2434"), [0, 2, 3])
    attack(rival, attacker=guy, throw=3, dm=-1)
    attack(rival, attacker=guy, dice="=5", random_stat="dex")
    fights.next_round(campaign.open_fight())
    attacks.reload(guy)
    attack(pell, damage="6D", dice="444444")
    care.treat(pell, Kind.REVIVE)
    care.treat(pell, Kind.HOSPITAL, days=5)
    care.heal(guy, {"dex": 1}, "A drug")
    care.harm(rival, {}, "Last week", grade=Outcome.MINOR, since=ImperialDate.parse("199-1105"))
    care.lift(care.scar(guy, "A limp", points={"dex": 1}, penalty=-1), "Surgery")
    care.scar(pell, "One eye", penalty=-1)
    care.set_resting(guy, False)
    voids.void(clock.advance(campaign, 100 * DAY), "Mistyped")
    clock.advance(campaign, 6 * DAY)
    care.set_resting(guy, True)
