"""Fleet action in a campaign. A ship joins her side's fleet as a Line Officer's flagship."""

import copy
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from ....rules.core import VoidmindError
from ....rules.core.action_space import slug
from ....rules.text.wording import counted
from ....scenarios.campaigns.kit import (
    CampaignKit,
    Combatant,
    MemberKind,
    MemberStatus,
    Sides,
    entry_of,
    only,
)
from ....scenarios.editing.forms import long_form
from ....scenarios.plugins.table_kit import Data, without
from ....scenarios.scenario import Scenario
from ....scenarios.schema.model import parse
from ..rules.codes import FIRST_LINE, FIRST_STAFF, IN_LINE, MAX_UNITS, Condition
from .build import names_in
from .capture import capture, surviving_fleet
from .menus import UnitTypes
from .muster import ELEMENT_KEYS
from .schema import BattleFile, CharacterFile, CommanderFile, FleetFile, TypeFile
from .table import KIT

_SIDES = "blue", "red"
_LINE = ELEMENT_KEYS[:IN_LINE]
_MOST_LINE_OFFICERS = FIRST_STAFF - FIRST_LINE
_HULL = {Condition.READY: 1, Condition.DISRUPTED: 0.5, Condition.BROKEN: 0.25}
_TYPES = {
    "raider": "frigate",
    "frigate": "frigate",
    "battlecruiser": "heavy",
    "battleship": "heavy",
}
_EDGES = "advantage", "disadvantage"


def _commanders(fleet: FleetFile) -> list[CommanderFile]:
    return [each for each in (fleet.flag_officer, *fleet.line_officers) if each]


def _ship(file: CommanderFile, side: int, types: UnitTypes) -> Combatant:
    is_lost = file.condition == Condition.OVERRUN
    return Combatant(
        file.name,
        MemberKind.SHIP,
        only(long_form(file), ("flagship", "condition")),
        side,
        fate=MemberStatus.LOST if is_lost else MemberStatus.READY,
        is_fit=file.condition != Condition.BROKEN,
        title=types.names[types.number_of(file.flagship or "")],
        damage=(slug(file.condition).capitalize(),),
        hull=_HULL.get(file.condition, 0),
    )


def _as_lead(file: BattleFile, name: str) -> Data:
    own = file.players_ship
    return own.ship if own and own.ship and own.unit == name else {}


def _fleet(file: FleetFile, name: str, side: int, officers: Sequence[str]) -> Combatant:
    fallen = tuple(
        Combatant(each.name, MemberKind.OFFICER, {}, side, fate=MemberStatus.FALLEN)
        for each in _commanders(file)
        if each.name and each.condition == Condition.OVERRUN
    )
    entry = long_form(file)
    fleet = Combatant(
        name,
        MemberKind.FLEET,
        {},
        side,
        place={key: only(entry.get(key, {}), _EDGES) for key in _LINE},
        passing=only(entry, ("stress", "free_cohesion")),
        aboard=fallen,
        fate=MemberStatus.LOST,
        title="fleet",
        called=tuple(officers[: len(_commanders(file))]),
    )
    with suppress(VoidmindError):  # it has no unit left
        left = surviving_fleet(file, side)
        units = Counter(each.condition for each in _commanders(left))
        for stack in (*left.reserve, *(s for key in _LINE for s in getattr(left, key).units)):
            units[stack.condition] += stack.count
        hurt = [
            f"{units[each]} {slug(each).capitalize()}" for each in _HULL if each and units[each]
        ]
        damage = counted(units.total(), "unit"), *hurt, f"Fleet Train {left.train}"
        data = without(long_form(left), "name")
        return replace(fleet, data=data, fate=MemberStatus.READY, damage=damage)
    return fleet


def _best_dice(ship: Combatant) -> Data:
    """Her best officer commands her."""
    dice = [each.data["dice"] for each in ship.aboard if "dice" in each.data]
    return {"dice": max(dice)} if dice else {}


def _entry(pieces: Sequence[Combatant]) -> Data:
    fleet = next(each for each in pieces if each.kind == MemberKind.FLEET)
    entry: Data = {"name": fleet.name} | fleet.data | without(fleet.place, *_LINE)
    entry |= {key: fleet.data.get(key, {}) | fleet.place.get(key, {}) for key in _LINE}
    element = entry.get("flag_officer", {}).get("element")
    place = {"element": element if element in _LINE else _LINE[2]}
    ships = [
        {"name": each.name} | each.data | _best_dice(each) | place
        for each in pieces
        if each is not fleet
    ]
    return entry | {"line_officers": [*entry.get("line_officers", []), *ships]}


def _units(fleet: Combatant) -> Counter[tuple[str, str]]:
    """By element and type, with the flagships."""
    file = FleetFile.model_validate(fleet.data)
    own = [parse(TypeFile, each) for each in fleet.definitions.get("unit_types", [])]
    types, found = UnitTypes(BattleFile.model_construct(unit_types=own)), Counter()
    for key in ELEMENT_KEYS:
        for stack in file.reserve if key == "reserve" else getattr(file, key).units:
            found[key, types.names[types.number_of(stack.type)]] += stack.count
    for each in _commanders(file):
        kind = types.names[types.number_of(each.flagship or "")]
        found[ELEMENT_KEYS[each.element or 0], kind] += 1
    return found


