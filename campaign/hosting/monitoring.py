from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from campaign.models import Campaign


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """For a host's monitor: 200 only if the database answers."""
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})
