"""Sending a file, and naming one."""

import re
import unicodedata
from collections.abc import Iterator

from django.http import HttpResponse
from django.utils.http import content_disposition_header

#: File systems allow a name 255 bytes. This leaves room for a number and an extension.
_MOST_BYTES = 240
#: Part of the spelling in Persian and in the scripts of India.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


def download(data: bytes, title: str, extension: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=file_name(title, extension))
    return HttpResponse(data, content_type=content_type, headers={"Content-Disposition": disposition})


def file_name(title: str, extension: str, most: int = 80) -> str:
    """The title's words in lower case, joined by hyphens and cut to `most` characters.

    Django's `slugify` drops combining marks, which in many scripts are the vowels.
    """
    stem = ""
    for letter in _letters(unicodedata.normalize("NFC", title).lower()):
        longer = re.sub("-+", "-", stem + letter).lstrip("-_")
        if len(longer) > most or len(longer.encode()) > _MOST_BYTES:
            break
        stem = longer
    return f"{stem.rstrip('-_') or 'list'}.{extension}"


def _letters(text: str) -> Iterator[str]:
    """Each letter or digit together with its marks, and a hyphen for each space. Anything else is dropped."""
    letter = ""
    for character in text:
        is_mark = unicodedata.category(character).startswith("M") or character in _JOINERS
        if is_mark:
            if letter:
                letter += character
            continue
        if letter:
            yield letter
        letter = ""
        if character.isalnum() or character == "_":
            letter = character
        elif character.isspace() or character == "-":
            yield "-"
    if letter:
        yield letter
