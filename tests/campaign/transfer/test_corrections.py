"""A UPP that is corrected in the preview changes the wound, and never the current values."""

import pytest

from campaign.transfer.corrections import Correction, by_key, corrected
from tests.campaign.transfer.files import characters, said, twodsix


def with_upp(text, upp):
    reading = characters(text)
    return corrected(reading, dict.fromkeys(by_key(reading), Correction(upp=upp)))


@pytest.mark.parametrize(
    ("text", "upp", "lost"),
    [
        ("Name,UPP,Current\nBo,77777X7,477777", "777777", {"str": 3}),
        ("Name,UPP,Current\nBo,977777,777777", "777777", {}),
        ("Name,UPP,Current\nBo,777777,477777", "977777", {"str": 5}),
        ("Name,UPP,Current\nBo,577777,747777", "777777", {"dex": 3}),
        ("Name,UPP,Current\nBo,,477", "777977", {"str": 3}),
        ("Name,STR,DEX,END\nBo,4/9,7,7", "777777", {"str": 3}),
        ("Name,STR,DEX,END\nBo,4/7,?,7", "777777", {"str": 3}),
        ("Name,UPP,Current\nKian,21/5,10/5", "12/5", {"hits": 2}),
        ("Bo 7777777\nCurrent: 477777", "777777", {"str": 3}),
        ("Name,UPP\nBo,777777", "977777", {}),
        (twodsix(damage=(2, 0, 0, 0, 0, 0)), "777777", {"str": 2}),
    ],
    ids=range(11),
)
def test_the_wound_is_worked_out_again(text, upp, lost):
    reading = with_upp(text, upp)
    assert (reading.problems, dict(reading.characters[0].lost)) == ([], lost)
    assert "Left out" not in said(reading)


def test_a_current_value_comes_down_to_a_lower_upp():
    reading = with_upp("Name,UPP,Current\nBo,977777,947777", "777777")
    assert (reading.problems, reading.characters[0].wounds) == ([], "3 DEX down")


def test_current_values_cannot_become_a_creatures():
    assert "do not fit 12/5" in with_upp("Name,UPP,Current\nBo,777777,477777", "12/5").problems[0]
