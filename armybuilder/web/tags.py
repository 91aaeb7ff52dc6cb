"""Tags and filters that every template has."""

from typing import cast

from django import template
from django.contrib.staticfiles.storage import staticfiles_storage

from units.models.keys import new_key
from units.rules import numbers, registry, working
from units.rules.game import Charge, Game

from . import drawing, links
from .registry import SITE_LINKS, Link
from .storage import HashedStorage

#: The field that `accounts.repeats` knows a form by.
ONCE = "once"

register = template.Library()
register.filter("counter", drawing.counter)
register.filter("bar", drawing.bar)
register.filter("exact", numbers.shown)
register.filter("figure", numbers.figure)
register.filter("working", working.of_line)
register.filter("worked", working.of_charge)
register.filter("absolute", links.to_pass_on)
register.filter("for_this_machine", links.is_for_this_machine)
register.simple_tag(new_key, name="new_key")


@register.inclusion_tag("web/_once.html")
def once() -> dict[str, str]:
    return {"name": ONCE, "token": new_key()}


@register.inclusion_tag("web/_bundle.html")
def bundle(name: str) -> dict[str, object]:
    """The elements that load one of `bundles.BUNDLES`."""
    files = cast(HashedStorage, staticfiles_storage).files_of(name)
    return {"files": files, "is_script": name.endswith(".js")}


@register.simple_tag
def all_games() -> list[Game]:
    return list(registry.games().values())


@register.simple_tag
def site_links() -> list[Link]:
    return SITE_LINKS.parts(None)


@register.filter
def charged(charge: Charge, game: Game) -> str:
    return game.price(charge.amounts, whole=True)
