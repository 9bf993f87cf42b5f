"""Stores each reply so that only a repeat of its request can find it, or read it."""

import json
import zlib
from base64 import urlsafe_b64encode
from dataclasses import asdict, dataclass
from datetime import timedelta
from hashlib import sha256

from cryptography.fernet import Fernet
from django.db.models import Q
from django.utils import timezone

from campaign.models import Campaign, Receipt

KEPT = timedelta(days=7)


@dataclass(frozen=True)
class Reply:
    """A stored response. `asked` is a digest of the API call that it answered."""

    asked: str
    status: int
    headers: dict[str, str]
    body: str
    messages: list[tuple[int, str, str]]
    cookies: list[str]


@dataclass(frozen=True)
class Key:
    """Names a request, and encrypts its reply.

    A key is never stored: a reply may hold a sign-in link or a session, and backups get shared.
    """

    sender: str
    request: str

    def claim(self) -> None:
        """Write an empty receipt, waiting for any other transaction that has done the same."""
        Receipt.objects.bulk_create([Receipt(name=self.name)], ignore_conflicts=True)

    def release(self) -> None:
        Receipt.objects.filter(name=self.name).delete()

    def keep(self, reply: Reply, campaign: Campaign | None = None) -> None:
        sealed = self._cipher.encrypt(zlib.compress(json.dumps(asdict(reply)).encode()))
        Receipt(name=self.name, reply=sealed, campaign=campaign).save()

    def unseal(self, sealed: bytes | memoryview) -> Reply:
        return Reply(**json.loads(zlib.decompress(self._cipher.decrypt(bytes(sealed)))))

    @property
    def name(self) -> str:
        return digest("name", self.sender, self.request)

    @property
    def _cipher(self) -> Fernet:
        return Fernet(urlsafe_b64encode(bytes.fromhex(digest("seal", self.sender, self.request))))


def stored_reply(keys: list[Key]) -> Reply | None:
    """The reply under the first of these keys that has one.

    The same query looks for receipts that are a day overdue, so that pruning costs nothing on
    most writes.
    """
    names = {key.name for key in keys}
    receipts = Receipt.objects.filter(Q(name__in=names) | _older_than(KEPT + timedelta(days=1)))
    sealed = dict(receipts.values_list("name", "reply"))
    if sealed.keys() - names:
        Receipt.objects.filter(_older_than(KEPT)).delete()
    return next((key.unseal(sealed[key.name]) for key in keys if sealed.get(key.name)), None)


def digest(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def _older_than(age: timedelta) -> Q:
    return Q(campaign=None, made__lt=timezone.now() - age)
