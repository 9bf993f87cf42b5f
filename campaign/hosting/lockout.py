"""The reply to too many wrong passwords, wherever they were typed."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

TOO_MANY_REQUESTS = 429


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    refusal = {"detail": f"Too many wrong passwords. Try again in {seconds // 60} minutes."}
    from_api = request.resolver_match and request.resolver_match.app_name == "api"
    reply = (
        JsonResponse(refusal) if from_api else render(request, "people/locked_out.html", refusal)
    )
    reply.status_code, reply["Retry-After"] = TOO_MANY_REQUESTS, seconds
    return reply
