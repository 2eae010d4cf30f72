"""What the people who play a side aren't shown: their enemy's doctrine, and arrivals to come."""

import copy
from dataclasses import replace

from ..core import Position, clear
from .facts import awaited, has_bit
from .moments import FIRST_RULE
from .records import Mission


def unannounced(position: Position, side: int) -> int:
    """The enemy's pieces that have yet to arrive."""
    if position.narrator.mission is None:
        return 0
    mission = position.setup.mission
    return awaited(mission, position.state.progress) & mission.sides[1 - side]


def has_secret_orders(position: Position, side: int) -> bool:
    text = position.narrator.mission
    return bool(text and (unannounced(position, side) or text.doctrine_of(1 - side)))


def keeps_secrets(position: Position, viewer: int | None) -> bool:
    """Whether a fight's file or story could tell a side what it isn't shown."""
    if viewer is None:
        return False
    return position.rules.has_secrets or has_secret_orders(position, viewer)


def public_zones(mission: Mission, pieces: int) -> list[int]:
    """The numbers of all but those whose only use is to bring on any of these pieces."""
    traps = public = 0
    for each in (*mission.goals, *mission.rules):
        public |= 1 << each.zone
    for each in mission.arrivals:
        traps |= bool(each.pieces & pieces) << each.zone
        public |= (not each.pieces & pieces) << each.zone
    return [n for n in range(1, mission.zone_count + 1) if not has_bit(traps & ~public, n)]


def is_secret_roll(position: Position, side: int) -> bool:
    """Whether a roll is due for the enemy's arrival."""
    if not (pieces := unannounced(position, side)):
        return False
    progress, arrivals = position.state.progress, position.setup.mission.arrivals
    is_arrival = progress.is_rolling and progress.item < FIRST_RULE
    return bool(is_arrival and arrivals[progress.item - 1].pieces & pieces)


def without_traps(position: Position, side: int) -> Position:
    """To be drawn: without the zones whose only use is to bring on the enemy."""
    if not (pieces := unannounced(position, side)):
        return position
    shown, text = position.detached(), position.narrator.mission
    mission = shown.setup.mission
    kept = public_zones(mission, pieces)
    for each in (*mission.goals, *mission.rules, *mission.arrivals):
        each.zone = kept.index(each.zone) + 1 if each.zone in kept else 0
    zones = [mission.zones[n - 1].copy() for n in kept]
    for zone in mission.zones:
        clear(zone)
    mission.zones[: len(kept)], mission.zone_count = zones, len(kept)
    shown.narrator = copy.copy(position.narrator)
    shown.narrator.mission = replace(text, mission=mission, zone_names=list(map(text.zone, kept)))
    return shown


def expected(position: Position, viewer: int | None) -> int:
    """The pieces that have yet to arrive, as far as a viewer knows."""
    pieces = awaited(position.setup.mission, position.state.progress)
    return pieces if viewer is None else pieces & ~unannounced(position, viewer)
