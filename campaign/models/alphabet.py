"""Matching and sorting text alike on both databases. Left alone, SQLite knows only A to Z.

Nothing here enters the schema, so that any SQLite tool can still open and check a database.
"""

import re
import unicodedata
from typing import Any

from django.db import models
from django.db.backends.signals import connection_created
from django.db.models import lookups
from django.dispatch import receiver

_ACCENTS = r"[\u0300-\u036f]"


class Alphabetical(models.Func):
    """What to sort a name by: its letters, without their case or accents."""

    function = "sickbay_alphabetical"
    output_field = models.TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        bare = f"regexp_replace(normalize(%(expressions)s, NFD), '{_ACCENTS}', '', 'g')"
        return self.as_sql(compiler, connection, template=f'(lower({bare}) COLLATE "C")', **extra)


class _AnyCase(lookups.Lookup):
    def as_sqlite(self, compiler: Any, connection: Any) -> Any:
        # SQLite's own matching is right for ASCII, and far quicker over a long history.
        if not isinstance(self.rhs, str) or self.rhs.isascii():
            return self.as_sql(compiler, connection)
        text = models.Func(self.lhs, function="sickbay_upper", output_field=models.TextField())
        return type(self)(text, _upper(self.rhs)).as_sql(compiler, connection)


for _lookup in (lookups.IExact, lookups.IContains, lookups.IStartsWith, lookups.IEndsWith):
    for _field in (models.CharField, models.TextField):
        _field.register_lookup(type(_lookup.__name__, (_AnyCase, _lookup), {}))


@receiver(connection_created)
def _teach_sqlite(connection: Any, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        define = connection.connection.create_function
        define("sickbay_upper", 1, lambda text: text and _upper(text), deterministic=True)
        define("sickbay_alphabetical", 1, lambda text: text and _bare(text), deterministic=True)


def _upper(text: str) -> str:
    """Put text in capitals letter for letter, as PostgreSQL does, so ß stays ß."""
    if len(upper := text.upper()) == len(text):
        return upper
    return "".join(letter if len(letter.upper()) > 1 else letter.upper() for letter in text)


def _bare(text: str) -> str:
    return re.sub(_ACCENTS, "", unicodedata.normalize("NFD", text)).lower()
