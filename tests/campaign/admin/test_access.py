import pytest
from django.contrib.auth.models import Permission, User
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.models import Invite
from campaign.services.fight import fights
from campaign.services.people import accounts, characters
from campaign.services.setup import campaigns
from tests.campaign.admin.sheet import Sheet, errors, url
from tests.campaign.conftest import AVERAGE

ROWS = {
    "character": "characters",
    "weapon": "weapons",
    "armour": "armour",
    "ruleset": "rule_sets",
    "fight": "fights",
    "entry": "entries",
}
MODELS = ["campaign", *ROWS]


def first_row(campaign, model):
    return campaign if model == "campaign" else getattr(campaign, ROWS[model]).first()


def suggestions(desk, field, **query):
    query |= {"app_label": "campaign", "model_name": "character", "field_name": field}
    return desk.get(reverse("admin:autocomplete"), query)


def test_a_visitor_is_sent_to_the_sites_sign_in(client, db):
    response = client.get(url("weapon_changelist"), follow=True)
    assert response.redirect_chain[-1][0] == f"{reverse('sign_in')}?next={url('weapon_changelist')}"


def test_a_player_is_kept_out_even_as_staff(pages, player, guy):
    User.objects.update(is_staff=True)
    assert pages(player).get(url("character_change", guy.pk), follow=True).status_code == 403


def test_leave_to_make_campaigns_opens_the_admin(pages, referee):
    assert "Add campaign" in pages(referee).get(reverse("admin:index")).text


def test_a_referee_needs_leave_to_make_campaigns(desk, referee, campaign):
    referee.user_permissions.clear()
    assert desk.get(url("campaign_change", campaign.pk)).status_code == 200
    assert desk.get(url("campaign_add")).status_code == 403


@pytest.mark.parametrize("model", MODELS)
def test_no_page_shows_another_campaign(desk, referee, campaign, guy, elsewhere, model):
    campaigns.create("Second", referee)
    campaigns.admit(elsewhere, referee)
    fights.start(campaign)
    listed = url(f"{model}_changelist")
    for page in (listed, f"{listed}?q=e", url(f"{model}_change", first_row(campaign, model).pk)):
        response = desk.get(page)
        assert response.status_code == 200
        assert "Secret" not in response.text and "secret-referee" not in response.text
    assert "Secret" not in desk.get(f"{listed}?campaign__id__exact={elsewhere.pk}").text


@pytest.mark.parametrize("model", MODELS)
def test_another_campaigns_rows_do_not_exist(desk, elsewhere, model):
    for pk in (first_row(elsewhere, model).pk, "9" * 30, "x"):
        assert desk.get(url(f"{model}_change", pk)).status_code == 404
        assert desk.post(url(f"{model}_change", pk)).status_code == 404
        gone = desk.post(url(f"{model}_delete", pk), {"confirmed": 1, "name": elsewhere.name})
        assert gone.status_code in (403, 404)


@pytest.mark.parametrize(
    "query",
    ["campaign__id__exact=x", "campaign=x", "npc__exact=x&e=1", "p=99", "o=x", "q=%00", "id=x"],
)
def test_a_mangled_list_address_is_no_server_error(desk, guy, query):
    assert desk.get(f"{url('character_changelist')}?{query}", follow=True).status_code in (200, 404)


def test_an_action_ignores_another_campaigns_rows(desk, elsewhere):
    weapon = elsewhere.weapons.first()
    chosen = {"action": "delete_chosen", "_selected_action": weapon.pk, "confirmed": 1}
    assert desk.post(url("weapon_changelist"), chosen).status_code == 302
    assert elsewhere.weapons.filter(pk=weapon.pk).exists()


def test_nothing_can_be_added_to_another_campaign(desk, elsewhere):
    for page in (url("armour_add"), reverse("admin:import_rule_set")):
        sent = desk.post(f"{page}?campaign={elsewhere.pk}", {"name": "Mine", "rating": 1})
        assert sent.status_code == 404


def test_pickers_keep_to_the_campaign_in_hand(desk, referee, campaign, outsider):
    second = campaigns.create("Second", referee)
    sheet = Sheet(desk, f"{url('character_add')}?campaign={campaign.pk}")
    strays = {
        "weapon": second.weapons.first().pk,
        "carried_armour": [second.armour.first().pk],
        "rule_set": second.rule_set_id,
        "player": outsider.pk,
    }
    assert set(errors(sheet.send(name="Ann", upp="777777", **strays))) == set(strays)


def test_autocomplete_keeps_to_the_campaign_in_hand(desk, referee, campaign, elsewhere):
    campaigns.create("Second", referee)
    found = suggestions(desk, "weapon", term="gauss", campaign=campaign.pk).json()["results"]
    assert [each["id"] for each in found] == [str(campaign.weapons.get(name="Gauss rifle").pk)]
    assert not suggestions(desk, "weapon", campaign=elsewhere.pk).json()["results"]
    assert not suggestions(desk, "weapon", term="secret").json()["results"]
    assert suggestions(desk, "player").status_code == 403


def test_adding_asks_which_campaign_when_there_are_several(desk, referee):
    second = campaigns.create("Second", referee)
    assert f'href="?campaign={second.pk}"' in desk.get(url("weapon_add")).text
    filtered = desk.get(f"{url('weapon_changelist')}?campaign__id__exact={second.pk}").text
    add = f"{url('weapon_add')}?_changelist_filters=campaign__id__exact%3D{second.pk}"
    assert add in filtered
    Sheet(desk, add).send(name="Rock", damage="1D")
    assert second.weapons.filter(name="Rock").exists()


@pytest.mark.parametrize(
    ("model", "importer"),
    [
        ("campaign", "import_campaign"),
        ("character", "import_characters"),
        ("weapon", "import_gear"),
        ("armour", "import_gear"),
        ("ruleset", "import_rule_set"),
    ],
)
def test_lists_link_to_importers_that_only_referees_reach(desk, pages, outsider, model, importer):
    page = reverse(f"admin:{importer}")
    assert page in desk.get(url(f"{model}_changelist")).text
    assert desk.get(page).status_code == 200
    assert pages(outsider).get(page, follow=True).status_code == 403


def test_an_invites_address_cannot_be_looked_up(desk, elsewhere):
    invite = accounts.invite(elsewhere, elsewhere.members.first().user)
    kind = ContentType.objects.get_for_model(Invite)
    assert desk.get(f"{reverse('admin:index')}r/{kind.pk}/{invite.pk}/").status_code == 404


def test_accounts_are_the_owners_alone(desk, referee, pages, owner, elsewhere):
    referee.user_permissions.set(Permission.objects.all())
    pages_of_accounts = [
        reverse("admin:auth_user_changelist"),
        reverse("admin:auth_user_add"),
        reverse("admin:auth_user_change", args=[owner.pk]),
        reverse("admin:auth_user_password_change", args=[owner.pk]),
    ]
    assert {desk.get(page).status_code for page in pages_of_accounts} == {403}
    assert {pages(owner).get(page).status_code for page in pages_of_accounts} == {200}
    assert "Secret agent" in pages(owner).get(url("character_changelist")).text


@pytest.mark.parametrize("model", MODELS)
def test_a_longer_list_takes_no_more_queries(desk, referee, model):
    def grow(name):
        made = campaigns.create(name, referee)
        gear = {"weapon": made.weapons.first(), "armour": made.armour.first()}
        characters.create(made, name, AVERAGE, player=User.objects.create_user(name), **gear)
        fights.start(made)
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(url(f"{model}_changelist")).status_code == 200
        return len(queries)

    assert grow("a") == grow("b") == grow("c")
