"""Which of a club's published and submitted lists a draft catalogue would break."""

from dataclasses import dataclass, field

from armybuilder.accounts.models import User
from armybuilder.lists import documents, freezing
from armybuilder.lists.models import FrozenList
from units import catalogues
from units.rules.catalogue import Catalogue
from units.rules.evaluation import evaluate

from ..events.seal import Viewer
from ..events.terms import misfit
from ..models import Club
from ..publishing import forces


@dataclass(frozen=True)
class Broken:
    title: str
    where: str
    url: str
    faults: list[str]


@dataclass
class Breakage:
    draft: Catalogue
    #: What the draft would replace.
    in_force: Catalogue
    broken: list[Broken] = field(default_factory=list)
    checked: int = 0
    #: Not checked at all: that a ban breaks a list would tell what is in it.
    sealed: int = 0

    def check(self, frozen: FrozenList, title: str, where: str, url: str) -> None:
        """An error that the list has already, as frozen or under the catalogue in force, is not the draft's doing."""
        army = documents.read(frozen.document)
        self.checked += 1
        if misfit(army, self.in_force):
            return
        if cause := misfit(army, self.draft):
            faults = [cause]
        else:
            errors = evaluate(army, self.draft).with_settings_fixed().errors
            known = [*freezing.priced_today(frozen).errors, *evaluate(army, self.in_force).errors] if errors else []
            known_kinds = {problem.kind for problem in known}
            faults = [problem.text for problem in errors if problem.kind not in known_kinds]
        if faults:
            self.broken.append(Broken(title, where, url, faults))


def of(club: Club, catalogue: Catalogue, user: User | None, in_force: Catalogue | None = None) -> Breakage:
    ruleset = catalogue.game.key
    found = Breakage(catalogue, in_force or catalogues.built_in(ruleset))
    published = forces.standing(club).filter(frozen__ruleset=ruleset).defer("frozen__page", "frozen__file")
    for force in published.iterator():
        found.check(force.frozen, force.frozen.title, "Published force", force.get_absolute_url())
    for event in club.events.filter(revision__ruleset=ruleset, cancelled=False).order_by("-starts_at"):
        viewer = Viewer(user, event)
        entrants = event.entrants.filter(left="").select_related("receipt__frozen")
        for entrant in entrants.defer("receipt__frozen__page", "receipt__frozen__file"):
            receipt = entrant.receipt
            if receipt and viewer.sees_all_of(entrant):
                # Spares a query for the receipt's entrant.
                receipt.entrant = entrant
                found.check(receipt.frozen, receipt.title, f"{entrant}, {event}", receipt.get_absolute_url())
            elif receipt:
                found.sealed += 1
    return found
