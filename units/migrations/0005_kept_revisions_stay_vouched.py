"""A revision that was made to keep a unit that a club dropped is still the club's, with its house rules."""

from typing import Any

from django.db import migrations


def vouch(apps: Any, schema_editor: Any) -> None:
    revisions = apps.get_model("units", "CatalogueRevision").objects.using(schema_editor.connection.alias)
    kept = revisions.filter(number=None, vouched=False, origin__vouched=True)
    for pk, notes in list(kept.values_list("pk", "origin__notes")):
        revisions.filter(pk=pk).update(vouched=True, notes=notes)


class Migration(migrations.Migration):
    dependencies = [("units", "0004_snapshot_changes")]

    operations = [migrations.RunPython(vouch, migrations.RunPython.noop)]
