"""Holds a pairing still while its result is given or its battle starts."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from units.rules.refusal import Refusal

from ..events.entries import locked_event
from ..models import Event, Pairing

GONE = "The organiser has changed the tables since you opened the page, so nothing was saved."


class Repaired(Refusal):
    """A form was drawn for other players than are now at its table."""


def found(key: str, event: Event | None = None) -> Pairing | None:
    """With its round, event and players. A caller who has locked the `event` gives it."""
    related = ("round__event__club", "first__side", "second__side")
    pairing = Pairing.objects.select_related(*related).filter(key=key).first()
    if pairing is None:
        return None
    if event:
        pairing.round.event = event
    for entrant in pairing.players:
        entrant.event = pairing.round.event
    return pairing


def line_up(pairing: Pairing) -> str:
    """Every form carries this, so that none acts for players whom it did not name."""
    return "-".join(str(entrant.pk) for entrant in pairing.players)


def entrant_ids(seen: str) -> list[int]:
    """Those that a form's `line_up` names."""
    named = re.fullmatch(r"([0-9]{1,18})-([0-9]{1,18})", seen)
    return [int(pk) for pk in named.groups()] if named else []


def check_line_up(pairing: Pairing, seen: str) -> None:
    if seen != line_up(pairing):
        raise Repaired("The players at this table have changed since you opened the page, so nothing was saved.")


@contextmanager
def changing(pairing: Pairing) -> Iterator[Pairing]:
    """The pairing as it stands under the event's lock, if it still has the same two players."""
    with transaction.atomic():
        event = locked_event(pairing.round.event_id)
        fresh = found(pairing.key, event)
        if fresh is None:
            raise Repaired(GONE)
        check_line_up(fresh, line_up(pairing))
        if event.cancelled:
            raise Refusal("The event is cancelled.")
        if fresh.is_bye:
            raise Refusal("A bye has no game. It counts as a win.")
        yield fresh
