"""Describing the games, checking or reading a list, and pricing a unit."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from units import catalogues
from units.models import Design
from units.rules import fields, itemfile, listfile, quoting, registry
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate
from units.rules.listtext import answering
from units.rules.tree import Entry

from .routes import json_route


@json_route
def check(raw: object) -> dict[str, object]:
    return evaluate(*listfile.read(raw, catalogues.built_in)).as_json()


@json_route
def read(raw: object) -> dict[str, object]:
    return answering.answer(raw, catalogues.built_in, _built_in_designs)


def _built_in_designs(ruleset: str) -> Iterator[Entry]:
    return Design.entries_of(
        Design.objects.filter(owner=None, ruleset=ruleset, deleted=False), catalogues.built_in(ruleset)
    )


@json_route
def price(raw: object) -> dict[str, object]:
    return quoting.answer(raw, catalogues.built_in)


@require_safe
def rulesets(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"rulesets": [_described(catalogues.built_in(key)) for key in registry.games()]})


def _described(catalogue: Catalogue) -> dict[str, object]:
    game = catalogue.game
    return {
        "key": game.key,
        "name": game.name,
        "catalogue": {"name": catalogue.name, "revision": catalogue.revision},
        "settings": [setting.describe() for setting in catalogue.settings.values()],
        "presets": [
            {"name": preset.name, "settings": fields.write_values(preset.settings, catalogue.settings)}
            for preset in game.presets
        ],
        "totals": [{"key": total.key, "label": total.label} for total in game.totals],
        "options": [option.describe() for option in catalogue.options.values()],
        "units": [
            {**itemfile.write_item(item, game), "options": list(catalogue.options_of(item))}
            for item in catalogue.on_offer
        ],
    }
