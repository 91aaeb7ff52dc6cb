"""Counting all the models of a list or a paste at once: what would change, and changing it."""

import operator
from dataclasses import dataclass
from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from armybuilder.accounts import guests
from armybuilder.catalogues import owned
from armybuilder.catalogues.owned import Counted, Way
from units.rules import owning
from units.rules.force import Force
from units.rules.refusal import Refusal


@dataclass(frozen=True)
class Choice:
    """One way to join what is counted to what is owned."""

    key: str
    heading: str
    button: str
    help: str
    way: Way


RAISE = Choice("raise", "Raised", "Raise my counts", "You own at least these. No count goes down.", max)
SET = Choice("set", "Set", "Set my counts", "You own exactly these. Other units stay as they are.", owned.as_counted)
ADD = Choice("add", "Added", "Add to my counts", "These are new, on top of what you own.", operator.add)


@dataclass(frozen=True)
class Row:
    need: owning.Need
    #: What each choice would make the count.
    outcomes: list[int]


class Intake:
    """templates/owned/_intake.html draws it, inside the form that `apply` reads."""

    def __init__(self, request: HttpRequest, force: Force, choices: tuple[Choice, ...]) -> None:
        self._request = request
        self._force = force
        self._ruleset = force.catalogue.game.key
        self.choices = choices
        self.rows = []
        for need in owning.needs(force, owned.counts_of(request.user.pk, self._ruleset)):
            self.rows.append(Row(need, [choice.way(need.owned, need.needed) for choice in choices]))

    @property
    def left_out(self) -> list[str]:
        return not_counted(self._force)

    @property
    def seen(self) -> str:
        """Names what is counted, so that nothing is taken in that the player has not been shown."""
        counts = [(row.need.item.key, row.need.needed) for row in self.rows]
        return sha256(repr(counts).encode()).hexdigest()[:16]

    def apply(self) -> HttpResponse:
        """Leads to the player's counts, where the change is shown and can be undone. Raises `Refusal`."""
        request = self._request
        choice = next((each for each in self.choices if each.key == request.GET.get("way")), None)
        if choice is None:
            raise Refusal("Choose how these should change your counts.")
        if not self.rows:
            raise Refusal("There are no models here to count.")
        if request.POST.get("seen") != self.seen:
            raise Refusal("These are not the models that you were last shown. Look them over, then choose again.")
        counted = [Counted(row.need.item.key, row.need.item.name, row.need.needed) for row in self.rows]
        change = owned.take_in(guests.owner(request), self._ruleset, counted, choice.way)
        address = reverse("owned:counts", args=[self._ruleset])
        if not change:
            messages.info(request, "You own those already, so no count changed.")
            return redirect(f"{address}?mine=on")
        return redirect(f"{address}?mine=on&changed={change}")


def not_counted(force: Force) -> list[str]:
    """The names of a force's units that take no model, or that its catalogue lacks."""
    game = force.catalogue.game
    return list(dict.fromkeys(piece.item.name for piece in force.everything if not owning.is_model(piece.item, game)))
