"""A mission in the observation. Each game has these tables, and a `Stake` in each piece's row."""

from typing import Annotated

from ..core import Between, Length, Record, compiled
from ..core.observations import MIDDLE, Byte, as_byte
from .codes import (
    MAX_ARRIVALS,
    MAX_DAMAGE_DICE,
    MAX_DAMAGE_SIDES,
    MAX_DOCTRINES,
    MAX_GOALS,
    MAX_RULES,
    MAX_ZONES,
    DoctrineKind,
    GoalKind,
    GoalState,
    Moment,
    Plight,
    RuleEffect,
)
from .facts import (
    gap_to_zone,
    has_bit,
    is_awaited,
    is_in_plight,
    is_present,
)
from .goals import all_points, count_pieces, holds_zone, points_of
from .records import (
    Goal,
    Mission,
    MissionState,
    Needed,
    RoundNumber,
    Situation,
    Uses,
    ZoneNumber,
)

Share = Annotated[int, Between(0, 100)]
TwoBytes = Annotated[list[Byte], Length(2)]
Bits = Annotated[list[Byte], Length(4)]


class Stake(Record):
    """Points are in percent of all the goals' points, and count only for open goals."""

    protect: Share  # the points that its side has on keeping it
    escape: Share  # and on getting it away
    destroy: Share  # the points that its enemy has on destroying it
    disable: Share  # on crippling it
    capture: Share  # and on capturing it
    edge: Byte  # that it must escape by, from 1
    holding: Share  # the points on the zones that it is in
    zone_gap: Byte  # to the nearest zone that has points on it, on a square-root scale
    awaited: bool  # it has yet to arrive
    withdrawing: bool  # by doctrine
    guarded: bool  # by doctrine
    marked: bool  # the enemy's doctrine goes for it first
    goals: Byte  # a bit for each that names it
    arrivals: TwoBytes  # a bit for each that brings it, and for each that watches it
    doctrines: TwoBytes  # a bit for each that binds it, and for each that names it
    rules: Bits  # a bit for each house rule that binds it, and then for each that is against it


class MissionRow(Record):
    has_goals: bool
    own_points: Share  # in percent of all
    enemy_points: Share  # likewise
    own_arrivals: Annotated[int, Between(0, MAX_ARRIVALS)]  # that are still to come
    enemy_arrivals: Annotated[int, Between(0, MAX_ARRIVALS)]  # likewise
    moment: Annotated[int, Between(0, len(Moment))]  # that is being settled
    item: Byte  # the arrival or the rule in hand
    piece: Byte  # the next that it may strike
    whose: Byte  # turn has ended
    all_points: Byte  # of all the goals


class GoalRow(Record):
    kind: Annotated[list[bool], Length(len(GoalKind))]  # one-hot; the row is zero once settled
    is_ours: bool
    points: Share  # in percent of all
    rounds_left: RoundNumber  # until its deadline, counting this one; 0 without one
    needed: RoundNumber  # more pieces, or more rounds of holding
    to_spare: RoundNumber  # pieces for which it may still fail
    is_held: bool  # its zone, now
    zone: ZoneNumber  # a row of `zones`, from 1
    edge: Byte  # from 1


class ArrivalRow(Record):
    is_coming: bool  # the row is zero once it has arrived
    is_ours: bool
    rounds_off: RoundNumber  # until it may first come
    needed: Needed  # on a d6, or 0
    is_waiting: bool  # for something to happen
    plight: Plight  # that it waits for
    zone: ZoneNumber  # that it waits for someone to enter


class DoctrineRow(Record):
    kind: Annotated[list[bool], Length(len(DoctrineKind))]  # one-hot
    plight: Plight  # in which its pieces withdraw
    within: TwoBytes  # the high and low bytes of a guard's range


