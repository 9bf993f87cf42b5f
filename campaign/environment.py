"""Reading a host's settings. A bad one stops every command, with a message that names it."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

YES = ("true", "yes", "y", "on", "ok", "1")
NO = ("false", "no", "n", "off", "0")
HOST = re.compile(r"\*|(\.?[a-z0-9][a-z0-9.-]*|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
RATE = re.compile(r"([0-9]{1,15}) */ *(s|m|h|d|(?:sec|second|min|minute|hr|hour|day)s?)")


def setting(name: str, read: Callable[[str], Any], default: Any) -> Any:
    """Read a variable, unless it is empty. `read` raises ValueError to say what it must be."""
    if not (text := os.environ.get(name, "").strip()):
        return default
    try:
        return read(text)
    except ValueError as wanted:
        # An address may hold a password.
        given = "" if "@" in text else f", not {text!r}"
        raise ImproperlyConfigured(f"{name} must be {wanted}{given}.") from None


def switch(text: str) -> bool:
    if text.lower() not in YES + NO:
        raise ValueError("true or false")
    return text.lower() in YES


def number(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        raise ValueError("a whole number")
    return int(text)


def folder(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError("a folder's path") from None


def hosts(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    if not all(HOST.fullmatch(name) for name in names):
        raise ValueError("names separated by commas, such as sickbay.example.org")
    return names


def without_port(host: str) -> str:
    return re.sub(r":[0-9]+$", "", host)


def rate(text: str) -> str:
    if not (match := RATE.fullmatch(text.lower())):
        raise ValueError("a number for each second, minute, hour or day, such as 600/minute")
    return f"{match[1]}/{match[2]}"


def database_url(text: str) -> dict[str, Any]:
    wanted = ValueError("an address such as postgres://sickbay:PASSWORD@127.0.0.1/sickbay")
    if text.partition("://")[0] not in environ.Env.DB_SCHEMES:
        raise wanted
    try:
        return dict(environ.Env.db_url_config(text))
    except ValueError:
        raise wanted from None
