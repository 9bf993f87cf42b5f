"""The Idempotency-Key header, by which a program says that a request may be a repeat."""

import json
from hashlib import sha256

from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from campaign.once import sending_of
from campaign.once.receipts import Key, digest

HEADER = "Idempotency-Key"
PARAMETER = OpenApiParameter(
    HEADER,
    location=OpenApiParameter.HEADER,
    description="Sending the same request with the same key again changes nothing, and returns "
    "the first reply. Other contents under that key get a 422.",
)


def has_key(request: Request) -> bool:
    return request.method not in SAFE_METHODS and bool(request.headers.get(HEADER))


def note_key(request: Request, body: bytes) -> None:
    sending = sending_of(request)
    named = digest(request.method, request.path, request.headers[HEADER])
    sending.keys = [Key(f"user {request.user.pk}", named)]
    sending.asked = digest(request.get_full_path(), _contents(body))


def _contents(body: bytes) -> str:
    """A digest of a body, however its JSON is spaced or ordered."""
    try:
        return digest(json.loads(body or b"{}"))
    except (ValueError, RecursionError):
        return sha256(body).hexdigest()
