"""The one folder that holds the database, the secret key and the backups."""

import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def secret_key(folder: Path) -> str:
    """This site's key, made on first use along with the folder. Only its owner can read either."""
    path = folder / "secret_key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Sickbay cannot keep its data in {folder}: {error.strerror}. "
            "Set SICKBAY_DATA to a folder that you can write to."
        ) from None
