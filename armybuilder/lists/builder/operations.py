"""The builder's forms as edits.

A form's `do` is "verb:entry id:argument". Each verb is a function from a draft to the next one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.http import QueryDict

from armybuilder.web.forms import submitted
from units.rules import edits, limits, picking
from units.rules.fields import NAME, NOTES, Count, Field
from units.rules.force import Piece
from units.rules.refusal import Refusal, quoted, unknown
from units.rules.tree import ArmyList, Entry, trail

from .. import drafts, updates
from ..drafts import Draft
from ..store import Step
from . import labels, offers, platoons, scenario, tally
from .advice import advice_on

COUNT = Count("count", "Count")
OPTION = "o-"
SETTING = "s-"
_OVERWROTE = "Replaced notes from another device. Undo brings them back"
_MOST_REMOVALS_SEARCHED = 40


@dataclass(frozen=True)
class AskedEdit:
    """What one form asks of a draft: the entry and the argument of its `do`, and its other fields."""

    draft: Draft
    id: str
    argument: str
    form: QueryDict

    @property
    def army(self) -> ArmyList:
        return self.draft.army

    @property
    def piece(self) -> Piece:
        if piece := self.draft.force.find(self.id):
            return piece
        raise edits.Gone

    @property
    def controls(self) -> list[Field]:
        piece = self.piece
        if not piece.known:
            return []
        catalogue = self.draft.catalogue
        return list(catalogue.game.controls(piece.item, catalogue))

    def done(self, army: ArmyList, label: str) -> Draft:
        return replace(self.draft, army=army, label=label)


def action(form: QueryDict) -> Callable[[Draft], Draft] | Step:
    verb, _, rest = form.get("do", "").partition(":")
    entry_id, _, argument = rest.partition(":")
    if verb in _STEPS:
        return _STEPS[verb]

    def act(draft: Draft) -> Draft:
        if verb not in _VERBS:
            raise unknown("edit", verb, [*_VERBS, *_STEPS])
        return _VERBS[verb](AskedEdit(draft, entry_id, argument, form))

    return act


def added(draft: Draft, entry: Entry, parent_id: str = "", near: str = "") -> Draft:
    catalogue = draft.catalogue
    item = catalogue.units.get(entry.unit)
    if item is None or item.retired:
        raise Refusal(f"This list's catalogue does not offer {quoted(entry.unit)}.")
    if parent_id:
        army = edits.add(draft.army, catalogue, entry, parent_id)
    else:
        army = edits.place(draft.army, catalogue, entry, near)
    after = replace(draft, army=army)
    label = f"Added {entry.name or item.name}"
    if catalogue.game.home(item):
        piece = labels.grown(draft.force, after.force, entry.unit)
        if piece and piece.parent:
            label += f" to {labels.placed(piece.parent)}"
    return replace(after, label=label)


def about(draft: Draft, form: QueryDict) -> Draft:
    given = submitted(form, (NAME, NOTES))
    if _overwrites(form, draft.army.notes):
        label = _OVERWROTE
    elif "name" in given:
        label = "Renamed the list"
    else:
        label = "Changed the notes"
    return replace(draft, army=replace(draft.army, **given), label=label)


def _overwrites(form: QueryDict, notes: str) -> bool:
    """`was` is the text that the player typed over. Another device may have changed it since."""
    return "was" in form and bool(notes) and notes.split() != form.get("was", "").split()


def _add(asked: AskedEdit) -> Draft:
    return added(asked.draft, Entry(asked.argument), asked.id, asked.form.get("open", ""))


def _add_design(asked: AskedEdit) -> Draft:
    entry = offers.ready_made(asked.draft, asked.argument)
    return added(asked.draft, entry, asked.id, asked.form.get("open", ""))


def _add_platoon(asked: AskedEdit) -> Draft:
    offer = platoons.find(asked.draft, asked.argument)
    if offer is None:
        raise Refusal("That platoon is no longer on offer.")
    army = asked.army
    for entry in offer.army.units:
        army = edits.place(army, asked.draft.catalogue, entry.copy())
    return asked.done(army, f"Added {offer.name}")


def _take_away(asked: AskedEdit) -> Draft:
    """The picker's −. With none of that offer left it is a tap too many, and does nothing."""
    offer = offers.find(asked.draft, asked.argument)
    comes_with = offer.entry.children if offer else ()
    piece = tally.least_missed(asked.draft.force, asked.argument, comes_with)
    if piece is None:
        return asked.draft
    if tally.is_loaded(piece, comes_with):
        raise Refusal(f"{piece.called} has units inside that you put there. To remove them all, use its own row.")
    one = "one " if piece.copies > 1 else ""
    return asked.done(edits.remove_one(asked.army, piece.entry.id), f"Removed {one}{labels.with_load(piece)}")


