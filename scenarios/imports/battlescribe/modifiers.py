"""A catalogue's modifiers, which change a value where their conditions hold."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from .parsing import MAX_TEXT, ListNode, as_number

Lineage = tuple[frozenset[str], ...]  # the ids of each entry, from the top one down
Counts = dict[Lineage, Counter[str]]  # within each selection, how many have each id or type

_COMPARISONS = {
    "atLeast": operator.ge, "atMost": operator.le, "equalTo": operator.eq,
    "notEqualTo": operator.ne, "greaterThan": operator.gt, "lessThan": operator.lt,
}  # fmt: skip


def group_scope(id: str) -> Lineage:
    """A group is no selection, so what is chosen from it is counted under its id alone."""
    return (frozenset([id]),)


@dataclass(frozen=True)
class ActiveModifiers:
    """As they apply to one entry. With no army around it, no condition on the army holds."""

    found: list[tuple[ListNode, int]]  # each that applies, and how many times

    @staticmethod
    def of(
        owners: Iterable[ListNode], lineage: Lineage, counts: Counts, spend: Callable[[int], None]
    ) -> "ActiveModifiers":
        judge = _Conditions(lineage, counts, spend)
        return ActiveModifiers([each for owner in owners for each in judge.applying(owner)])

    def applied(self, field: str, value: str) -> str:
        for modifier, times in self.found:
            if modifier["field"] == field:
                value = _changed(value, modifier, times)[:MAX_TEXT]
        return value


def _changed(value: str, modifier: ListNode, times: int) -> str:
    kind, given = modifier["type"], modifier["value"]
    if kind in ("increment", "decrement"):
        step = as_number(given) * times * (1 if kind == "increment" else -1)
        return re.sub(r"-?\d{1,9}(\.\d+)?", lambda n: f"{float(n[0]) + step:g}", value, count=1)
    joint = modifier.values.get("join", " ")
    joined = {"set": given, "append": value + joint + given, "prepend": given + joint + value}
    return joined.get(kind, value)


@dataclass(frozen=True)
class _Conditions:
    lineage: Lineage
    counts: Counts
    spend: Callable[[int], None]

    def applying(self, owner: ListNode) -> Iterator[tuple[ListNode, int]]:
        self.spend(len(owner.under("modifiers", "modifierGroups")))
        for each in owner.under("modifiers"):
            if self._hold(each) and (times := self._times(each)):
                yield each, times
        for group in owner.under("modifierGroups"):
            if self._hold(group):
                yield from self.applying(group)

    def _hold(self, owner: ListNode) -> bool:
        self.spend(len(owner.under("conditions", "conditionGroups", "repeats")))
        results = [self._holds(each) for each in owner.under("conditions")]
        results += [self._hold(each) for each in owner.under("conditionGroups")]
        return any(results) if owner["type"] == "or" else all(results)

    def _holds(self, condition: ListNode) -> bool:
        if (scope := self._scope(condition)) is None:
            return False
        if compare := _COMPARISONS.get(condition["type"]):
            return compare(self._count(scope, condition), as_number(condition["value"]))
        entries = scope if condition["scope"] == "ancestor" else scope[-1:]
        is_one = any(condition["childId"] in ids for ids in entries)
        return is_one == (condition["type"] == "instanceOf")

    def _times(self, modifier: ListNode) -> int:
        times = 0
        for repeat in modifier.under("repeats"):
            scope = self._scope(repeat)
            count = 0 if scope is None else self._count(scope, repeat)
            steps = count // max(1, as_number(repeat["value"]))
            times += int(steps * as_number(repeat["repeats"], 1))
        return times if modifier.under("repeats") else 1

    def _scope(self, query: ListNode) -> Lineage | None:
        if query["field"] != "selections":
            return None
        if query["scope"] in ("self", "parent", "ancestor"):
            return self.lineage if query["scope"] == "self" else self.lineage[:-1]
        depths = [n for n, ids in enumerate(self.lineage, 1) if query["scope"] in ids]
        if depths:
            return self.lineage[: depths[-1]]
        return group if (group := group_scope(query["scope"])) in self.counts else None

    def _count(self, scope: Lineage, query: ListNode) -> int:
        return self.counts[scope][query["childId"]] if scope in self.counts else 0
