"""Listening, and serving with waitress."""

import errno
import socket
import sys
from collections.abc import Sequence
from typing import Any

import waitress
from django.conf import settings
from django.core.management.base import CommandError
from django.core.wsgi import get_wsgi_application
from waitress.server import BaseWSGIServer

from campaign.hosting.door import Connection
from campaign.hosting.lanes import Lanes

LOOPBACK = "127.0.0.1"
# Each phone holds several open. Windows can watch no more than 512.
CONNECTIONS = 500
# A hit gives up the interpreter at every query. Beside a thread that is working out odds, it waits
# this long to get it back each time, and Python's own 5 ms would add up to a second. The
# price is about a fifth more work when a dozen tables poll at once.
SECONDS_A_TURN = 0.0001


def listen(port: int, others: Sequence[str] = ()) -> dict[str, socket.socket]:
    """A socket on loopback, and one on each of `others` that is up, all on the same port."""
    sockets: dict[str, socket.socket] = {}
    for address in dict.fromkeys([LOOPBACK, *others]):
        try:
            sockets[address] = socket.create_server((address, port))
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL and sockets:
                continue
            for opened in sockets.values():
                opened.close()
            raise CommandError(_refusal(port, error)) from None
        port = sockets[address].getsockname()[1]
    return sockets


def create(sockets: Sequence[socket.socket]) -> Any:
    sys.setswitchinterval(SECONDS_A_TURN)
    watched: dict[int, Any] = {}
    server = waitress.create_server(
        get_wsgi_application(),
        map=watched,
        _dispatcher=Lanes(),
        sockets=list(sockets),
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        **_proxy(),
    )
    for listener in watched.values():
        if isinstance(listener, BaseWSGIServer):
            listener.channel_class = Connection
    return server


def remember(address: str) -> None:
    """For `signin`, which runs in another window."""
    (settings.DATA_FOLDER / "address").write_text(address, "utf-8")


def has_started() -> bool:
    return (settings.DATA_FOLDER / "address").exists()


def last_address() -> str:
    try:
        return (settings.DATA_FOLDER / "address").read_text("utf-8")
    except FileNotFoundError:
        raise CommandError("This site has not been started yet. Run: sickbay start") from None


def _proxy() -> dict[str, Any]:
    """Unless it trusts the proxy, waitress drops its headers and HTTPS redirects for ever."""
    if not settings.SECURE_PROXY_SSL_HEADER:
        return {}
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": LOOPBACK, "trusted_proxy_headers": headers}


def _refusal(port: int, error: OSError) -> str:
    other = f"sickbay start --port {port + 1 if 1024 <= port < 65535 else 8000}"
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use. If Sickbay is running in another window, it is at "
            f"http://{LOOPBACK}:{port}/. Otherwise choose another port: {other}"
        )
    return f"Port {port} cannot be used ({error.strerror}). Choose another: {other}"