def _fill_allowance(asked: AskedEdit) -> Draft:
    allowance = picking.picking_of(asked.draft.catalogue.game).allowance
    room = min(picking.room_in_allowance(asked.draft.report.force), limits.COUNT)
    if allowance is None or not room:
        return asked.draft
    after = added(asked.draft, Entry(allowance.unit, room))
    return replace(after, label=f"Added {room} × {asked.draft.catalogue.units[allowance.unit].name}")


def _more(asked: AskedEdit) -> Draft:
    label = f"Added {labels.with_load(asked.piece)}"
    if (holder := asked.piece.parent) and holder.copies > 1:
        label += f" to each {holder.called}"
    return asked.done(edits.add_to_count(asked.army, asked.id, 1), label)


def _less(asked: AskedEdit) -> Draft:
    """Like `_remove`, this is content to find the entry gone: that is a double tap."""
    if not trail(asked.army.units, asked.id):
        return asked.draft
    one = "one " if asked.piece.entry.count > 1 else ""
    return asked.done(edits.add_to_count(asked.army, asked.id, -1), f"Removed {one}{labels.with_load(asked.piece)}")


def _remove(asked: AskedEdit) -> Draft:
    if not trail(asked.army.units, asked.id):
        return asked.draft
    piece = asked.piece
    return asked.done(edits.remove(asked.army, asked.id), f"Removed {labels.with_load(piece, piece.entry.count)}")


def _restore(asked: AskedEdit) -> Draft:
    """The Undo in a removed row's place. It takes back that removal alone, whatever has been done since."""
    if trail(asked.army.units, asked.id):
        return asked.draft
    for earlier in drafts.before_latest(asked.draft, "Removed", _MOST_REMOVALS_SEARCHED):
        if trail(earlier.units, asked.id):
            after = replace(asked.draft, army=edits.put_back(asked.army, earlier, asked.id))
            return replace(after, label=f"Brought back {replace(asked, draft=after).piece.called}")
    raise Refusal("That unit was removed too long ago to bring back. Add it again.")


def _mend(asked: AskedEdit) -> Draft:
    """The argument is the remedy's label, so that only the one that was shown is applied, and only once."""
    for problem in advice_on(asked.draft).report.problems:
        entry_id = problem.piece.entry.id if problem.piece else ""
        if problem.remedy and (entry_id, problem.remedy.label) == (asked.id, asked.argument):
            return asked.done(problem.remedy.edit(asked.army), f"Mended: {problem.remedy.label}")
    return asked.draft


def _duplicate(asked: AskedEdit) -> Draft:
    return asked.done(edits.duplicate(asked.army, asked.id), f"Duplicated {asked.piece.name}")


def _split(asked: AskedEdit) -> Draft:
    return asked.done(edits.single_out(asked.army, asked.id), f"Split off one {asked.piece.name}")


def _up(asked: AskedEdit) -> Draft:
    return asked.done(edits.shift(asked.army, asked.id, -1), f"Moved {asked.piece.name} up")


def _down(asked: AskedEdit) -> Draft:
    return asked.done(edits.shift(asked.army, asked.id, 1), f"Moved {asked.piece.name} down")


def _move(asked: AskedEdit) -> Draft:
    army = edits.move_one(asked.army, asked.draft.catalogue, asked.id, asked.argument)
    if holder := asked.draft.force.find(asked.argument):
        return asked.done(army, f"Moved {asked.piece.name} into {labels.placed(holder)}")
    return asked.done(army, f"Unloaded {asked.piece.name}")


