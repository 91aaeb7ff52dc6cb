"""Which of a club's published and submitted lists a draft catalogue would break."""

from dataclasses import dataclass, field

from armybuilder.accounts.models import User
from armybuilder.lists import documents, freezing
from armybuilder.lists.models import FrozenList
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate

from ..events.seal import Viewer
from ..events.terms import misfit
from ..models import Club, Entrant
from ..publishing import forces


@dataclass(frozen=True)
class Broken:
    title: str
    where: str
    url: str
    faults: list[str]


@dataclass
class Breakage:
    broken: list[Broken] = field(default_factory=list)
    checked: int = 0
    #: Not checked at all: that a ban breaks a list would tell what is in it.
    sealed: int = 0

    def check(self, frozen: FrozenList, catalogue: Catalogue, where: str, url: str) -> None:
        army = documents.read(frozen.document)
        cause = misfit(army, catalogue)
        faults = [cause] if cause else [problem.message for problem in evaluate(army, catalogue).errors]
        known = freezing.errors_of(frozen)
        self.checked += 1
        if new := [fault for fault in faults if fault not in known]:
            self.broken.append(Broken(frozen.title, where, url, new))


def of(club: Club, catalogue: Catalogue, user: User | None) -> Breakage:
    found = Breakage()
    ruleset = catalogue.game.key
    published = forces.standing(club).filter(frozen__ruleset=ruleset).defer("frozen__page", "frozen__file")
    for force in published.iterator():
        found.check(force.frozen, catalogue, "Published force", force.get_absolute_url())
    for event in club.events.filter(revision__ruleset=ruleset, cancelled=False).order_by("-starts_at"):
        viewer = Viewer(user, event)
        entrants = Entrant.objects.filter(event=event, left="").select_related("receipt__frozen")
        for entrant in entrants.defer("receipt__frozen__page", "receipt__frozen__file"):
            if entrant.receipt and viewer.sees_all_of(entrant):
                found.check(
                    entrant.receipt.frozen, catalogue, f"{entrant}, {event}", entrant.receipt.get_absolute_url()
                )
            elif entrant.receipt:
                found.sealed += 1
    return found
