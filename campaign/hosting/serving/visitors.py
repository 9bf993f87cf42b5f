"""The queue for requests with no account, which take turns on one thread.

Every thread shares one interpreter, so the queue also limits how much of the time that one works.
"""

import asyncio
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from time import monotonic, thread_time
from typing import Any

from a2wsgi import WSGIMiddleware

from campaign.hosting import refusals
from campaign.hosting.serving.exchange import Exchange, as_messages

# While anyone with an account is about, all visitors together get this share of the time...
SHARE = 0.2
SECONDS_ABOUT = 30
# ...after this many seconds of work, which is enough for a table to sign in at once.
BURST = 3
LONGEST_WAIT = 15
MOST_WAITING = 100
SECONDS_COSTS_ARE_KEPT = 60


@dataclass(eq=False)
class Waiting:
    address: str
    path: str
    since: float


class Queue:
    """Visitors in the order of how little they have lately cost, and when they may be served."""

    def __init__(self) -> None:
        self.waiting: list[Waiting] = []
        self.spent: dict[object, float] = defaultdict(float)
        self.forget_at = self.paid_off_at = self.table_leaves_at = 0.0

    def turned_away(self, now: float) -> Waiting | None:
        """Take out whoever has waited too long, or the costliest in a queue that is too long."""
        if len(self.waiting) > MOST_WAITING:
            return self._take(max(reversed(self.waiting), key=self._cost))
        if self.waiting and now - self.waiting[0].since > LONGEST_WAIT:
            return self._take(self.waiting[0])
        return None

    def next(self) -> Waiting:
        return self._take(min(self.waiting, key=self._cost))

    def rest(self, now: float) -> float:
        """The seconds until the next visitor may be served."""
        return max(0, self.paid_off_at - now - BURST / SHARE)

    def charge(self, served: Waiting, seconds: float, now: float) -> None:
        if now > self.forget_at:
            self.spent.clear()
            self.forget_at = now + SECONDS_COSTS_ARE_KEPT
        self.spent[served.address] += seconds
        self.spent[served.address, served.path] += seconds
        if now < self.table_leaves_at:
            self.paid_off_at = max(self.paid_off_at, now) + seconds / SHARE

    def _cost(self, one: Waiting) -> tuple[float, float]:
        # The path counts too, since a whole table may share an address with someone in the Hit lab.
        return self.spent[one.address], self.spent[one.address, one.path]

    def _take(self, one: Waiting) -> Waiting:
        self.waiting.remove(one)
        return one


class Visitors:
    """Gives each visitor a turn on the thread, or a 429."""

    def __init__(self, django: Any) -> None:
        self.django, self.thread = django, WSGIMiddleware(self._timed, workers=1)
        self.queue, self.busy, self.seconds_worked = Queue(), False, 0.0
        self.turns: dict[Waiting, asyncio.Future[bool]] = {}

    def hear_from_the_table(self) -> None:
        self.queue.table_leaves_at = monotonic() + SECONDS_ABOUT

    async def serve(self, exchange: Exchange) -> None:
        visitor = Waiting(exchange.address, exchange.path, monotonic())
        turn = self.turns[visitor] = asyncio.Future()
        self.queue.waiting.append(visitor)
        self._call_next()
        if not await turn:
            await exchange.answer(as_messages(refusals.crowded(exchange.path)))
            return
        try:
            reply = await exchange.ask(self.thread)
        finally:
            self.queue.charge(visitor, self.seconds_worked, monotonic())
            asyncio.get_running_loop().call_later(self.queue.rest(monotonic()), self._end_rest)
        await exchange.answer(reply)

    def stop(self) -> None:
        while self.queue.waiting:
            self.turns.pop(self.queue.next()).set_result(False)

    def _end_rest(self) -> None:
        self.busy = False
        self._call_next()

    def _call_next(self) -> None:
        while visitor := self.queue.turned_away(monotonic()):
            self.turns.pop(visitor).set_result(False)
        if self.queue.waiting and not self.busy:
            self.busy = True
            self.turns.pop(self.queue.next()).set_result(True)

    def _timed(self, environ: Any, start_response: Any) -> list[bytes]:
        began = thread_time()
        with closing(self.django(environ, start_response)) as response:
            body = b"".join(response)
        self.seconds_worked = thread_time() - began
        return [body]
