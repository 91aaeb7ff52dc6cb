"""The vehicles: filtered, sorted, plotted and compared."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import guests
from units import catalogues
from units.rules.card import Card
from units.rules.catalogue import Catalogue, Item
from units.rules.numbers import shown
from units.rules.wwii import GAME, kinds
from units.rules.wwii.cards import vehicle_card
from units.rules.wwii.vehicle import Vehicle, vehicle

from .. import listing, own
from ..listing import Listed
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
_PAGE = 200
#: Leaves room on the page for a full plot.
_PAGE_OF_MANY = 100
_AFTER_NAME = [key for key in COLUMNS if key != "name"]
_FILTERS = {"nation": "Nation", "type": "Type", "year": "In service by"}


def _text(each: Vehicle, key: str, built_in: Catalogue) -> str:
    if key == "figures":
        return "Checked" if own.is_checked(each.item, built_in.items) else "Unchecked"
    value = each.moves if key == "moves" else Listed(each.item, each.rating).value(key)
    if value in (None, "") or (key == "gun_mm" and not value):
        text = "–"
    elif isinstance(value, str):
        text = value
    else:
        text = shown(value)
    is_overruled = key in kinds.RATINGS and each.stats[key] is not None
    return f"{text}*" if is_overruled else text


def _filtered(catalogue: Catalogue, asked: QueryDict) -> list[Listed]:
    items = listing.found(catalogue, asked.get("q", "")[:200])
    for key in ("nation", "type"):
        if wanted := asked.get(key):
            items = [item for item in items if item.stats[key] == wanted]
    year = asked.get("year", "")[:4]
    if year.isdecimal():
        items = [item for item in items if (item.stats["year"] or 0) <= int(year)]
    found = listing.rated(items, catalogue)
    sort = asked.get("sort", "")
    column = sort.removeprefix("-")
    if column in COLUMNS:
        found.sort(key=lambda each: each.rank(column), reverse=sort.startswith("-"))
    return found


def _filters(catalogue: Catalogue, asked: QueryDict) -> list[tuple[str, str, list[str], str]]:
    """Each filter's key, its label, the values that it offers, and the one that is chosen."""
    return [(key, label, listing.values_of(catalogue, key), asked.get(key, "")) for key, label in _FILTERS.items()]


def _orders() -> dict[str, str]:
    """Each value of `sort`, in words."""
    orders = {"": "Catalogue order"}
    for key, label in COLUMNS.items():
        is_number = key == "points" or key in FIGURES
        orders[key] = f"{label}, {'lowest first' if is_number else 'A to Z'}"
        orders[f"-{key}"] = f"{label}, {'highest first' if is_number else 'Z to A'}"
    return orders


def _row(each: Vehicle, built_in: Catalogue) -> tuple[Item, Card, dict[str, str]]:
    cells = {key: _text(each, key, built_in) for key in _AFTER_NAME}
    return each.item, vehicle_card(each), cells


def _compared(found: list[Vehicle], key: str, built_in: Catalogue) -> list[tuple[str, bool]]:
    """Each vehicle's text in one row, and whether it is the best there."""
    ranks = [Listed(each.item, each.rating).rank(key) for each in found]
    is_contest = key in FIGURES and key != "year" and len(set(ranks)) > 1
    cells = []
    for each, rank in zip(found, ranks, strict=True):
        is_best = is_contest and rank == max(ranks)
        cells.append((_text(each, key, built_in), is_best))
    return cells


@never_cache
@require_safe
def vehicles(request: HttpRequest) -> HttpResponse:
    catalogue = catalogues.load(own.in_use(guests.visitor(request)))
    built_in = catalogues.built_in(GAME.key)
    asked = request.GET
    found = _filtered(catalogue, asked)
    page = Paginator(found, _PAGE if len(found) <= _PAGE else _PAGE_OF_MANY).get_page(asked.get("page"))
    against = asked.get("plot", "")
    if against not in FIGURES:
        against = "armour_mm"
    spots = ((each.item.key, each.item.name, each.value(against), each.rating.points) for each in found)
    ticked = [key for key in dict.fromkeys(asked.getlist("v")) if key in catalogue.units]
    context = {
        "game": GAME,
        "filters": _filters(catalogue, asked),
        "columns": COLUMNS,
        "sort": asked.get("sort", ""),
        "sorted_by": asked.get("sort", "").removeprefix("-"),
        "orders": _orders(),
        "page": page,
        "rows": [_row(vehicle(each.item, catalogue), built_in) for each in page],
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
    built_in = catalogues.built_in(GAME.key)
    asked = []
    for key in dict.fromkeys(request.GET.getlist("v")):
        item = catalogue.items.get(key)
        if item and item.kind == "vehicle":
            asked.append(vehicle(item, catalogue))
    found = asked[:MOST_COMPARED]
    context = {
        "game": GAME,
        "vehicles": [(each, vehicle_card(each)) for each in found],
        "rows": [(COLUMNS[key], _compared(found, key, built_in)) for key in _AFTER_NAME],
        "left_out": len(asked) - len(found),
    }
    return render(request, "vehicles/compare.html", context)
