"""The Odds page, the Match-up and the JSON route."""

import posixpath
from collections.abc import Mapping
from functools import partial
from typing import Any, Protocol
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.api.routes import json_route
from armybuilder.catalogues import personal
from armybuilder.games.lookup import game_or_404
from armybuilder.lists.sources import Source, list_view
from armybuilder.web.htmx import is_htmx
from units import catalogues
from units.rules.game import Game
from units.rules.odds.attack import Attack
from units.rules.odds.combat import Combat, combat_of, odds_of
from units.rules.odds.matchup import MOST_DRAWN, Column, match_up
from units.rules.odds.request import answer
from units.rules.refusal import Refusal

from . import gist, heat, opponents, overruns, picks
from .form import OddsForm, Reading, condition_controls
from .picks import MINE, THEIRS, Menu


class AsksForOdds(Protocol):
    """A form that `odds_page` can answer."""

    combat: Combat
    reading: Reading

    def attack(self) -> Attack | None: ...


@json_route
def api(raw: object) -> Mapping[str, object]:
    return answer(raw, catalogues.built_in).as_json()


@never_cache
@require_safe
def game_odds(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    combat = _combat_or_404(game)
    owner_id = request.user.pk
    catalogue = catalogues.load(personal.revision_in_use(owner_id, game.key))
    attackers = picks.add_catalogue(Menu(), catalogue, owner_id, partial(combat.attacks, catalogue=catalogue))
    targets = Menu()
    if combat.has_target:
        picks.add_catalogue(targets, catalogue, owner_id, combat.is_target)
    form = OddsForm(request.GET, combat, attackers, targets)
    return odds_page(request, "odds/game.html", form, {"game": game})


@list_view
@require_safe
def list_odds(request: HttpRequest, source: Source) -> HttpResponse:
    force = source.report.force
    game = source.report.game
    combat = _combat_or_404(game)
    mine = picks.from_list(MINE, force, combat, partial(combat.attacks, catalogue=force.catalogue))
    attackers = Menu().add(source.report.title, mine)
    targets = Menu()
    faults = []
    enemy = None
    try:
        enemy = opponents.asked_for(request, game)
    except Refusal as refusal:
        faults.append(str(refusal))
    if combat.has_target:
        if enemy:
            targets.add(enemy.title, picks.from_list(THEIRS, enemy.force, combat, combat.is_target))
        # A shared list shows its units, but not the rest of its owner's own catalogue.
        catalogue = force.catalogue if source.draft else catalogues.built_in(game.key)
        picks.add_catalogue(targets, catalogue, request.user.pk, combat.is_target)
        targets.add("In this list", picks.from_list(MINE, force, combat, combat.is_target))
    form = OddsForm(request.GET, combat, attackers, targets)
    form.reading.faults = faults + form.reading.faults
    context = _list_context(request, source, enemy, combat)
    return odds_page(request, "odds/list.html", form, context)


@list_view
@require_safe
def list_match_up(request: HttpRequest, source: Source) -> HttpResponse:
    game = source.report.game
    combat = _combat_or_404(game)
    reading = Reading(overruns.with_box_as_range(request.GET, combat))
    conditions = {each.key: each.default for each in combat.duel_conditions}
    conditions |= reading.values(combat.duel_conditions)
    enemy = None
    heat_map = {}
    try:
        enemy = opponents.asked_for(request, game)
        if enemy and not reading.faults:
            heat_map = _heat_map(source, enemy, combat, conditions)
    except Refusal as refusal:
        reading.faults.append(str(refusal))
    context = {
        **_list_context(request, source, enemy, combat),
        "swap_url": _swap_url(request, source, enemy, combat),
        "refused_link": "" if enemy else opponents.address_given(request),
        "combat": combat,
        "opponents": opponents.on_offer(request, source, enemy),
        "controls": overruns.with_box(condition_controls(combat.duel_conditions, conditions), combat),
        "faults": reading.faults,
    }
    return _page(request, "odds/match_up.html", context | heat_map)


def _list_context(
    request: HttpRequest, source: Source, enemy: opponents.Opponent | None, combat: Combat
) -> dict[str, Any]:
    """What a list's two pages share."""
    query = _query_to_carry(request, enemy.address if enemy else "", combat)
    return {
        "game": source.report.game,
        "source": source,
        "enemy": enemy,
        "own_figures": _own_figures(source, enemy),
        "odds_url": source.location.url_of("odds") + query,
        "match_up_url": source.location.url_of("match-up") + query,
    }


def _swap_url(request: HttpRequest, source: Source, enemy: opponents.Opponent | None, combat: Combat) -> str:
    if not enemy or not enemy.location or enemy.location == source.location:
        return ""
    return enemy.location.url_of("match-up") + _query_to_carry(request, source.url, combat)


def _query_to_carry(request: HttpRequest, against: str, combat: Combat) -> str:
    """For a link that keeps the range and the terrain. It starts with its "?", unless it is empty."""
    query = {}
    if against:
        query["against"] = against
    sent = overruns.with_box_as_range(request.GET, combat)
    for each in combat.duel_conditions:
        if each.key in sent:
            query[each.key] = sent.get(each.key, "")
    return f"?{urlencode(query)}" if query else ""


def _own_figures(source: Source, enemy: opponents.Opponent | None) -> list[opponents.OwnFigures]:
    found = [opponents.own_figures(source)]
    if enemy and enemy.location != source.location:
        found.append(enemy.figures)
    return [each for each in found if each]


def _heat_map(source: Source, enemy: opponents.Opponent, combat: Combat, conditions: dict[str, Any]) -> dict[str, Any]:
    grid = match_up(source.report.force, enemy.force, combat, conditions)
    # Written as a form would send them, which for a flag is in lower case.
    sent = {key: str(value).lower() for key, value in conditions.items() if value is not None}
    query = urlencode({"against": enemy.address} | sent)
    odds_url = f"{_from_the_match_up(source, 'odds')}?{query}"
    immune = {id(column) for column in grid.immune}

    def named(column: Column) -> str:
        return gist.target_name(column, enemy.force)

    return {
        "grid": grid,
        "heads": [(named(column), id(column) in immune) for column in grid.columns],
        "immune": [named(column) for column in grid.immune],
        "stubborn": [named(column) for column in grid.stubborn],
        "rows": heat.rows(grid, odds_url),
        "most": MOST_DRAWN,
    }


def _from_the_match_up(source: Source, view: str) -> str:
    """A relative address, since a heat map repeats it thousands of times."""
    location = source.location
    return posixpath.relpath(location.url_of(view), start=location.url_of("match-up")) + "/"


def _combat_or_404(game: Game) -> Combat:
    combat = combat_of(game)
    if combat is None:
        raise Http404
    return combat


def odds_page(request: HttpRequest, template: str, form: AsksForOdds, context: dict[str, Any]) -> HttpResponse:
    faults = form.reading.faults
    odds = None
    if attack := form.attack():
        try:
            odds = odds_of(attack, form.combat)
        except Refusal as refusal:
            faults.append(str(refusal))
    return _page(request, template, {**context, "form": form, "odds": odds, "faults": faults})


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A fault is shown in place. htmx swaps only a success, so only a whole page says 400."""
    status = 400 if context["faults"] and not is_htmx(request) else 200
    return render(request, template, context, status=status)
