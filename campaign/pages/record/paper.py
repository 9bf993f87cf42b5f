"""What a referee prints or copies is the players' version, unless they ask for their own."""

from collections.abc import Callable
from typing import Any

from campaign.access import Viewer
from campaign.access.onlooker import Onlooker
from campaign.pages.base import PageRequest

Variables = dict[str, Any]


def audience(request: PageRequest) -> Viewer:
    """The viewer whose version of the page is printed or copied."""
    asks_for_own = request.GET.get("for") == "referee"
    if asks_for_own or not request.viewer.referees(request.campaign.pk):
        return request.viewer
    return Onlooker.at(request.campaign)


def on_paper(request: PageRequest, version: Callable[[Viewer], Variables]) -> Variables:
    """The variables that `{% printable %}` prints with, if they differ from the screen's.

    `version` gives a reader's variables, or none if that reader may see nothing.
    """
    if (reader := audience(request)) is request.viewer:
        return {}
    shown = version(reader)
    return shown | {"referee": False, "unknown": not shown}
