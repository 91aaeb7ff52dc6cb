import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("units", "0003_catalogue_series"),
    ]

    operations = [
        migrations.AddField(
            model_name="snapshot",
            name="backlog",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="changed",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="parent",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="units.snapshot",
            ),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="removed",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="snapshot",
            name="entries",
            field=models.JSONField(null=True),
        ),
    ]