class HouseRuleRow(Record):
    effect: Annotated[int, Between(0, len(RuleEffect))]  # from 1
    binds_us: bool
    binds_them: bool
    subjects: Bits  # a bit for each kind of roll, move or stat
    moment: Moment
    rounds_off: RoundNumber  # until it holds
    rounds_left: RoundNumber  # counting this one
    plight: Plight
    zone: ZoneNumber  # a row of `zones`, from 1
    within: TwoBytes  # the high and low bytes of 1 more than the range
    beyond: TwoBytes  # likewise
    needed: Needed  # on a d6, or 0
    most_uses: Uses  # 0 for no limit
    uses_left: Uses
    is_each_round: bool  # that limit
    amount: Byte  # plus 128
    dice: Annotated[int, Between(0, MAX_DAMAGE_DICE)]  # of damage
    sides: Annotated[int, Between(0, MAX_DAMAGE_SIDES)]  # of those dice


class ZoneRow(Record):
    place: Byte  # the game's own, or 0 for a circle
    x: TwoBytes  # high and low, as are the next two
    y: TwoBytes
    radius: TwoBytes


GoalRows = Annotated[list[GoalRow], Length(MAX_GOALS)]
ArrivalRows = Annotated[list[ArrivalRow], Length(MAX_ARRIVALS)]
DoctrineRows = Annotated[list[DoctrineRow], Length(MAX_DOCTRINES)]
HouseRuleRows = Annotated[list[HouseRuleRow], Length(MAX_RULES)]
ZoneRows = Annotated[list[ZoneRow], Length(MAX_ZONES)]


@compiled
def _share(mission: Mission, points: int) -> int:
    return 100 * points // max(1, all_points(mission))


@compiled
def _split(number: int) -> tuple[int, int]:
    return (number >> 8) & 255, number & 255


@compiled
def observe_mission(mission: Mission, progress: MissionState, side: int, row: MissionRow) -> None:
    row.has_goals, row.all_points = mission.goal_count > 0, all_points(mission)
    row.own_points = _share(mission, points_of(mission, progress, side))
    row.enemy_points = _share(mission, points_of(mission, progress, 1 - side))
    for number in range(mission.arrival_count):
        if not has_bit(progress.arrived, number):
            is_ours = mission.arrivals[number].pieces & mission.sides[side] != 0
            row.own_arrivals += is_ours
            row.enemy_arrivals += not is_ours
    row.moment = progress.moment * (progress.item > 0)
    row.item, row.piece, row.whose = progress.item, progress.piece, progress.whose


@compiled
def observe_goal(
    mission: Mission,
    progress: MissionState,
    situation: Situation,
    side: int,
    number: int,
    row: GoalRow,
) -> None:
    goal = mission.goals[number]
    if progress.goals[number] != GoalState.OPEN:
        return
    met, hopes = count_pieces(goal, situation)
    row.kind[goal.kind], row.is_ours = True, goal.side == side
    row.points, row.zone, row.edge = _share(mission, goal.points), goal.zone, goal.edge
    row.rounds_left = max(1, goal.deadline - situation.round_number + 1) if goal.deadline else 0
    row.needed = max(0, goal.needed - met - progress.rounds_held[number])
    row.to_spare = max(0, met + hopes - goal.needed)
    row.is_held = goal.kind == GoalKind.HOLD and holds_zone(mission, goal, situation)


@compiled
def observe_arrival(
    mission: Mission, progress: MissionState, now: int, side: int, number: int, row: ArrivalRow
) -> None:
    arrival = mission.arrivals[number]
    if has_bit(progress.arrived, number):
        return
    row.is_coming, row.is_ours = True, arrival.pieces & mission.sides[side] != 0
    row.rounds_off, row.needed = max(0, arrival.first_round - now), arrival.needed
    row.is_waiting = arrival.watched != 0 and not has_bit(progress.called, number)
    row.plight, row.zone = arrival.plight, arrival.zone


@compiled
def observe_doctrine(mission: Mission, number: int, row: DoctrineRow) -> None:
    doctrine = mission.doctrines[number]
    row.kind[doctrine.kind], row.plight = True, doctrine.plight
    row.within[0], row.within[1] = _split(doctrine.within)


