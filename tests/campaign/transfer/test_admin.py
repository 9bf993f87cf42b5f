import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.admin.import_rows import ROWS_A_PAGE
from campaign.models import Campaign
from campaign.services.setup import campaigns
from campaign.transfer import limits
from tests.campaign.admin.sheet import Sheet, act
from tests.campaign.transfer.files import item, mgt2e, twodsix
from tests.campaign.transfer.test_campaign_file import exported

CHARACTERS, GEAR, CAMPAIGN = "admin:import_characters", "admin:import_gear", "admin:import_campaign"


@pytest.fixture
def browser(pages, referee, campaign):
    return pages(referee)


def upload(content, name="party"):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())


def confirm(browser, preview, **answers):
    """Press the main button, with each answer under what its question is about."""
    asked = preview.context["plan"].questions
    typed = {each.key: answers[each.about] for each in asked if each.about in answers}
    return Sheet(browser, preview).send(**typed)


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("page", "result"), [(CHARACTERS, "4 characters"), (GEAR, "2 new weapons")]
)
def test_a_template_is_downloaded_previewed_and_imported(browser, page, result, extension):
    template = browser.get(reverse(page), {"template": extension}).content
    preview = Sheet(browser, reverse(page)).send(uploads=upload(template))
    assert f"This brings {result}" in preview.text
    assert f"Imported {result}" in browser.get(confirm(browser, preview).url).text


def test_files_and_pasted_text_go_in_together(browser, campaign):
    files = [upload(twodsix()), upload("Name,UPP\nAnn,777777")]
    preview = Sheet(browser, reverse(CHARACTERS)).send(uploads=files, text="Bo 888888", npc="on")
    assert not campaign.characters.exists()
    confirm(browser, preview)
    assert [each.name for each in campaign.characters.filter(npc=True)] == ["Ann", "Bo", "Kesh"]


def test_a_bad_answer_is_named_and_the_others_are_kept(browser, campaign):
    table = "Name,UPP,Weapons,Armour\nAnn,777777,Zapper,Shell"
    preview = Sheet(browser, reverse(CHARACTERS)).send(text=table)
    again = confirm(browser, preview, damage="4D+2", rating="lots")
    assert "A rating must be a whole number" in again.text
    assert 'value="4D+2"' in again.text
    assert not campaign.characters.exists()
    confirm(browser, confirm(browser, again, rating="3"))
    assert str(campaign.characters.get().armour) == "Shell (3)"


def test_a_double_click_makes_one_copy(browser, campaign, guy):
    preview = Sheet(browser, reverse(CHARACTERS)).send(text="Guy 888888")
    assert "needs an answer" in confirm(browser, preview, repeats="").text
    answered = confirm(browser, preview, repeats="copy")
    assert "called Guy 2" in answered.text
    sheet = Sheet(browser, answered)
    first, second = sheet.send(), sheet.send()
    assert first.url == second.url
    assert "Imported 1 character" in browser.get(second.url).text
    assert campaign.characters.count() == 2


def test_answers_are_previewed_before_anything_is_saved(browser, campaign):
    preview = Sheet(browser, reverse(CHARACTERS)).send(text="Ann 777777\nWeapons: Zap gun, Rifle")
    assert "Nothing was imported" not in preview.text
    armed = confirm(browser, preview, damage="4D")
    assert "Zap gun (4D), wielded" in armed.text
    assert 'value="Gun Combat"' in armed.text
    second_thoughts = confirm(browser, armed, damage="skip")
    assert "Rifle (3D), wielded" in second_thoughts.text
    assert not campaign.characters.exists()
    confirm(browser, second_thoughts)
    assert campaign.characters.get().weapon.name == "Rifle"


@pytest.mark.parametrize(("typed", "skill"), [("Pistols", "Pistols"), ("", "")])
def test_a_new_weapons_skill_can_be_changed(browser, campaign, typed, skill):
    preview = Sheet(browser, reverse(CHARACTERS)).send(
        text="Ann 777777\nWeapons: Needle pistol (3D)"
    )
    assert confirm(browser, confirm(browser, preview, skill=typed)).status_code == 302
    assert campaign.characters.get().weapon.skill == skill


def test_a_preview_that_is_left_as_it_is_imports_at_one_press(browser, campaign):
    files = [upload(twodsix(damage=(2,) * 6)), upload("Ann 777777\nWeapons: Zapper (2D)")]
    preview = Sheet(browser, reverse(CHARACTERS)).send(uploads=files)
    assert confirm(browser, preview).status_code == 302


