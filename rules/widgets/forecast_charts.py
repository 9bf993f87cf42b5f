"""Forecasts as charts."""

from collections.abc import Mapping, Sequence

from rules.forecast import Forecast
from rules.widgets.bars import Bar, draw_bars
from rules.widgets.colours import TINTS
from rules.widgets.pictures import Chart

WIN, DOWN, DEAD = "#8fd0dd", TINTS["unconscious"], "#b3261e"


def draw_forecast(found: Forecast) -> Chart:
    """Who wins, and each combatant's chance of going down and of dying."""
    ends = {"The party": found.party_wins, "The foes": found.foes_win, "Neither": found.neither}
    panels = {"Who wins": [_bar(found, *end, WIN) for end in ends.items()]}
    for side in ("party", "foes"):
        fates = [each for each in found.combatants if each.side == side]
        bars = [_bar(found, each.name, each.down, DOWN, each.dead) for each in fates]
        panels[f"The {side}: down, and dead"] = bars
    return _draw(panels)


def draw_forecasts(forecasts: Mapping[str, Forecast]) -> Chart:
    """The party's chance of winning and of losing someone, in each of several forecasts."""
    wins = [_bar(each, title, each.party_wins, WIN) for title, each in forecasts.items()]
    deaths = [_bar(each, title, each.party_death, DEAD) for title, each in forecasts.items()]
    return _draw({"The party wins": wins, "Someone in it dies": deaths})


def _bar(found: Forecast, label: str, share: float, colour: str, dead: float = 0) -> Bar:
    words = found.percent(share) + (f", {found.percent(dead)} dead" if dead else "")
    return Bar(label, share, words, colour, dead)


def _draw(panels: Mapping[str, Sequence[Bar]]) -> Chart:
    sentences = [
        f"{title}: {'; '.join(f'{bar.label} {bar.words}' for bar in bars)}."
        for title, bars in panels.items()
    ]
    return draw_bars(panels, sentences)
