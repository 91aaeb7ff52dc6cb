"""The punctuation and small words that part a line into clauses."""

import re

#: What follows one of these is inside, or belongs to, what went before.
_WITH = r"with|carrying|towing|transporting|holding|containing|including"
_AND = r"and|plus"
#: The comma of "7,5 cm" or "1,000" parts nothing, but that of "T-34/85,2 Tigers" does.
_COMMA = r"(?<!\d),|,(?!\d)|(?<=[\w/-]\d),(?!\d{3}|\d\s?cm)"

#: One mark between clauses. A dash that touches a number is its sign.
GAP = re.compile(
    rf"(?P<space> +)|(?P<open>[(\[{{])|(?P<close>[)\]}}])|(?P<dots>\.{(2,)})|(?P<comma>[,;|·•/!?]|\.(?!\d))"
    rf"|(?P<and>[+&]|(?:{_AND})\b)|(?P<with>(?:{_WITH}|of)\b|w/(?!o\b))"
    r"|(?P<colon>:|->|=>|[>→])|(?P<aside>\t+|=|-(?![\d.]))|(?P<other>[^\w\s\"#×*-]|_|\s|\"+(?![^\s\"]))",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(
    rf"[;|·•+&:=()\[\]{{}}\t\"→!?]|{_COMMA}|\.\.|\s[-/]+\s|\s-(?!\d)|-[\s>]|\b(?:{_WITH}|{_AND})\b|\bw/",
    re.IGNORECASE,
)
#: Where a name may end: at the end of a word, before the "x2" of "GEVx2", or before the "/3" of "4 HVY/3 MSL".
NAME_END = re.compile(r"(?<=\w)(?:\)?(?![\w']|[-/.]\w|,\d\s?cm)|(?=x\d+(?!\w))|(?<!\d)(?=/\d))", re.IGNORECASE)


def clause_end(text: str, start: int, furthest: int | None = None) -> int:
    """Where the clause that goes on from `start` ends, without the space before its closing mark."""
    stop = len(text) if furthest is None else min(furthest, len(text))
    found = _CLAUSE_END.search(text, start, stop)
    return start + len(text[start : found.start() if found else stop].rstrip())
