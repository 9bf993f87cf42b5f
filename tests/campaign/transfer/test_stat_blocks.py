import pytest

from tests.campaign.transfer.files import characters, found, only_problem

PRINTED = """
Navy 2nd Lieutenant Ilsa Brandt    68A9B7    Age 26
2 terms                       Cr120,000

Skills: Navigation-1, Vacc Suit-2

SGT Ode Marrak        975664 [M] Age: 31
Marines (3 terms)
GunCbt-2 Medical-1

4. Old Belter Age 54 59897A
Guy 7-7-7-7-7-7
"""


@pytest.mark.parametrize(
    "text",
    [PRINTED, PRINTED.replace("\n", " \r\n"), PRINTED.replace("-", "–").replace(" ", "\xa0")],
    ids=["plain", "Windows", "word processor"],
)
def test_blocks_as_generators_print_them(text):
    reading = characters(text)
    assert reading.problems == []
    assert [(row.name, row.upp, dict(row.skills)) for row in reading.characters] == [
        ("Navy 2nd Lieutenant Ilsa Brandt", "68A9B7", {"Navigation": 1, "Vacc Suit": 2}),
        ("SGT Ode Marrak", "975664", {"Gun Combat": 2, "Medical": 1}),
        ("Old Belter", "59897A", {}),
        ("Guy", "777777", {}),
    ]
    assert reading.characters[1].notes == "[M] Age: 31\nMarines (3 terms)"


@pytest.mark.parametrize(
    ("text", "name", "upp"),
    [
        ("Name: Ann Reyes\nUPP: 7a8b96\nCash: 100000", "Ann Reyes", "7A8B96"),
        ("Bo Lind\n777A77 Age 30 Cr 250000", "Bo Lind", "777A77"),
        ("Eve (78A9B7), born 100-1105 on Regina A788899-C", "Eve", "78A9B7"),
        ("Guy: 7 7 10 7 7 7", "Guy", "77A777"),
        ("Thug 2 8-8-8-7-7-7", "Thug 2", "888777"),
        ("Thug 3 987", "Thug 3", "987777"),
        ("Kian 12/5", "Kian", "12/5"),
        ("AAAAAA Paragon", "Paragon", "AAAAAA"),
        ("Marine STR 9 (+1) DEX 8 END 10 INT 7 EDU 6 SOC 5", "Marine", "98A765"),
    ],
)
def test_blocks_as_referees_type_them(text, name, upp):
    assert found(characters(text)) == [(name, upp)]


def test_gear_is_read_only_where_it_is_labelled():
    [guy] = characters("Guy 777777 Pilot-1, PGMP-12\nWeapons: Foil, Zip gun (2D)\nArmor: Mesh").rows
    assert guy.skills == (("Pilot", 1),)
    assert [(weapon.name, weapon.damage) for weapon in guy.weapons] == [
        ("Foil", ""),
        ("Zip gun", "2D"),
    ]
    assert ([piece.name for piece in guy.armour], guy.notes) == (["Mesh"], "PGMP-12")


@pytest.mark.parametrize("typo", ["77777", "7777777", "77I777", "7-7-7-7-7", "1 7 7 7 7 7 7"])
def test_a_mistyped_upp_does_not_pass_for_a_remark(typo):
    assert only_problem(characters(f"Guy 777777\nBo {typo}\nPilot-1")).startswith("Line 2: A UPP")


@pytest.mark.parametrize("sum", ["Savings: 125500", "Ship share 375000", "\nDebts: 250000"])
def test_a_round_sum_stays_in_its_block(sum):
    reading = characters(f"Cy 777777\n{sum}\nSkills: Pilot-1")
    [cy] = reading.characters
    assert (cy.notes, cy.skills) == (sum.strip(), (("Pilot", 1),))
    assert "is taken as a sum in Cy's notes" in reading.notes[0]


def test_a_labelled_figure_that_may_be_either_is_pointed_out():
    [note] = characters("Cy 777777\nSavings: 125575").notes
    assert note == "Line 2: Savings is taken as a character, with the UPP 125575."


def test_a_block_with_no_upp_is_left_out_and_keeps_its_skills_to_itself():
    reading = characters("Guy 777777\n\nThe stranger\nPilot-3")
    assert reading.characters[0].skills == ()
    assert reading.notes[0] == "Line 3: Left out 'The stranger', which has no UPP."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Nothing to see", "No character was found"),
        ("777777", "Line 1: A name is missing"),
        ("Guy 777777 " + "x" * 2000, "over 2,000 letters"),
        ("Guy 777777\n" * 2001, "at most 2,000 rows"),
    ],
    ids=range(4),
)
def test_refusals(text, cause):
    assert cause in only_problem(characters(text))
