"""The API's exception handler, which turns `BadInput` into a 400 and keeps refusals short."""

from itertools import islice
from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from rules.errors import BadInput

MOST_PROBLEMS = 20
LONGEST_MESSAGE = 400
LONGEST_KEY = 60


def handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, BadInput):
        error = ValidationError({error.field: [error.message]})
    if reply := exception_handler(error, context):
        reply.data = _short(reply.data)
    return reply


def _short(detail: Any) -> Any:
    """Cut a refusal short, since it may quote what was sent, which can be of any size."""
    if isinstance(detail, dict):
        first = islice(detail.items(), MOST_PROBLEMS)
        return {_cut(key, LONGEST_KEY): _short(each) for key, each in first}
    if isinstance(detail, list):
        return [_short(each) for each in detail]
    return _cut(detail, LONGEST_MESSAGE)


def _cut(text: Any, longest: int) -> Any:
    if isinstance(text, str) and len(text) > longest:
        return f"{text[: longest // 2]}…{text[-longest // 2 :]}"
    return text
