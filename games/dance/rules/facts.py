"""What missions and house rules know of a void dance, and the words that they can use.

A piece is a ship. With no map, only the firing ship and the enemies that it has engaged have
positions: it is at 0, and each of them at its range. Any other ship is beyond every range.
"""

from ....rules.core import compiled
from ....rules.core.action_space import slug
from ....rules.missions.codes import PieceStatus, RuleEffect
from ....rules.missions.house_rules import HouseRules
from ....rules.missions.records import PieceFacts, Situation
from ....rules.missions.vocabulary import MoveTerm, RollTerm, StatTerm, Vocabulary
from .codes import (
    MAX_SHIPS,
    PER_SIDE,
    Ending,
    Extended,
    Fate,
    Grapple,
    Period,
    Phase,
    Range,
    RollKind,
    Side,
    Stat,
)
from .records import Setup, Ship, State
from .sets import first, rest

CLOSE_QUARTERS = 1  # the only place
_DISTANCES = 0, 3, 2, 1, 4  # by `Range`

_TESTS = {
    Extended.LOCK_ON: "tests to lock on",
    Extended.AID: "tests to aid the engines",
    Extended.FLANK_SPEED: "tests for flank speed",
    Extended.FIGHT_FIRE: "tests to fight a fire",
    Extended.REPAIR: "tests to repair",
    Extended.BACKS_INTO_IT: "tests to urge its crew on",
    Extended.TRIAGE: "tests of triage",
    Extended.HOLD_FAST: "tests to hold fast",
    Extended.DISINFORMATION: "tests of disinformation",
    Extended.REPEL_BOARDERS: "tests to prepare for boarders",
    Extended.HIT_AND_RUN: "approaches for a hit and run",
    RollKind.PILOTING: "opposed piloting tests",
    RollKind.EVADE: "tests to evade",
    RollKind.DISENGAGE: "tests to disengage",
    RollKind.CHASE: "tests in a stern chase",
    RollKind.HIT: "rolls to hit",
    RollKind.GUIDANCE: "tests to guide torpedoes",
    RollKind.TURRETS: "tests of its turrets",
    RollKind.CRAFT: "strikes by attack craft",
    RollKind.RAM: "tests to ram",
    RollKind.GRAPPLE: "tests to grapple",
    RollKind.BREAK_FREE: "tests to break free",
    RollKind.BOARDING: "rounds of boarding",
    RollKind.RAID: "Command tests in a raid",
    RollKind.SURRENDER: "tests against surrender",
    RollKind.BLAST: "tests to steer out of a blast",
}
_MOVES = (
    MoveTerm("lock-on", "lock on"),
    MoveTerm("aid", "aid the engines"),
    MoveTerm("flank-speed", "make flank speed"),
    MoveTerm("fight-fire", "fight a fire"),
    MoveTerm("repair", "make repairs"),
    MoveTerm("backs-into-it", "urge its crew on"),
    MoveTerm("triage", "tend its wounded"),
    MoveTerm("hold-fast", "hold fast"),
    MoveTerm("disinformation", "spread disinformation"),
    MoveTerm("repel-boarders", "prepare to repel boarders"),
    MoveTerm("hit-and-run", "make a hit and run"),
    MoveTerm("engage", "engage"),
    MoveTerm("short-range", "take short range", ("bear-short",)),
    MoveTerm("evade", "evade"),
    MoveTerm("disengage", "disengage", ("run", "slip-away")),
    MoveTerm("slip-away", "slip away"),
    MoveTerm("chase", "give chase"),
    MoveTerm("fire", "fire", ("fire", "salvo")),
    MoveTerm("salvo", "merge batteries into a salvo"),
    MoveTerm("ram", "ram"),
    MoveTerm("board", "board"),
    MoveTerm("break-free", "break free"),
)
_AIMED_MOVES = "hit-and-run", "engage", "short-range", "chase", "fire", "salvo", "ram", "board"
_UNAIMED_TESTS = {*Extended, RollKind.EVADE, RollKind.BLAST} - {Extended.HIT_AND_RUN}
_OF_A_TEST = RuleEffect.MODIFY, RuleEffect.REROLL
_OF_DAMAGE = RuleEffect.MODIFY, RuleEffect.EXTRA_DICE
_STEPS = {Stat.HULL: 2, Stat.POPULATION: 5, Stat.MORALE: 5, Stat.MANOEUVRABILITY: 10}
_STEPS |= {Stat.DETECTION: 10}
_UNITS = {Stat.SPEED: "VU"} | dict.fromkeys(
    (Stat.POPULATION, Stat.MANOEUVRABILITY, Stat.DETECTION), "PERCENT"
)
VOCABULARY = Vocabulary(
    piece="ship",
    sides=("the players", "the NPC side"),
    rolls=(
        *(
            RollTerm(slug(kind), text, _OF_A_TEST, 10, kind not in _UNAIMED_TESTS, "PERCENT")
            for kind, text in _TESTS.items()
        ),
        RollTerm("damage", "damage rolls", _OF_DAMAGE, 2),
        RollTerm("ram-damage", "ramming damage", _OF_DAMAGE, 2),
        RollTerm("critical", "the criticals that it scores", (RuleEffect.MODIFY,)),
        RollTerm("initiative", "initiative", (RuleEffect.MODIFY,), 2, is_aimed=False),
    ),
    moves=[each._replace(is_aimed=each.name in _AIMED_MOVES) for each in _MOVES],
    stats=tuple(
        StatTerm(
            slug(stat),
            stat.name.title(),
            RuleEffect.CHANGE if stat <= Stat.MORALE else RuleEffect.STAT,
            _STEPS.get(stat, 1),
            unit=_UNITS.get(stat, ""),
        )
        for stat in Stat
    ),
    damage="{} Hull damage",
    easy_exit="disengage",
    bands={slug(band): _DISTANCES[band] for band in (Range.SHORT, Range.NORMAL, Range.LONG)},
)


