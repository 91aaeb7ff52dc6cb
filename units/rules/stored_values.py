"""Settings or options as JSON holds them in the database. They are read back with no catalogue, and never refused."""

from fractions import Fraction
from typing import Any

from .fields import Values


def write(values: Values) -> dict[str, object]:
    written: dict[str, object] = {}
    for key, value in values.items():
        if isinstance(value, Fraction):
            written[key] = {"fraction": str(value)}
        elif isinstance(value, tuple):
            written[key] = list(value)
        else:
            written[key] = value
    return written


def read(raw: dict[str, Any]) -> Values:
    values: dict[str, Any] = {}
    for key, value in raw.items():
        if isinstance(value, dict):
            values[key] = Fraction(value["fraction"])
        elif isinstance(value, list):
            values[key] = tuple(value)
        else:
            values[key] = value
    return values
