"""A form that is sent twice is saved once."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

REMEMBERED = timedelta(days=7)


def once(request: HttpRequest, save: Callable[[], HttpResponse]) -> HttpResponse:
    """`save` redirects if it succeeds. The admin's log keeps the form's digest and where it led."""
    digest = _digest(request)
    with transaction.atomic():
        # The two requests of a double click take turns at this lock.
        user = User.objects.select_for_update(no_key=True).get(pk=request.user.pk or 0)
        log = LogEntry.objects.filter(user=user)
        if first := log.filter(object_repr=digest).first():
            messages.info(request, "That is done. It was sent twice, and counted once.")
            return HttpResponseRedirect(first.change_message)
        response = save()
        if isinstance(response, HttpResponseRedirect):
            log.filter(action_time__lt=timezone.now() - REMEMBERED).delete()
            log.create(
                user=user, action_flag=CHANGE, object_repr=digest, change_message=response.url
            )
        else:
            transaction.set_rollback(True)
        return response


def _digest(request: HttpRequest) -> str:
    # Every page masks its CSRF token afresh, so the same words on a new page are a new form.
    files = [(file.name, file.size) for file in request.FILES.values()]  # type: ignore[union-attr]
    sent = ascii((request.get_full_path(), sorted(request.POST.lists()), files))
    return salted_hmac("admin form", sent, algorithm="sha256").hexdigest()
