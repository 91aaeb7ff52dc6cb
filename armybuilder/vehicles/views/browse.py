"""The vehicles: filtered, sorted, plotted and compared."""

from functools import lru_cache
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import guests
from units import catalogues
from units.rules import names
from units.rules.catalogue import Catalogue
from units.rules.numbers import shown
from units.rules.wwii import GAME, kinds
from units.rules.wwii.cards import vehicle_card
from units.rules.wwii.vehicle import Vehicle, vehicle

from .. import own
from ..plot import plot

#: What the table shows after the name, and what points can be plotted against.
FIGURES = {
    "offense": "Offense",
    "range": "Range",
    "defense": "Defense",
    "moves": "Moves",
    "gun_mm": "Gun mm",
    "armour_mm": "Armour mm",
    "speed_mph": "Speed mph",
    "year": "Year",
}
COLUMNS = {"name": "Vehicle", "points": "Points", **FIGURES, "nation": "Nation", "type": "Type", "figures": "Figures"}
MOST_COMPARED = 12


def _value(each: Vehicle, key: str) -> Any:
    return getattr(each.rating, key) if key in kinds.RATINGS else each.stats[key]


def _text(each: Vehicle, key: str, built_in: Catalogue) -> str:
    if key == "figures":
        return "Checked" if own.is_checked(each.item, built_in.items) else "Unchecked"
    value = each.moves if key == "moves" else _value(each, key)
    text = (
        "–"
        if value in (None, "") or (key == "gun_mm" and not value)
        else value
        if isinstance(value, str)
        else shown(value)
    )
    return f"{text}*" if key in kinds.RATINGS and each.stats[key] is not None else text


def _rank(each: Vehicle, key: str) -> Any:
    if key in ("name", "nation", "type", "figures"):
        return names.folded(each.item.name if key == "name" else each.stats[key] or "")
    return (_value(each, key) or 0, each.rating.second_move if key == "moves" else 0)


@lru_cache(maxsize=8)
def _findable(catalogue: Catalogue) -> list[tuple[Vehicle, str]]:
    found = (vehicle(item, catalogue) for item in catalogue.on_offer if item.kind == "vehicle")
    return [(each, names.folded(f"{each.item.name} {vehicle_card(each).keywords}")) for each in found]


def _filtered(catalogue: Catalogue, asked: QueryDict) -> list[Vehicle]:
    query = asked.get("q", "")[:200]
    found = [each for each, _ in names.found(query, _findable(catalogue), lambda pair: pair[1])]
    for key in ("nation", "type"):
        if wanted := asked.get(key):
            found = [each for each in found if each.stats[key] == wanted]
    if (year := asked.get("year", "")[:4]).isdecimal():
        found = [each for each in found if (each.stats["year"] or 0) <= int(year)]
    sort = asked.get("sort", "")
    if (column := sort.removeprefix("-")) in COLUMNS:
        found.sort(key=lambda each: _rank(each, column), reverse=sort.startswith("-"))
    return found


@never_cache
@require_safe
def vehicles(request: HttpRequest) -> HttpResponse:
    catalogue, asked = catalogues.load(own.in_use(guests.visitor(request))), request.GET
    built_in = catalogues.built_in(GAME.key)
    found = _filtered(catalogue, asked)
    page = Paginator(found, 200).get_page(asked.get("page"))
    against = figure if (figure := asked.get("plot", "")) in FIGURES else "armour_mm"
    spots = ((each.item.key, each.item.name, _value(each, against), each.rating.points) for each in found)
    ticked = [key for key in dict.fromkeys(asked.getlist("v")) if key in catalogue.units]

    def offered(key: str) -> list[str]:
        return sorted({str(each.stats[key]) for each, _ in _findable(catalogue) if each.stats[key]}, key=str.lower)

    context = {
        "game": GAME,
        "catalogue": catalogue,
        "filters": [
            (key, label, offered(key), asked.get(key, ""))
            for key, label in (("nation", "Nation"), ("type", "Type"), ("year", "In service by"))
        ],
        "columns": COLUMNS,
        "sort": asked.get("sort", ""),
        "page": page,
        "rows": [
            (each.item, vehicle_card(each), [_text(each, key, built_in) for key in list(COLUMNS)[1:]]) for each in page
        ],
        "ticked": ticked,
        "ticked_elsewhere": set(ticked) - {each.item.key for each in page},
        "figures": FIGURES,
        "against": against,
        "against_label": FIGURES[against],
        "plot": plot(spots, FIGURES[against], from_zero=against != "year"),
    }
    return render(request, "vehicles/vehicles.html", context)


@never_cache
@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    catalogue = catalogues.load(own.in_use(guests.visitor(request)))
    items = (catalogue.items.get(key) for key in dict.fromkeys(request.GET.getlist("v")))
    asked = [vehicle(item, catalogue) for item in items if item and item.kind == "vehicle"]
    found = asked[:MOST_COMPARED]
    cards = [vehicle_card(each) for each in found]
    rows, built_in = [], catalogues.built_in(GAME.key)
    for key, label in list(COLUMNS.items())[1:]:
        ranks = [_rank(each, key) for each in found]
        contest = key in FIGURES and key != "year" and len(set(ranks)) > 1
        best = [contest and rank == max(ranks) for rank in ranks]
        rows.append((label, [(_text(each, key, built_in), top) for each, top in zip(found, best, strict=True)]))
    context = {
        "game": GAME,
        "vehicles": list(zip(found, cards, strict=True)),
        "rows": rows,
        "left_out": len(asked) - len(found),
    }
    return render(request, "vehicles/compare.html", context)
