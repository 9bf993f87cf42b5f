"""Sends hits and effects to the site so that each counts once, even if a reply is lost."""

from dataclasses import dataclass, field
from http import HTTPStatus
from uuid import uuid4

from rules.errors import BadInput
from rules.widgets.aid.site import Refused, Row, Site

ARRIVED = "The first try had arrived."


@dataclass(frozen=True)
class Write:
    """A request that adds one entry to the history. `name` is the character that it is for."""

    path: str
    body: Row
    name: str = field(compare=False)


class Sender:
    """Remembers a write until the site answers it, and then the entry that it made."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._key = ""
        self._unanswered: Write | None = None
        self.last: int | None = None

    def send(self, write: Write) -> Row:
        """A correction keeps the key of the try before it, so that only one of them can count."""
        if not self._unanswered:
            self._key = uuid4().hex
        self._unanswered, self.last = write, None
        try:
            reply = self._site.post(write.path, write.body, self._key)
        except Refused:
            self._unanswered = None
            raise
        except BadInput:
            advice = "It may have arrived. Press the button again: it will not count twice."
            raise BadInput("site", f"No good reply came. {advice}") from None
        self._unanswered, self.last = None, reply["id"]
        return reply

    def arrived(self) -> tuple[Write, Row] | None:
        """The unanswered write and its reply, if the site saved it and it has not been undone."""
        if not (write := self._unanswered) or not self._was_saved(write):
            return None
        reply = self._site.post(write.path, write.body, self._key)
        voided = self._site.get(f"entries/{reply['id']}/")["voided"]
        self._unanswered, self.last = None, None if voided else reply["id"]
        return None if voided else (write, reply)

    def undo(self) -> Row:
        """Void the last entry."""
        reason = {"reason": "Undone in the notebook."}
        reply = self._site.post(f"entries/{self.last}/void/", reason, self._key)
        self.last = None
        return reply

    def _was_saved(self, write: Write) -> bool:
        """An empty request is always refused, and with a 422 if its key has been used."""
        try:
            self._site.post(write.path, {}, self._key)
        except Refused as refusal:
            return refusal.status == HTTPStatus.UNPROCESSABLE_ENTITY
        raise BadInput("site", "It took an empty request. Check its history.")
