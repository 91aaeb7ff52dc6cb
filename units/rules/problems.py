"""One shape for everything that can be wrong with a list."""

from dataclasses import dataclass
from typing import Literal

from .force import Piece


@dataclass(frozen=True, slots=True)
class Problem:
    #: An error is forbidden by the rules. A warning is legal, but probably not meant.
    severity: Literal["error", "warning"]
    code: str
    #: What is wrong, by how much, and what would mend it.
    message: str
    rule: str
    #: The piece at fault, or None for the whole list.
    piece: Piece | None

    @property
    def path(self) -> tuple[int, ...]:
        return self.piece.path if self.piece else ()


def error(code: str, message: str, *, rule: str, piece: Piece | None = None) -> Problem:
    return Problem("error", code, message, rule, piece)


def warning(code: str, message: str, *, rule: str, piece: Piece | None = None) -> Problem:
    return Problem("warning", code, message, rule, piece)
