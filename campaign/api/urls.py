from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from campaign.api import (
    campaigns,
    characters,
    encounters,
    entries,
    fights,
    gear,
    nights,
    throws,
    tokens,
)

router = SimpleRouter()
router.register("campaigns", campaigns.Campaigns)
router.register("characters", characters.Characters)
router.register("entries", entries.Entries)
router.register("fights", fights.Fights)
router.register("nights", nights.Nights)
router.register("encounters", encounters.Encounters)
router.register("proposals", throws.Proposals)
router.register("weapons", gear.Weapons)
router.register("armour", gear.Armours)
router.register("effects", gear.Effects)
router.register("rule-sets", gear.RuleSets)

# Swagger UI styles itself inline. Its scripts stay under the site's own policy.
swagger = csp_update({"style-src": [SELF, UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api:schema")
)

app_name = "api"
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", swagger, name="docs"),
    path("token/", tokens.Tokens.as_view(), name="token"),
    *router.urls,
]
