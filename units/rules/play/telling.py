"""What a change to a track is called, in a log or a result."""

from dataclasses import dataclass

from ..numbers import counted

LOST = "lost"


@dataclass(frozen=True, slots=True)
class Tally:
    """For a track whose boxes are each one of something: "lost 8 treads"."""

    verb: str
    one: str
    #: Needed only if it is not `one` with an s.
    many: str = ""
    #: The verb for rubbing boxes out.
    undone: str = "got back"

    def of(self, number: int) -> str:
        return counted(number, self.one, self.many or f"{self.one}s")

    def change(self, by: int) -> str:
        return f"{self.verb if by > 0 else self.undone} {self.of(abs(by))}"


@dataclass(frozen=True, slots=True)
class Switch:
    """For a track that is on or off: "disabled" and "recovered"."""

    on: str
    off: str
