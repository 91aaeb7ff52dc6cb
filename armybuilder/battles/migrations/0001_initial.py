import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import units.models.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0003_fill_rulings_and_players"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Battle",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(default=units.models.keys.new_key, max_length=32, unique=True)),
                ("join_key", models.CharField(default=units.models.keys.new_key, max_length=32, unique=True)),
                ("watch_key", models.CharField(default=units.models.keys.new_key, max_length=32, unique=True)),
                ("ruleset", models.CharField(max_length=64)),
                ("version", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="BattleSide",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="battles.battle",
                    ),
                ),
                (
                    "frozen",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="battle_sides", to="clubs.frozenlist"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="battle_sides",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [models.UniqueConstraint(fields=("battle", "number"), name="one_side_to_a_number")],
            },
        ),
        migrations.CreateModel(
            name="StoredMark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.PositiveSmallIntegerField()),
                ("path", models.CharField(blank=True, max_length=32)),
                ("copy", models.PositiveIntegerField()),
                ("track", models.CharField(max_length=64)),
                ("marked", models.PositiveIntegerField()),
                ("turn", models.PositiveIntegerField()),
                ("furthest_turn", models.PositiveIntegerField()),
                ("counter", models.PositiveBigIntegerField()),
                ("device", models.CharField(max_length=32)),
                ("version", models.PositiveIntegerField()),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="battles.battle",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("battle", "device", "counter"), name="one_mark_to_a_stamp")
                ],
            },
        ),
    ]
