"""The page that asks before an action: a few words, a small form and one button."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from campaign.admin.forms import show_refusal, type_numbers_as_text
from campaign.admin.site import site
from campaign.fingerprints import fingerprint, must_match
from campaign.services.ledger import saving
from rules import BadInput

MOST_ROWS = 200


def confirm(
    request: HttpRequest,
    title: str,
    text: str,
    button: str,
    act: Callable[..., str],
    rows: Sequence[Model] = (),
    back: str = "",
    form: type[forms.Form] = forms.Form,
    danger: bool = False,
    changes: Callable[[], list[str]] | None = None,
) -> HttpResponse:
    """Ask first, and then call `act`, which takes the form's fields and returns a message.

    `back` is where to go afterwards, by default the list that the rows were chosen from.
    `changes` lists what acting would change. Nothing is done if that differs from what was shown.
    """
    back = back or request.get_full_path()
    if len(rows) > MOST_ROWS:
        messages.error(request, f"Choose at most {MOST_ROWS} at a time.")
        return HttpResponseRedirect(back)
    asked = form(request.POST, request.FILES) if "confirmed" in request.POST else form()
    if asked.is_valid():
        try:
            with saving():
                if changes:
                    must_match(request.POST.get("fingerprint"), fingerprint(changes()))
                messages.success(request, act(**asked.cleaned_data))
            return HttpResponseRedirect(back)
        except BadInput as refusal:
            show_refusal(asked, refusal)
    type_numbers_as_text(asked)
    context = {"text": text, "rows": rows, "button": button, "danger": danger, "back": back}
    if changes:
        context |= _preview(changes)
    return site.page(request, "confirmation", title, form=asked, **context)


def _preview(changes: Callable[[], list[str]]) -> dict[str, Any]:
    try:
        lines = changes()
    except BadInput as refusal:
        return {"refusal": refusal.message}
    return {"lines": lines, "fingerprint": fingerprint(lines)}
