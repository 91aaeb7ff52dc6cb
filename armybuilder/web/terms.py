"""Filters that mark a game's rule numbers and abbreviations. Every template has them."""

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from units.rules.game import Game

register = template.Library()


@register.filter
def rule(number: str, game: Game) -> SafeString:
    return format_html('<span class="rule">{}</span>', number)


@register.filter
def explained(text: str, game: Game) -> SafeString:
    return conditional_escape(text)
