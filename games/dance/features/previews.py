"""Observation rows for the attacks on offer, with what the dice make of each on average."""

from typing import Annotated

from ....rules.core import Length, Moves, Record, compiled
from ....rules.core.observations import Byte, as_byte
from ..rules.actions import SHOTS_AT_A_SHIP, ActionKind, parts_of
from ..rules.codes import ALL_ARCS, MAX_WEAPONS, PER_SIDE, Range
from ..rules.combat.arcs import bearing_on, engagement_with, usable_in, wants_more_arcs
from ..rules.combat.gunnery import shields_left, weapons_fired
from ..rules.helm import defence, offer_bearings, piloting_against, range_for
from ..rules.records import Percent, Setup, State
from ..rules.sets import has
from .averages import ExpectedHarm, chances_to_outfly, forecast, weapons_for

QUARTERS = 4  # of a point, in which damage is counted


class ShotRow(Record):
    offered: bool  # the row is in use
    damage: Byte  # the forecast
    criticals: Byte  # on average, in hundredths
    shields_left: Byte  # to the target, on average, in tenths
    hull_share: Percent  # the damage as a percentage of the Hull that the target has left


class TargetRow(Record):
    """An enemy that the acting ship might engage alone, in the last columns of its `ShipRow`."""

    wins: Percent
    wins_twice: Percent
    damage: Annotated[list[Byte], Length(4)]
    hull_share: Percent


@compiled
def _observe_shot(
    setup: Setup, state: State, target: int, weapons: int, distance: Range, row: ShotRow
) -> None:
    found, raised = ExpectedHarm(), shields_left(setup, state, target)
    forecast(setup, state, state.turn.shooter, target, weapons, distance, raised, found)
    row.offered, row.damage = True, as_byte(QUARTERS * found.damage)
    row.criticals, row.shields_left = (
        as_byte(100 * found.criticals),
        as_byte(10 * found.shields_left),
    )
    row.hull_share = min(100, as_byte(100 * found.damage / max(1, state.ships[target].hull)))


@compiled
def observe_shots(setup: Setup, state: State, target: int, rows: list[ShotRow]) -> None:
    """Each weapon that bears on an enemy, and then the salvo of its batteries."""
    bearing, distance = bearing_on(setup, state, target), engagement_with(state, target).range
    for place in range(SHOTS_AT_A_SHIP if bearing else 0):
        kind = ActionKind.FIRE if place < MAX_WEAPONS else ActionKind.SALVO
        weapons = weapons_fired(setup, state, kind, place, target) & bearing
        if weapons:
            row = rows[target % PER_SIDE * SHOTS_AT_A_SHIP + place]
            _observe_shot(setup, state, target, weapons, distance, row)


@compiled
def observe_bearings(setup: Setup, state: State, rows: list[ShotRow]) -> None:
    """All the weapons of each set of arcs on offer."""
    task, moves = state.task, Moves()
    offer_bearings(setup, state, task, moves)
    for place in range(moves.count):
        kind, _, arcs, _ = parts_of(moves.actions[place])
        distance = range_for(state, task.count, kind)
        weapons = usable_in(setup, state, arcs, task.target, distance)
        row = rows[(kind == ActionKind.BEAR_SHORT) * ALL_ARCS + arcs - 1]
        _observe_shot(setup, state, task.target, weapons, distance, row)


@compiled
def observe_target(setup: Setup, state: State, target: int, row: TargetRow) -> None:
    ship, shot = state.turn.shooter, ShotRow()
    own, rival = (
        piloting_against(setup, state, ship, target),
        defence(setup, state, ship, target, 1),
    )
    wins, twice = chances_to_outfly(setup, state, ship, target, own, rival)
    row.wins, row.wins_twice = as_byte(100 * wins), as_byte(100 * twice)
    has_two_arcs = wants_more_arcs(setup.designs[ship], state.ships[ship])
    for outcome in range(4):
        if outcome < 3 or has_two_arcs:
            distance = Range.SHORT if has(outcome, 1) else Range.NORMAL if outcome else Range.LONG
            weapons = weapons_for(setup, state, ship, target, distance, 1 + outcome % 2)
            _observe_shot(setup, state, target, weapons, distance, shot)
        row.damage[outcome] = shot.damage
        row.hull_share = shot.hull_share if outcome == 2 else row.hull_share
