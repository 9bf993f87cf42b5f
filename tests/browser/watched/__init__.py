"""Settings that add a script to every page, to note its errors. WebKit's driver reports none."""

from pathlib import Path

from campaign.settings import *  # noqa: F403
from campaign.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.watching"]
STATICFILES_DIRS = [Path(__file__).with_name("static")]
SCRIPT = b'<script src="/static/note-errors.js"></script>'


def watching(get_response):
    def add_script(request):
        reply = get_response(request)
        if not reply.streaming:
            reply.content = reply.content.replace(b"<head>", b"<head>" + SCRIPT, 1)
        return reply

    return add_script
