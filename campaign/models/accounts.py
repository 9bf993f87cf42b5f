"""Links that stand in for e-mail."""

import secrets
from datetime import datetime, timedelta
from hashlib import sha256

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def in_a_week() -> datetime:
    return timezone.now() + timedelta(days=7)


def in_an_hour() -> datetime:
    return timezone.now() + timedelta(hours=1)


class Invite(models.Model):
    """A link that lets one person join. `made_account` says that `used_by` signed up through it."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="invites")
    character = models.ForeignKey("Character", models.SET_NULL, null=True, related_name="+")
    referee = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=64, unique=True, default=new_token)
    expires = models.DateTimeField(default=in_a_week)
    used_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    made_account = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Invite to play {self.character}" if self.character else "Invite to watch"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def hitch(self) -> str:
        """Why the invite's character is not on offer any more, if that is so."""
        if not (character := self.character):
            return ""
        # An NPC's name may be a secret.
        if character.npc:
            return "This invite’s character is not open to players any more."
        if character.archived:
            return f"{character} has been archived."
        return f"{character} is taken: {character.player} plays them." if character.player else ""


class SignInLink(models.Model):
    """A link that signs in once, kept only as a digest. With no `referee`, the owner issued it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    referee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField(default=in_an_hour)

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"


class ScreenLink(models.Model):
    """Opens a campaign's shared screen, with no account, until it is revoked."""

    campaign = models.OneToOneField("Campaign", models.CASCADE, related_name="+")
    referee = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=64, unique=True, default=new_token)

    def __str__(self) -> str:
        return "Link to the shared screen"

    def get_absolute_url(self) -> str:
        return reverse("screen_by_link", args=[self.token])
