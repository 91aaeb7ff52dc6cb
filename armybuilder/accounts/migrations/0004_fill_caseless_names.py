import unicodedata
from typing import Any

from django.db import migrations


def fill_caseless_names(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    # A guest's name is never typed, and is saved again if they sign up.
    for pk, name in list(users.filter(is_guest=False).values_list("pk", "username")):
        users.filter(pk=pk).update(caseless_name=unicodedata.normalize("NFKC", name).casefold())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_repeats_and_caseless_names")]

    operations = [migrations.RunPython(fill_caseless_names, migrations.RunPython.noop)]
