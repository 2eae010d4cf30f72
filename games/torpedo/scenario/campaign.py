"""The torpedo run in a campaign."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from ....rules.core.action_space import slug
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
from ..rules.codes import FLEET, Critical, Fate, ShipType
from ..rules.records import Design
from ..text.words import CRITICAL_NAMES
from .capture import capture, rested
from .classes import Shipyard, listed_ships
from .schema import ShipFile
from .ships import STATUS

_FATES = {
    Fate.HULK: MemberStatus.LOST,
    Fate.DESTROYED: MemberStatus.LOST,
    Fate.LEFT: MemberStatus.FLED,
    Fate.CAPTURED: MemberStatus.CAPTURED,
}


def _size(design: Design) -> str:
    if design.type == ShipType.ESCORT or design.hits <= 2:
        return "raider" if design.armour <= 4 else "frigate"
    if design.battleship or design.hits >= 12:
        return "battleship"
    if design.hits <= 6:
        return "light-cruiser"
    return "battlecruiser" if design.hits >= 10 or design.points >= 230 else "cruiser"


class TorpedoCampaign(CampaignKit):
    models: ClassVar = {MemberKind.SHIP: ShipFile}
    most = FLEET, FLEET
    hull_key, least_hull, weapons_key = "hits_left", 1, "guns"
    damage_keys = ("criticals",)
    mentions = "markers", "waves", "turn"

    def read(self, scenario: Scenario, kinds: Mapping[str, MemberKind]) -> list[Combatant]:
        position, file = scenario.opening, capture(scenario.file, scenario.opening)
        yard, found = Shipyard.of(file), []
        names, classes, labels = (
            yard.ship_names(file),
            yard.class_names(file),
            yard.gun_labels(file),
        )
        for (index, _, ship), (_, _, typed) in zip(
            listed_ships(file), listed_ships(scenario.file), strict=True
        ):
            now, design = position.state.ships[index], position.setup.designs[index]
            kept = rested(ship, "")
            criticals = [each for each in kept.criticals if each != Critical.SHIELDS]
            hits = f"{now.hits} of {design.hits} hits left" if design.hits > 1 else "intact"
            data = long_form(kept) | {"criticals": [*map(slug, criticals)]}
            combatant = Combatant(
                names[index],
                MemberKind.SHIP,
                data if criticals else without(data, "criticals"),
                side=index // FLEET,
                place=only(long_form(typed), ("at", "heading")),
                passing=only(long_form(typed), STATUS),
                fate=_FATES.get(now.fate, MemberStatus.READY),
                is_hulk=now.fate == Fate.HULK,
                is_seen=now.fate != Fate.ABSENT,
                title=classes[index],
                damage=(hits, *(CRITICAL_NAMES[each] for each in criticals)),
                size=_size(design),
                hull=now.hits / design.hits,
                full_hull=design.hits,
                weapons=tuple(zip(labels[index], long_form(yard.stats(ship).guns), strict=True)),
            )
            found.append(combatant)
        return found

    def write(self, base: Data, sides: Sides) -> Data:
        return base | {"blue": [*map(entry_of, sides[0])], "red": [*map(entry_of, sides[1])]}

    def set_up(self, random: Random, defender: Combatant | None) -> Data:
        return {"blue": [{"class": "frigate"}], "red": [{"class": "frigate"}]}

    def stand_in(self, kind: MemberKind, size: str) -> Data:
        return {"class": "destroyer" if size == "raider" else size.replace("-", " ")}

    def repaired(self, data: Data, in_port: bool) -> Data:
        """The criticals that last are those that the rules let no crew repair."""
        return without(data, "criticals") if in_port else data


CAMPAIGN = TorpedoCampaign()
