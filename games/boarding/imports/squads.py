"""Finding a unit's models in its selections, and which of them carries what.

Catalogues differ: a stat line or a gun may hang on the model, on its unit, or on neither.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ....scenarios.files.spelling import loose_key
from ....scenarios.imports.battlescribe.selections import ArmyList, Profile, Selection
from ....scenarios.imports.section import Remarks
from ..rules.codes import MAX_MODELS
from .stat_lines import is_stat_line, is_vehicle
from .wargear import Wargear, own_wargear, wargear_in
from .weapons import is_weapon

_LEADER = re.compile("(?i)sergeant|leader|champion|commander")
_SQUAD = re.compile("(?i)squad|mob|platoon|brood|pack")
_GUESSED_SIZES = 5, 10  # of a squad whose stat line is named for one model, and for several


@dataclass
class Figure:
    """One model."""

    profile: Profile
    cost: float = 0
    gear: list[Wargear] = field(default_factory=list)
    options: Sequence[Selection] = ()
    is_alone: bool = False  # the only one of its entry, as a sergeant is

    @property
    def main_guns(self) -> list[Wargear]:
        return [each for each in self.gear if each.is_main_gun]


def _stem(name: str) -> str:
    """The same for "Veterans" and "Veteran w/ Flamer"."""
    name = re.split(r"(?i) with | w/", name)[0]
    return re.sub("men$", "man", loose_key(name)).removesuffix("s")


def lines_in(selections: Iterable[Selection]) -> list[Profile]:
    return [profile for each in selections for profile in each.profiles if is_stat_line(profile)]


def is_unit(selection: Selection) -> bool:
    """Within another, as a platoon's squads or a captain's guard are."""
    if selection.type == "model" or not lines_in(selection.offered()):
        return False
    is_counted = any(_stem(each.name) == _stem(selection.name) for each in selection.children)
    has_models = any(each.type == "model" for each in selection.children)
    return selection.type == "unit" or has_models or is_counted


def is_transport(selection: Selection) -> bool:
    return any(map(is_vehicle, selection.profiles))


@dataclass(frozen=True)
class Index:
    """What a whole list has, for an entry that lacks its own."""

    army: ArmyList

    @cached_property
    def lines(self) -> dict[str, Profile]:
        return {_stem(each.name): each for each in reversed(lines_in(self.army.offered()))}

    @cached_property
    def weapons(self) -> dict[str, Profile]:
        found = (profile for each in self.army.offered() for profile in each.profiles)
        return {loose_key(each.name): each for each in found if is_weapon(each)}


@dataclass
class UnitReader:
    unit: Selection
    index: Index
    remarks: Remarks

    @cached_property
    def _lines(self) -> list[Profile]:
        return lines_in(self.unit.chosen(is_unit))

    def is_model(self, selection: Selection) -> bool:
        if is_unit(selection) or is_transport(selection):
            return False
        is_named = _stem(selection.name) in self.index.lines
        return selection.type == "model" or bool(lines_in([selection])) or is_named

    def _models_in(self, owner: Selection) -> Iterator[Selection]:
        for each in owner.children:
            if self.is_model(each):
                yield each
            elif not is_unit(each):
                yield from self._models_in(each)

    def figures(self) -> list[Figure]:
        unit, models = self.unit, list(self._models_in(self.unit))
        if unit.type == "model" and lines_in([unit]):
            models = [unit, *(each for each in models if each.type == "model")]
        elif not models and not lines_in([unit]):
            models = list(filter(self.is_model, unit.options))[:1]
            for each in models:
                self.remarks.list_name("took one {}, since the file requires no model", each.name)
        copies = 1 if unit in models else unit.number
        found = [f for each in models for f in self.figures_of(each, max(1, each.number // copies))]
        if unit in models:
            return self._limited(found)
        counted = [self._line_of(each) for each in models if "additional" not in each.name.lower()]
        own = [each for each in lines_in([unit]) if each not in counted]
        found = self._limited(self._uncounted(own, len(found)) + found)
        if found:
            self._share_out(found)
        return found

    def _limited(self, figures: list[Figure]) -> list[Figure]:
        self.remarks.within("its number of models", len(figures), 0, MAX_MODELS)
        return sorted(figures, key=lambda each: not each.is_alone)[:MAX_MODELS]

    def _uncounted(self, lines: list[Profile], others: int) -> list[Figure]:
        """For stat lines that are on the unit itself."""
        counts = [1] * len(lines)
        troops = [n for n, each in enumerate(lines) if not _LEADER.search(each.name)]
        if troops and _SQUAD.search(self.unit.name) and not lines_in(self._models_in(self.unit)):
            is_plural = re.search("(s|men)$", lines[troops[0]].name)
            each_has = max(
                (e.number // self.unit.number for e in self._upgrades(self.unit)), default=1
            )
            size = (
                _GUESSED_SIZES[1] if is_plural else each_has if each_has > 1 else _GUESSED_SIZES[0]
            )
            counts[troops[0]] = max(1, size - len(lines) + 1)
            self.remarks.note(f"guessed {size + others} models, since the file doesn't count them")
        pairs = zip(lines, counts, strict=True)
        return [Figure(line, is_alone=n == 1) for line, n in pairs for _ in range(n)]

    def _line_of(self, model: Selection) -> Profile | None:
        stem = _stem(model.name)
        if own := lines_in([model]) or lines_in(model.chosen(lambda each: each.type == "model")):
            return next((each for each in own if _stem(each.name) == stem), own[0])
        inside = [each for each in lines_in([self.unit]) if _stem(each.name) in stem]
        alike = [each for each in self._lines if _stem(each.name) == stem]
        if found := alike or inside or [*filter(None, [self.index.lines.get(stem)])]:
            if not alike and not inside:
                self.remarks.list_name("took the stats of {} from another unit", model.name)
            return found[0]
        plain = sorted(self._lines, key=lambda each: bool(_LEADER.search(each.name)))
        if plain:
            self.remarks.note(f"'{model.name}' has no stats, so it has those of '{plain[0].name}'")
            return replace(plain[0], name=model.name)
        return self.remarks.leave_out(model.name, "no stats in the file")

    def _upgrades(self, owner: Selection) -> list[Selection]:
        def is_apart(each: Selection) -> bool:
            is_figure = self.is_model(each) if owner is self.unit else each.type == "model"
            return is_figure or is_unit(each) or is_transport(each)

        return list(owner.chosen(is_apart))[1:]

    def figures_of(self, model: Selection, count: int) -> list[Figure]:
        """Where there are fewer of a weapon than of the model, each goes to another."""
        if (line := self._line_of(model)) is None:
            return []
        count, cost = min(count, 10 * MAX_MODELS), model.cost / model.number
        own = list(own_wargear(model, self.remarks))
        made = [Figure(line, cost, [*own], model.options, count == 1) for _ in range(count)]
        self._note_guess(model)
        turn = 0
        for upgrade in self._upgrades(model):
            self._note_guess(upgrade)
            gear = list(wargear_in(upgrade, self.remarks))
            share = min(count, max(1, upgrade.number * count // model.number))
            is_pair = upgrade.number >= 2 * model.number
            for number in range(turn, turn + share):
                made[number % count].gear += gear * (1 + is_pair)
            turn += share % count
        return made

    def _note_guess(self, selection: Selection) -> None:
        if selection.is_guess and not (self.is_model(selection) and selection.number > 2):
            remark = "took {} as standard, since the file marks no default"
            self.remarks.list_name(remark, selection.name)

    def _share_out(self, figures: list[Figure]) -> None:
        """The unit's own wargear, and its cost."""
        unit, common = self.unit, list(own_wargear(self.unit, self.remarks))
        for figure in figures:
            figure.gear += common
        unpriced = [each for each in figures if each.cost <= 0]
        for figure in unpriced:
            figure.cost = unit.cost / unit.number / len(unpriced)
        upgrades = [(each, list(wargear_in(each, self.remarks))) for each in self._upgrades(unit)]
        upgrades.sort(
            key=lambda pair: (-pair[0].number, max((g.power for g in pair[1]), default=0))
        )
        leaders = [f for f in figures if _LEADER.search(f.profile.name)] or figures[:1]
        rest = [each for each in figures if not each.is_alone] or figures
        guns = sum(each.number for each, gear in upgrades if any(g.is_main_gun for g in gear))
        is_for_all = guns // unit.number >= len(figures)  # or else leaders keep what they have
        queue = figures if is_for_all else rest
        rearmed = 0
        for upgrade, gear in upgrades:
            self._note_guess(upgrade)
            share = max(1, upgrade.number // unit.number)
            is_gun = any(each.is_main_gun for each in gear)
            is_sidearm = not is_gun and any(each.modes or each.blade for each in gear)
            is_personal = is_sidearm and upgrade.cost > 0 and share == 1
            if len(figures) == 1:
                figures[0].gear += gear * min(2, share)
            elif _LEADER.search(f"{upgrade.group} {upgrade.name}") or is_personal:
                leaders[0].gear += gear
            elif not is_gun or (share == 1 and upgrade.cost <= 0 and not rest[0].main_guns):
                if is_sidearm and share < len(figures):
                    self.remarks.list_name("took {} to be for every model", upgrade.name)
                for figure in figures:
                    figure.gear += [] if is_gun and figure.main_guns else gear
            else:  # for that many models, in place of the usual gun
                unarmed = [each for each in queue if not each.main_guns][:share]
                swapped = [rest[(rearmed + n) % len(rest)] for n in range(share - len(unarmed))]
                rearmed += len(swapped)
                for figure in unarmed + swapped[: len(rest)]:
                    figure.gear = [each for each in figure.gear if not each.is_main_gun] + gear
        for figure in figures:
            is_leader = figure is leaders[0] and figure.is_alone
            shared = (
                each for each in unit.options if bool(_LEADER.search(each.group)) == is_leader
            )
            self.arm(figure, [*figure.options, *(shared if len(figures) > 1 else ())])

    def arm(self, figure: Figure, options: Sequence[Selection]) -> None:
        """A catalogue may offer a model's usual weapons only as things to replace, or for free."""
        if any(each.modes for each in figure.gear):
            return
        taken: list[Wargear] = []
        for group in dict.fromkeys(each.group for each in options):
            if found := re.search(r"(?i)(?:replace|exchange) (?:his |their )?(.*)", group):
                names = re.split(r"(?i) and/or | and | or |/| with| for", found[1])
                usual = [self.index.weapons.get(loose_key(each)) for each in names]
                owner = Selection("", profiles=list(filter(None, usual)))
                taken += own_wargear(owner, self.remarks)
        if not taken:
            free = [each for each in options if each.cost <= 0 and each.group]
            own = [e for e in free if e in figure.options or _LEADER.search(e.group)]
            offers = [(each, list(wargear_in(each, self.remarks.unheard()))) for each in own]
            rifles = [each for each, gear in offers if any(g.is_main_gun for g in gear)]
            pistols = [each for each, gear in offers if any(g.is_pistol for g in gear)]
            has_blade = any(each.blade for each in figure.gear)
            blades = [each for each, gear in offers if any(g.blade for g in gear) and not has_blade]
            for option in (rifles[:1] + pistols[:1] + blades[:1])[:2]:
                taken += wargear_in(option, self.remarks)
        for each in taken:
            self.remarks.list_name(
                "took {} as standard, since the file marks no default", each.name
            )
        figure.gear += taken
