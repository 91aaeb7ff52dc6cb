"""What can be done with a battle, besides marking it. The sheet draws `ACTIONS` as its one menu."""

from armybuilder.web.registry import Menu

from .access import Seat

ACTIONS: Menu[Seat] = Menu(battle="This battle", others="Other people")
