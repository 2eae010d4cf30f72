"""The vocabulary of missions and house rules."""

from enum import IntEnum

MAX_GOALS = 8
MAX_ARRIVALS = 8
MAX_DOCTRINES = 8
MAX_RULES = 16
MAX_ZONES = 8
MAX_PIECES = 48  # ships, units or elements, on both sides together
MAX_TERMS = 32  # kinds of roll, of move or of stat that a game can name
MAX_ROUND = 99
MAX_GOAL_POINTS = 20
MAX_CHANGE = 50  # to a roll or a stat, either way
MAX_EXTRA_DICE = 5
MAX_USES = 20
MAX_DAMAGE_DICE = 5
MAX_DAMAGE_SIDES = 20
MAX_DISTANCE = 60_000  # in a game's own units, as are coordinates

NOBODY = -1
TEST_DIE = 6  # for whatever happens only on a roll
# The purposes of the mission's own dice. They come last, to stay clear of a game's.
TEST_ROLL, DAMAGE_ROLL = 30, 31


class PieceStatus(IntEnum):
    ABSENT = 0  # an unused place in the game's list
    AWAITED = 1
    FIGHTING = 2
    CRIPPLED = 3
    CAPTURED = 4
    DESTROYED = 5
    ESCAPED = 6


class Plight(IntEnum):
    """What a condition can ask of a piece. Each of the first three takes in anything worse."""

    ANY = 0
    DAMAGED = 1
    HALF_STRENGTH = 2
    CRIPPLED = 3
    DESTROYED = 4  # or captured
    ESCAPED = 5
    UNHURT = 6
    PRESENT = 7


class GoalKind(IntEnum):
    PROTECT = 0
    DESTROY = 1
    DISABLE = 2
    CAPTURE = 3
    ESCAPE = 4
    HOLD = 5
    LAST_UNTIL = 6


class GoalState(IntEnum):
    OPEN = 0
    MET = 1
    FAILED = 2


class DoctrineKind(IntEnum):
    WITHDRAW = 0
    GUARD = 1
    TARGET = 2


class Moment(IntEnum):
    """In the order that they come in a round."""

    NONE = 0
    ROUND_START = 1
    TURN_END = 2
    ROUND_END = 3


class RuleEffect(IntEnum):
    # These hold for as long as their conditions do.
    MODIFY = 0
    EXTRA_DICE = 1
    REROLL = 2
    FORBID = 3
    HIDE = 4
    STAT = 5
    # These happen at a moment.
    CHANGE = 6
    DAMAGE = 7
