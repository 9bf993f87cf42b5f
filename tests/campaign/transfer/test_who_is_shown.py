"""An import shows the players nobody, and nothing, that the referee did not mean them to see."""

import io

import pytest
from django.core.management import call_command
from django.urls import reverse

from tests.campaign.admin.sheet import Sheet
from tests.campaign.transfer.files import characters, said, twodsix

PC, UNMARKED, NPC, HIDDEN = "PC", "unmarked", "NPC", "hidden"
ORLA = "Player characters:\nOrla 6A7854\nSkills: Pilot-1"
TABLE = "| Name | UPP |\n|-|-|\n| Yeva | 7B6A85 |"


def standings(text):
    marks = {False: PC, None: UNMARKED, True: NPC}
    return {r.name: HIDDEN if r.hidden else marks[r.npc] for r in characters(text).characters}


@pytest.fixture
def run(tmp_path, campaign):
    def ran(text, *options):
        (file := tmp_path / "file.txt").write_text(text)
        out = io.StringIO()
        call_command("import_characters", file, "--campaign", "Spinward", *options, stdout=out)
        return out.getvalue()

    return ran


def cast(campaign):
    return {
        each.name: HIDDEN if each.hidden else NPC if each.npc else PC
        for each in campaign.characters.all()
    }


@pytest.mark.parametrize(
    "layout",
    [
        "{orla}\n\n{title}\nYeva 7B6A85\n\nCorm 968574",
        "{orla}\n{title}\nYeva 7B6A85\nCorm 968574",
        "{orla}\n\n{title}\n\nYeva\n7B6A85\n\nCorm\n968574",
        "{orla}\n\n{title}\nYeva\n7B6A85\n\nCorm\n968574",
        "{orla}\n\n**{title}**\n\nThey are at the dock.\n\nYeva 7B6A85\n\nGuards:\nCorm 968574",
        "{orla}\n\n## {title}\nYeva 7B6A85\n\nCorm 968574",
        "{orla}\n{title}\n{table}\n\nCorm 968574",
        "PCs:\n\n# Orla\nUPP 6A7854\n\n{title}\nYeva 7B6A85\n\nCorm 968574",
        "PCs:\n\n# Orla\nUPP 6A7854\n\n## {title}\nYeva 7B6A85\n\nCorm 968574",
        "Name,UPP\nPCs,\nOrla,6A7854\n{title},\nYeva,7B6A85\nGuards,\nCorm,968574",
    ],
    ids=range(10),
)
def test_a_later_title_covers_everyone_below_it(layout):
    hiding = ["Secret NPCs:", "Hidden:", "GM only:", "Referee's eyes only:", "Spoilers:"]
    hiding += ["Not for players:", "Secret NPCs (do not show these to anyone):"]
    foes = ["Foes:", "Enemies:", "VILLAINS:", "Bad guys:", "Allies:", "Minor NPCs:"]
    for title in hiding + foes:
        theirs = HIDDEN if title in hiding else NPC
        text = layout.format(orla=ORLA, title=title, table=TABLE)
        assert standings(text) == {"Orla": PC, "Yeva": theirs, "Corm": theirs}, text


@pytest.mark.parametrize(
    ("below", "yeva"),
    [
        ("\nFoes\nYeva 7B6A85", NPC),
        ("\n\n--- GM ONLY ---\nYeva 7B6A85", HIDDEN),
        ("\n\nGM only:\nFoes:\nYeva 7B6A85", HIDDEN),
        ("\n\nFoes: Yeva 7B6A85", NPC),
        ("\n\nEnemy: Yeva 7B6A85", NPC),
        ("\n\nSecret NPC: Yeva 7B6A85", HIDDEN),
        ("\n\nYeva (GM only) 7B6A85", HIDDEN),
        ("\n\nGM only: Yeva 7B6A85", HIDDEN),
        ("\n\nHidden: Yeva 7B6A85", HIDDEN),
        ("\n\nPirates:\nYeva 7B6A85", UNMARKED),
        ("\n\nHidden:\nCorm 968574\n\nFoes:\nYeva 7B6A85", NPC),
        ("\n\nHidden:\nCorm 968574\n\nThe party:\nYeva 7B6A85", PC),
        ("\nEnemies:\nThe Duke\n\nYeva 7B6A85", PC),
        ("\nSecrets:\nShe is a spy.\n\nYeva 7B6A85", PC),
        ("\n\nEnemies:\nThey wait at the dock.\nYeva 7B6A85", UNMARKED),
        ("\nSecret:\n\nYeva 7B6A85", HIDDEN),
        ("\n\nGM only: do not read this aloud\nYeva 7B6A85", HIDDEN),
        ("\n\nEnemies of the PCs:\nYeva 7B6A85", NPC),
        ("\n\nPeople the PCs will meet:\nYeva 7B6A85", UNMARKED),
        ("\n\nHidden:\nCorm 968574\n\nThe PCs meet her.\n\nYeva 7B6A85", HIDDEN),
        ("\nAllies:\nEnemies:\n\nYeva 7B6A85", PC),
        ("\nHas many enemies\nYeva 7B6A85", PC),
    ],
)
def test_what_is_a_title_and_where_it_ends(below, yeva):
    found = standings(ORLA + below)
    assert (found["Orla"], found["Yeva"]) == (PC, yeva)


