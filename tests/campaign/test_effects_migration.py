from importlib import import_module
from pathlib import Path

from django.apps import apps

from campaign import migrations


def migration(name):
    (file,) = Path(migrations.__path__[0]).glob(f"*_{name}.py")
    return import_module(f"campaign.migrations.{file.stem}")


def test_an_older_campaign_gains_the_starter_effects(campaign):
    columns = [each.name for each in campaign.effects.model._meta.fields if each.name != "id"]
    starters = list(campaign.effects.values(*columns))
    campaign.effects.all().delete()
    migration("starter_effects").stock(apps, None)
    migration("ratings_from_points").renew_note(apps, None)
    assert list(campaign.effects.values(*columns)) == starters
