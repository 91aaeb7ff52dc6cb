"""A game's rules page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from units import catalogues
from units.rules.glossary import SITE_TERMS
from units.rules.manual import Manual
from units.rules.odds.combat import combat_of

from ..lookup import game_or_404


@require_safe
def rules_page(request: HttpRequest, ruleset: str) -> HttpResponse:
    game = game_or_404(ruleset)
    manual = game.manual.under(catalogues.built_in(game.key))
    combat = combat_of(game)
    odds_rulings = combat.rulings if combat else ()
    context = {
        "game": game,
        "manual": manual,
        "odds_rulings": odds_rulings,
        "site_terms": SITE_TERMS,
        "contents": _contents(manual, has_odds=bool(odds_rulings)),
    }
    return render(request, "games/rules.html", context)


def _contents(manual: Manual, *, has_odds: bool) -> list[tuple[str, str]]:
    """Each main heading, and its anchor."""
    headings: dict[str, str] = {}
    for section in manual.sections:
        if section.part:
            headings.setdefault(section.part, f"part-{section.anchor}")
        else:
            headings[section.title] = section.anchor
    if has_odds:
        headings["Odds"] = "odds"
    return [*headings.items(), ("Glossary", "glossary"), ("Sources", "sources")]
