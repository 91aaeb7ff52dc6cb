from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("units", "0006_other_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Platoon",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ruleset", models.CharField(max_length=64)),
                ("key", models.SlugField(max_length=200)),
                ("name", models.CharField(max_length=200)),
                ("position", models.PositiveIntegerField(default=1000, help_text="Lower numbers are listed first.")),
                ("shipped", models.CharField(blank=True, editable=False, max_length=64)),
                ("units", models.JSONField(default=list, help_text="Entries, as in a list file.")),
                ("note", models.TextField(blank=True, max_length=10000)),
                (
                    "source",
                    models.CharField(blank=True, help_text="Shown beside it, such as Model-labelled.", max_length=40),
                ),
                ("retired", models.BooleanField(default=False, help_text="No longer offered.")),
            ],
            options={
                "ordering": ["ruleset", "position", "key"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("ruleset", "key"), name="platoon_key_is_unique")],
            },
        ),
    ]
