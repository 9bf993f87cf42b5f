"""Whom a name, an invite or a sign-in link lets in."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from campaign.access.viewer import Viewer
from campaign.models import Invite, SignInLink
from campaign.models.accounts import digest_of

LONGEST_USERNAME = 150


def account_named(typed: str) -> User | None:
    """Find an account by name, ignoring case unless two differ only in that. Phones capitalise."""
    if len(typed) > LONGEST_USERNAME:
        return None
    name = User.normalize_username(typed)
    alike = list(User.objects.filter(username__iexact=name))
    exact = [user for user in alike if user.username == name]
    return alike[0] if len(alike) == 1 else next(iter(exact), None)


def as_registered(typed: str) -> str:
    user = account_named(typed)
    return user.username if user else typed


def open_invites() -> QuerySet[Invite]:
    return Invite.objects.filter(used_by=None, expires__gt=timezone.now())


def usable_invite(token: str) -> Invite | None:
    """The open invite with this token, if whoever made it still referees the campaign."""
    found = open_invites().filter(token=token).first()
    seated = found and found.referee.is_active and Viewer(found.referee).referees(found.campaign_id)
    return found if seated else None


def may_sign_in(referee: User, user: User) -> bool:
    """Whether a referee may make a sign-in link for an account.

    It must have been made by their invite, and have no rights beyond their campaigns.
    """
    made = Invite.objects.filter(referee=referee, used_by=user, made_account=True)
    powers = user.is_superuser or user.is_staff or user.groups.exists()
    elsewhere = user.memberships.exclude(campaign__in=Viewer(referee).refereed())
    active = referee.is_active and user.is_active
    more = powers or user.user_permissions.exists() or elsewhere.exists()
    return active and made.exists() and user.memberships.exists() and not more


def usable_link(token: str) -> SignInLink | None:
    return usable(SignInLink.objects.filter(digest=digest_of(token)))


def usable(links: QuerySet[SignInLink]) -> SignInLink | None:
    """The first of these links that has not expired, if its maker may still give it."""
    link = links.filter(expires__gt=timezone.now(), user__is_active=True).first()
    return link if link and (not link.referee or may_sign_in(link.referee, link.user)) else None
