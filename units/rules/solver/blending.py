"""Plans for a force of several arms: a few kinds of unit for each role, in about the numbers that a blend asks for."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

from ..report import Line, every_line
from ..tree import Entry
from .choices import Choice, fielded, likeness
from .programme import Pick, Programme
from .soundness import Blend, Role, Soundness
from .taste import settled

#: By choice: how much of the main budget should go on it.
Plan = dict[int, float]

#: A role takes on another kind of unit for each so many that it can afford.
_GROUP = 4
#: More of one kind than this is a crowd, and a dearer kind would look better.
_CROWD = 12
#: A role that a force can do without is left out if its best unit is as odd as this.
_TOO_ODD = 3
#: How far a count may stray from its plan, besides one either way.
_LEEWAY = 0.25
#: How many plans are tried for one that spends as much as can be spent.
_FIRST_PLANS = 6


class Blender:
    def __init__(self, soundness: Soundness, choices: Sequence[Choice], programme: Programme, seed: int) -> None:
        self.soundness, self.choices, self.programme = soundness, choices, programme
        self.random = random.Random(seed)
        standing = soundness.standing
        self.purse = programme.rooms[0]
        self.fitting = [index for index in range(len(choices)) if programme.most.get(index)]
        self.prices = {index: price for index in self.fitting if (price := programme.uses[index].get(0, 0)) > 0}
        self.families = {index: soundness.families(choices[index].line) for index in self.fitting}
        self.by_role: dict[Role | None, list[int]] = {}
        for index in self.prices:
            self.by_role.setdefault(soundness.role(choices[index].line), []).append(index)

        self.own_lines = [line for line in every_line(standing.report.lines) if line.piece.known]
        self.own_families = [soundness.families(line) for line in self.own_lines]
        have = fielded(standing.report.force, standing.solving)
        #: By choice: how many the list has.
        self.own = {
            index: have[likeness(soundness.subject(choices[index].line).piece, standing.solving)]
            for index in self.prices
            if choices[index].familiar
        }
        self.spent_on = self._spent_by_role()
        #: By choice: how many earlier suggestions have it.
        self.shown: Counter[int] = Counter()

    def first_plans(self) -> list[Plan]:
        """The most ordinary blend, of the list's own units where it has any. Those that fill most roles go first."""
        blend = self.soundness.blends[0]
        if self.own:
            own_roles = {self.soundness.role(self.choices[index].line) for index in self.own}
            least = min(blend.values())
            blend = {role: share for role, share in blend.items() if role.core or role in own_roles}
            blend |= {role: least for role in self.by_role if role and role in own_roles and role not in blend}
        plans = [self._plan(blend, like_the_list=True) for _ in range(_FIRST_PLANS)]
        return sorted(plans, key=lambda plan: -len({self.soundness.role(self.choices[index].line) for index in plan}))

    def other_plans(self, *, shuffled: bool = False) -> Iterator[Plan]:
        """Without end: each blend in turn, built round a unit that has not been shown yet."""
        ordinary, *others = self.soundness.blends
        blends = [*(blend for blend in others if next(iter(blend)) in self.by_role), ordinary]
        if shuffled:
            blends.sort(key=lambda _: self.random.random())
        for blend in cycle(blends):
            yield self._plan(blend, like_the_list=False)

    def ways_to(self, plan: Plan, *, in_any_numbers: bool) -> Iterator[list[Pick]]:
        """Picks that keep close to a plan, then looser ones in case those fail or leave too much unspent."""
        yield self.close_to(plan)
        yield self.with_change(plan)
        if in_any_numbers:
            yield self._planned(plan)

    def close_to(self, plan: Plan) -> list[Pick]:
        """Only the plan's units, each in nearly its planned number."""
        picks: list[Pick] = []
        for pick in self._planned(plan):
            number = plan[pick.move] / self.prices[pick.move]
            leeway = 1 + number * _LEEWAY
            is_wanted = not picks or number >= self.programme.fewest[pick.move]
            least = max(round(number - leeway), int(is_wanted))
            most = max(round(number + leeway), self.programme.fewest[pick.move])
            picks.append(pick._replace(least=min(least, self.programme.most[pick.move]), most=most))
        return picks

    def with_change(self, plan: Plan) -> list[Pick]:
        """Close to a plan, with units of its family to use up what is left over."""
        families = self._families(list(plan))
        change = [index for index in self._spare(plan) if self._suits(index, families)]
        return [*map(Pick, change), *self.close_to(plan)]

    def starting_from(self, plan: Plan) -> list[Pick]:
        """Every choice, in any number."""
        return [*map(Pick, self._spare(plan)), *self._planned(plan)]

    def _spare(self, plan: Plan) -> list[int]:
        """The choices outside a plan. The search takes one only if it must, and the last of them first."""
        families = self._families(list(plan))
        beside = self._beside(list(plan))

        def welcome(index: int) -> tuple[bool, bool, int]:
            choice = self.choices[index]
            return self._suits(index, families), choice.usual, -self.soundness.oddness(choice.line, beside)

        return sorted((index for index in self.fitting if index not in plan), key=welcome)

    def _planned(self, plan: Plan) -> list[Pick]:
        """The unit that the force is built round, then the dearest first, so that the cheapest use up the change."""
        lead = next(iter(plan), None)
        left = sum(plan.values())
        picks = []
        for index in sorted(plan, key=lambda index: (index != lead, -self.prices[index])):
            picks.append(Pick(index, plan[index] / max(left, plan[index]), distinct=True))
            left -= plan[index]
        return picks

    def _plan(self, blend: Blend, *, like_the_list: bool) -> Plan:
        plan: Plan = {}
        for role, money in self._money(blend).items():
            kinds = self._kinds(role, money, list(plan), like_the_list)
            weights = [self._weight(index, like_the_list) * (1 if index != kinds[0] else 1.5) for index in kinds]
            for index, weight in zip(kinds, weights, strict=True):
                plan[index] = money * weight / sum(weights)
        # What a role could not use is shared among the others.
        planned = sum(plan.values())
        return {index: money * self.purse / planned for index, money in plan.items()}

    def _weight(self, index: int, like_the_list: bool) -> float:
        if like_the_list and self.own.get(index):
            return self.own[index] * self.prices[index]
        return 1

    def _money(self, blend: Blend) -> dict[Role, float]:
        """What is left goes to the roles that are furthest short of their share of the finished force."""
        shares = {role: share for role, share in blend.items() if role in self.by_role}
        whole = self.purse + sum(self.spent_on.values())
        short = {}
        for role, share in shares.items():
            lacking = whole * share / sum(shares.values()) - self.spent_on[role]
            if lacking > 0:
                short[role] = lacking
        return {role: self.purse * lacking / sum(short.values()) for role, lacking in short.items()}

    def _kinds(self, role: Role, money: float, planned: list[int], like_the_list: bool) -> list[int]:
        """The kinds of unit that are to fill a role."""
        families = self._families(planned)
        pool = [index for index in self.by_role[role] if self._suits(index, families)]
        if like_the_list and (own := [index for index in pool if index in self.own]):
            one_of_each_unit = {self.soundness.subject(self.choices[index].line).name: index for index in own[::-1]}
            return sorted(one_of_each_unit.values(), key=lambda index: -self._weight(index, like_the_list))

        # A core role may overspend, since the force cannot do without it.
        reach = money * (2 if role.core and planned else 1.3)
        affordable = [index for index in pool if self._outlay(index) <= reach]
        if not affordable and role.core:
            affordable = sorted(pool, key=self._outlay)[:1]
        luck = {index: self.random.random() for index in affordable}
        kinds: list[int] = []
        while affordable and len(kinds) < role.kinds:
            beside = self._beside([*planned, *kinds])
            oddness = {index: self.soundness.oddness(self.choices[index].line, beside) for index in affordable}
            best = min(affordable, key=lambda index: (*self._dislike(index, oddness[index], role, money), luck[index]))
            is_stale = self.shown[best] > 0 and self.programme.fewest[best] > 1
            if kinds and not self._has_room_for(best, kinds, money, odd=oddness[best] > 0 or is_stale):
                break
            if planned and not role.core and oddness[best] >= _TOO_ODD:
                break
            kinds.append(best)
            families = self._families([*planned, *kinds])
            affordable = [index for index in affordable if index != best and self._suits(index, families)]
        return kinds

    def _dislike(self, index: int, oddness: int, role: Role, money: float) -> tuple[int, bool, int]:
        """A unit that is a little out of place is better than one that an earlier suggestion has."""
        is_crowd = money > self.prices[index] * _CROWD * min(2, role.kinds)
        repetition = _TOO_ODD - 1 if self.shown[index] else 0
        return oddness + repetition, is_crowd, self.shown[index]

    def _has_room_for(self, index: int, kinds: Sequence[int], money: float, *, odd: bool) -> bool:
        """One that is out of place, or shown before, is taken only to break up a crowd."""
        one_of_each = sum(self.prices[kind] for kind in kinds)
        if odd:
            return money > one_of_each * _CROWD
        group = _GROUP if self.programme.fewest[index] > 1 else 1 + self.random.random()
        return money >= (one_of_each + self.prices[index]) * group

    def _outlay(self, index: int) -> int:
        return self.prices[index] * self.programme.fewest[index]

    def _beside(self, planned: Sequence[int]) -> list[Line]:
        """The list's own units, or else the one that the plan is built round."""
        costly = [line for line in self.own_lines if any(line.amounts.values())]
        return costly or [self.choices[index].line for index in planned[:1]]

    def _families(self, planned: Sequence[int]) -> set[str]:
        return settled([*self.own_families, *(self.families[index] for index in planned)])

    def _suits(self, index: int, families: set[str]) -> bool:
        return not families or not self.families[index] or not self.families[index].isdisjoint(families)

    def _spent_by_role(self) -> Mapping[Role | None, float]:
        """In the programme's whole numbers."""
        standing = self.soundness.standing
        spent: dict[Role | None, float] = dict.fromkeys(self.by_role, 0.0)
        for line in self.own_lines:
            role = self.soundness.role(line)
            by_itself = standing.alone(Entry(line.entry.unit, line.piece.copies, line.entry.options))
            cost = standing.budgets[0].use(by_itself.force)
            spent[role] = spent.get(role, 0) + float(cost * self.programme.scales[0])
        return spent
