"""Filters that link a game's rule numbers and abbreviations to their meanings. Every template has them.

Each link leads to an anchor on the game's rules page, and static/js/terms.js shows what is there in place. So none
may be drawn inside another link, a button or a summary.
"""

from functools import cache

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from units.rules.game import Game
from units.rules.glossary import glossary_of

register = template.Library()


@cache
def _rules_page(ruleset: str) -> str:
    return reverse("games:rules", args=[ruleset])


def _link(look: str, game: Game, anchor: str, text: str) -> SafeString:
    return format_html('<a class="{}" href="{}#{}">{}</a>', look, _rules_page(game.key), anchor, text)


@register.filter
def rule(number: str, game: Game) -> SafeString:
    """A badge for each rule cited."""
    cited = glossary_of(game).cited(number) if number else []
    badges = [_link("rule", game, anchor, named(citation)) for citation, anchor in cited]
    return format_html_join(" ", "{}", zip(badges))


@register.filter(name="rule_name")
def named(citation: str) -> str:
    """A bare number could be taken for one of the figures beside it."""
    return f"Rule {citation}" if citation.isdecimal() else citation


@register.filter
def explained(text: object, game: Game | None) -> SafeString:
    """Plain text with its abbreviations linked, or with no `game` left as it is."""
    if not game:
        return escape(text)
    runs = []
    for run, term in glossary_of(game).split(str(text)):
        runs.append(_link("term", game, term.anchor, run) if term else escape(run))
    return SafeString("".join(runs))


@register.filter
def caveat(game: Game) -> SafeString:
    """One line on how far a game's figures can be trusted, with a link to the whole story."""
    if not game.manual.caveat:
        return SafeString()
    return format_html("{} {}", game.manual.caveat, _link("term", game, "sources", "Our sources"))
