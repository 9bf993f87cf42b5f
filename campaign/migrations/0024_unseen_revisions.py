import campaign.models.campaigns
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0023_entry_without_key'),
    ]

    operations = [
        migrations.AlterField(
            model_name='campaign',
            name='revision',
            field=models.BigIntegerField(default=campaign.models.campaigns.unseen_revision, editable=False),
        ),
    ]
