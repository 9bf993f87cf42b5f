from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from campaign.hosting import disk
from campaign.models import Campaign


@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """For a host's monitor: 200 only if the database answers, and has room to be written."""
    if problem := disk.lack_of_room(public=settings.SECURE_SSL_REDIRECT):
        return JsonResponse({"status": "cannot write", "detail": problem}, status=503)
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)
    return JsonResponse({"status": "ok"})
