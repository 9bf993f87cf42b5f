"""The admin's lists and pickers: how they sort, and how they keep to the viewer's campaigns."""

from typing import Any

from django.contrib import admin
from django.contrib.admin import widgets
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.admin.scope import scope_of
from campaign.models.alphabet import Alphabetical

_NAMES = ("name", "username", "skill", "source")


class AlphabeticalList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        return [_alphabetical(term) for term in super().get_ordering(request, queryset)]


def _alphabetical(term: Any) -> Any:
    if not isinstance(term, str) or (field := term.lstrip("-")).split("__")[-1] not in _NAMES:
        return term
    order = Alphabetical(field)
    return order.desc(nulls_last=True) if term != field else order.asc(nulls_last=True)


class CampaignFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [(each.pk, each.name) for each in scope_of(request).campaigns]


class InCampaign(widgets.AutocompleteMixin):
    """An autocomplete box that searches one campaign."""

    def get_url(self) -> str:
        return f"{super().get_url()}?campaign={self.attrs['data-campaign']}"


class PickOne(InCampaign, widgets.AutocompleteSelect):
    pass


class PickMany(InCampaign, widgets.AutocompleteSelectMultiple):
    def build_attrs(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        # Each item has its own cross. One for the whole list is too easy to hit by mistake.
        return super().build_attrs(*args, **kwargs) | {"data-allow-clear": "false"}
