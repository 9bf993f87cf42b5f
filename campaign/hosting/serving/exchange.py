"""One request and its reply, in ASGI's terms."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[..., Awaitable[None]]


@dataclass
class Exchange:
    scope: dict[str, Any]
    receive: Receive
    send: Send

    @property
    def path(self) -> str:
        return self.scope["path"]

    @property
    def address(self) -> str:
        return self.scope["client"][0]

    @property
    def only_reads(self) -> bool:
        return self.scope["method"] in ("GET", "HEAD")

    def header(self, name: str) -> str:
        values = (value for key, value in self.scope["headers"] if key == name.encode())
        return next(values, b"").decode("latin-1")

    async def pass_to(self, app: App) -> None:
        await app(self.scope, self.receive, self.send)

    async def ask(self, app: App) -> list[Message]:
        """Run the request, and return its reply unsent."""
        reply: list[Message] = []

        async def keep(message: Message) -> None:
            reply.append(message)

        await app(self.scope, self.receive, keep)
        return reply

    async def answer(self, reply: list[Message]) -> None:
        for message in reply:
            await self.send(message)


def as_messages(response: HttpResponse, more_body: bool = False) -> list[Message]:
    response["Content-Length"] = len(response.content)
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    return [
        {"type": "http.response.start", "status": response.status_code, "headers": headers},
        {"type": "http.response.body", "body": response.content, "more_body": more_body},
    ]