def _rallied(data: Any, in_port: bool) -> Any:
    if isinstance(data, list):
        return [_rallied(each, in_port) for each in data]
    if not isinstance(data, dict):
        return data
    is_broken = data.get("condition") == slug(Condition.BROKEN) and not in_port
    rest = {key: _rallied(each, in_port) for key, each in without(data, "condition").items()}
    return rest | {"condition": slug(Condition.DISRUPTED)} if is_broken else rest


class FleetCampaign(CampaignKit):
    models: ClassVar = {
        MemberKind.FLEET: FleetFile,
        MemberKind.SHIP: CommanderFile,
        MemberKind.OFFICER: CharacterFile,
    }
    fields = MemberKind.FLEET, MemberKind.SHIP
    needs = (MemberKind.FLEET,)
    lead_game = "void"
    mends_hull = False  # to rally isn't to repair
    damage_keys = "condition", "train"
    unkept_keys: ClassVar = {MemberKind.SHIP: ("dice", "element")}
    mentions = ("turn",)

    def read(self, scenario: Scenario, kinds: Mapping[str, MemberKind]) -> list[Combatant]:
        file = capture(scenario.file, scenario.opening)
        names, types, found = names_in(file), UnitTypes(file), []
        for side, fleet in enumerate((file.blue, file.red)):
            ships = [
                each for each in fleet.line_officers if kinds.get(each.name) == MemberKind.SHIP
            ]
            line = [each for each in fleet.line_officers if each not in ships]
            own = fleet.model_copy(update={"line_officers": line})
            found.append(_fleet(own, names.fleets[side], side, names.officers[side]))
            found += [
                replace(_ship(each, side, types), as_lead=_as_lead(file, each.name))
                for each in ships
            ]
            found += [
                Combatant(each.name, MemberKind.OFFICER, only(long_form(each), ["dice"]), side)
                for each in fleet.staff or ()
                if kinds.get(each.name) == MemberKind.OFFICER
            ]
        return found

    def write(self, base: Data, sides: Sides) -> Data:
        data = without(base, "players_ship") | dict(zip(_SIDES, map(_entry, sides), strict=True))
        for side, pieces in zip(_SIDES, sides, strict=True):
            for each in filter(lambda each: each.as_lead, pieces):
                ship = without(each.as_lead, "npc", "allies")
                data["players_ship"] = {"unit": each.name, "side": side, "ship": ship}
        return data

    def alone(self, one: Combatant) -> Data:
        stock = Combatant("?", MemberKind.FLEET, self.stand_in(MemberKind.FLEET, ""))
        if one.kind == MemberKind.OFFICER:
            one = replace(stock, data=stock.data | {"staff": [entry_of(one)]})
        own = [one] if one.kind == MemberKind.FLEET else [stock, one]
        return self.write({}, [[stock], own] if one.side else [own, [stock]])

    def set_up(self, random: Random, defender: Combatant | None) -> Data:
        assert KIT.blank
        return KIT.blank()

    def stand_in(self, kind: MemberKind, size: str) -> Data:
        if kind == MemberKind.FLEET:
            return long_form(FleetFile.model_validate(self.set_up(Random(), None)["blue"]))
        return {"flagship": _TYPES.get(size, "cruiser")} if kind == MemberKind.SHIP else {}

    def with_hull(self, ship: Combatant, share: float) -> Data:
        condition = max(each for each, most in _HULL.items() if share <= most)
        return without(ship.data, "condition") | (
            {"condition": slug(condition)} if condition else {}
        )

    def making_room(self, guest: Combatant, newcomers: int) -> Combatant:
        """In a fleet that is as large as can be, ships take the place of its commonest units."""
        data = copy.deepcopy(guest.data)
        lists = data.get("reserve", []), *(data.get(key, {}).get("units", []) for key in _LINE)
        stacks = [each for units in lists for each in units]
        units = (
            sum(each.get("count", 1) for each in stacks) + 1 + len(data.get("line_officers", []))
        )
        for _ in range(units + newcomers - MAX_UNITS):
            max(stacks, key=lambda each: each.get("count", 1))["count"] -= 1
        return replace(guest, data=data)

    def room_for(self, pieces: Sequence[Combatant], side: int) -> int:
        """One fleet, which comes first, and a ship for each Line Officer that it lacks."""
        return 1 + _MOST_LINE_OFFICERS - len(pieces[0].data.get("line_officers", []))

    def replenished(self, now: Combatant, full: Combatant) -> Data:
        """Units that have only changed element aren't missing. A lost flagship has no officer."""
        data, has, had = copy.deepcopy(now.data), _units(now), _units(full)
        short = Counter(kind for _, kind in had.elements())
        short -= Counter(kind for _, kind in has.elements())
        room = MAX_UNITS - has.total()
        for (key, kind), gap in (had - has).items():
            if count := min(gap, short[kind], room):
                short[kind], room = short[kind] - count, room - count
                own = data if key == "reserve" else data.setdefault(key, {})
                stacks = own.setdefault(key if key == "reserve" else "units", [])
                stacks.append({"count": count, "type": kind})
        return data | {"train": max(now.data["train"], full.data["train"])}

    def repaired(self, data: Data, in_port: bool) -> Data:
        return _rallied(data, in_port)


CAMPAIGN = FleetCampaign()
