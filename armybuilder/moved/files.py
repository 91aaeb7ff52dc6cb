"""Finds templates and static files under their old names."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage, Storage
from django.template import Origin

from armybuilder.web.loader import Loader

from .table import STATIC_FILES, TEMPLATES


class TemplateLoader(Loader):
    def get_template_sources(self, template_name: str) -> Iterator[Origin]:
        return iter(super().get_template_sources(TEMPLATES.get(template_name, template_name)))


class _StaticStorage(FileSystemStorage):
    def path(self, name: str) -> str:
        return super().path(STATIC_FILES[name])


class StaticFinder(BaseFinder):
    def __init__(self) -> None:
        self.storage = _StaticStorage(settings.ASSETS / "static")

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        if path not in STATIC_FILES:
            return []
        found = self.storage.path(path)
        return [found] if find_all else found

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Storage]]:
        for name in STATIC_FILES:
            yield name, self.storage
