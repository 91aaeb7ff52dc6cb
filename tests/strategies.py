"""Any list that a file could hold, legal or not, for any game."""

from hypothesis import strategies as st

from units.rules.fields import Choice, Choices, Flag, Whole
from units.rules.tree import ArmyList, Entry

names = st.text(st.characters(exclude_categories=("Cs", "Cc", "Cn")), max_size=8)


def values(field):
    if isinstance(field, Flag):
        found = st.booleans()
    elif isinstance(field, Choices):
        found = st.lists(st.sampled_from(list(field.choices)), unique=True, max_size=2).map(tuple)
    elif isinstance(field, Choice):
        found = st.sampled_from(list(field.choices))
    elif isinstance(field, Whole):
        found = st.integers(field.least, min(field.most, field.least + 6)) | st.sampled_from([field.least, field.most])
    else:
        found = st.fractions(0, 300, max_denominator=33)
    return found | st.none() if field.blank else found


def some(fields):
    return st.fixed_dictionaries({}, optional={key: values(field) for key, field in fields.items()})


def entries(catalogue, depth=3, names=names):
    # Each kind is as likely as the next, or a game's one helicopter would seldom be drawn.
    kinds = [[item.key for item in catalogue.of_kind(kind.key)] for kind in catalogue.game.kinds if kind.fielded]
    units = st.sampled_from([*filter(None, kinds), ["no-such-unit"]]).flatmap(st.sampled_from)
    children = st.lists(entries(catalogue, depth - 1, names), max_size=2).map(tuple) if depth > 1 else st.just(())
    return st.builds(
        Entry,
        units,
        st.integers(1, 6),
        some(catalogue.options),
        children,
        names,
        names,
        id=st.uuids().map(lambda u: u.hex),
    )


def armies(catalogue, names=names):
    units = st.lists(entries(catalogue, names=names), max_size=4).map(tuple)
    return st.builds(ArmyList, st.just(catalogue.game.key), units, some(catalogue.settings), names, names)
