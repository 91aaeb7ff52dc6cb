"""The site."""

from .moved import imports

imports.install()
