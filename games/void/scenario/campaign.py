"""Void combat in a campaign. Any ship is kept as the players' would be written."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import ClassVar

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
    tidied,
)
from ....scenarios.editing.forms import long_form
from ....scenarios.plugins.table_kit import Data, without
from ....scenarios.scenario import Scenario
from ..rules.codes import (
    FIRST_NPC,
    MAX_OFFICERS,
    MAX_SHIPS,
    PLAYER,
    Condition,
    Critical,
    Ending,
    Fate,
    Side,
)
from ..rules.endings import is_ship_lost
from ..text.words import CONDITION_NAMES, CRITICAL_NAMES
from .build import names_in
from .capture import HOLDS, PLACE, capture
from .designs import Shipyard
from .schema import OfficerFile, PlayersFile, ShipFile
from .ships import listed_ships

_PASSING = "shields_left", "conditions", "fate"
_PUT_RIGHT = slug(Critical.FIRE), slug(Critical.SHIELD_GENERATOR)  # as soon as a fight is over
_ENGINARIUM = slug(Critical.ENGINARIUM)
_OF_THE_LEAD = "crew", "fuel_penalty"
_FATES = {
    Fate.DESTROYED: MemberStatus.LOST,
    Fate.FLED: MemberStatus.FLED,
    Fate.WARPED: MemberStatus.FLED,
    Fate.CAPTURED: MemberStatus.CAPTURED,
}
_BEARINGS = "fore", "starboard", "port", "fore", "starboard", "port"


def _is_disarmed(data: Data) -> bool:
    weapons = data.get("weapons", [])
    return bool(weapons) and all(each.get("offline") for each in weapons)


def _lasting(entry: Data, weapons: list[Data]) -> Data:
    data = without(entry, "name", "officers", "troops", *_PASSING, *PLACE, *HOLDS)
    conditions = entry.get("conditions", [])
    criticals = [each for each in entry.get("criticals", []) if each not in _PUT_RIGHT]
    data["criticals"] = criticals + [_ENGINARIUM] * (slug(Condition.ENGINARIUM) in conditions)
    if slug(Condition.WEAPONS) in conditions:
        data = without(data, "prow") | {"weapons": [each | {"offline": True} for each in weapons]}
    return tidied(data)


def _damage(data: Data, left: int, full: int, labels: list[str]) -> tuple[str, ...]:
    told = [f"Hull {left} of {full}"]
    told += [CRITICAL_NAMES[each] for each in Critical if slug(each) in data.get("criticals", [])]
    told += [CONDITION_NAMES[Condition.WEAPONS]] * _is_disarmed(data)
    for label, weapon in zip(labels, data.get("weapons", []), strict=False):
        if weapon.get("offline") and not _is_disarmed(data):
            told.append(f"{label} offline")
        if (shots := weapon.get("shots")) is not None:
            told.append(
                f"{counted(shots, 'shot')} left in the {label}" if shots else f"{label} empty"
            )
    if fuel := data.get("fuel_penalty"):
        told.append(f"-{fuel} for burnt fuel")
    return tuple(told)


def _company(ship: ShipFile) -> Iterator[Combatant]:
    for each in long_form(getattr(ship, "officers", [])):
        fate = MemberStatus.FALLEN if each.get("fallen") else MemberStatus.READY
        yield Combatant(
            each["name"], MemberKind.OFFICER, without(each, "name", "fallen"), fate=fate
        )
    for each in ship.troops["units"] if ship.troops else ():
        is_lost = all(group.get("left") == 0 for group in each["models"])
        yield Combatant(
            each["name"],
            MemberKind.UNIT,
            without(each, "name"),
            fate=MemberStatus.LOST if is_lost else MemberStatus.READY,
            game=VoidCampaign.troops_game,
            definitions=without(ship.troops, "units"),
        )


def _with_troops(ship: Combatant) -> Data:
    """One whose troops are all lost lists none, so that she doesn't get a stock force."""
    troops = [each for each in ship.aboard if each.kind == MemberKind.UNIT]
    units = [each for each in troops if each.fate == MemberStatus.READY]
    own = {"units": [*map(entry_of, units)]} | (units[0].definitions if units else {})
    return entry_of(ship) | {"troops": own} if troops else entry_of(ship)


def _as_lead(ship: Combatant) -> Data:
    entry = _with_troops(ship)
    if "weapons" in entry:  # the players' tubes hold one shot at a time
        entry["weapons"] = [
            without(each, "shots") if each.get("shots") else each for each in entry["weapons"]
        ]
    officers = [entry_of(each) for each in ship.aboard if each.kind == MemberKind.OFFICER]
    return tidied(without(entry, "conditions", "fate") | {"officers": officers})