def _fill(asked: AskedEdit) -> Draft:
    army = edits.fill(asked.army, asked.draft.catalogue, asked.id, asked.argument)
    return asked.done(army, f"Loaded {asked.piece.name}")


def _change(asked: AskedEdit) -> Draft:
    """Only the fields that were sent change, so two tabs can each change their own."""
    given = submitted(asked.form, (NAME, NOTES, COUNT))
    options = submitted(asked.form, asked.controls, OPTION)
    army = edits.set_options(asked.army, asked.draft.catalogue, asked.id, options)
    army = edits.describe(army, asked.id, name=given.get("name"), notes=given.get("notes"))
    if given.get("count") == 0:
        return _remove(asked)
    if "count" in given:
        army = edits.set_count(army, asked.id, given["count"])
    piece = asked.piece
    if _overwrites(asked.form, piece.entry.notes):
        return asked.done(army, _OVERWROTE)
    return asked.done(army, f"Changed {piece.called}")


def _change_one(asked: AskedEdit) -> Draft:
    options = submitted(QueryDict(asked.argument), asked.controls)
    army = edits.set_options_of_one(asked.army, asked.draft.catalogue, asked.id, options)
    return asked.done(army, f"Changed one {asked.piece.name}, now in a row of its own")


def _drop_option(asked: AskedEdit) -> Draft:
    army = edits.set_options(asked.army, asked.draft.catalogue, asked.id, {asked.argument: None})
    return asked.done(army, f"Changed {asked.piece.name}")


def _take_design(asked: AskedEdit) -> Draft:
    design = offers.ready_made(asked.draft, asked.piece.entry.design)
    return asked.done(edits.take_design(asked.army, asked.id, design), f"Updated {asked.piece.name} to its design")


def _about(asked: AskedEdit) -> Draft:
    return about(asked.draft, asked.form)


def _settings(asked: AskedEdit) -> Draft:
    settings = submitted(asked.form, asked.draft.catalogue.settings.values(), SETTING)
    after = asked.done(edits.configure(asked.army, settings), "Changed the settings")
    return scenario.name_following(asked.draft, after)


def _preset(asked: AskedEdit) -> Draft:
    presets = {preset.name: preset for preset in asked.draft.catalogue.game.presets}
    name = asked.argument or asked.form.get("preset", "")
    if name not in presets:
        raise unknown("preset", name, presets)
    return asked.done(edits.configure(asked.army, presets[name].settings), f"Chose {name}")


def _scenario(asked: AskedEdit) -> Draft:
    return scenario.chosen(asked.draft, asked.argument or asked.form.get("scenario", ""))


def _update(asked: AskedEdit) -> Draft:
    """The argument is the revision that the player was shown, so that a later one is never taken unseen."""
    in_use = asked.draft.revision
    is_in_use = asked.argument == str(in_use.origin_id or in_use.pk)
    if is_in_use and asked.draft.saved.versions.exclude(revision=in_use).exists():
        # Another device has made this update.
        return asked.draft
    offered = updates.offered(asked.draft)
    if offered is None or str(offered.pk) != asked.argument:
        raise Refusal("The catalogue has changed again since you looked. Nothing was updated.")
    return updates.moved(asked.draft, offered)


_STEPS = {"undo": Step.UNDO, "redo": Step.REDO}
_VERBS: dict[str, Callable[[AskedEdit], Draft]] = {
    "add": _add,
    "design": _add_design,
    "platoon": _add_platoon,
    "take": _take_away,
    "allowance": _fill_allowance,
    "more": _more,
    "less": _less,
    "remove": _remove,
    "restore": _restore,
    "mend": _mend,
    "duplicate": _duplicate,
    "split": _split,
    "up": _up,
    "down": _down,
    "move": _move,
    "fill": _fill,
    "change": _change,
    "one": _change_one,
    "drop": _drop_option,
    "refresh": _take_design,
    "about": _about,
    "settings": _settings,
    "preset": _preset,
    "scenario": _scenario,
    "update": _update,
}
