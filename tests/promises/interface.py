"""What a program may rely on. `test_interface` holds every later version to each release's record of it.

Record a release with: python -m tests.promises.interface NAME
"""

import importlib
import inspect
import json
import os
import pkgutil
import re
import sys
from pathlib import Path

import django
from django.apps import apps
from django.core.management import get_commands, load_command_class
from django.db.models import Model
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

PACKAGES = ("armybuilder", "units")
# What the docs name outside `units`. Bring these up to date before recording a release.
DOCUMENTED_NAMES = {
    "armybuilder.accounts.guests": ["owner", "visitor"],
    "armybuilder.accounts.hooks": ["BEFORE_MERGING"],
    "armybuilder.accounts.repeats": ["answer_once", "answers_its_own"],
    "armybuilder.accounts.throttle": ["LimitAnonymousWrites"],
    "armybuilder.api.routes": ["json_route"],
    "armybuilder.battles.access": ["SHARED_SIDES", "Seat"],
    "armybuilder.battles.pages": ["ACTIONS", "RESULT_PANELS"],
    "armybuilder.battles.seals": ["READABLE"],
    "armybuilder.catalogues.forms": ["ItemForm"],
    "armybuilder.catalogues.overlay": ["Overlay"],
    "armybuilder.catalogues.owned": ["counts_of"],
    "armybuilder.clubs.events.board": ["Board"],
    "armybuilder.clubs.events.pages": ["BOARD_PANELS", "ENTRY_PANELS", "EVENT_PANELS"],
    "armybuilder.clubs.events.scheduling": ["save"],
    "armybuilder.clubs.events.seal": ["Viewer"],
    "armybuilder.clubs.events.terms": ["Terms"],
    "armybuilder.clubs.rounds.history": ["History"],
    "armybuilder.clubs.rounds.results": ["PairingResult"],
    "armybuilder.clubs.rounds.standings": ["Placing"],
    "armybuilder.lists.addresses": ["find"],
    "armybuilder.lists.drafts": ["Draft"],
    "armybuilder.lists.freezing": ["freeze"],
    "armybuilder.lists.locations": ["Location", "Mount"],
    "armybuilder.lists.pages": [
        "ACTIONS",
        "BUILDER_PANELS",
        "FIXED_SETTINGS_WARNINGS",
        "HOME_PANELS",
        "MY_LISTS_PANELS",
        "OPENING_PANELS",
        "SETTINGS_FIXED",
        "ListPage",
    ],
    "armybuilder.lists.sources": ["Source", "list_view"],
    "armybuilder.lists.store": ["Edit", "apply"],
    "armybuilder.scenarios.page": ["respond"],
    "armybuilder.scenarios.published": ["Published"],
    "armybuilder.web.controls": ["Control", "control", "submitted"],
    "armybuilder.web.faults": ["refuse"],
    "armybuilder.web.forms": ["GameForm"],
    "armybuilder.web.outbox": ["mark_handled"],
    "armybuilder.web.registry": ["GAME_LINKS", "SITE_LINKS", "Link"],
    "armybuilder.web.turns": ["heavy"],
}
DOCUMENTED_TEMPLATES = [
    "base.html",
    "catalogues/_preview.html",
    "catalogues/_upload.html",
    "components/control.html",
    "components/field.html",
    "components/meter.html",
    "components/pages.html",
    "components/search.html",
    "games/page.html",
    "lists/_to_freeze.html",
]
DOCUMENTED_STATIC = [
    "components.css",
    "controls.css",
    "js/outbox.js",
    "js/patch.js",
    "js/site.js",
    "printing.css",
    "site.css",
    "stored.css",
    "units.css",
]


def routes(patterns=None, prefix="", namespace=""):
    """Each route's name, and its address with a %(name)s for each part that varies."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, regex, namespace + (f"{each.namespace}:" if each.namespace else ""))
        else:
            yield f"{namespace}{each.name}", f"/{normalize(regex)[0][0]}"


def commands():
    """Each of our commands, with its arguments in order and its flags."""
    found = {}
    for name, app in get_commands().items():
        if app.startswith(PACKAGES):
            actions = load_command_class(app, name).create_parser("armybuilder", name)._actions
            found[name] = {
                "arguments": [action.dest for action in actions if not action.option_strings],
                "flags": sorted(flag for action in actions for flag in action.option_strings),
            }
    return found


def models():
    found = {}
    for model in apps.get_models():
        if model.__module__.startswith(PACKAGES):
            found[model._meta.label] = {
                "module": model.__module__,
                "table": model._meta.db_table,
                "fields": sorted(field.name for field in model._meta.get_fields()),
                "members": members(model),
            }
    return found


def modules():
    found = []
    for package in PACKAGES:
        walked = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
        found += [package, *(each.name for each in walked if ".migrations" not in each.name)]
    # Importing it starts the site. tests/hosting/test_network.py does that in a process of its own.
    found.remove("armybuilder.wsgi")
    return found


def parameters(function):
    """As text: "*" comes before those that can only be named, and "=" follows one that has a default."""
    found = []
    for each in inspect.signature(function).parameters.values():
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            continue
        if each.kind is each.KEYWORD_ONLY and "*" not in found:
            found.append("*")
        found.append(each.name if each.default is each.empty else f"{each.name}=")
    return " ".join(found)


def members(cls):
    """A class's own public members: the parameters of each method, and None for anything else."""
    found = {}
    for name, value in vars(cls).items():
        if name.startswith("_") or type(value).__module__.startswith("django."):
            continue
        member = getattr(cls, name)
        is_method = inspect.isfunction(member) or inspect.ismethod(member)
        found[name] = parameters(member) if is_method else None
    if inspect.isfunction(cls.__init__) and not issubclass(cls, Model):
        found["__init__"] = parameters(cls.__init__)
    return found


def described(value):
    if inspect.isclass(value):
        return members(value)
    if inspect.isfunction(inspect.unwrap(value)):
        return parameters(value)
    return None


def public_names(module_name):
    """What a module defines, or names in `__all__`. What it only imports is another module's to keep."""
    module = importlib.import_module(module_name)
    source = inspect.getsource(module)
    found = {}
    for name, value in vars(module).items():
        is_defined = any(f"\n{start}" in source for start in (f"def {name}(", f"class {name}", f"{name} =", f"{name}:"))
        is_unpacked = name.isupper() and re.search(rf"^[A-Z_, ]*\b{name}\b[A-Z_, ]* =", source, re.MULTILINE)
        if not name.startswith("_") and (is_defined or is_unpacked or name in getattr(module, "__all__", ())):
            found[name] = described(value)
    return found


def record():
    names = {name: public_names(name) for name in modules() if name.startswith("units")}
    for module_name, wanted in DOCUMENTED_NAMES.items():
        module = importlib.import_module(module_name)
        names[module_name] = {name: described(getattr(module, name)) for name in wanted}
    return {
        "routes": sorted(routes()),
        "commands": commands(),
        "models": models(),
        "modules": modules(),
        "names": {module: found for module, found in names.items() if found},
        "templates": DOCUMENTED_TEMPLATES,
        "static": DOCUMENTED_STATIC,
    }


if __name__ == "__main__":
    [release] = sys.argv[1:]
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with (Path(__file__).parent / "interfaces" / f"{release}.json").open("x", encoding="utf-8") as file:
        json.dump(record(), file, indent=1)
