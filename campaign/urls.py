from importlib.util import find_spec

from django.urls import include, path

urlpatterns = [path("api/v1/", include("campaign.api.urls"))]
if find_spec("rules.urls"):
    urlpatterns.append(path("", include("rules.urls")))
if find_spec("rules.api") and find_spec("rules.api.urls"):
    urlpatterns.append(path("api/v1/", include("rules.api.urls")))
