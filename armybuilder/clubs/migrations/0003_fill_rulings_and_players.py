"""Release 0.1.0 kept only an entry's state and comment, and did not record whose it is."""

from typing import Any

from django.db import migrations

#: How the comments start that the site wrote, and no organiser.
_FAULTS = ("The event's limits have changed.", "The waiver was taken back, and the list is not legal.")
#: The causes of a receipt that has the same units as the one before it.
_SAME_UNITS = ("Checked again after the limits changed", "Waiver recorded", "Waiver taken back")


def fill(apps: Any, schema_editor: Any) -> None:
    entrants = apps.get_model("clubs", "Entrant").objects.using(schema_editor.connection.alias)
    for pk in list(entrants.values_list("pk", flat=True)):
        entrant = entrants.select_related("event__club", "receipt").get(pk=pk)
        _record_rulings(entrant)
        _record_players(entrant)
        _record_what_was_public(entrant)
        entrant.save()


def _record_rulings(entrant: Any) -> None:
    if entrant.waiver:
        entrant.rulings.create(kind="waived", text=entrant.waiver, created_at=None)
        if entrant.receipt and entrant.receipt.waiver:
            entrant.waived = entrant.receipt
    if entrant.state == "returned" and entrant.comment.startswith(_FAULTS):
        entrant.faults = entrant.comment
    elif entrant.state in ("returned", "approved"):
        entrant.decision = entrant.rulings.create(kind=entrant.state, text=entrant.comment, created_at=None)


def _record_players(entrant: Any) -> None:
    """Its first holder who is no organiser, and that player's other devices, known by their building a list for it.

    An organiser who came first is its player if nobody else has built for it, and either they have or nobody else
    holds it.
    """
    holders = list(entrant.holders.select_related("user").order_by("pk"))
    organisers = set(entrant.event.club.organisers.values_list("user", flat=True))
    others = [holder for holder in holders if holder.user_id not in organisers]
    builders = [holder for holder in others if holder.saved_id]
    first = holders[0] if holders else None
    if first and first.user_id in organisers and not builders and (first.saved_id or not others):
        players = [first] if first.saved_id or entrant.receipts.filter(cause="Submitted by the player") else []
    else:
        players = others[:1]
        for holder in builders:
            if holder not in players and all(each.user.is_guest for each in players):
                players.append(holder)
    entrant.players.set(holder.user_id for holder in players)
    helpers = organisers - {holder.user_id for holder in players}
    entrant.holders.filter(user__in=helpers).update(helps=True)


def _record_what_was_public(entrant: Any) -> None:
    """The addresses that a new check or a waiver closed after the reveal. They show nothing that is not public now."""
    reveal = entrant.event.revealed_at or entrant.event.reveal_at
    if reveal is None or entrant.state not in ("submitted", "approved"):
        return
    for receipt in entrant.receipts.order_by("-number"):
        if receipt.cause not in _SAME_UNITS or receipt.created_at < reveal:
            return
        entrant.receipts.filter(number=receipt.number - 1).update(was_public=True)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_rulings_and_players")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
