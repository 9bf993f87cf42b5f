"""Armour that was made under Cepheus with only points gains a rating, and a note is renewed."""

from typing import Any

from django.db import migrations


def rate(apps: Any, schema_editor: Any) -> None:
    """Under Cepheus the form hid the rating, and stored 0 for it."""
    armour = apps.get_model("campaign", "Armour").objects
    for suit in armour.filter(rating=0, points__gt=0):
        suit.rating = max(1, suit.points * 2 // 3)
        if suit.laser_rating is None and suit.laser_points is not None:
            suit.laser_rating = suit.laser_points * 2 // 3
        suit.save()


def renew_note(apps: Any, schema_editor: Any) -> None:
    old = "Vacuum or drowning. Outside a fight give Thin air."
    effects = apps.get_model("campaign", "Effect").objects
    effects.filter(notes=old).update(notes="Vacuum or drowning.")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0020_lapsed_proposals")]
    operations = [
        migrations.RunPython(rate, migrations.RunPython.noop),
        migrations.RunPython(renew_note, migrations.RunPython.noop),
    ]
