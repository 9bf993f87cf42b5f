"""The message that says what giving or lifting did, with an Undo beside it."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from campaign.models import Entry
from campaign.queries.care import effects

THROWS = ("save", "roll")


def announce(request: HttpRequest, entries: Sequence[Entry]) -> None:
    """Say what happened. The message's extra tag is the address that its Undo posts to."""
    failed = any(effects.fails_last_throw(each) for each in entries)
    messages.add_message(
        request,
        messages.WARNING if failed else messages.SUCCESS,
        "\n".join(map(_line, entries)),
        extra_tags=reverse("undo", args=[entries[-1].pk]),
    )


def _line(entry: Entry) -> str:
    steps = entry.working["steps"] if entry.working else ()
    dice = [step["text"] for step in steps if step["kind"] in THROWS]
    said = [f"{entry.character}: {entry.in_full}", effects.last_throws_purpose(entry), *dice]
    return " ".join(filter(None, said))
