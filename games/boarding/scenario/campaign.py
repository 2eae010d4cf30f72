"""Boarding actions in a campaign. A ship's troops and officers fight in her place."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar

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
from ....scenarios.plugins.handover import Vessel
from ....scenarios.plugins.table_kit import Data, without
from ....scenarios.scenario import Scenario
from ....scenarios.schema.model import parse
from ....scenarios.schema.naming import spare_name
from ..rules.codes import MAX_UNITS
from ..text.words import SIDE_NAMES
from .armies import unit_names
from .armoury import Armoury
from .beachhead import aboard
from .capture import capture, rested
from .forces import BOARDERS, CREW, UNITS, officer_profile
from .library import LIBRARY
from .schema import GroupFile, UnitFile, UnitStatus
from .troops import PARTY, alive, with_leaders

_ORDINARY = 2  # a void stat


def _marked(officer: str) -> str:
    """The profile by which an officer is known in a unit, and found again."""
    return f"{officer[:50].strip()} (officer)"


def _unit(unit: UnitFile, name: str, armoury: Armoury) -> Combatant:
    left, full = sum(map(alive, unit.models)), sum(each.count for each in unit.models)
    wounds = sum(each.wounds_taken for each in unit.models)
    damage = [f"{left} of {full} models" if left < full else counted(full, "model")]
    damage += [f"{counted(wounds, 'wound')} taken"] * (wounds > 0)
    damage += [f"{counted(unit.weapons_lost, 'weapon')} lost"] * (unit.weapons_lost > 0)
    fate = MemberStatus.FLED if unit.escaped_by else MemberStatus.READY
    return Combatant(
        name,
        MemberKind.UNIT,
        without(long_form(rested(unit, name)), "name"),
        fate=MemberStatus.CAPTURED if unit.captured else fate if left else MemberStatus.LOST,
        title=armoury.profile_of(max(unit.models, key=lambda each: each.count), ()).name,
        damage=tuple(damage),
    )


def _officers(unit: UnitFile, known: Mapping[str, str]) -> Iterator[Combatant]:
    for group in unit.models:
        if group.profile in known:
            fate = MemberStatus.READY if alive(group) else MemberStatus.FALLEN
            fate = MemberStatus.CAPTURED if unit.captured else fate
            yield Combatant(known[group.profile], MemberKind.OFFICER, {}, fate=fate)


def _army(pieces: Sequence[Combatant], profiles: list[Data], taken: list[str]) -> list[Data]:
    def party() -> str:
        taken.append(spare_name(PARTY, taken))
        return taken[-1]

    leaders = []
    for officer in (each for each in pieces if each.kind == MemberKind.OFFICER):
        own = officer.data["models"][0]
        profiles.append({"name": _marked(officer.name), "like": own["profile"]})
        gear = only(own, ("weapons", "melee", "grenades", "rules"))
        leaders.append(parse(GroupFile, gear | {"profile": profiles[-1]["name"]}))
    units = [parse(UnitFile, entry_of(each)) for each in pieces if each.kind == MemberKind.UNIT]
    return long_form(with_leaders(units, leaders, party)[0])


class BoardingCampaign(CampaignKit):
    models: ClassVar = {MemberKind.UNIT: UnitFile, MemberKind.OFFICER: UnitFile}
    fields = MemberKind.OFFICER, MemberKind.UNIT
    damage_keys = ("weapons_lost",)
    mentions = ("turn",)

    def read(self, scenario: Scenario, kinds: Mapping[str, MemberKind]) -> list[Combatant]:
        file, found = capture(scenario.file, scenario.opening), []
        armoury = Armoury.of(file)
        known = {_marked(name): name for name, kind in kinds.items() if kind == MemberKind.OFFICER}
        for side, key in enumerate(SIDE_NAMES):
            units = getattr(file, key).units, getattr(scenario.file, key).units
            for name, unit, typed in zip(unit_names(file, side, armoury), *units, strict=False):
                pieces = list(_officers(unit, known))
                if own := [each for each in unit.models if each.profile not in known]:
                    piece = _unit(unit.model_copy(update={"models": own}), name, armoury)
                    place = {} if unit.at == "gone" else only(long_form(typed), ("at",))
                    passing = without(long_form(typed), "name", "models", *piece.data)
                    piece = replace(piece, kind=kinds.get(name, piece.kind))
                    pieces.append(replace(piece, place=place, passing=passing))
                is_seen = UnitStatus.REVEALED in unit.status or not file.rulings.blips
                found += [replace(each, side=side, is_seen=is_seen) for each in pieces]
        return found

    def write(self, base: Data, sides: Sides) -> Data:
        profiles, armies = list(base.get("profiles", [])), {}
        taken = [each.name for side in sides for each in side]
        for key, pieces in zip(SIDE_NAMES, sides, strict=True):
            ships = [{"name": each.name} for each in pieces if each.kind == MemberKind.SHIP]
            army = base.get(key, {}) | (ships[0] if ships else {})
            armies[key] = army | {"units": _army(pieces, profiles, taken)}
        return base | armies | {"profiles": profiles}

    def alone(self, one: Combatant) -> Data:
        return LIBRARY.pieces[0].trial(entry_of(one))

    def set_up(self, random: Random, defender: Combatant | None) -> Data:
        size, hull = (defender.size, defender.hull) if defender else ("light-cruiser", 1)
        ship = Vessel(defender.name if defender else "a ship", size, 1 - hull)
        return aboard(ship, random) | {key: {"units": ["1 trooper"]} for key in SIDE_NAMES}

    def stand_in(self, kind: MemberKind, size: str) -> Data:
        return {"models": [{"profile": "trooper"}]}

    def converted(self, kind: MemberKind, size: str, others: Sequence[Data]) -> Combatant:
        stats = defaultdict(lambda: _ORDINARY, [each for data in others for each in data.items()])
        profile = long_form(officer_profile("ship's officer", stats))
        data = {"models": [{"profile": profile["name"]}]}
        return Combatant("", kind, data, definitions={"profiles": [profile]})

    def ships_company(self, size: str, side: int) -> list[Combatant]:
        stock = (CREW if side else BOARDERS)[: UNITS[size]]
        units = (long_form(parse(UnitFile, each)) for each in stock)
        return [Combatant(each["name"], MemberKind.UNIT, without(each, "name")) for each in units]

    def vacated(self, data: Data, side: int) -> Data:
        return data | {SIDE_NAMES[side]: without(data[SIDE_NAMES[side]], "blips")}

    def room_for(self, pieces: Sequence[Combatant], side: int) -> int:
        return MAX_UNITS + sum(each.kind == MemberKind.OFFICER for each in pieces)

    def repaired(self, data: Data, in_port: bool) -> Data:
        mended = ("wounds_taken", "left") if in_port else ("wounds_taken",)
        models = [without(each, *mended) for each in data["models"]]
        return without(data, "weapons_lost") | {"models": models}


CAMPAIGN = BoardingCampaign()
