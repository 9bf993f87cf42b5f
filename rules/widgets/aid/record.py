"""A hit on a real character: its odds, its steps, and then its place in the history."""

from dataclasses import dataclass, replace
from functools import partial
from uuid import uuid4

from ipywidgets import HTML

from rules.attack import EXCEPTIONAL_MARGIN
from rules.characteristics import Characteristics, Creature, Target, parse_target
from rules.dice import Damage
from rules.errors import BadInput
from rules.gear import Armour
from rules.systems import Rotation, RuleSet, rule_set
from rules.widgets.aid.site import Row, Site
from rules.widgets.charts import odds_with_fractions
from rules.widgets.controls import number, on_change, pick, restock, row, show, text, tick
from rules.widgets.markup import note, render
from rules.widgets.panel import Panel
from rules.widgets.scene import result
from rules.widgets.stepper import Stepper
from rules.widgets.tray import DiceTray

# Not None, which a dropdown shows as a blank. No row has this id.
NONE = 0


@dataclass(frozen=True)
class Stakes:
    """All that the site contributes to a hit's result."""

    character: int
    rules: RuleSet
    target: Target
    full: Characteristics | None
    damage: Damage
    armour: int


class RecordHit(Panel):
    def __init__(self, site: Site, campaign: int) -> None:
        super().__init__()
        self._site, self._campaign = site, campaign
        self._key = uuid4().hex
        self.target = pick("Target", [], 200)
        self.rating = text("Armour rating", width=85)
        self.attacker = pick("Attacker", [], 200)
        self.weapon = pick("Weapon", [], 190)
        self.damage = text("Damage", width=70)
        self.exceptional = tick("Exceptional hit")
        self.patient, self.odds, self.not_yet, self.done = HTML(), HTML(), HTML(), HTML()
        self.tray = DiceTray("", 7, self.refresh)
        self.stepper = Stepper(on_move=self._offer_to_record)
        self.record = self.button("Record this hit", self._record, primary=True)
        self.undo = self.button("Undo it", self._undo)
        self._last: int | None = None
        self._load()
        self.weapon.value = next(iter(self._weapons), NONE)
        self.watch(self.exceptional, self.damage, self.rating)
        on_change(partial(self.refresh, self._take_their_weapon), self.attacker)
        # A figure typed for one weapon or target must not slip through to the next.
        on_change(partial(self.refresh, partial(self.damage.set_trait, "value", "")), self.weapon)
        on_change(partial(self.refresh, partial(self.rating.set_trait, "value", "")), self.target)
        who = row(self.attacker, self.weapon, self.damage, self.target, self.rating)
        self.lay_out(
            [who, self.patient, self.odds, row(self.tray, self.exceptional)],
            [self.stepper, row(self.record, self.not_yet)],
        )
        self.children += (row(self.done, self.undo),)

    def draw(self) -> None:
        show(self.undo, bool(self._last))
        self.patient.value = self.odds.value = ""
        self._stakes = stakes = self._read()
        rules, character = stakes.rules, self._characters[stakes.character]
        shot = (stakes.target, stakes.damage)
        odds = rules.odds(*shot, armour=stakes.armour, full=stakes.full)
        self.patient.value = render("patient.html", character=character, suit=self._suit)
        self.odds.value = odds_with_fractions({"Before the roll, for an ordinary hit": odds})
        can_excel = isinstance(rules, Rotation) and rules.exceptional and bool(stakes.full)
        show(self.exceptional, can_excel)
        resolve = partial(
            rules.resolve,
            *shot,
            armour=stakes.armour,
            full=stakes.full,
            margin=EXCEPTIONAL_MARGIN if can_excel and self.exceptional.value else 0,
            **self.tray.read(stakes.damage),
        )
        self.tray.show_used(self.stepper.play(resolve, rules))

    def _load(self) -> None:
        everyone, self._weapons, self._suits = (
            self._site.rows(path, campaign=self._campaign)
            for path in ("characters/", "weapons/", "armour/")
        )
        self._characters = {key: each for key, each in everyone.items() if _in_play(each)}
        names = [(f"{each['name']} ({each['upp']})", key) for key, each in self._characters.items()]
        weapons = [(f"{w['name']} ({w['damage']})", key) for key, w in self._weapons.items()]
        restock(self.target, names)
        restock(self.attacker, [("Nobody", NONE), *names])
        restock(self.weapon, [("Other", NONE), *weapons])

    def _take_their_weapon(self) -> None:
        wielded = self._characters.get(self.attacker.value, {}).get("weapon")
        if wielded in self._weapons:
            self.weapon.value, self.damage.value = wielded, ""

    @property
    def _suit(self) -> Armour | None:
        worn = self._suits.get(self._characters[self.target.value]["armour"])
        return Armour(worn["name"], worn["rating"], "", worn["laser_rating"]) if worn else None

    def _read(self) -> Stakes:
        if not (character := self._characters.get(self.target.value)):
            raise BadInput("target", "This campaign has nobody to hit. Add someone on the site.")
        weapon = self._weapons.get(self.weapon.value, {"damage": "", "laser": False})
        worn = self._suit.against(weapon["laser"]) if self._suit else 0
        self.damage.placeholder, self.rating.placeholder = weapon["damage"], str(worn)
        if not (damage := self.damage.value.strip() or weapon["damage"]):
            raise BadInput("damage", "Choose a weapon, or type the damage, such as 3D.")
        rules, armour = rule_set(character["rules"]), number(self.rating, blank=worn)
        return Stakes(character["id"], rules, *_values(character), Damage.parse(damage), armour)

    def _offer_to_record(self) -> None:
        self.record.disabled = not self.stepper.finished
        self.not_yet.value = "Step to the result first." if self.record.disabled else ""

    def _record(self) -> None:
        # The second click of a double click arrives after the first has begun the next hit.
        if not self.stepper.finished:
            return
        body = self._body()
        self._load()
        if self._read() != self._stakes:
            self.stepper.go_to(1)
            raise BadInput("target", "Something changed on the site. Check the hit again.")
        name = self._characters[self.target.value]["name"]
        # The key outlives a lost reply, so trying again cannot wound twice.
        hit = self._site.post(f"characters/{self.target.value}/hits/", body, self._key)
        self._key, self._last = uuid4().hex, hit["id"]
        self.done.value = note(f"Recorded for {name}. {result(hit)}.", "good")
        self.stepper.go_to(1)
        self.tray.roll()
        self.exceptional.value = False
        self._load()

    def _body(self) -> Row:
        """Gear that is not overridden is left to the site, so that the history can name it."""
        hit = self.stepper.hit
        return {
            "attacker": self.attacker.value or None,
            "weapon": self.weapon.value or None,
            "damage": self.damage.value.strip() or None,
            "armour": number(self.rating, blank=None),
            "margin": hit.margin,
            "dice": hit.dice or f"={hit.dice_sum}",
            "stopped": hit.stopped if len(hit.choices) > 1 else None,
            "random_stat": hit.random_stat,
            "check": hit.check,
        }

    def _undo(self) -> None:
        if self._last:
            self._site.post(f"entries/{self._last}/void/", {"reason": "Undone in the notebook."})
            self._last = None
            self.done.value = note("Undone. It stays in the history, struck through.")
            self._load()


def _in_play(character: Row) -> bool:
    """A player's token gets no numbers for most NPCs."""
    return "upp" in character and not character["archived"] and character["condition"] != "dead"


def _values(character: Row) -> tuple[Target, Characteristics | None]:
    """Current and full, as `resolve` takes them."""
    full, current = parse_target(character["upp"]), character["current"]
    if isinstance(full, Creature):
        return replace(full, taken=full.hits + full.reserve - sum(current.values())), None
    return full.with_values(current), full
