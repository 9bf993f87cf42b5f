from typing import Any

from django.db import migrations, models


def keep_audience(apps: Any, schema_editor: Any) -> None:
    """Players could read every note that was stored before notes could be private."""
    apps.get_model("campaign", "Entry").objects.exclude(note="").update(shared=True)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0018_starter_effects")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="shared",
            field=models.BooleanField(
                default=False, help_text="Whether players may read the note."
            ),
        ),
        migrations.RunPython(keep_audience, migrations.RunPython.noop),
    ]