@compiled
def is_in_close_quarters(ship: Ship) -> bool:
    return ship.took_short_range or ship.grapple != Grapple.NONE


@compiled
def put_at(piece: PieceFacts, distance: Range) -> None:
    """An enemy of the ship that is at 0."""
    piece.is_placed, piece.x = distance != Range.NONE, _DISTANCES[distance]


@compiled
def _status(ship: Ship) -> PieceStatus:
    match ship.fate:
        case Fate.FIGHTING:
            return PieceStatus.FIGHTING if ship.hull else PieceStatus.CRIPPLED
        case Fate.SURRENDERED:
            return PieceStatus.CAPTURED
        case Fate.DESTROYED:
            return PieceStatus.DESTROYED
        case Fate.GONE:
            return PieceStatus.ESCAPED
        case _:
            return PieceStatus.ABSENT


@compiled
def _range_to(state: State, enemy: int) -> Range:
    """A ship that rams or grapples has given up its arcs, and its turn is already ending."""
    turn, ship = state.turn, state.ships[state.turn.shooter]
    if turn.phase == Phase.ENDING or (ship.grapple != Grapple.NONE and ship.grappled_with == enemy):
        return Range.SHORT
    return turn.engagements[enemy % PER_SIDE].range


@compiled
def survey(setup: Setup, state: State, situation: Situation) -> None:
    ending, shooter, ships = state.ending, state.turn.shooter, setup.ships
    situation.round_number = state.round_number if state.period >= Period.INITIATIVE else 0
    situation.count, situation.pieces[shooter].is_placed = MAX_SHIPS, True
    situation.is_beaten[Side.PLAYERS] = ending in (Ending.PLAYERS_BEATEN, Ending.BOTH_BEATEN)
    situation.is_beaten[Side.NPC] = ending in (Ending.NPC_BEATEN, Ending.BOTH_BEATEN)
    while ships:
        index, ships = first(ships), rest(ships)
        ship, piece = state.ships[index], situation.pieces[index]
        piece.status, piece.health = _status(ship), 100 * ship.hull // setup.designs[index].hull
        piece.left_crippled = ship.fate == Fate.GONE and ship.hull == 0
        piece.can_hold, piece.attacker = piece.status == PieceStatus.FIGHTING, ship.attacker
        piece.place = CLOSE_QUARTERS if is_in_close_quarters(ship) else 0
        if index // PER_SIDE != shooter // PER_SIDE:
            put_at(piece, _range_to(state, index))


HOUSE_RULES = HouseRules(Setup, State, survey)
look, modifier, extra_dice = HOUSE_RULES.look, HOUSE_RULES.modifier, HOUSE_RULES.extra_dice
rerolls, take_rerolls = HOUSE_RULES.rerolls, HOUSE_RULES.take_rerolls
stat_change = HOUSE_RULES.stat_change
