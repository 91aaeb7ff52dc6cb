"""Bytes from outside to JSON values, exactly and within bounds."""

import json
from decimal import Decimal, InvalidOperation
from typing import Any

from . import limits
from .refusal import Refusal, TooLarge, quoted

TOO_LARGE = f"This is larger than the limit of {limits.FILE_BYTES // 2**20} MB."


def loads(data: bytes, most_bytes: int = limits.FILE_BYTES) -> object:
    """Decimals stay exact, and a key given twice is refused, since either reading would drop a value."""
    if len(data) > most_bytes:
        raise TooLarge(TOO_LARGE)
    if not data.strip():
        raise Refusal("This is empty. It should be JSON.")
    try:
        return json.loads(data, parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_once_each)
    except json.JSONDecodeError as fault:
        cause = f"this is not valid JSON ({fault.msg.removesuffix(' at').lower()})."
        raise Refusal(cause, f"Line {fault.lineno}, column {fault.colno}") from None
    except UnicodeDecodeError as fault:
        line = data.count(b"\n", 0, fault.start) + 1
        raise Refusal("this is not UTF-8 text. Save it as JSON in UTF-8.", f"Line {line}") from None
    except RecursionError:
        raise Refusal(f"This is nested too deeply. A list has at most {limits.DEPTH} levels.") from None
    except (ValueError, InvalidOperation):
        raise Refusal(f"A number is past the limit of {limits.NUMBER:,}.") from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f"The key {quoted(key)} is given twice in one object. Keep one.")
        found[key] = value
    return found