def test_a_plain_title_needs_no_answer_but_takes_one(run, campaign):
    run(f"{ORLA}\n\nFoes:\nBram 859773\n\nSecret NPCs:\nYeva 7B6A85")
    run("GM only:\nCorm 968574", "--hidden", "GM only:=no", "--npc")
    assert cast(campaign) == {"Orla": PC, "Bram": NPC, "Yeva": HIDDEN, "Corm": NPC}


@pytest.mark.parametrize(
    ("options", "person", "beast"),
    [([], HIDDEN, HIDDEN), (["--pc"], PC, NPC), (["--npc"], NPC, NPC)],
)
def test_a_command_hides_whoever_has_no_mark(run, campaign, options, person, beast):
    printed = run("Ann 777777\n\nBo (PC) 777777\n\nCy (NPC) 777777\n\nKian 12/5", *options)
    printed += run(twodsix("Kesh"), *options)
    assert cast(campaign) == {"Ann": person, "Kesh": person, "Bo": PC, "Cy": NPC, "Kian": beast}
    assert ("--pc or --npc" in printed) == (not options)


@pytest.mark.parametrize(("typed", "ann"), [("pc", PC), ("npc", NPC), ("hidden", HIDDEN)])
def test_a_terminal_is_asked_about_those_with_no_mark(run, campaign, monkeypatch, typed, ann):
    terminal = io.StringIO(f"{typed}\n")
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)
    run("Ann 777777")
    assert cast(campaign) == {"Ann": ann}


@pytest.mark.parametrize(
    ("table", "yeva"),
    [
        ("Role\nYeva,777777,Hireling\nOrla,777777,PC", HIDDEN),
        ("PC or NPC\nYeva,777777,Hireling", HIDDEN),
        ("Role\nYeva,777777,Hireling\nBram,777777,NPC", UNMARKED),
    ],
)
def test_another_word_among_pcs_makes_no_pc(table, yeva):
    assert standings(f"Name,UPP,{table}")["Yeva"] == yeva
    reading = characters(f"Name,UPP,{table}")
    assert "Hireling" in reading.characters[0].notes
    assert "does not use" not in said(reading)


def test_free_text_reaches_only_the_referee(run, campaign, pages, player, referee):
    run(
        "Spy: Ann (PC) 777777 MARK\nCurrent: 477777\nHomeworld: MARK\nEquipment: MARK, Rifle\n"
        "Weapons: Dagger in her MARK\nSkills: Pilot-1 (MARK)\nShe is the MARK.\n\n"
        "MARK (hidden) 777777\nWeapons: MARK gun (3D)\nArmour: MARK coat (2)"
    )
    run("Name,UPP,Role,Notes,Player's notes\nBo,777777,PC,MARK,MARK")
    campaign.characters.filter(npc=False).update(player=player)
    campaign.members.get_or_create(user=player)
    ann, bo = campaign.characters.filter(npc=False)
    urls = [each.get_absolute_url() for each in (campaign, ann, bo)]
    urls += [f"{campaign.get_absolute_url()}{page}/" for page in ("history", "sickbay", "fight")]
    for url in urls:
        page = pages(player).get(url, follow=True)
        assert page.status_code == 200 and "MARK" not in page.text, url
    assert "MARK" in pages(referee).get(ann.get_absolute_url()).text


def test_the_preview_says_what_players_will_see(pages, referee, campaign):
    preview = Sheet(pages(referee), reverse("admin:import_characters")).send(text="Ann 777777\nSpy")
    assert "Players see the name" in preview.text
    assert "Private notes: Spy" in preview.text
