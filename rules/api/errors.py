"""The rules' refusals, as the API words every other one."""

from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from rules.errors import BadInput


def handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, BadInput):
        error = ValidationError({error.field: [error.message]})
    return exception_handler(error, context)
