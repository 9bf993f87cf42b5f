"""Holding a page's poll until its campaign has news.

A view answers a poll at once, with a 204 if nothing has changed. That reply is kept back, and when
the campaign's revision changes the whole request runs again, so it passes the gate again.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from django.db import Error, close_old_connections

from campaign.hosting.serving.exchange import App, Exchange, Receive
from campaign.models import Campaign

# A poll that may be held names the campaign to wait for. This only says when to run it again.
WAIT_FOR = "wait-for-campaign"
ANY = "any"
# poll.js gives up on a reply a little after this.
SECONDS_HELD = 15
# Another process, such as a command, cannot tell us that it has written.
SECONDS_BETWEEN_LOOKS = 0.5


class Polls:
    def __init__(self) -> None:
        self.news: WeakValueDictionary[str, asyncio.Future[None]] = WeakValueDictionary()
        self.written = asyncio.Event()
        self.stopping = False

    async def hold(self, poll: Exchange, app: App, connection: Receive) -> None:
        campaign, until = poll.header(WAIT_FOR), monotonic() + SECONDS_HELD
        # The body has been read, so this ends when the page lets go or has been answered.
        hung_up: asyncio.Future[Any] = asyncio.ensure_future(connection())
        while True:
            # Listen before asking, so that a write between the two is not missed.
            news = self.news.setdefault(campaign, asyncio.Future())
            reply = await poll.ask(app)
            if reply[0]["status"] != HTTPStatus.NO_CONTENT or self.stopping:
                break
            await asyncio.wait(
                [news, hung_up], timeout=until - monotonic(), return_when=asyncio.FIRST_COMPLETED
            )
            if hung_up.done() or self.stopping or monotonic() >= until:
                break
        await poll.answer(reply)

    async def watch(self) -> None:
        """Wake the polls of each campaign whose revision changes, for as long as the site runs."""
        thread, before = ThreadPoolExecutor(1), set[tuple[int, int]]()
        while not self.stopping:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.written.wait(), SECONDS_BETWEEN_LOOKS)
            self.written.clear()
            if self.news and not self.stopping:
                now = await asyncio.wrap_future(thread.submit(_revisions))
                if changed := {str(campaign) for campaign, _ in now ^ before}:
                    self._wake(changed | {ANY})
                before = now

    def stop(self) -> None:
        self.stopping = True
        self.written.set()
        self._wake(set(self.news))

    def _wake(self, campaigns: set[str]) -> None:
        for campaign in campaigns:
            if news := self.news.pop(campaign, None):
                news.set_result(None)


def _revisions() -> set[tuple[int, int]]:
    try:
        close_old_connections()
        return set(Campaign.objects.order_by().values_list("pk", "revision"))
    except Error:
        # Every campaign then seems to have changed, so each poll learns that the database is down.
        return set()