def test_an_upload_is_remembered_until_it_is_dropped_or_replaced(browser, campaign):
    def cast(page):
        return [(each.name, each.npc) for each in page.context["plan"].characters]

    first = Sheet(browser, reverse(CHARACTERS)).send(uploads=upload("Ann 777777"), text="Bo 888888")
    sheet = Sheet(browser, first)
    assert cast(sheet.send(again=1, npc="on")) == [("Ann", True), ("Bo", True)]
    assert cast(sheet.send(again=1, kept=False)) == [("Bo", False)]
    assert cast(sheet.send(uploads=upload("Cy 777777"))) == [("Cy", False), ("Bo", False)]
    mended = Sheet(browser, sheet.send(text="Bo 88I888")).send(text="")
    assert cast(mended) == [("Ann", False)]
    assert not campaign.characters.exists()


def test_problems_are_listed_and_the_text_is_kept(browser):
    typed = "Name,UPP\nAnn,7.777E+10\nBo,77I777"
    page = Sheet(browser, reverse(CHARACTERS)).send(text=typed).text
    for words in ("Row 2, column UPP", "scientific notation", "Row 3, column UPP", typed):
        assert words in page


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (lambda: {}, "Choose a file, or paste"),
        (lambda: {"uploads": upload(b"")}, "This is empty"),
        (lambda: {"uploads": upload(b"x" * (limits.LARGEST_FILE + 1))}, "too large"),
        (lambda: {"text": "Guy\0 777777"}, "Null characters"),
        (lambda: {"kept": "made up"}, "Preview it again"),
    ],
    ids=range(5),
)
def test_refusals(browser, sent, cause):
    assert cause in browser.post(reverse(CHARACTERS), sent()).text


def test_too_many_files_are_refused_with_the_limit(browser):
    files = [upload("Ann 777777") for _ in range(101)]
    assert "at most 100 files" in Sheet(browser, reverse(CHARACTERS)).send(uploads=files).text


def test_names_stay_text(browser):
    actor = twodsix("<i>Kesh", items=[item("armor", "<i>Shell"), item("thing", "<i>Comm")])
    preview = Sheet(browser, reverse(CHARACTERS)).send(text=actor)
    for page in (preview.text, confirm(browser, preview, rating="2").text):
        assert "&lt;i&gt;Shell" in page
        assert "<i>" not in page


def test_a_referee_of_two_campaigns_picks_one(browser, campaign, referee):
    other = campaigns.create("Trailing", referee)
    assert f'href="?campaign={other.pk}"' in browser.get(reverse(CHARACTERS)).text
    preview = Sheet(browser, f"{reverse(CHARACTERS)}?campaign={other.pk}").send(text="Bo 888888")
    confirm(browser, preview)
    assert (campaign.characters.count(), other.characters.count()) == (0, 1)


@pytest.mark.parametrize("page", [CHARACTERS, GEAR])
def test_only_a_campaigns_referee_imports_into_it(pages, campaign, guy, player, outsider, page):
    url = f"{reverse(page)}?campaign={campaign.pk}"
    assert pages(player).post(url, {"text": "Bo 888888"}).status_code == 302
    for user in (player, outsider):
        campaigns.create("Their own", user)
        assert pages(user).post(url, {"text": "Bo 888888"}).status_code == 404


def test_a_campaign_is_imported_once(browser, played):
    file, form = exported(played), Sheet(browser, reverse(CAMPAIGN))
    assert "cut short" in form.send(file=upload(file[:-99]), name="Copy").text
    refused = form.send(file=upload(file)).text
    assert "already a campaign called Spinward" in refused and "--name" not in refused
    for _ in range(2):
        assert form.send(file=upload(file), name="Copy").status_code == 302
    assert [each.name for each in Campaign.objects.all()] == ["Copy", "Spinward"]


def test_importing_a_campaign_needs_the_right_to_make_one(pages, outsider):
    campaigns.create("Their own", outsider)
    assert pages(outsider).get(reverse(CAMPAIGN)).status_code == 403


def boxes(preview, name, /, **typed):
    """What is typed or ticked in one row of a preview."""
    [form] = [form for row, form, _ in preview.context["rows"] if row.name == name]
    return {form.add_prefix(box): value for box, value in typed.items()}


def cast(campaign):
    return sorted((c.name, c.upp, c.npc, c.hidden) for c in campaign.characters.all())


