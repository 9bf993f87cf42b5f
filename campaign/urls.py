from django.urls import include, path

from campaign.admin import site

urlpatterns = [
    path("", include("campaign.pages.urls")),
    path("", include("rules.urls")),
    path("admin/", site.urls),
    path("api/v1/", include("campaign.api.urls")),
    path("api/v1/", include("rules.api.urls")),
]