@compiled
def observe_rule(
    mission: Mission, progress: MissionState, now: int, side: int, number: int, row: HouseRuleRow
) -> None:
    rule = mission.rules[number]
    row.effect, row.moment, row.plight = rule.effect + 1, rule.moment, rule.plight
    row.binds_us = rule.pieces & mission.sides[side] != 0
    row.binds_them = rule.pieces & mission.sides[1 - side] != 0
    for place in range(len(row.subjects)):
        row.subjects[place] = (rule.subjects >> 8 * place) & 255
    row.rounds_off = max(0, rule.first_round - max(1, now))
    row.rounds_left = max(0, rule.last_round - max(1, now) + 1)
    row.within[0], row.within[1] = _split(rule.within + 1)
    row.beyond[0], row.beyond[1] = _split(rule.beyond + 1)
    row.zone, row.needed, row.most_uses = rule.zone, rule.needed, rule.most_uses
    row.uses_left, row.is_each_round = rule.most_uses - progress.uses[number], rule.is_each_round
    row.amount, row.dice, row.sides = rule.amount + MIDDLE, rule.dice, rule.sides


@compiled
def observe_zone(mission: Mission, number: int, row: ZoneRow) -> None:
    zone = mission.zones[number]
    row.place = zone.place
    row.x[0], row.x[1] = _split(zone.x)
    row.y[0], row.y[1] = _split(zone.y)
    row.radius[0], row.radius[1] = _split(zone.radius)


@compiled
def _stake_goal(mission: Mission, goal: Goal, stake: Stake) -> None:
    points = _share(mission, goal.points)
    match goal.kind:
        case GoalKind.PROTECT:
            stake.protect += points
        case GoalKind.DESTROY:
            stake.destroy += points
        case GoalKind.DISABLE:
            stake.disable += points
        case GoalKind.CAPTURE:
            stake.capture += points
        case _:
            stake.escape, stake.edge = stake.escape + points, goal.edge


@compiled
def _stake_goals(
    mission: Mission, progress: MissionState, situation: Situation, piece: int, stake: Stake
) -> None:
    facts = situation.pieces[piece]
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        if progress.goals[number] != GoalState.OPEN:
            continue
        if has_bit(goal.pieces, piece):
            stake.goals |= 1 << number
            _stake_goal(mission, goal, stake)
        if goal.zone and is_present(facts):
            gap = gap_to_zone(mission.zones[goal.zone - 1], facts.place, facts.x, facts.y)
            stake.holding += _share(mission, goal.points) * (gap == 0.0 and facts.can_hold)
            scaled = as_byte(1.0 + gap**0.5)
            stake.zone_gap = min(stake.zone_gap, scaled) if stake.zone_gap else scaled


@compiled
def observe_stake(
    mission: Mission, progress: MissionState, situation: Situation, piece: int, stake: Stake
) -> None:
    _stake_goals(mission, progress, situation, piece, stake)
    stake.awaited = is_awaited(mission, progress, piece)
    for number in range(mission.arrival_count):
        arrival, bit = mission.arrivals[number], (not has_bit(progress.arrived, number)) << number
        stake.arrivals[0] |= bit * has_bit(arrival.pieces, piece)
        stake.arrivals[1] |= bit * has_bit(arrival.watched, piece)
    for number in range(mission.doctrine_count):
        doctrine = mission.doctrines[number]
        binds, names = has_bit(doctrine.pieces, piece), has_bit(doctrine.named, piece)
        stake.doctrines[0] |= binds << number
        stake.doctrines[1] |= names << number
        if binds and doctrine.kind == DoctrineKind.WITHDRAW:
            stake.withdrawing |= is_in_plight(situation.pieces[piece], doctrine.plight)
        stake.guarded |= names and doctrine.kind == DoctrineKind.GUARD
        stake.marked |= names and doctrine.kind == DoctrineKind.TARGET
    for number in range(mission.rule_count):
        rule = mission.rules[number]
        stake.rules[number >> 3] |= has_bit(rule.pieces, piece) << (number & 7)
        stake.rules[2 + (number >> 3)] |= has_bit(rule.against, piece) << (number & 7)
