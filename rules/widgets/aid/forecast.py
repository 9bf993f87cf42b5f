"""The forecast of the fight that is on. The site works it out, and stores nothing."""

import msgspec
from ipywidgets import HTML

from rules.forecast import Forecast
from rules.widgets.aid.rows import title_of
from rules.widgets.aid.site import Site
from rules.widgets.controls import row
from rules.widgets.danger import SEED, side_by_side
from rules.widgets.markup import note
from rules.widgets.panel import Panel


class LiveForecast(Panel):
    def __init__(self, site: Site, campaign: int) -> None:
        super().__init__()
        self._site, self._campaign = site, campaign
        self.view = HTML()
        self.lay_out([row(self.button("Forecast again", lambda: None))], [self.view])

    def draw(self) -> None:
        if not (fight := self._site.open_fight(self._campaign)):
            self.view.value = note("No fight is open in this campaign. Start one on the site.")
            return
        reply = self._site.post(f"fights/{fight['id']}/forecast/", {"seed": SEED})
        found = msgspec.convert(reply, Forecast)
        self.view.value = side_by_side({f"{title_of(fight)}, from round {fight['round']}": found})
