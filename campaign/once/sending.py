"""Spots a repeated request, and begins the transaction that joins a write to its receipt."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponseBase

from campaign.models import Campaign
from campaign.once.receipts import Key, Reply, stored_reply

View = Callable[..., HttpResponseBase]


class Repeat(Exception):
    """Stops a view whose request has been answered before."""


@dataclass
class Sending:
    """What is known of one request. With no `keys` it cannot be told from a new one.

    `asked` is a digest of an API call's contents, where a form's are part of its keys. A receipt
    that is `kept_with` a campaign lasts as long as the campaign does.
    """

    stack: ExitStack
    keys: list[Key] = field(default_factory=list)
    asked: str = ""
    kept_with: Campaign | None = None
    held: bool = False
    first_reply: Reply | None = None

    def stop_if_repeat(self) -> None:
        self.first_reply = stored_reply(self.keys)
        if self.first_reply:
            raise Repeat

    def hold(self) -> None:
        if self.keys and not self.held:
            self.stack.enter_context(transaction.atomic())
            self.held = True
            self.keys[-1].claim()
            self.stop_if_repeat()


def sending_of(request: HttpRequest) -> Sending:
    return request.sending  # type: ignore[attr-defined]


def hold(request: HttpRequest) -> None:
    """Begin the request's transaction, or leave the view if this is a repeat."""
    sending_of(request).hold()


def holds_late(view: View) -> View:
    """Marks a view that calls `hold` itself, just before it writes, if it writes at all.

    On SQLite a transaction stops every other writer, so slow work belongs before it.
    """

    @wraps(view)
    def late(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response, sending = view(request, *args, **kwargs), sending_of(request)
        # The first tap may have landed meanwhile, and be the reason for a refusal.
        if not sending.held:
            sending.stop_if_repeat()
        return response

    late.holds_late = True  # type: ignore[attr-defined]
    return late
