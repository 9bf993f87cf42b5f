from typing import Any

from django.db import migrations, models


def lapse(apps: Any, schema_editor: Any) -> None:
    """Attacks were left waiting when their fights ended."""
    waiting = apps.get_model("campaign", "Proposal").objects.filter(answer="waiting")
    waiting.filter(fight__open=False).update(answer="lapsed")


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0019_shared_notes"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="proposal",
            name="proposal_answer_is_known",
        ),
        migrations.AlterField(
            model_name="proposal",
            name="answer",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("accepted", "Accepted"),
                    ("declined", "Declined"),
                    ("withdrawn", "Withdrawn"),
                    ("lapsed", "Lapsed"),
                ],
                default="waiting",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="proposal",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("answer__in", ["waiting", "accepted", "declined", "withdrawn", "lapsed"])
                ),
                name="proposal_answer_is_known",
            ),
        ),
        migrations.RunPython(lapse, migrations.RunPython.noop),
    ]
