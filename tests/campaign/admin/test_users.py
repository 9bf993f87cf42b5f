import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.urls import reverse
from rest_framework.authtoken.models import Token

from campaign.access import Viewer, links
from tests.campaign.admin.sheet import Sheet, errors

PASSWORD = "jump-4 to Regina"


@pytest.fixture
def desk(pages, owner):
    return pages(owner)


def account(desk, user):
    return Sheet(desk, reverse("admin:auth_user_change", args=[user.pk]))


def may_make_campaigns(name):
    return Viewer(User.objects.get(username=name)).may_make_campaigns


def run(desk, action, user):
    chosen = {"action": action, "index": 0, "_selected_action": user.pk}
    return desk.post(reverse("admin:auth_user_changelist"), chosen, follow=True)


def test_one_checkbox_gives_and_takes_leave_to_make_campaigns(desk):
    new = Sheet(desk, reverse("admin:auth_user_add"))
    new.send(username="ann", password1=PASSWORD, password2=PASSWORD, may_make_campaigns="on")
    ann = User.objects.get(username="ann")
    assert may_make_campaigns("ann") and ann.check_password(PASSWORD)
    account(desk, ann).send(may_make_campaigns=False)
    assert not may_make_campaigns("ann")


def test_owners_cannot_lock_themselves_out(desk, owner):
    account(desk, owner).send(username="captain", is_active=False, is_superuser=False)
    owner.refresh_from_db()
    assert (owner.username, owner.is_active, owner.is_superuser) == ("captain", True, True)


@pytest.mark.parametrize(("held", "typed"), [("Anna", "anna"), ("Zoë", "ZOË")])
def test_a_rename_cannot_take_another_accounts_name(desk, player, held, typed):
    other = User.objects.create_user(held)
    assert "already exists" in errors(account(desk, player).send(username=typed))["username"]
    assert account(desk, other).send(username=typed).status_code == 302


def test_accounts_that_already_differ_only_in_case_can_be_edited(desk):
    User.objects.create_user("zoë")
    account(desk, User.objects.create_user("ZOË")).send(may_make_campaigns="on")
    assert may_make_campaigns("ZOË")


def test_a_stale_page_does_not_let_an_account_back_in(desk, player):
    sheet = account(desk, player)
    User.objects.filter(pk=player.pk).update(is_active=False)
    sheet.send(username="renamed")
    assert not User.objects.get(username="renamed").is_active


def test_the_owner_sets_a_password(desk, player):
    sheet = Sheet(desk, reverse("admin:auth_user_password_change", args=[player.pk]))
    assert sheet.send(password1=PASSWORD, password2=PASSWORD).status_code == 302
    player.refresh_from_db()
    assert player.check_password(PASSWORD)


def test_tokens_and_lock_outs_go_for_the_chosen_account_alone(desk, player, outsider):
    for user in (player, outsider):
        Token.objects.create(user=user)
        AccessAttempt.objects.create(username=user.username, failures_since_start=10)
    run(desk, "revoke_tokens", player)
    run(desk, "clear_lock_outs", player)
    assert (Token.objects.get().user, AccessAttempt.objects.get().username) == (
        outsider,
        "outsider",
    )


def test_an_account_that_is_shut_out_gets_no_dead_link(desk, player):
    player.is_active = False
    player.save()
    (message,) = run(desk, "sign_in_link", player).context["messages"]
    assert message.level_tag == "error" and "May sign in" in str(message)
    assert "/enter/" not in str(message)


def test_the_owner_makes_a_sign_in_link(desk, player):
    (message,) = run(desk, "sign_in_link", player).context["messages"]
    token = str(message).rstrip("/").rsplit("/", 1)[1]
    assert links.usable_link(token).user == player


def test_open_pages_hear_of_a_rename(desk, campaign, guy, player):
    campaign.refresh_from_db()
    account(desk, player).send(username="renamed")
    assert player.memberships.get().campaign.revision > campaign.revision
