"""Lets the heat map name a unit as the Odds page's menus do."""

from django import template

from ..picks import described

register = template.Library()
register.filter("described", described)
