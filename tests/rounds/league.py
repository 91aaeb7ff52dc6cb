"""An event with players, rounds and results, written straight to the database."""

from armybuilder.clubs.models import Claim, Entrant
from armybuilder.clubs.rounds.history import History


def seat(event, *names, side=None):
    """Entrants by name, with no lists and no holders."""
    side = side or event.sides.first()
    made = Entrant.objects.bulk_create(Entrant(event=event, side=side, name=name) for name in names)
    return {entrant.name: entrant for entrant in made}


def paired(event, *tables, bye=None):
    """The next round's pairings. Each table is two entrants."""
    round_ = event.rounds.create(number=History(event).next_number)
    pairings = []
    for table, (first, second) in enumerate(tables, 1):
        pairings.append(round_.pairings.create(table=table, first=first, second=second))
    if bye:
        pairings.append(round_.pairings.create(first=bye))
    return pairings


def claimed(pairing, outcome, first_score="", second_score="", by="organiser"):
    return Claim.objects.create(
        pairing=pairing, by=by, outcome=outcome, first_score=str(first_score), second_score=str(second_score)
    )
