"""Void dancing in a campaign."""

from collections.abc import Mapping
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
from ..rules.codes import FULL_CREW, MAX_OFFICERS, PER_SIDE, Fate, Part, Side
from ..rules.records import Design, Ship
from ..text.words import spoken
from .capture import capture, rested
from .crews import OfficerFile
from .naming import listed_ships, names_in, outfits_in
from .schema import ShipFile
from .ships import PASSING

_PARTS = "out", "disabled", "destroyed"
_STOCKS = {"salvoes_left": ("salvo", "salvoes"), "squadrons_left": ("squadron", "squadrons")}
_FATES = {
    Fate.DESTROYED: MemberStatus.LOST,
    Fate.SURRENDERED: MemberStatus.CAPTURED,
    Fate.GONE: MemberStatus.FLED,
}
_SIZES = {"transport": "raider", "grand-cruiser": "battleship"}


def _damage(data: Data, ship: Ship, design: Design) -> tuple[str, ...]:
    told = [f"Hull {ship.hull} of {design.hull}", *["crippled"] * (ship.hull == 0)]
    told += [f"Population {ship.population}"] * (ship.population < FULL_CREW)
    told += [f"Morale {ship.morale}"] * (ship.morale < design.morale)
    told += [f"{part} {key}" for key in _PARTS for part in data.get(key, [])]
    for key, words in _STOCKS.items():
        stocks = data.get(key, {}).items()
        told += [f"{counted(left, *words)} left in the {label}" for label, left in stocks]
    return tuple(told)


def _entry(ship: Combatant) -> Data:
    officers = [entry_of(each) for each in ship.aboard if each.kind == MemberKind.OFFICER]
    return tidied(entry_of(ship) | {"officers": officers})


class DanceCampaign(CampaignKit):
    models: ClassVar = {MemberKind.SHIP: ShipFile, MemberKind.OFFICER: OfficerFile}
    most = PER_SIDE, PER_SIDE
    most_officers = MAX_OFFICERS
    players_sides = (Side.PLAYERS,)
    damage_keys = *_PARTS, *_STOCKS, "population", "morale"
    mentions = "quarry", "turn"

    def read(self, scenario: Scenario, kinds: Mapping[str, MemberKind]) -> list[Combatant]:
        position, file = scenario.opening, capture(scenario.file, scenario.opening)
        outfits, found = outfits_in(file), []
        names = names_in(file, outfits)
        for index, _, ship in listed_ships(file):
            now, design = position.state.ships[index], position.setup.designs[index]
            data = without(long_form(rested(ship, "")), "officers")
            for key in data.keys() & _PARTS:  # the shields are put right first
                data[key] = [each for each in data[key] if each != spoken(Part.SHIELDS)]
            officers = zip(names.officers[index], long_form(ship.officers), strict=True)
            weapons = (long_form(each.file) for each in outfits[index].weapons)
            combatant = Combatant(
                names.ships[index],
                MemberKind.SHIP,
                tidied(data),
                side=index // PER_SIDE,
                passing=only(long_form(ship), (*PASSING, "fate")),
                aboard=tuple(
                    Combatant(name, MemberKind.OFFICER, without(each, "name"))
                    for name, each in officers
                ),
                fate=_FATES.get(now.fate, MemberStatus.READY),
                is_seen=now.fate != Fate.ABSENT,
                is_fit=now.hull > 0,
                title=names.classes[index],
                damage=_damage(data, now, design),
                size=_SIZES.get(slug(design.ship_class), slug(design.ship_class)),
                hull=now.hull / design.hull,
                full_hull=design.hull,
                weapons=tuple(zip(names.weapons[index], weapons, strict=True)),
            )
            found.append(combatant)
        return found

    def write(self, base: Data, sides: Sides) -> Data:
        return base | {"players": [*map(_entry, sides[0])], "npc": [*map(_entry, sides[1])]}

    def set_up(self, random: Random, defender: Combatant | None) -> Data:
        return {"players": [{"class": "frigate"}], "npc": [{"class": "frigate"}]}

    def stand_in(self, kind: MemberKind, size: str) -> Data:
        stock = "grand-cruiser" if size == "battleship" else size
        return {"class": stock} if kind == MemberKind.SHIP else {}

    def relabelled(self, data: Data, labels: Mapping[str, str | None]) -> Data:
        parts = {
            key: [now for each in data[key] if (now := labels.get(each, each))]
            for key in data.keys() & _PARTS
        }
        stocks = {
            key: {now: left for each, left in data[key].items() if (now := labels.get(each, each))}
            for key in data.keys() & _STOCKS
        }
        return tidied(data | parts | stocks)

    def repaired(self, data: Data, in_port: bool) -> Data:
        if in_port:
            return without(data, *_PARTS, *_STOCKS, "population", "morale")
        first = next((key for key in ("disabled", "out") if data.get(key)), None)
        return tidied(data | {first: data[first][1:]}) if first else data


CAMPAIGN = DanceCampaign()
