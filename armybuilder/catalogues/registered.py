"""What becomes of a guest's own catalogue when they sign in."""

from armybuilder.accounts import hooks

from . import home_units

hooks.BEFORE_MERGING.append(home_units.bring_together)
