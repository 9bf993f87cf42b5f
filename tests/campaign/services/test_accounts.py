from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.utils import timezone

from campaign.access import links
from campaign.models import Invite, SignInLink
from campaign.services.people import accounts, characters
from campaign.services.setup import campaigns
from rules import Characteristics
from tests.campaign.services.play import fresh, refused


@pytest.fixture
def ann(campaign):
    return characters.create(campaign, "Ann", Characteristics.parse("777777"))


@pytest.fixture
def invite(campaign, referee, ann):
    return accounts.invite(campaign, referee, ann)


@pytest.fixture
def invited(invite):
    accounts.accept(invite, user := User(username="invited"))
    return user


def token_for(user, referee=None):
    return accounts.sign_in_path(user, referee).split("/")[-2]


def later(monkeypatch, **span):
    then = timezone.now() + timedelta(**span)
    monkeypatch.setattr(timezone, "now", lambda: then)


def step_down(campaign, referee):
    campaigns.set_member(campaign, User.objects.create_user("successor"), "referee")
    campaigns.set_member(campaign, referee, "player")


def test_the_owner_is_made_once_with_no_password_under_a_free_name(referee):
    owner = accounts.owner()
    assert (owner.username, owner.is_superuser) == ("referee2", True)
    assert not owner.has_usable_password()
    assert accounts.owner() == owner


def test_an_invite_gives_a_seat_and_its_character_once(campaign, invite, invited, ann):
    assert (campaign.members.get(user=invited).role, fresh(ann).player) == ("player", invited)
    with refused("invite: This invite has been used"):
        accounts.accept(invite, User(username="second"))


@pytest.mark.parametrize("lapse", ["expired", "revoked", "seat lost", "referee disabled"])
def test_an_invite_is_checked_again_when_it_is_used(campaign, referee, invite, monkeypatch, lapse):
    assert links.usable_invite(invite.token) == invite
    {
        "expired": lambda: later(monkeypatch, days=7),
        "revoked": lambda: accounts.revoke(invite),
        "seat lost": lambda: step_down(campaign, referee),
        "referee disabled": lambda: User.objects.update(is_active=False),
    }[lapse]()
    with refused("invite: This invite has been used, revoked or has expired"):
        accounts.accept(invite, User(username="late"))


def test_a_second_invite_does_not_take_a_character_from_its_player(campaign, referee, ann, player):
    first, second = (accounts.invite(campaign, referee, ann) for _ in range(2))
    accounts.accept(first, player)
    accounts.accept(second, User(username="second"))
    assert (fresh(ann).player, campaign.members.count()) == (player, 3)


def test_a_referee_who_accepts_an_invite_stays_a_referee(campaign, referee, invite):
    accounts.accept(invite, referee)
    assert campaign.members.get().role == "referee"


def test_no_invite_for_an_npc_a_played_character_or_a_stranger(referee, guy, thug, stranger):
    for character in (guy, thug, stranger):
        with refused("character: "):
            accounts.invite(guy.campaign, referee, character)


def test_revoking_a_used_invite_keeps_its_record(referee, invite, invited):
    accounts.revoke(invite)
    assert Invite.objects.get().used_by == invited


def test_a_link_works_once_and_its_token_is_not_stored(referee, invited):
    token = token_for(invited, referee)
    assert token not in str(SignInLink.objects.values())
    link = links.usable_link(token)
    assert link.user == invited
    assert [accounts.spend(link), accounts.spend(link)] == [True, False]
    assert links.usable_link(token) is None


def test_a_link_lasts_an_hour(referee, invited, monkeypatch):
    token = token_for(invited, referee)
    later(monkeypatch, minutes=59)
    assert links.usable_link(token)
    later(monkeypatch, minutes=1)
    assert links.usable_link(token) is None


def test_no_link_for_an_account_that_this_referees_invite_did_not_make(
    campaign, referee, invited, player, outsider
):
    accounts.accept(accounts.invite(campaign, referee), player)
    campaigns.set_member(campaign, outsider, "referee")
    for user, asker in ((player, referee), (invited, outsider), (outsider, referee)):
        with refused("user: .* did not sign up through your invite"):
            accounts.sign_in_path(user, asker)


@pytest.mark.parametrize(
    "change",
    ["superuser", "staff", "group", "permission", "elsewhere", "left", "disabled", "seat lost"],
)
def test_a_link_is_checked_again_when_it_is_used(campaign, referee, invited, elsewhere, change):
    token = token_for(invited, referee)
    link, account = links.usable_link(token), User.objects.filter(pk=invited.pk)
    {
        "superuser": lambda: account.update(is_superuser=True),
        "staff": lambda: account.update(is_staff=True),
        "group": lambda: invited.groups.add(Group.objects.create(name="Hosts")),
        "permission": lambda: invited.user_permissions.add(Permission.objects.first()),
        "elsewhere": lambda: campaigns.admit(elsewhere, invited),
        "left": lambda: campaigns.remove_member(invited.memberships.get()),
        "disabled": lambda: account.update(is_active=False),
        "seat lost": lambda: step_down(campaign, referee),
    }[change]()
    assert (links.usable_link(token), accounts.spend(link)) == (None, False)
    with refused("user: "):
        accounts.sign_in_path(fresh(invited), referee)


def test_a_seat_in_another_of_the_referees_campaigns_is_no_bar(referee, invited):
    campaigns.admit(campaigns.create("Second", referee), invited)
    assert links.usable_link(token_for(invited, referee)).user == invited


def test_the_terminals_link_can_sign_in_the_owner(db):
    owner = accounts.owner()
    assert links.usable_link(token_for(owner)).user == owner


def test_no_invite_for_someone_archived(campaign, referee, ann):
    characters.edit(ann, archived=True)
    with refused("character: .* archived"):
        accounts.invite(campaign, referee, ann)


def test_a_name_taken_since_the_form_was_checked_is_refused(invite, player):
    with refused("username: Someone has just taken"):
        accounts.accept(invite, User(username="Player"))


def test_a_new_password_ends_only_that_accounts_links(invited, player):
    mine, theirs = token_for(invited), token_for(player)
    invited.save()
    assert links.usable_link(mine)
    invited.set_password("second-moon-3")
    invited.save()
    assert (links.usable_link(mine), links.usable_link(theirs).user) == (None, player)


def test_accounts_that_differ_only_in_case_are_each_found(db):
    both = [User.objects.create_user(name) for name in ("Anna", "anna")]
    assert [links.account_named(name) for name in ("Anna", "anna", "ANNA")] == [*both, None]
