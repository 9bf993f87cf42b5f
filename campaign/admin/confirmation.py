"""The page that asks before an action: a few words, a small form and one button."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse

from campaign.admin.forms import show_refusal, type_numbers_as_text
from campaign.admin.site import site
from campaign.fingerprints import fingerprint, must_match
from campaign.services.ledger import saving
from rules import BadInput

MOST_ROWS = 200


@dataclass(frozen=True)
class Confirmation:
    """A page that asks first. `act` takes the form's fields, and returns a message.

    `back` is where to go afterwards, by default the list that it was chosen from.
    `changes` lists what acting would change. Nothing is done if that differs from what was shown.
    """

    title: str
    text: str
    button: str
    act: Callable[..., str]
    rows: Sequence[Model] = ()
    back: str = ""
    form: type[forms.Form] = forms.Form
    danger: bool = False
    changes: Callable[[], list[str]] | None = None

    def ask(self, request: HttpRequest) -> HttpResponse:
        if len(self.rows) > MOST_ROWS:
            messages.error(request, f"Choose at most {MOST_ROWS} at a time.")
            return HttpResponseRedirect(self._back(request))
        if "confirmed" not in request.POST:
            return self._page(request, self.form())
        form = self.form(request.POST, request.FILES)
        if form.is_valid():
            try:
                with saving():
                    if self.changes:
                        must_match(request.POST.get("fingerprint"), fingerprint(self.changes()))
                    messages.success(request, self.act(**form.cleaned_data))
                return HttpResponseRedirect(self._back(request))
            except BadInput as refusal:
                show_refusal(form, refusal)
        return self._page(request, form)

    def _back(self, request: HttpRequest) -> str:
        return self.back or request.get_full_path()

    def _preview(self) -> dict[str, Any]:
        if not self.changes:
            return {}
        try:
            lines = self.changes()
        except BadInput as refusal:
            return {"refusal": refusal.message}
        return {"lines": lines, "fingerprint": fingerprint(lines)}

    def _page(self, request: HttpRequest, form: forms.Form) -> HttpResponse:
        type_numbers_as_text(form)
        context = {"title": self.title, "confirmation": self, "form": form} | self._preview()
        context["back"] = self._back(request)
        return TemplateResponse(
            request, "admin/confirmation.html", site.each_context(request) | context
        )
