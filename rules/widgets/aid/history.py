"""Any hit from a campaign's history, one step at a time."""

from functools import partial

from ipywidgets import HTML

from rules.systems import rule_set
from rules.widgets.aid.site import Row, Site
from rules.widgets.controls import on_change, pick, restock, row, show, text
from rules.widgets.markup import note
from rules.widgets.panel import Panel
from rules.widgets.stepper import Stepper


class History(Panel):
    def __init__(self, site: Site, campaign: int) -> None:
        super().__init__()
        self._site, self._path = site, f"campaigns/{campaign}/history/"
        self.search = text("Search", width=190, hint="a name, weapon or fight")
        self.hit = pick("Hit", [], 480)
        self.older = self.button("Older hits", self._load_older)
        self.about = HTML()
        self.stepper = Stepper()
        self._find()
        on_change(partial(self.refresh, self._find), self.search)
        self.watch(self.hit)
        self.lay_out([row(self.search, self.hit, self.older)], [self.about, self.stepper])

    def draw(self) -> None:
        entry = self._entries.get(self.hit.value)
        show(self.older, bool(self._next))
        show(self.stepper, bool(entry and entry["hit"]))
        self.about.value = note(_about(entry) if entry else "The history has no such hits.")
        if entry and entry["hit"]:
            self.stepper.replay(entry["hit"], rule_set(entry["rules"]))

    def _find(self) -> None:
        found, self._next = self._site.page(self._path, kind="hit", q=self.search.value)
        self._entries: dict[int, Row] = {}
        self._list(found)

    def _load_older(self) -> None:
        if self._next:
            found, self._next = self._site.page(self._path, **self._next)
            self._list(found)

    def _list(self, found: list[Row]) -> None:
        self._entries |= {entry["id"]: entry for entry in found}
        restock(self.hit, [(_label(entry), key) for key, entry in self._entries.items()])
        if found:
            self.hit.value = found[0]["id"]


def _label(entry: Row) -> str:
    voided = " (voided)" if entry["voided"] else ""
    return f"{entry['date']}, {entry['character']['name']}{voided}. {entry['summary']}"


def _about(entry: Row) -> str:
    facts = {
        "Target": entry["character"]["name"],
        "Attacker": entry["actor"] and entry["actor"]["name"],
        "Weapon": entry["weapon_name"],
        "Armour": entry["armour_name"],
        # A replay is for showing to a player.
        "Note": entry["shared"] and entry["note"].rstrip("."),
    }
    sentences = [f"{name}: {fact}." for name, fact in facts.items() if fact]
    if entry["voided"]:
        sentences.append("This hit was voided.")
    if not entry["hit"]:
        sentences.append("Only the referee sees its dice.")
    return " ".join(sentences)
