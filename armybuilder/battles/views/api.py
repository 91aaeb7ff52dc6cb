"""What follows from a list and its marks, for programs. It stores nothing."""

from armybuilder.api.routes import json_route
from units import catalogues
from units.rules.play.request import answer


@json_route
def play(raw: object) -> dict[str, object]:
    return answer(raw, catalogues.built_in)
