"""Cookies ignore the port, so each site on a computer has names of its own for them."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.messages.storage.base import Message
from django.contrib.sessions.models import Session

# The bare names are release 0.1.0's. A site's own names begin with them.
SESSION, CSRF = "sickbay_session", "sickbay_csrf"
MOST_SITES = 20


def session_key(cookies: Mapping[str, str]) -> str | None:
    """This site's session, even under the name that it had before an upgrade or a move."""
    if own := cookies.get(settings.SESSION_COOKIE_NAME):
        return own
    keys = [key for name, key in cookies.items() if name.startswith(SESSION) and key.isalnum()]
    return Session.objects.filter(pk__in=keys[:MOST_SITES]).values_list("pk", flat=True).first()


class MessageCookie(cookie.CookieStorage):
    cookie_name = f"sickbay_messages_{settings.SITE_TAG}"


class Messages(fallback.FallbackStorage):
    """Django's messages, with a list of the new ones that can be read without using them up."""

    storage_classes = (MessageCookie, session.SessionStorage)
    unshown: tuple[tuple[int, str, str], ...] = ()

    def add(self, level: int, message: str, extra_tags: Any = "") -> None:
        super().add(level, message, extra_tags)
        if message and level >= self.level:
            self.unshown += ((level, str(message), extra_tags),)

    def __iter__(self) -> Iterator[Message]:
        self.unshown = ()
        return super().__iter__()
