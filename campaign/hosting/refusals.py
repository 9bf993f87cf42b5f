"""What the site itself says when a request cannot be served: JSON for the API, else a page."""

import sys
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from campaign.hosting import disk, sqlite

BODY_LIMIT = "A request takes at most 2.5 MB, apart from the files that a referee imports."
SECONDS_TO_RETRY = 10


def refusal(path: str, status: HTTPStatus, heading: str, detail: str) -> HttpResponse:
    """Make an error reply without reading the database, which may be what has failed."""
    if path.startswith("/api/"):
        return JsonResponse({"detail": detail}, status=status)
    page = render_to_string("error.html", {"heading": heading, "detail": detail})
    return HttpResponse(page, status=status)


def too_large(path: str, limit: str = BODY_LIMIT) -> HttpResponse:
    detail = f"{limit} Nothing was changed."
    return refusal(path, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "That is too large", detail)


def crowded(path: str) -> HttpResponse:
    detail = "Visitors with no account are keeping Sickbay busy. Try again in a moment."
    reply = refusal(path, HTTPStatus.TOO_MANY_REQUESTS, "Wait a little", detail)
    reply["Retry-After"] = SECONDS_TO_RETRY
    return reply


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case RequestDataTooBig():
            return too_large(request.path)
        case TooManyFilesSent():
            detail = f"Send at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at a time."
        case TooManyFieldsSent():
            detail = f"A request takes at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        case _ if request.path.startswith("/api/"):
            detail = "That request made no sense, or names a host that is not this site's."
        case _:
            return defaults.bad_request(request, exception)
    detail += " Nothing was changed."
    return refusal(request.path, HTTPStatus.BAD_REQUEST, "That is too much at once", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if problem := disk.problem(error, public=settings.SECURE_SSL_REDIRECT):
        return refusal(request.path, HTTPStatus.INSUFFICIENT_STORAGE, "Not saved", problem)
    if sqlite.is_locked(error):
        return refusal(request.path, HTTPStatus.SERVICE_UNAVAILABLE, "Not saved", sqlite.LOCKED)
    detail = (
        "The last change was not saved, and everything before it is safe. "
        "The details are in the terminal that runs Sickbay."
    )
    return refusal(request.path, HTTPStatus.INTERNAL_SERVER_ERROR, "Something broke", detail)
