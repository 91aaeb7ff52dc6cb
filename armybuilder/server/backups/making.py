"""Making a backup."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from . import archive, copying


def back_up(target: Path) -> None:
    archive.refuse_to_replace(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    # Beside the target, which may be on another disk just because the site's own is full.
    with TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
        database = Path(scratch) / "copy.sqlite3"
        copying.to_file(database)
        archive.pack(database, settings.SECRET_KEY if settings.SECRET_KEY_FILE else None, target)
