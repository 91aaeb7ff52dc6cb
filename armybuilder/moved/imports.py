"""Answers an import of an old path with the very module that has moved, so there is one of everything."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from .table import MODULES, NAMES


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if present := _present_path(name):
            return ModuleSpec(name, _Alias(present))
        if name not in NAMES:
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
        return spec


def _present_path(name: str) -> str | None:
    if name in MODULES:
        return MODULES[name]
    package, _, module = name.rpartition(".")
    if package and (present := _present_path(package)):
        return f"{present}.{module}"
    return None


class _Alias(Loader):
    def __init__(self, present: str) -> None:
        self.present = present

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever `sys.modules` holds once the module has run.
        sys.modules[module.__name__] = import_module(self.present)


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)


def _old_name(module: str, name: str) -> object:
    if name not in NAMES[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    present_module, _, present_name = NAMES[module][name].rpartition(".")
    return getattr(import_module(present_module), present_name)
