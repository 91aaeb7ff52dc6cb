"""Static files named by their content, stripped of comments and spacing, bundled and compressed."""

from pathlib import PurePath
from typing import IO, Any

from django.core.files.base import ContentFile
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

from .bundles import BUNDLES

_MINIFIERS = {".css": cssmin, ".js": jsmin}
#: Where our own files are. A library's come as their makers packed them.
_OUR_FOLDERS = (".", "js")


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """`serve` collects the files. Until something has, they are served under their plain names, as written."""

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name

    def files_of(self, bundle: str) -> tuple[str, ...]:
        """What a page must load to have a bundle."""
        return (bundle,) if bundle in self.hashed_files else BUNDLES[bundle]

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        for bundle in BUNDLES:
            self._join(bundle)
            paths[bundle] = (self, bundle)
        return super().post_process(paths, *args, **options)

    def _join(self, bundle: str) -> None:
        contents = []
        for name in BUNDLES[bundle]:
            with self.open(name) as file:
                contents.append(file.read())
        self.delete(bundle)
        self.save(bundle, ContentFile(b"\n".join(contents)))

    def _save(self, name: str, content: IO[bytes]) -> str:
        path = PurePath(name)
        minify = _MINIFIERS.get(path.suffix)
        if minify is None or str(path.parent) not in _OUR_FOLDERS:
            return str(super()._save(name, content))
        content.seek(0)
        return str(super()._save(name, ContentFile(minify(content.read()))))
