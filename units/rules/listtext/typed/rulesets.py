"""Which rule set a text is for."""

import re

from ... import registry
from ...finding.spelling import written_words
from ...game import Game
from ...refusal import Refusal
from . import counts
from .lines import Line

_LABELLED = re.compile(r"(?:rule ?set|rules|game|system)\s?[:=\t]\s*(.+)", re.IGNORECASE)
#: A rule set is looked for in this many lines at the top. Further down it needs a label.
_TOP = 3
_LONGEST_LINE = 300
_MOST_WORDS_IN_A_NAME = 6


def game_of(lines: list[Line], given: str | None) -> Game:
    """Also passes over each line that only names it. A nickname, such as "WW2", never overrules what was given."""
    wanted = None if given is None else registry.game(given)
    filled = [line for line in lines if not line.taken_as]
    named: dict[Game, Line] = {}
    nicknamed: dict[Game, Line] = {}
    for place, line in enumerate(filled):
        if game := _only_named(line, is_at_top=place < _TOP):
            line.taken_as = "rule set"
            named.setdefault(game, line)
        elif place < _TOP and not counts.before_a_name(line.text, 0):
            runs = _runs_of_words(line.text)
            for game in registry.games().values():
                if _letters(game.name) in runs:
                    named.setdefault(game, line)
                elif runs & set(map(_letters, game.also_called)):
                    nicknamed.setdefault(game, line)
    if wanted and named and wanted not in named:
        game, line = next(iter(named.items()))
        raise Refusal(f"Line {line.number} says that this list is for {game.name}, not {wanted.name}.")
    return wanted or _the_one(list(named or nicknamed))


def is_named_in(text: str, game: Game) -> bool:
    return bool(_runs_of_words(text) & set(map(_letters, (game.name, *game.also_called))))


def _the_one(games: list[Game]) -> Game:
    if not games:
        raise Refusal("The text does not name its game. Choose one.")
    if len(games) > 1:
        raise Refusal(f"The text names both {games[0].name} and {games[1].name}. Choose one game.")
    return games[0]


def _only_named(line: Line, *, is_at_top: bool) -> Game | None:
    labelled = _LABELLED.fullmatch(line.text.strip())
    if len(line.text) > _LONGEST_LINE or not (labelled or is_at_top):
        return None
    letters = _letters(labelled[1] if labelled else line.text)
    for game in registry.games().values():
        # Without a label, a key or a word of the name may be a unit, as "GEV" is.
        with_a_label = (game.key, *game.name.split("/")) if labelled else ()
        if letters in map(_letters, (game.name, *game.also_called, *with_a_label)):
            return game
    return None


def _letters(text: str) -> str:
    return "".join(written_words(text))


def _runs_of_words(text: str) -> set[str]:
    """The letters of every few words that stand side by side, with no comma between."""
    runs = set()
    for clause in text[:_LONGEST_LINE].split(","):
        words = written_words(clause)
        for start in range(len(words)):
            runs |= {"".join(words[start : start + length]) for length in range(1, _MOST_WORDS_IN_A_NAME + 1)}
    return runs
