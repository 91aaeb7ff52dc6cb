"""Finding units by name, blind to case, accents and punctuation. static/site.js folds queries the same way."""

import unicodedata

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans({"ß": "ss", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def folded(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text).lower().translate(_PLAIN) if char.isalnum())


def matches(query: str, folded_text: str) -> bool:
    return all(folded(word) in folded_text for word in query.split())
