"""The vocabulary of boarding actions."""

from enum import IntEnum

MAX_SIDE = 64  # squares along a deck
MAX_SQUARES = 768
MAX_DOORS = 96
MAX_UNITS = 16  # a side
FALSE_BLIPS = 3
TOKENS = MAX_UNITS + FALSE_BLIPS  # a side. An army's places from MAX_UNITS on are its false blips
MAX_MODELS = 30
MAX_GROUPS = 8  # of like models in a unit
MAX_ARMY_GROUPS = 64
MAX_GUNS = 2  # on a model
MAX_WEAPONS = 64  # different ones in a fight, for close combat too
BARE_HANDS = 0  # as a weapon's number
NOWHERE = -1  # in place of a square, a door or a token

# Distances are in quarter inches, so that a diagonal is a whole number.
INCH = 4
SQUARE = 3 * INCH
DIAGONAL = 17

# The largest values that a scenario may give.
MAX_STAT = 10
MAX_SHOTS = 20
MAX_ARMOUR = 14
MAX_MOVE = 18  # inches
MAX_RANGE = 120
MAX_TURNS = 20
MAX_POINTS = 999
MAX_AMOUNT = 999
MAX_DICE = 250  # in one roll
MAX_ATTACKS = 2 * MAX_SHOTS * MAX_MODELS  # by one group, which takes several rolls
MAX_TASKS = 24
MAX_ENTRANCES = 2 * MAX_SIDE
NO_SAVE = 7


class Side(IntEnum):
    ATTACKER = 0
    DEFENDER = 1


class Room(IntEnum):
    NONE = 0
    CONTROL = 1
    ENGINE = 2
    MEDICAL = 3
    SECURITY = 4
    SHRINE = 5
    TELEPORTER = 6
    VAULT = 7
    TOWER = 8
    REACTOR = 9


ROOMS = len(Room)


class DeckSide(IntEnum):
    """A long side of the deck."""

    NONE = 0
    TOP = 1
    BOTTOM = 2


class Ground(IntEnum):
    CLEAR = 0
    DAMAGED = 1
    DESTROYED = 2


class DoorState(IntEnum):
    CLOSED = 0
    OPEN = 1
    DESTROYED = 2


class Firing(IntEnum):
    RAPID_FIRE = 0
    HEAVY = 1
    ASSAULT = 2
    PISTOL = 3


class Pattern(IntEnum):
    SHOTS = 0
    TEMPLATE = 1
    BLAST = 2
    LARGE_BLAST = 3


class Ammunition(IntEnum):
    """Which profile a gun that has two fires with."""

    USUAL = 0
    ALTERNATIVE = 1
    STRONGEST = 2


class Ability(IntEnum):
    """What special rules can give a model. Each is a key of the same name in a scenario."""

    STEADFAST = 0
    STUBBORN = 1
    FLEET = 2
    RELENTLESS = 3
    TURBO_BOOST = 4
    FURIOUS_CHARGE = 5
    ASSAULT_GRENADES = 6
    DEFENSIVE_GRENADES = 7
    NO_PURSUIT = 8
    NO_INSTANT_DEATH = 9
    STEALTH = 10
    LEADER = 11


class Place(IntEnum):
    ABSENT = 0  # an unused token
    WAITING = 1  # to be deployed, or to come aboard
    RESERVE = 2
    ARRIVED = 3  # from reserve, and may walk on or deep strike
    ABOARD = 4
    GONE = 5
    AWAITED = 6  # until one of the mission's arrivals brings it


class Phase(IntEnum):
    CHOOSE_ROOMS = 0
    DEPLOY = 1
    CHOOSE_EDGE = 2
    SCOUT = 3
    START = 4  # orbital decay, then blips in rooms are revealed
    SCORE = 5  # then reserves are rolled for
    ROOMS = 6
    MOVE = 7
    SHOOT = 8
    CHARGE = 9
    FIGHT = 10
    MORALE = 11
    END = 12
    OVER = 13


class Step(IntEnum):
    """Something that waits to be settled."""

    # A side decides.
    DEPLOY = 0
    MOVE = 1
    OPEN_DOOR = 2
    RUN = 3
    FIRE = 4
    CHARGE = 5
    DEEP_STRIKE = 6
    MISPLACE = 7
    TOWER = 8
    # The rest are settled in a chance step, though some need no dice. First, the ship and moving.
    ROOM_ROLL = 9
    DECAY_ROLL = 10
    RESERVE_ROLL = 11
    ENGINE_ROLL = 12
    REACTOR_ROLL = 13
    VAULT_ROLL = 14
    DEBRIS_ROLL = 15
    RUN_ROLL = 16
    SCATTER_ROLL = 17
    MISHAP_ROLL = 18
    DANGER_ROLL = 19
    LENGTH_ROLL = 20
    # Shots, wounds and hazards.
    VOLLEY = 21
    HIT_ROLL = 22
    HOT_ROLL = 23
    BLAST_ROLL = 24
    BURST = 25
    CORRIDOR_ROLL = 26
    WOUND_ROLL = 27
    SAVE_ROLL = 28
    ARMOUR_ROLL = 29
    WRECK_ROLL = 30
    EXPLOSION_ROLL = 31
    LEAK_ROLL = 32
    HAZARD = 33
    # Morale and close combat.
    NERVE = 34
    PINNING_ROLL = 35
    MORALE_ROLL = 36
    RALLY = 37
    REGROUP_ROLL = 38
    FALL_BACK_ROLL = 39
    TRAPPED_ROLL = 40
    CONTACT = 41
    MELEE_ROLL = 42
    SWEEP_ROLL = 43
    # Special rules. A step's number picks its run of dice, so new ones go last.
    REND_ROLL = 44
    PAIN_ROLL = 45
    DEPART = 46


