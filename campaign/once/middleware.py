"""Keeps the reply to each write, and gives it to any repeat."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from hashlib import file_digest
from http.cookies import SimpleCookie
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse

from campaign.once.receipts import Key, Reply, digest
from campaign.once.sending import Repeat, Sending, sending_of
from campaign.services import ledger

COUNTED_ONCE = "That was sent twice, and counted once."
KEY_REUSED = (
    "This request was not saved. An earlier one with the same Idempotency-Key was, and it held "
    "something else. Give each new request a new key."
)


class OnceMiddleware:
    """Answers a repeated form or API call. The API names its own calls, in `api/base.py`.

    It goes before the session and CSRF middleware. Signing in renews both cookies, and a second
    tap may come with the old ones or the new.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with ExitStack() as stack, ledger.watching() as writes:
            sending = request.sending = Sending(stack)  # type: ignore[attr-defined]
            response = self.get_response(request)
            if sending.first_reply:
                for cookie in sending.first_reply.cookies:
                    response.cookies.update(SimpleCookie(cookie))
            if not sending.held:
                return response
            if sending.first_reply or response.status_code >= 400:
                transaction.set_rollback(True)
            elif writes.made:
                _keep(request, response, sending)
            else:
                sending.keys[-1].release()
        return response

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if not _is_keyed_form(request, view):
            return None
        sending, form = sending_of(request), _digest_of_form(request)
        sending.keys = [Key(sender, form) for sender in _senders(request)]
        try:
            # A visitor must not be able to stop other writers by posting to any page at all.
            if request.user.is_authenticated and not getattr(view, "holds_late", False):
                sending.hold()
            else:
                sending.stop_if_repeat()
        except Repeat:
            return _first_reply(request)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _first_reply(request) if isinstance(error, Repeat) else None


def _is_keyed_form(request: HttpRequest, view: Callable[..., Any]) -> bool:
    if request.method != "POST" or getattr(view, "csrf_exempt", False):
        return False
    # Django's own admin forms have no `copy`, but every page masks its CSRF token afresh.
    in_admin = request.resolver_match and request.resolver_match.app_name == "admin"
    return bool(request.POST.get("copy") or in_admin and request.POST.get("csrfmiddlewaretoken"))


def _digest_of_form(request: HttpRequest) -> str:
    files = {name: [*map(_digest_of_file, files)] for name, files in request.FILES.lists()}
    return digest(request.get_full_path(), dict(request.POST.lists()), files)


def _digest_of_file(file: UploadedFile) -> tuple[str | None, str]:
    contents = file_digest(file, "sha256").hexdigest()
    file.seek(0)
    return file.name, contents


def _senders(request: HttpRequest) -> list[str]:
    """Names for who sent a form: the browser, by its cookie, and then whoever is signed in."""
    sent = request.COOKIES
    cookie = sent.get(settings.SESSION_COOKIE_NAME) or sent.get(settings.CSRF_COOKIE_NAME)
    browser = [f"browser {cookie}"] if cookie else []
    return browser + ([f"user {request.user.pk}"] if request.user.is_authenticated else [])


def _keep(request: HttpRequest, response: HttpResponse, sending: Sending) -> None:
    reply = Reply(
        asked=sending.asked,
        status=response.status_code,
        headers=dict(response.headers),
        body=response.content.decode("latin-1"),
        messages=list(cast(Any, messages.get_messages(request)).unshown),
        cookies=[],
    )
    claimed, session = sending.keys[-1], response.cookies.get(settings.SESSION_COOKIE_NAME)
    from_api = bool(sending.asked)
    if from_api or not session or session.value == request.COOKIES.get(session.key):
        claimed.keep(reply, sending.kept_with)
        return
    # The session has changed. A browser that missed this reply needs its cookies, and one that
    # got it comes back as whoever is now signed in.
    claimed.release()
    renewed = filter(None, [session, response.cookies.get(settings.CSRF_COOKIE_NAME)])
    sending.keys[0].keep(replace(reply, cookies=[each.OutputString() for each in renewed]))
    if request.user.is_authenticated:
        replace(claimed, sender=f"user {request.user.pk}").keep(reply)


def _first_reply(request: HttpRequest) -> HttpResponse:
    sending = sending_of(request)
    first = sending.first_reply
    assert first
    if first.asked != sending.asked:
        return JsonResponse({"detail": KEY_REUSED}, status=422)
    onward = first.headers.get("Location")
    response = HttpResponseRedirect(onward) if onward else HttpResponse()
    response.status_code, response.content = first.status, first.body.encode("latin-1")
    for name, value in (first.headers | {"Idempotent-Replayed": "true"}).items():
        response[name] = value
    if first.messages or onward:
        # The first reply's messages may have arrived, and still be waiting for a page.
        waiting = [(m.level, m.message, m.extra_tags or "") for m in messages.get_messages(request)]
        said: list[Any] = [*waiting, *map(tuple, first.messages), (messages.INFO, COUNTED_ONCE)]
        for message in dict.fromkeys(said):
            messages.add_message(request, *message)
    return response
