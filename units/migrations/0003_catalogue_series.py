from django.db import migrations


class Migration(migrations.Migration):
    """A model changes its name and keeps its table, so nothing is done to the database."""

    dependencies = [
        ("units", "0002_wwii_vehicle"),
        # It names the model as it was.
        ("clubs", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Catalogue", "units_catalogue"),
                migrations.RenameModel("Catalogue", "CatalogueSeries"),
                migrations.AlterModelOptions("CatalogueSeries", {"verbose_name": "catalogue"}),
                migrations.CreateModel(
                    name="Catalogue",
                    fields=[],
                    options={"proxy": True, "indexes": [], "constraints": []},
                    bases=("units.catalogueseries",),
                ),
            ]
        ),
    ]
