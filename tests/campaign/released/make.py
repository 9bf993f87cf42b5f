"""Saves campaigns as this release stores and exports them.

python -m tests.campaign.released.make

Run it once for each release. The folders of earlier releases stay as they are.
"""

import gzip
import os
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection
from django.utils.text import slugify

HERE = Path(__file__).parent


def make(folder, data):
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(SICKBAY_DATA=str(data), DJANGO_SETTINGS_MODULE="campaign.settings")
    django.setup()
    from campaign import demo
    from campaign.models import Campaign, SignInLink
    from campaign.services import accounts
    from campaign.transfer.campaign_file import saving
    from tests.campaign.released import rarities

    call_command("migrate", verbosity=0)
    demo.install(accounts.owner())
    rarities.play(accounts.owner())
    SignInLink.objects.all().delete()  # its accounts have no password, and its invites are spent
    folder.mkdir(exist_ok=True)
    for campaign in Campaign.objects.all():
        with (folder / f"{slugify(campaign.name)}.json").open("wb") as file:
            saving.save(campaign, file)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(data / "copy")])
    connection.close()
    (folder / "sickbay.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes()))


if __name__ == "__main__":
    project = tomllib.loads((HERE.parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    with TemporaryDirectory() as data:
        make(HERE / project["version"], Path(data))
    print(f"Saved {HERE / project['version']}")
