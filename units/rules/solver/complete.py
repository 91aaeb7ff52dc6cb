"""Ways to finish a list by adding to it. If a sound force is asked for and there is none, less is asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from .choices import Choice, Standing
from .filling import SUGGESTIONS, Filling, Terms
from .solving import Limit
from .soundness import soundness_of
from .suggestion import Suggestion
from .work import Work

__all__ = ["SUGGESTIONS", "Completion", "Suggestion"]

_Found = TypeVar("_Found")


class Completion:
    def __init__(
        self,
        standing: Standing,
        choices: Sequence[Choice],
        work: Work,
        seed: int = 0,
        *,
        sound: bool = False,
        offered: Sequence[Choice] | None = None,
        pinned: Iterable[str] = (),
    ) -> None:
        """A sound force may take a base or a tractor from `offered`, and refits no entry whose id is in `pinned`."""
        self.standing, self.work, self.seed, self.sound = standing, work, seed, sound
        self.choices = standing.within_the_box(choices)
        on_offer = self.choices if offered is None else standing.within_the_box(offered)
        self.soundness = soundness_of(standing, on_offer, pinned)

    def suggestions(self) -> list[Suggestion]:
        """The best, then others that differ clearly from it and from each other."""
        return self._on_the_best_terms(Filling.suggestions) or []

    def varied(self) -> Suggestion | None:
        """A force built round a unit that the seed chose, which spends as much as any other could."""
        return self._on_the_best_terms(Filling.varied)

    def _on_the_best_terms(self, search: Callable[[Filling], _Found]) -> _Found | None:
        """Each set of terms may use all the work, so that a hard search for a sound force cannot cost a legal one."""
        steps = self.work.left
        for terms in self._terms():
            self.work.left = steps
            if found := search(self._filling(terms)):
                return found
        return None

    def _terms(self) -> Iterator[Terms]:
        """The strictest first."""
        over_budget = any(room < 0 for room in self.standing.rooms[: len(self.standing.budgets)])
        if not self.sound or over_budget:
            yield Terms(self.choices)
            return
        needs = list(self.soundness.needs())
        sound = Terms(self.soundness.choices(self.choices), styled=True, quiet=True, grouped=True, needs=needs)
        yield sound
        if needs and self._mostly_chosen():
            needs = self._within_reach(sound)
            yield replace(sound, needs=needs)
        second_best = replace(sound, grouped=False, needs=(), wanted=needs)
        yield second_best
        second_best = replace(second_best, makeshifts=set(self.choices) - set(sound.choices))
        quiet = [choice for choice in self.choices if not self.soundness.new_warnings(choice.report)]
        yield replace(second_best, choices=quiet)
        yield replace(second_best, choices=self.choices, quiet=False)

    def _mostly_chosen(self) -> bool:
        """Whether the player has spent half of the main budget. What adding cannot then put right was their choice."""
        budget = self.standing.budgets[0].most
        return budget > 0 and 2 * self.standing.rooms[0] <= budget

    def _within_reach(self, terms: Terms) -> list[Limit]:
        """Each need that can be met together with the more important ones."""
        kept: list[Limit] = []
        for need in terms.needs:
            if self._filling(replace(terms, needs=[*kept, need])).possible():
                kept.append(need)
        return kept

    def _filling(self, terms: Terms) -> Filling:
        return Filling(self.soundness, terms, self.work, self.seed)
