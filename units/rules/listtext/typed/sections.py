"""The words of headings and titles."""

from ...finding.spelling import words_of, written_words
from ...game import Game

#: For a part of a force. None is the name of a sort of unit by which one would buy it.
_PARTS = words_of(
    "HQ headquarters command core support reserves reinforcements wave flank wing vanguard rearguard group section "
    "platoon troop company battalion squadron battery detachment kampfgruppe zug force army list roster units "
    "attackers defenders attack defence allies axis elites options extras notes other misc"
)
#: For a sort of unit. Some games have units of these very names.
_SORTS = words_of(
    "armour infantry tanks vehicles artillery guns air aircraft navy transports recon structures buildings AT AA"
)
_QUALIFIERS = words_of(
    "the my and of main first second third fourth st nd rd th left right centre a b c d fast heavy light"
)
_TITLES = frozenset(
    words_of(
        "list army force roster my kampfgruppe battlegroup company battalion brigade division regiment garrison "
        "defence attack defenders attackers patrol tournament scenario campaign battle collection"
    )
)
_SIDES = frozenset(
    words_of(
        "German Germany Wehrmacht Soviet Russian USSR American US USA British Brits UK Canadian Italian Italy "
        "Japanese Japan French France Polish Poles Poland Hungarian Hungary Allies Allied Axis attacker defender"
    )
)
_PERIODS = frozenset(words_of("early mid late war"))
_SURE_TITLES = frozenset({"list", "army", "force", "roster", "defence"})
_SIZES = frozenset({"heavy", "light", "fast"})


class Sections:
    def __init__(self, game: Game) -> None:
        #: Only as they are written: "Ogres" heads a section, but "Ogre" is a unit.
        self._kinds = {tuple(written_words(kind.title)) for kind in game.kinds if kind.fielded}
        self._parts = frozenset(_PARTS)
        self._words = frozenset((*_PARTS, *_SORTS))

    def is_only_a_heading(self, text: str) -> bool:
        """Such as "Armour", "1st Platoon" or "Heavy support", but not "Heavy artillery", which may be a unit."""
        if tuple(word for word in written_words(text) if not word.isdecimal()) in self._kinds:
            return True
        words = {word for word in words_of(text) if not word.isdecimal()}
        if words & _SIZES and not words & self._parts:
            return False
        return bool(words & self._words) and not words - self._words - set(_QUALIFIERS)

    def may_be_a_heading(self, text: str) -> bool:
        """Such as "Panther platoon"."""
        return self.is_only_a_heading(text) or not self._parts.isdisjoint(words_of(text))


def is_surely_a_title(text: str) -> bool:
    return not _SURE_TITLES.isdisjoint(words_of(text)[-1:])


def is_only_a_side(text: str) -> bool:
    """Such as "Germans" or "Late war Soviets 1944"."""
    words = {word for word in words_of(text) if not (word.isdecimal() and len(word) == len("1944"))}
    return bool(words & _SIDES) and words <= _SIDES | _PERIODS


def sounds_like_a_title(text: str) -> bool:
    return not _TITLES.isdisjoint(words_of(text))
