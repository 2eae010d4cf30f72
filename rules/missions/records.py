"""A mission as a setup holds it, how far it has got, and the facts that a game supplies."""

from typing import Annotated

from ..core import Between, Length, Record
from ..jit.records import OftenBlank
from .codes import (
    MAX_ARRIVALS,
    MAX_CHANGE,
    MAX_DAMAGE_DICE,
    MAX_DAMAGE_SIDES,
    MAX_DISTANCE,
    MAX_DOCTRINES,
    MAX_GOAL_POINTS,
    MAX_GOALS,
    MAX_PIECES,
    MAX_ROUND,
    MAX_RULES,
    MAX_USES,
    MAX_ZONES,
    TEST_DIE,
    DoctrineKind,
    GoalKind,
    GoalState,
    Moment,
    PieceStatus,
    Plight,
    RuleEffect,
)

Pieces = int  # a bit for each
SideNumber = Annotated[int, Between(0, 1)]
RoundNumber = Annotated[int, Between(0, MAX_ROUND)]
PieceCount = Annotated[int, Between(0, MAX_PIECES)]
ZoneNumber = Annotated[int, Between(0, MAX_ZONES)]  # from 1; 0 is anywhere
PlaceCode = Annotated[int, Between(0, 255)]  # the game's own, from 1; 0 is none
Coordinate = Annotated[int, Between(-MAX_DISTANCE, MAX_DISTANCE)]
Distance = Annotated[int, Between(-1, MAX_DISTANCE)]  # -1 is any
Needed = Annotated[int, Between(0, TEST_DIE)]  # on the die; 0 where there is no roll
Uses = Annotated[int, Between(0, MAX_USES)]
Change = Annotated[int, Between(-MAX_CHANGE, MAX_CHANGE)]


class Zone(Record):
    """One of the game's places, with its middle, or else a circle."""

    place: PlaceCode
    x: Coordinate
    y: Coordinate
    radius: Distance


class Goal(Record):
    pieces: Pieces
    kind: GoalKind
    side: SideNumber
    points: Annotated[int, Between(0, MAX_GOAL_POINTS)]
    needed: Annotated[int, Between(0, MAX_ROUND)]  # pieces, or rounds that end with the zone held
    deadline: RoundNumber  # 0 for the end of the fight
    zone: ZoneNumber
    edge: PlaceCode


class Arrival(Record):
    pieces: Pieces
    watched: Pieces  # any one of which, by its plight or by entering the zone, brings them on
    plight: Plight
    zone: ZoneNumber
    first_round: RoundNumber
    needed: Needed


class Doctrine(Record):
    pieces: Pieces
    named: Pieces  # that they guard, or go for
    kind: DoctrineKind
    plight: Plight  # in which each withdraws
    within: Distance  # of those that they guard


class HouseRule(Record):
    pieces: Pieces
    against: Pieces  # 0 for anyone or no one
    subjects: int  # a bit for each kind of roll, of move or of stat
    effect: RuleEffect
    moment: Moment
    first_round: RoundNumber
    last_round: RoundNumber
    plight: Plight
    zone: ZoneNumber
    within: Distance  # of the target or, without one, of the nearest enemy
    beyond: Distance
    needed: Needed
    most_uses: Uses  # 0 for no limit
    is_each_round: bool  # that limit
    is_of_side: bool  # it strikes only the first piece of each side that it applies to
    amount: Change  # for a re-roll, the most dice at once, or 0 for all
    dice: Annotated[int, Between(0, MAX_DAMAGE_DICE)]
    sides: Annotated[int, Between(0, MAX_DAMAGE_SIDES)]


class Mission(OftenBlank):
    """All zeros in a fight without goals, arrivals, doctrine or house rules."""

    is_set: bool
    restricts_moves: bool
    effects: Annotated[int, Between(0, (1 << len(RuleEffect)) - 1)]  # a bit for each in use
    goal_count: Annotated[int, Between(0, MAX_GOALS)]
    arrival_count: Annotated[int, Between(0, MAX_ARRIVALS)]
    doctrine_count: Annotated[int, Between(0, MAX_DOCTRINES)]
    rule_count: Annotated[int, Between(0, MAX_RULES)]
    zone_count: Annotated[int, Between(0, MAX_ZONES)]
    sides: Annotated[list[Pieces], Length(2)]
    goals: Annotated[list[Goal], Length(MAX_GOALS)]
    arrivals: Annotated[list[Arrival], Length(MAX_ARRIVALS)]
    doctrines: Annotated[list[Doctrine], Length(MAX_DOCTRINES)]
    rules: Annotated[list[HouseRule], Length(MAX_RULES)]
    zones: Annotated[list[Zone], Length(MAX_ZONES)]


class MissionState(OftenBlank):
    """All zeros in a fight without a mission. It has only bytes, so it pads no game's state."""

    is_rolling: bool  # a roll of the mission's own is due
    moment: Moment  # the latest of this round to have begun
    # While a moment is being settled: the arrivals from 1, and after them the rules. 0 once it is.
    item: Annotated[int, Between(0, MAX_ARRIVALS + MAX_RULES + 1)]
    piece: PieceCount  # the next that the rule in hand may strike
    whose: Annotated[int, Between(0, 2 + MAX_PIECES)]  # turn has ended: a side's, or 2 + a piece's
    arrived: Annotated[int, "u1", Between(0, (1 << MAX_ARRIVALS) - 1)]  # a bit for each arrival
    called: Annotated[int, "u1", Between(0, (1 << MAX_ARRIVALS) - 1)]  # what they wait for has come
    goals: Annotated[list[GoalState], Length(MAX_GOALS)]
    rounds_held: Annotated[list[RoundNumber], Length(MAX_GOALS)]
    uses: Annotated[list[Uses], Length(MAX_RULES)]


class PieceFacts(Record):
    carries: Pieces  # that go with it, and are struck by striking it
    status: PieceStatus
    left_crippled: bool  # it was crippled when it escaped
    health: Annotated[int, Between(0, 100)]  # in percent, and 100 only if it is unhurt
    place: PlaceCode  # where it is, or the edge by which it escaped
    is_placed: bool  # it has a position, from which ranges can be measured
    can_hold: bool  # it holds or contests a zone that it is in
    attacker: PieceCount  # in a game with no map: the last enemy to attack it, from 1
    is_sheltered: bool  # no rule strikes it at a moment, as when it is in reserve
    x: Coordinate
    y: Coordinate


class Situation(Record):
    """What a game tells the mission. It starts as zeros."""

    round_number: RoundNumber  # 0 before the first has begun
    is_beaten: Annotated[list[bool], Length(2)]  # in a finished fight: it has lost the field
    count: PieceCount  # one past the last piece in use
    pieces: Annotated[list[PieceFacts], Length(MAX_PIECES)]


class Intent(Record):
    """What a legal move is for. It starts with NOBODY as its actor and target, and otherwise 0."""

    actor: Annotated[int, Between(-1, MAX_PIECES)]
    target: Annotated[int, Between(-1, MAX_PIECES)]  # an enemy
    other_targets: Pieces  # that it takes on at the same time
    is_approach: bool  # it only closes with its targets, so it may even if they are hidden
    is_move: bool  # it settles where the actor will be, if only by staying
    place: PlaceCode  # there, as are x and y
    x: Coordinate
    y: Coordinate
    retreat: float  # from 0 to 1, by how well it serves a piece that is leaving the fight
    edge: PlaceCode  # that it would leave by, if the game has edges
    kinds: int  # a bit for each of the vocabulary's moves that it is, though its action may not be
