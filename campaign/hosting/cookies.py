"""Where messages wait for the next page."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.messages.storage.base import Message


class MessageCookie(cookie.CookieStorage):
    # Cookies ignore the port, so each site on a computer has a name of its own.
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