def test_rows_are_corrected_or_left_out_in_the_preview(browser, campaign):
    file = upload("Name,UPP\nAnn,777777\nBo,8A79\nCy,7\nDi,888888")
    first = Sheet(browser, reverse(CHARACTERS)).send(uploads=file)
    assert "Some rows cannot be read" in first.text
    second = Sheet(browser, first).send(
        **boxes(first, "Ann", name="Anne", hidden="on"),
        **boxes(first, "Bo", upp="8a79I5"),
        **boxes(first, "Cy", out="on"),
    )
    assert "A UPP has no I" in second.text
    third = Sheet(browser, second).send(**boxes(second, "Bo", upp="8a7965"))
    late = Sheet(browser, third).send(**boxes(third, "Di", npc="on"))
    assert "You changed something" in late.text and not cast(campaign)
    Sheet(browser, late).send()
    assert cast(campaign) == [
        ("Anne", "777777", True, True),
        ("Bo", "8A7965", False, False),
        ("Di", "888888", True, False),
    ]


def test_a_tick_for_all_spans_the_pages_and_a_row_can_differ(browser):
    thugs = "\n".join(f"Thug {n} 777777" for n in range(ROWS_A_PAGE + 2))
    first = Sheet(browser, reverse(CHARACTERS)).send(text=thugs)
    ticked = Sheet(browser, first).send(**{"all-hidden": "on"})
    later = Sheet(browser, ticked).send(page=2, **boxes(ticked, "Thug 3", hidden=False))
    last = Sheet(browser, later).send(**boxes(later, f"Thug {ROWS_A_PAGE}", npc=False))
    seen = [(each.name, each.npc) for each in last.context["plan"].characters if not each.hidden]
    assert [name for name, _ in seen] == ["Thug 3", f"Thug {ROWS_A_PAGE}"]
    assert seen[1][1] is False


def test_a_row_that_is_revealed_stays_an_npc(browser):
    first = Sheet(browser, reverse(CHARACTERS)).send(text="Ann 777777 Age 26\nBo 888888")
    ticked = Sheet(browser, first).send(**{"all-hidden": "on"})
    last = Sheet(browser, ticked).send(again=1, **boxes(ticked, "Ann", hidden=False))
    standings = [(each.npc, each.hidden) for each in last.context["plan"].characters]
    assert standings == [(True, False), (True, True)]
    assert last.context["all"].initial == {"npc": True, "hidden": False}
    assert last.context["plan"].characters[0].row.notes == "" and "Aged 26" in last.text


def test_a_correction_stays_with_its_row_when_the_text_changes(browser):
    first = Sheet(browser, reverse(CHARACTERS)).send(text="Ann 777777")
    second = Sheet(browser, first).send(
        text="Bo 888888\nAnn 777777", **boxes(first, "Ann", hidden="on")
    )
    assert [each.hidden for each in second.context["plan"].characters] == [False, True]


@pytest.mark.parametrize(("answer", "hidden"), [("yes", True), ("no", False)])
def test_an_unreadable_hidden_cell_is_a_question(browser, campaign, answer, hidden):
    preview = Sheet(browser, reverse(CHARACTERS)).send(text="Name,UPP,Hidden\nBo,777777,later")
    unanswered = confirm(browser, preview, hidden="skip")
    assert "Answer yes or no" in unanswered.text
    confirm(browser, confirm(browser, unanswered, hidden=answer))
    assert campaign.characters.get().hidden is hidden


def test_a_ship_is_listed_and_the_rest_of_its_pack_comes_in(browser, campaign):
    files = [upload(mgt2e("Beowulf", "spacecraft"), "ship.json"), upload(twodsix(), "kesh.json")]
    preview = Sheet(browser, reverse(CHARACTERS)).send(uploads=files)
    assert "ship.json, Beowulf: Left out" in preview.text
    confirm(browser, preview)
    assert campaign.characters.get().name == "Kesh"


def test_gear_is_left_out_in_the_preview(browser, campaign):
    first = Sheet(browser, reverse(GEAR)).send(text="Name,Rating\nShell,4\nCape,1")
    confirm(browser, Sheet(browser, first).send(**boxes(first, "Shell", out="on")))
    assert campaign.armour.get(source="Imported").name == "Cape"


def test_many_are_hidden_or_revealed_at_once(browser, campaign, guy, thug, lurker):
    def hidden():
        return list(campaign.characters.filter(hidden=True))

    assert "Guy has a player" in act(browser, "character", "hide", thug, guy).send().text
    assert hidden() == [lurker]
    act(browser, "character", "hide", thug, lurker).send()
    assert hidden() == [lurker, thug]
    act(browser, "character", "reveal", guy, thug, lurker).send()
    assert hidden() == []