def _with_a_track(ship: Combatant) -> Data:
    marks = {
        Condition.WEAPONS: _is_disarmed(ship.data),
        Condition.ENGINARIUM: _ENGINARIUM in ship.data.get("criticals", []),
    }
    track = {"conditions": [slug(each) for each, is_marked in marks.items() if is_marked]}
    entry = without(track | _with_troops(ship), "criticals", *_OF_THE_LEAD)
    if "weapons" in entry:
        entry["weapons"] = [without(each, "offline") for each in entry["weapons"]]
    return tidied(entry)


class VoidCampaign(CampaignKit):
    models: ClassVar = {MemberKind.SHIP: PlayersFile, MemberKind.OFFICER: OfficerFile}
    most = FIRST_NPC, MAX_SHIPS - FIRST_NPC
    most_officers = MAX_OFFICERS
    troops_game = "boarding"
    players_sides = (Side.PLAYERS,)
    damage_keys = "criticals", "fuel_penalty"
    unkept_keys: ClassVar = {MemberKind.OFFICER: ("fallen",)}
    mentions = "quarry", "turn"

    def read(self, scenario: Scenario, kinds: Mapping[str, MemberKind]) -> list[Combatant]:
        position, file = scenario.opening, capture(scenario.file, scenario.opening)
        setup, state, names, yard = position.setup, position.state, names_in(file), Shipyard(file)
        seen, found = position.seen_by(Side.PLAYERS).state.ships, []
        for (index, _, ship), (_, _, typed) in zip(
            listed_ships(file), listed_ships(scenario.file), strict=True
        ):
            weapons, labels = long_form(yard.weapons_of(ship)), names.weapon_labels(index)
            data, design = _lasting(long_form(ship), weapons), setup.designs[index]
            fate, left = _FATES.get(state.ships[index].fate), state.ships[index].hull
            if index == PLAYER and (is_ship_lost(setup, state) or state.ending == Ending.SHIP_LOST):
                fate = MemberStatus.LOST
            if state.ending == Ending.BEACHHEAD_WON and index == (state.boarded or FIRST_NPC):
                fate = MemberStatus.CAPTURED
            combatant = Combatant(
                names.ships[index],
                MemberKind.SHIP,
                data,
                side=int(index >= FIRST_NPC),
                place=only(long_form(typed), PLACE),
                passing=only(long_form(typed), _PASSING),
                aboard=tuple(_company(ship)),
                fate=fate or MemberStatus.READY,
                is_seen=seen[index].fate != Fate.ABSENT,
                is_fit=index == PLAYER or not _is_disarmed(data),
                is_lead=index == PLAYER,
                title=names.classes[index],
                damage=_damage(data, left, design.hull, labels),
                size=slug(design.ship_class),
                hull=left / design.hull,
                full_hull=design.hull,
                weapons=tuple(zip(labels, data.get("weapons", weapons), strict=True)),
            )
            found.append(combatant)
        return found

    def write(self, base: Data, sides: Sides) -> Data:
        (lead, *allies), npc = sides
        ships = {"allies": [*map(_with_a_track, allies)], "npc": [*map(_with_a_track, npc)]}
        return base | {"players": _as_lead(lead)} | ships

    def set_up(self, random: Random, defender: Combatant | None) -> Data:
        npc = [{"class": "frigate", "bearing": each} for each in _BEARINGS]
        return {"players": {"class": "frigate"}, "npc": npc}

    def stand_in(self, kind: MemberKind, size: str) -> Data:
        return {"class": size} if kind == MemberKind.SHIP else {}

    def carried(self, before: Data, after: Combatant) -> Data:
        """A track has no room for a crew, most Criticals, or one weapon being offline."""
        if after.is_lead or after.kind != MemberKind.SHIP:
            return after.data
        others = [each for each in before.get("criticals", []) if each != _ENGINARIUM]
        criticals = others + after.data.get("criticals", [])
        data = after.data | only(before, _OF_THE_LEAD) | {"criticals": criticals}
        if "weapons" in before and not _is_disarmed(before):
            pairs = zip(after.weapons, before["weapons"], strict=False)
            data["weapons"] = [now | only(then, ["offline"]) for (_, now), then in pairs]
        return tidied(data)

    def repaired(self, data: Data, in_port: bool) -> Data:
        """In the field the weapons come first, all together if the ship has none left."""
        weapons = [without(each, "shots") for each in data.get("weapons", [])]
        offline = [n for n, each in enumerate(weapons) if each.get("offline")]
        for number in offline if in_port or _is_disarmed(data) else offline[:1]:
            weapons[number] = without(weapons[number], "offline")
        criticals = [] if in_port else data.get("criticals", [])[0 if offline else 1 :]
        data = without(data, "fuel_penalty") | {"criticals": criticals}
        return tidied(data | {"weapons": weapons} if weapons else data)


CAMPAIGN = VoidCampaign()
