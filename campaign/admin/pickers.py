"""Filters and autocomplete that offer nothing from someone else's campaign."""

from typing import Any

from django.contrib import admin
from django.contrib.admin import widgets
from django.http import HttpRequest

from campaign.admin.scope import scope_of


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
