"""What a player does from the page of their own catalogue: remove a unit, or undo a change."""

from collections.abc import Mapping

from armybuilder.accounts.models import User
from units import catalogues
from units.rules.catalogue import Item
from units.rules.refusal import Refusal

from . import history, personal


def act(user: User, ruleset: str, form: Mapping[str, object]) -> str:
    """Gives what was done, in words."""
    revision = personal.revision_in_use(user.pk, ruleset)
    if item := personal.items_of(revision).get(str(form.get("drop", ""))):
        return _drop(user, ruleset, item)
    for step in history.latest_steps(revision):
        if str(step.revision.pk) == form.get("undo"):
            return _undo(user, step)
    raise Refusal("That is no longer in your catalogue. It may have been changed in another tab.")


def _drop(user: User, ruleset: str, item: Item) -> str:
    is_built_in = item.key in catalogues.built_in(ruleset).items
    notes = f"Put {item.name} back as built in" if is_built_in else f"Removed {item.name}"
    personal.change(user, ruleset, lambda overlay: overlay.without(item.key), notes)
    return f"{notes}."


def _undo(user: User, step: history.Step) -> str:
    changed, kept = step.undo(user)
    if not changed:
        said = "Nothing was left to undo."
    elif step.is_undo:
        said = f"Redone: {step.what}."
    else:
        said = f"Undone: {step.what}."
    if kept:
        said += f" What you changed afterwards was kept ({kept:,})."
    return said
