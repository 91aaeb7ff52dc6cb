"""What can be done with a battle, besides marking it. The sheet draws `ACTIONS` as its one menu."""

from dataclasses import dataclass

from django.http import HttpRequest

from armybuilder.web.registry import Menu, Panel, Registry

from .access import Seat

ACTIONS: Menu[Seat] = Menu(battle="This battle", others="Other people")


@dataclass(frozen=True)
class ResultPage:
    request: HttpRequest
    seat: Seat


#: Drawn under the score on a battle's result page.
RESULT_PANELS: Registry[ResultPage, Panel] = Registry("events")
