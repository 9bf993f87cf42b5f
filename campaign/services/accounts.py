"""Getting people in without e-mail: the owner, invites and one-use sign-in links."""

from hashlib import sha256

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.access import Viewer
from campaign.models import Campaign, Character, Invite, SignInLink
from campaign.models.accounts import new_token
from campaign.services import campaigns, characters
from campaign.services.ledger import belongs, writing
from rules.errors import BadInput


def owner() -> User:
    """The site's first superuser, made with no password if there is none."""
    if user := User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first():
        return user
    return User.objects.create_superuser(free_username("referee"))


def free_username(stem: str) -> str:
    name, number = stem, 1
    while User.objects.filter(username__iexact=name).exists():
        number += 1
        name = f"{stem}{number}"
    return name


def invite(campaign: Campaign, referee: User, character: Character | None = None) -> Invite:
    with writing(campaign):
        belongs(campaign, character=character)
        if character and (character.npc or character.player_id):
            raise BadInput("character", f"{character} is an NPC, or already has a player.")
        return campaign.invites.create(referee=referee, character=character)


def open_invites() -> QuerySet[Invite]:
    return Invite.objects.filter(used_by=None, expires__gt=timezone.now())


def usable_invite(token: str) -> Invite | None:
    """An invite lapses with its referee's seat."""
    found = open_invites().filter(token=token).first()
    if found and found.character and (found.character.npc or found.character.player_id):
        found.character = None
    seated = found and found.referee.is_active and Viewer(found.referee).referees(found.campaign_id)
    return found if seated else None


def revoke(unwanted: Invite) -> None:
    with writing(unwanted.campaign):
        open_invites().filter(pk=unwanted.pk).delete()


def accept(offered: Invite, user: User) -> None:
    """An unsaved `user` is an account that this invite makes."""
    with writing(offered.campaign) as campaign:
        if not (found := usable_invite(offered.token)):
            raise BadInput("invite", "This invite has been used, revoked or has expired.")
        found.made_account = user.pk is None
        if found.made_account:
            user.save()
        found.used_by = user
        found.save()
        campaigns.admit(campaign, user)
        if found.character:
            characters.edit(found.character, player=user)


def may_sign_in(referee: User, user: User) -> bool:
    """Only an account that this referee's invite made, with no rights beyond their campaigns."""
    made = Invite.objects.filter(referee=referee, used_by=user, made_account=True)
    powers = user.is_superuser or user.is_staff or user.groups.exists()
    elsewhere = user.memberships.exclude(campaign__in=Viewer(referee).refereed())
    active = referee.is_active and user.is_active
    more = powers or user.user_permissions.exists() or elsewhere.exists()
    return active and made.exists() and user.memberships.exists() and not more


def sign_in_path(user: User, referee: User | None = None) -> str:
    """The path of a link that signs `user` in once, within the hour."""
    if referee and not may_sign_in(referee, user):
        raise BadInput(
            "user",
            f"{user} did not sign up through your invite, or has rights outside your campaigns. "
            "The site's owner can help.",
        )
    SignInLink.objects.filter(expires__lte=timezone.now()).delete()
    token = new_token()
    SignInLink.objects.create(user=user, referee=referee, digest=_digest(token))
    return reverse("enter", args=[token])


def usable_link(token: str) -> SignInLink | None:
    return _usable(digest=_digest(token))


@transaction.atomic
def spend(link: SignInLink) -> bool:
    """False if someone else got there first, or the link is no longer good."""
    return bool(_usable(pk=link.pk) and SignInLink.objects.filter(pk=link.pk).delete()[0])


def _usable(**which: object) -> SignInLink | None:
    links = SignInLink.objects.filter(expires__gt=timezone.now(), user__is_active=True)
    link = links.filter(**which).first()
    return link if link and (not link.referee or may_sign_in(link.referee, link.user)) else None


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
