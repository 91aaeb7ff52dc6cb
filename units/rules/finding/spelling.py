"""One spelling for the many ways to write a name: "Pz.Kpfw. IV Ausf. H" and "pz ivh" are both "panzer 4 h"."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ß": "ss", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f\u200b\ufeff'’]")
_AMERICAN = {"armor": "armour", "defense": "defence", "caliber": "calibre", "gray": "grey"}
_AMERICAN_WORD = re.compile("|".join(_AMERICAN))
_CENTIMETRES = re.compile(r"(?<![0-9.,])([0-9]{1,2}(?:[.,][0-9]{1,2})?)[ -]?cm\b")
#: Letters and digits part, so that "pak40" is "pak 40".
_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?|[^\W0-9_]+")

_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "vi": "6", "vii": "7", "viii": "8", "ix": "9"}
_NUMERAL = "i{1,3}|iv|vi{0,3}"
#: As in "IVH". The letter of a model stops short of the "s" of a plural.
_NUMERAL_AND_MODEL = re.compile(f"(?!in$)({_NUMERAL})([a-hj-n])")
_RUN_TOGETHER = re.compile(f"([a-z]{{2,}}?)({_NUMERAL})([a-hj-n]?)")

MARK = "mk"
#: The usual word for each of these. An empty one says nothing of which unit is meant.
_USUAL = {
    "mark": MARK,
    "ausf": "",
    "ausfuhrung": "",
    "pz": "panzer",
    "pzkw": "panzer",
    "pzkpfw": "panzer",
    "panzerkampfwagen": "panzer",
    "pdr": "pounder",
    "pr": "pounder",
    "tnk": "tank",
    "arty": "artillery",
    "at": "antitank",
    "aa": "antiaircraft",
    "td": "tankdestroyer",
    "sp": "selfpropelled",
}
#: Pairs that are one word, as "anti" is with any. An anti-tank gun is then no tank.
_PAIRS = {
    ("pz", "kpfw"): "panzer",
    ("pz", "kw"): "panzer",
    ("sd", "kfz"): "sdkfz",
    ("anti", "air"): "antiaircraft",
    ("half", "track"): "halftrack",
    ("tank", "destroyer"): "tankdestroyer",
    ("self", "propelled"): "selfpropelled",
}
#: A shorter word that ends in "s" is more likely a name, such as TKS.
_SHORTEST_PLURAL = 4


def plain(text: str) -> str:
    """In lower case, with each accent parted from its letter. `names.folded` is made from this, and is stored."""
    return unicodedata.normalize("NFKD", text).lower().translate(_PLAIN_LETTERS)


def written_words(text: str) -> list[str]:
    """Its words and numbers, without accents or punctuation, in British spelling and in millimetres."""
    text = text.lower() if text.isascii() else plain(text)
    text = _ACCENTS_AND_APOSTROPHES.sub("", text)
    text = _AMERICAN_WORD.sub(lambda found: _AMERICAN[found[0]], text)
    return _WORD.findall(_CENTIMETRES.sub(_in_millimetres, text))


def _in_millimetres(centimetres: re.Match[str]) -> str:
    millimetres = Decimal(centimetres[1].replace(",", ".")) * 10
    return f" {millimetres.normalize():f} mm"


def usual_words(written: list[str]) -> list[str]:
    """Each in the singular and in its usual form. "Mk" is kept only at the start, where it is all the name there is."""
    words: list[str] = []
    for word in _with_pairs_joined([_singular(word) for word in written]):
        if numeral := _NUMERAL_AND_MODEL.fullmatch(word):
            words += [_NUMERALS[numeral[1]], numeral[2]]
            continue
        usual = _NUMERALS.get(word) or _USUAL.get(word, word)
        if usual and not (usual == MARK and words):
            words.append(usual)
    return words


def words_of(text: str) -> list[str]:
    return usual_words(written_words(text))


def run_together(words: list[str]) -> str:
    """What "Ha-Go" shares with "Hago". Two numbers stay apart, since an M3 with a 7 is no M37."""
    joined = ""
    for word in words:
        is_second_number = joined[-1:].isdigit() and word[0].isdigit()
        joined += f" {word}" if is_second_number else word
    return joined


def _singular(word: str) -> str:
    if len(word) < _SHORTEST_PLURAL or not word.endswith("s") or word.endswith("ss"):
        return word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    if word.endswith(("ches", "shes", "sses", "xes")):
        return word[:-2]
    return word[:-1]


def _with_pairs_joined(words: list[str]) -> list[str]:
    joined: list[str] = []
    for word in words:
        if joined and (pair := _PAIRS.get((joined[-1], word))):
            joined[-1] = pair
        elif joined[-1:] == ["anti"] and word.isalpha():
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def without_short_plural(text: str) -> str:
    """Without the "s" of "T-34s" or "Panzer IVs", or "" if there is none. It is only a guess: there is a KV-1S."""
    plural = re.fullmatch(r"(.*[^\s-])['’]?s", text.strip(), re.IGNORECASE | re.DOTALL)
    return plural[1] if plural else ""


def with_numerals_parted(written: list[str]) -> list[str]:
    """Takes "pzivh" as "pz iv h". It is only a guess: "Toldi" has no numeral."""
    parted: list[str] = []
    for word in written:
        pieces = _RUN_TOGETHER.fullmatch(word)
        parted += filter(None, pieces.groups()) if pieces else [word]
    return parted


def with_decimals_as_centimetres(written: list[str]) -> list[str]:
    """Takes "8.8" as "88 mm". It is only a guess: there are guns of 7.92 mm."""
    return written_words(" ".join(f"{word} cm" if "." in word else word for word in written))


def from_its_mark(name: str) -> list[str]:
    """The usual words of "Mk V" for "Ogre Mk V". A name with no mark after its first word gives no words."""
    written = written_words(name)
    for place, word in enumerate(written[1:], 1):
        if _USUAL.get(word, word) == MARK:
            return usual_words(written[place:])
    return []


def ways_to_go_on(written: list[str]) -> Iterator[list[str]]:
    """What words may become whose last is half typed: "vi" may be "Vickers", and "aus" may be "Ausf."."""
    *before, last = written
    yield [*usual_words(before), last]
    if before:
        yield [*usual_words(before[:-1]), before[-1] + last]
    for word in (MARK, *_USUAL, *_AMERICAN, *(second for _, second in _PAIRS)):
        if word != last and word.startswith(last):
            yield usual_words([*before, _AMERICAN.get(word, word)])