FIRST_ROLL = int(Step.ROOM_ROLL)
AGAIN = 128  # added to the purpose of a re-roll in the same step, which keeps its run of dice


class Cause(IntEnum):
    """What wounds come from."""

    GUN = 0
    MELEE = 1
    TOWER = 2
    OVERHEAT = 3
    DEBRIS = 4
    RADIATION = 5
    EXPLOSION = 6
    NO_RETREAT = 7
    HOUSE_RULE = 8


class Aim(IntEnum):
    """What a volley is fired at."""

    UNIT = 0
    DOOR = 1
    REACTOR = 2


class RoomJob(IntEnum):
    """What the Control Room or the Engine Room is asked to do."""

    SHIELDS = 0
    DECAY = 1
    DETONATE = 2


class Fate(IntEnum):
    KILLED = 0
    FLED = 1
    SWEPT = 2
    TRAPPED = 3
    MISHAP = 4
    BOOBY_TRAP = 5
    BURNT_UP = 6
    REACTOR = 7
    # Only in a mission.
    CAPTURED = 8
    ESCAPED = 9


class Wreck(IntEnum):
    """The results of a hit on a walker, in the order of the table."""

    SHAKEN = 0
    STUNNED = 1
    WEAPON_LOST = 2
    IMMOBILISED = 3
    WRECKED = 4
    EXPLODES = 5


class Ending(IntEnum):
    NONE = 0
    POINTS = 1
    WIPED_OUT = 2
    GOALS_SETTLED = 3


class EventKind(IntEnum):
    """Events, each with the values that it carries.

    Every event is public. A `who` is a token's number while it is a blip, and `KNOWN` plus its
    place in both armies' joint list once it has been revealed.
    """

    TURN = 0  # number, side
    ROOM_USED = 1  # room, whether it is in use
    PLACED = 2  # who, square
    RESERVED = 3  # who
    EDGE = 4  # edge
    MOVED = 5  # who, square, whether falling back
    REVEALED = 6  # token, who, square
    DOOR = 7  # door, its state, whether locked
    RESERVE = 8  # who, dice, whether it arrives, whether it has no number yet
    ROLLED = 9  # who, step, result
    SCATTERED = 10  # inches, square or -1
    MISHAP = 11  # who, dice
    FIRED = 12  # who, aim, target's who or door
    HITS = 13  # who, group, gun or -1 in melee or -2 for grenades, dice, hits
    WOUNDS = 14  # who, cause, dice, wounds
    SAVED = 15  # who, save, dice, saved
    LOST = 16  # who, models, models left, wounds
    REMOVED = 17  # who, fate
    ARMOUR = 18  # aim, total, armour
    WRECK = 19  # who, dice, result
    DAMAGED = 20  # square
    TESTED = 21  # who, step, dice, Leadership, whether passed
    CHARGED = 22  # who, square
    COMBAT = 23  # wounds on the attacker, wounds on the defender, a square in it
    SWEEP = 24  # who, its total, the winner's total
    POINTS = 25  # side, change, total, room or 0 for a kill, whether by a house rule
    SHIELDS = 26  # whether up
    DECAY = 27  # whether decaying
    BURNED = 28  # dice, inches in all
    ENGINE = 29  # job, dice, whether it worked
    REACTOR = 30  # inches
    VAULT = 31  # dice
    HEALED = 32  # who, whether a model came back
    TOWER = 33  # square
    LEAK = 34  # dice
    LENGTH = 35  # dice, whether the game goes on
    ENDED = 36  # ending, winner or -1
    DOOR_STRUCK = 37  # who, door, blows that could break it
    REROLLED = 38  # who, step, weapon, dice, those that succeed
    RENDED = 39  # who is wounded, weapon, wounds
    IGNORED = 40  # who, the roll for feel no pain, dice, wounds ignored
    BOOSTED = 41  # who, whether it went far enough for cover
    ABILITY = 42  # who, ability, the step that it changes
    SLOWED = 43  # who
    PART_LOST = 44  # who, group, whether that is a leader


KNOWN = 100


class DecayStep(IntEnum):
    EACH_ROUND = 0
    EACH_SIDE = 1


class RoomChoice(IntEnum):
    ALL = 0
    RANDOM = 1
