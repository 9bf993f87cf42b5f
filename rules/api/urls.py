from django.urls import path

from rules.api.views import OddsView, ResolveView

urlpatterns = [
    path("resolve/", ResolveView.as_view(), name="resolve"),
    path("odds/", OddsView.as_view(), name="odds"),
]
