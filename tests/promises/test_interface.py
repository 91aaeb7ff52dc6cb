"""A program written against any release keeps working. Each file in `interfaces/` is what one release offered."""

import importlib
import inspect
import json
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.staticfiles import finders
from django.template.loader import get_template

from . import interface

HERE = Path(__file__).parent


@pytest.fixture(scope="module", params=sorted((HERE / "interfaces").glob("*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def takes_every_old_call(then, now):
    """Both are parameters as `interface.parameters` writes them."""
    old_placed, _, old_named = (part.split() for part in then.partition("*"))
    new_placed, _, new_named = (part.split() for part in now.partition("*"))
    old, new = {*old_placed, *old_named}, {*new_placed, *new_named}

    def bare(names):
        return [name.rstrip("=") for name in names]

    same_places = bare(new_placed[: len(old_placed)]) == bare(old_placed)
    all_kept = all(name in new or f"{name}=" in new for name in old)
    none_newly_required = all(name.endswith("=") or name in old for name in new)
    return same_places and all_kept and none_newly_required


def breaks(place, then, value):
    """Each way in which `value` fails a program that expects it to be as `then` describes."""
    if isinstance(then, str):
        now = interface.parameters(value)
        if not takes_every_old_call(then, now):
            yield f"{place} took ({then}) and takes ({now})"
    elif isinstance(then, dict):
        for name, member in then.items():
            if hasattr(value, name):
                yield from breaks(f"{place}.{name}", member, getattr(value, name))
            else:
                yield f"{place}.{name} is gone"


@pytest.mark.parametrize(
    ("then", "now", "works"),
    [
        ("a b=", "a b= c=", True),
        ("a * b", "a b=", True),
        ("a b", "b a", False),
        ("a b=", "a b", False),
        ("a", "a * b", False),
        ("a b=", "a * b=", False),
        ("a * b=", "a", False),
    ],
)
def test_a_changed_signature_is_told_from_an_extended_one(then, now, works):
    assert takes_every_old_call(then, now) is works


def test_every_route_has_its_name_and_its_address(released):
    assert set(map(tuple, released["routes"])) - set(interface.routes()) == set()


def test_every_command_has_its_arguments_and_flags(released):
    now = interface.commands()
    for name, then in released["commands"].items():
        assert now[name]["arguments"] == then["arguments"]
        assert set(then["flags"]) <= set(now[name]["flags"])


def test_every_model_has_its_label_its_path_its_table_and_its_fields(released):
    for label, then in released["models"].items():
        model = apps.get_model(label)
        assert getattr(importlib.import_module(then["module"]), model.__name__) is model
        assert model._meta.db_table == then["table"]
        assert set(then["fields"]) <= {field.name for field in model._meta.get_fields()}
        assert list(breaks(label, then["members"], model)) == []


def test_every_module_imports_under_its_old_path(released):
    for name in released["modules"]:
        assert inspect.ismodule(importlib.import_module(name))
        package, _, leaf = name.rpartition(".")
        if package:
            # As `from package import leaf` does it.
            assert hasattr(__import__(package, fromlist=[leaf]), leaf)


def test_every_public_name_takes_the_calls_that_it_took(released):
    faults = []
    for module, names in released["names"].items():
        faults += breaks(module, names, importlib.import_module(module))
    assert faults == []


def test_every_template_and_static_file_that_the_docs_named_is_found(released):
    for name in released["templates"]:
        assert get_template(name).template.source
    assert [name for name in released["static"] if not finders.find(name)] == []
