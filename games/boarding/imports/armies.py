"""A roster's units, or a catalogue's at their smallest with their standard wargear."""

from collections.abc import Iterator, Sequence
from typing import Any

from ....rules.core import VoidmindError
from ....scenarios.decks import generate_deck
from ....scenarios.imports.battlescribe.selections import ArmyList, Selection
from ....scenarios.imports.section import Data, Remarks, SectionWriter
from ..rules.codes import MAX_GROUPS, MAX_UNITS
from ..scenario.from_map import scenario_for as on_deck
from .outfits import define_blade, define_gun, group_of
from .squads import Figure, Index, UnitReader, is_transport, is_unit, lines_in
from .stat_lines import is_walker
from .wargear import wargear_in


def convert(army: ArmyList, writer: SectionWriter) -> None:
    index = Index(army)
    for top in army.selections:
        vehicles = [each.name for each in top.offered() if is_transport(each)]
        writer.leave_out(army.name, vehicles, "vehicles and buildings, which can't board")
        if lines_in(top.offered()):
            for unit in _units_in(top):
                _add_unit(unit, index, writer)
        elif top.broken_links == [top.name]:
            writer.leave_out(army.name, [top.name], "in a missing file")
        elif not vehicles and (army.is_roster or top.type != "upgrade"):
            writer.leave_out(army.name, [top.name], "not units")
    if not army.is_roster:
        _add_options(army, writer)


def _units_in(top: Selection) -> Iterator[Selection]:
    return (each for each in top.offered() if each is top or is_unit(each))


def _add_unit(unit: Selection, index: Index, writer: SectionWriter) -> None:
    army, name = index.army, unit.custom_name or unit.name
    parts = unit.chosen(lambda each: is_unit(each) or is_transport(each))
    broken = [link for each in parts for link in each.broken_links]
    if broken and army.lacks_files:
        return writer.leave_out(army.name, [name], "partly in a missing file")
    writer.leave_out(name, broken, "broken links")
    squad = UnitReader(unit, index, remarks := Remarks(writer, name))
    figures = squad.figures()
    walkers = [each for each in figures if is_walker(each.profile)]
    bodies = [[each] for each in walkers] + [[f for f in figures if not is_walker(f.profile)]]
    if len(walkers) > 1:
        remarks.note("each walker is a unit of its own")
    copies = unit.number if army.is_roster and unit.type != "model" else 1
    for body in filter(None, bodies):
        data = {"name": name} | _unit_of(body, squad)
        for _ in range(copies):
            if army.is_roster:
                writer.add("units", data)
            else:
                writer.define("units", data, army.name)
    if army.is_roster:
        named = (each.custom_name for each in unit.chosen(is_unit) if each is not unit)
        writer.leave_out(name, named, "only a whole unit has a name here")
    for option in (each for part in unit.chosen(is_unit) for each in part.options):
        if squad.is_model(option) and lines_in([option]):  # one that the unit may take
            _add_profile(option, squad, figures)


def _add_profile(model: Selection, squad: UnitReader, figures: list[Figure]) -> None:
    if lines_in([model])[0].name not in (each.profile.name for each in figures):
        for figure in squad.figures_of(model, 1):
            squad.arm(figure, figure.options)
            group_of(figure, squad.remarks, squad.unit.name, squad.index.army.name)
            figures.append(figure)


def _unit_of(figures: list[Figure], squad: UnitReader) -> Data:
    def likeness(figure: Figure) -> tuple[Any, ...]:
        return figure.profile.name, figure.profile.text, figure.cost, *(g.name for g in figure.gear)

    alike: dict[tuple[Any, ...], list[Figure]] = {}
    for figure in figures:
        alike.setdefault(likeness(figure), []).append(figure)
    groups: dict[str, Data] = {}
    for same in sorted(alike.values(), key=len, reverse=True):
        group = group_of(same[0], squad.remarks, squad.unit.name, squad.index.army.name)
        groups.setdefault(str(group), {"count": 0} | group)["count"] += len(same)
    models = list(groups.values())
    for extra in models[MAX_GROUPS:]:
        models[0]["count"] += extra["count"]
        remark = f"a unit has at most {MAX_GROUPS} kinds of model, so some {{}} are like the rest"
        squad.remarks.list_name(remark, extra["profile"])
    unit: Data = {"models": models[:MAX_GROUPS]}
    for key in "scout", "deep_strike":
        if all(any(getattr(each, key) for each in figure.gear) for figure in figures):
            unit[key] = True
    return unit


def _add_options(army: ArmyList, writer: SectionWriter) -> None:
    """Every weapon in the catalogue, whoever may take it."""
    remarks = Remarks(writer, f"Options in {army.name}")
    options = {each.name: each for each in army.offered() if each.type == "upgrade"}
    for option in options.values():
        is_named_already = option in army.selections and option.broken_links == [option.name]
        if is_named_already or lines_in(option.offered()):
            continue
        if any(map(is_transport, option.offered())):
            continue
        for gear in wargear_in(option, remarks):
            if gear.modes:
                define_gun(gear.modes, remarks, army.name)
            elif gear.blade:
                define_blade(gear.blade, remarks, army.name)


def scenario_for(forces: Sequence[tuple[str, list[Data]]]) -> dict[str, Any]:
    """The first army boards, and the second holds a deck that has room for both."""
    for name, units in forces:
        if len(units) > MAX_UNITS:
            raise VoidmindError(f"{name} has {len(units)} units, and a side can have {MAX_UNITS}.")
    size = min(3, max(len(units) for _, units in forces) // 4)
    scenario = on_deck("", generate_deck(1, 18 + 4 * size, 11 + 2 * size))
    armies = ({"name": name, "units": units} for name, units in forces)
    kept = {key: each for key, each in scenario.items() if key in ("deck", "front", "rulings")}
    return kept | dict(zip(("attacker", "defender"), armies, strict=True))
