"""Release 0.1.0's moves of the clock kept no waiting times, so they take the campaign's."""

from typing import Any

from django.db import migrations

WAITS = ("minor_wake", "first_aid", "rest", "serious_wake", "int_point")


def keep_waits(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaign", "Entry").objects
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        waits = {name: getattr(campaign, name) for name in WAITS}
        moves = entries.filter(campaign=campaign, kind="clock").exclude(detail__has_key="waits")
        for move in moves:
            move.detail["waits"] = waits
        entries.bulk_update(moves, ["detail"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0021_ratings_from_points")]
    operations = [migrations.RunPython(keep_waits, migrations.RunPython.noop)]
