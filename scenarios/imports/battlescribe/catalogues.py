"""A catalogue's entries as selections: links followed, and the standard choices made."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ....rules.core import VoidmindError
from ..section import tidy
from .modifiers import ActiveModifiers, Counts, Lineage, group_scope
from .neighbours import Neighbours
from .parsing import ListNode, as_number
from .rosters import points_in, profile_of
from .selections import MAX_NUMBER, ArmyList, Profile, Selection

MAX_STEPS = 100_000  # entries, profiles and conditions that are met, with every link followed
MAX_LINK_DEPTH = 24
_ENTRIES = "selectionEntries", "entryLinks", "selectionEntryGroups"
_STANDARD = re.compile(r"(?i)^((as )?standard$|normal$|regular )|\(standard\)")
_GROUPS = "selectionEntryGroups", "sharedSelectionEntryGroups"


@dataclass(eq=False)
class _Linked:
    """An entry or a group, together with any link that led to it."""

    parts: list[ListNode]  # the link comes last, and has the last word
    lineage: Lineage
    above: tuple[ListNode, ...]  # every entry and group that it is in
    is_group: bool
    name: str = ""
    is_hidden: bool = False
    cost: float = 0
    least: int = 0
    most: int = MAX_NUMBER
    modifiers: ActiveModifiers = field(default_factory=lambda: ActiveModifiers([]))
    groups: tuple["_Linked", ...] = ()  # that it is in, within its parent: the nearest first
    number: int = 0  # that each of its parent has
    is_guess: bool = False

    @property
    def type(self) -> str:
        return self.parts[0]["type"]


def catalogue_list(found: Neighbours, name: str, origin: str) -> ArmyList:
    expander, own = _Expander(found.files, origin), found.files[0]
    tops = [e for file in found.listing for e in file.under("selectionEntries", "entryLinks")]
    selections = [expander.top(each) for each in tops]
    # A library or a game system has nothing but shared entries.
    for each in own.under("sharedSelectionEntries", "sharedSelectionEntryGroups"):
        if each not in expander.met:
            selections.append(expander.top(each))
    rules = [tidy(each["name"]) for each in own.under("rules", "infoLinks")]
    return ArmyList(name, False, selections, rules, bool(found.missing))


class _Expander:
    def __init__(self, files: list[ListNode], origin: str) -> None:
        listed = [pair for file in reversed(files) for pair in file.walk()]
        self._by_id = {each["id"]: each for _, each in listed if each["id"]}
        self._groups = {each for key, each in listed if key in _GROUPS}
        self._origin, self._steps = origin, 0
        self._counts: Counts = {}
        self._tally: Counts = defaultdict(Counter)
        self.met: set[ListNode] = set()

    def top(self, element: ListNode) -> Selection:
        """A first pass finds what is chosen, for the conditions of the second to count."""
        selection = Selection(tidy(element["name"]), broken_links=[tidy(element["name"])])
        self._tally = defaultdict(Counter)
        for is_final in False, True:
            self._counts, self._tally = self._tally, defaultdict(Counter)
            if entry := self._entry(element, (), ()):
                selection = self._selection(entry, 1, is_final)
        return selection

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise VoidmindError(
                f"{self._origin}: has over {MAX_STEPS:,} parts once its links are followed."
            )

    def _check_depth(self, depth: int, element: ListNode) -> None:
        if depth > MAX_LINK_DEPTH:
            raise VoidmindError(
                f"{self._origin}: '{tidy(element['name'])}' is over {MAX_LINK_DEPTH} links deep."
            )

    def _parts(self, element: ListNode) -> list[ListNode]:
        """Nothing, for a link that leads nowhere."""
        if not element["targetId"]:
            return [element]
        target = self._by_id.get(element["targetId"])
        return [target, element] if target and not target["targetId"] else []

    def _entry(
        self, element: ListNode, parent: Lineage, above: tuple[ListNode, ...]
    ) -> _Linked | None:
        self._spend(1 + len(element.lists))
        if not (parts := self._parts(element)) or parts[0] in above:
            return None
        self._check_depth(len(above), element)
        self.met.add(parts[0])
        for part in parts:
            self._spend(len(part.under("categoryLinks", "constraints", "costs")))
        ids = {part["id"] for part in parts} | {parts[0]["type"]}
        ids |= {link["targetId"] for part in parts for link in part.under("categoryLinks")}
        entry = _Linked(parts, (*parent, frozenset(ids)), above, parts[0] in self._groups)
        entry.modifiers = ActiveModifiers.of(parts, entry.lineage, self._counts, self._spend)
        applied = entry.modifiers.applied
        entry.name = tidy(applied("name", parts[0]["name"])) or "Unnamed"
        is_hidden = any(part["hidden"] == "true" for part in parts)
        entry.is_hidden = applied("hidden", str(is_hidden).lower()) == "true"
        # Editors give a link a cost of 0 to mean that it has none of its own.
        costs = [each for part in parts for each in points_in(part)]
        for cost in [each for each in costs if as_number(each["value"])][-1:] or costs[:1]:
            entry.cost = as_number(applied(cost["typeId"], cost["value"]))
        for limit in (each for part in parts for each in part.under("constraints")):
            self._spend(len(entry.modifiers.found))
            is_local = limit["scope"] == "parent" or any(limit["scope"] in ids for ids in parent)
            if is_local and limit["field"] == "selections" and limit["percentValue"] != "true":
                value = int(min(MAX_NUMBER, as_number(applied(limit["id"], limit["value"]))))
                if limit["type"] == "min":
                    entry.least = max(entry.least, value)
                elif value >= 0:
                    entry.most = min(entry.most, value)
        return entry

    def _selection(self, entry: _Linked, number: int, with_options: bool) -> Selection:
        group = entry.groups[0].parts[0]["name"][:200] if entry.groups else ""
        made = Selection(entry.name, entry.type, number, entry.cost * number, group=group)
        made.is_guess = entry.is_guess
        for owner in entry, *entry.groups:
            made.profiles += self._profiles(owner.parts, entry.lineage, made.broken_links)
        inner = self._inside(entry, entry.lineage, (), made.broken_links)
        is_bare_choice = entry.least and entry.type == "upgrade" and not made.profiles
        if is_bare_choice and not any(each.number for each in inner):
            _fill([each for each in inner if each.cost <= 0], 1, "")
        for each in inner:
            if each.number:
                total = min(MAX_NUMBER, each.number * number)
                if not with_options:
                    self._count(each, total)
                made.children.append(self._selection(each, total, with_options))
            elif with_options:
                made.options.append(self._selection(each, 1, True))
        return made

    def _count(self, entry: _Linked, number: int) -> None:
        ids = {"any"}.union(*(each.lineage[-1] for each in (entry, *entry.groups)))
        self._spend(len(ids) * len(entry.lineage) // 10)
        for depth in range(len(entry.lineage)):
            self._tally[entry.lineage[:depth]].update(dict.fromkeys(ids, number))
        for part in (part for group in entry.groups for part in group.parts):
            self._tally[group_scope(part["id"])].update(dict.fromkeys(ids, number))

    def _inside(
        self, owner: _Linked, parent: Lineage, groups: tuple[_Linked, ...], broken: list[str]
    ) -> list[_Linked]:
        """The entries in it and in its groups, each with the number that is standard."""
        found: list[_Linked] = []
        for element in (each for part in owner.parts for each in part.under(*_ENTRIES)):
            entry = self._entry(element, parent, (*owner.above, owner.parts[0]))
            if entry is None:
                limits = (e for e in element.under("constraints") if e["type"] == "min")
                is_due = (groups and groups[0].least) or any(as_number(e["value"]) for e in limits)
                broken += [tidy(element["name"])] if is_due else []
            elif entry.is_group:
                found += self._group(entry, parent, groups, broken)
            else:
                usual = int(min(entry.most, as_number(element["defaultAmount"])))  # New Recruit's
                entry.groups, entry.number = groups, max(entry.least, usual) * (not entry.is_hidden)
                found.append(entry)
        return found

    def _group(
        self, group: _Linked, parent: Lineage, groups: tuple[_Linked, ...], broken: list[str]
    ) -> list[_Linked]:
        found = self._inside(group, parent, (group, *groups), broken)
        key = "defaultSelectionEntryId"
        usual = group.modifiers.applied(key, group.parts[-1][key] or group.parts[0][key])
        _fill(found, group.least - sum(each.number for each in found), usual)
        for each in found if group.is_hidden else ():
            each.number, each.is_hidden = 0, True
        return found

    def _profiles(
        self, parts: list[ListNode], lineage: Lineage, broken: list[str], depth: int = 0
    ) -> Iterator[Profile]:
        keys = "profiles", "rules", "infoLinks", "infoGroups"
        for element in (each for part in parts for each in part.under(*keys)):
            self._spend(1)
            self._check_depth(depth, element)
            if not (own := self._parts(element)):
                if element["type"] == "rule":  # whose name is all that is needed
                    yield Profile(tidy(element["name"]), "Rule", {})
                else:
                    broken.append(tidy(element["name"]))
                continue
            modifiers = ActiveModifiers.of(own, lineage, self._counts, self._spend)
            is_hidden = any(each["hidden"] == "true" for each in own)
            if modifiers.applied("hidden", str(is_hidden).lower()) == "true":
                continue
            if own[0].under(*keys):
                yield from self._profiles(own[:1], lineage, broken, depth + 1)
                continue
            stats = own[0].under("characteristics")
            self._spend(len(stats) * (1 + len(modifiers.found)) // 10)
            profile = profile_of(own[0])
            values = profile.values | {
                each["name"]: modifiers.applied(each["typeId"], profile.values[each["name"]])
                for each in stats
            }
            yield replace(
                profile, name=tidy(modifiers.applied("name", profile.name)), values=values
            )


def _fill(entries: list[_Linked], wanted: int, usual: str) -> None:
    """Make a choice that is due: the default, or else what looks most like one.

    Many a default names an id that no longer exists.
    """
    open_ones = [each for each in entries if not each.is_hidden and each.number < each.most]
    defaults = [each for each in entries if usual and usual in each.lineage[-1]]
    is_squad = wanted > 2 or (wanted > 1 and any(each.type != "upgrade" for each in open_ones))
    defaults = defaults or [each for each in open_ones if _STANDARD.search(each.name)][:1]

    def rank(entry: _Linked) -> tuple[float, ...]:
        is_swap = entry.name.lower().startswith(("exchange", "replace", "upgrade"))
        is_replaced = any(entry.name.lower() in g.parts[0]["name"].lower() for g in entry.groups)
        return (entry.most < wanted,) if is_squad else (abs(entry.cost), is_swap, not is_replaced)

    # A squad is filled with its rank and file, and two hands with two different things.
    rest = sorted(open_ones, key=rank)
    for step in MAX_NUMBER if is_squad else 1, MAX_NUMBER:
        for each in dict.fromkeys(defaults + rest):
            if (taken := min(wanted, step, each.most - each.number)) > 0:
                each.number, wanted = each.number + taken, wanted - taken
                each.is_guess = each not in defaults and len(open_ones) > 1
