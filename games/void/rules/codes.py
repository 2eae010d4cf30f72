"""The vocabulary of void combat."""

from enum import IntEnum

# Ships share one list: the players' ship, then the allies, then the NPC side.
PLAYER = 0
FIRST_ALLY = 1
FIRST_NPC = 4
MAX_SHIPS = 10
MAX_WEAPONS = 6
MAX_OFFICERS = 12
CREW = MAX_OFFICERS  # the nameless crew, in the place of an officer

# The largest values that a scenario may give.
MAX_POINTS = 99  # of Hull, Shields, Armour or Turrets
MAX_STAT = 10
MAX_ROUNDS = 99
MAX_COUNT = 9
MAX_DICE = 5
MAX_SIDES = 20
MAX_BONUS = 20  # to dice, either way
MAX_AMOUNT = 140  # of a pending step, which the hardest blow stays within
MAX_TASKS = 8


class Side(IntEnum):
    PLAYERS = 0
    NPC = 1


class ShipClass(IntEnum):
    """The author's classes. Any other has the size of one of these."""

    RAIDER = 0
    FRIGATE = 1
    LIGHT_CRUISER = 2
    CRUISER = 3
    BATTLECRUISER = 4
    BATTLESHIP = 5


class WeaponKind(IntEnum):
    MACROBATTERY = 0
    LANCE = 1
    TORPEDO = 2
    HANGAR = 3


class Mount(IntEnum):
    PROW = 0
    BROADSIDE = 1
    DORSAL = 2
    HANGAR = 3


class Range(IntEnum):
    BOARDING = 0
    ARTILLERY = 1
    AUGURY = 2
    BEYOND = 3


class Bearing(IntEnum):
    """Where the players see a ship, clockwise from the prow."""

    FORE = 0
    STARBOARD = 1
    AFT = 2
    PORT = 3


class Aspect(IntEnum):
    CLOSING = 0
    PARALLEL = 1
    AWAY = 2


class HeadingChange(IntEnum):
    """A change of heading, in quarter turns clockwise."""

    NONE = 0
    STARBOARD = 1
    ABOUT = 2
    PORT = 3


class Fate(IntEnum):
    ABSENT = 0  # an unused place in the list
    FIGHTING = 1
    DESTROYED = 2
    FLED = 3
    WARPED = 4
    CAPTURED = 5  # by a beachhead, in a fight with goals


class Cover(IntEnum):
    NONE = 0
    SILENT = 1
    GAS_CLOUD = 2
    METEOR_SWARM = 3
    DEBRIS = 4


class Critical(IntEnum):
    """The players' conditions, but for a weapon going offline, which is marked on the weapon."""

    SHIELD_GENERATOR = 0
    ENGINARIUM = 1
    THRUSTERS = 2
    BRIDGE = 3
    FIRE = 4
    AUGURY = 5
    CREW = 6


class Condition(IntEnum):
    """The NPC track, in the order that it is marked."""

    SHIELDS = 0
    WEAPONS = 1
    ENGINARIUM = 2
    MELTDOWN = 3


class Move(IntEnum):
    """The nine void moves. Each rolls its own stat, so this also indexes a list of stats."""

    BOARD = 0
    FIRE = 1
    THRUSTERS = 2
    BRACE = 3
    HEADING = 4
    LOCK = 5
    SWEEP = 6
    REFIT = 7
    REPAIR = 8


CRITICALS = len(Critical)
STATS = len(Move)


class Band(IntEnum):
    MISS = 0
    PARTIAL = 1
    FULL = 2


class Objective(IntEnum):
    DEFEAT = 0
    ESCAPE = 1
    SURVIVE = 2
    HUNT = 3


class Phase(IntEnum):
    PLAYERS = 0
    ALLIES = 1
    NPC = 2
    DRIFT = 3  # every ship has acted
    END = 4  # ranges have drifted, and boarders may still strike
    OVER = 5


class Ending(IntEnum):
    NONE = 0
    SHIP_LOST = 1
    ENEMY_BEATEN = 2
    ENEMY_HELD = 3
    ESCAPED = 4
    CORNERED = 5
    SURVIVED = 6
    QUARRY_CAUGHT = 7
    QUARRY_LOST = 8
    BEACHHEAD_WON = 9
    BEACHHEAD_LOST = 10
    GOALS_SETTLED = 11


class Step(IntEnum):
    """Something that waits to be settled in the middle of a turn."""

    # The players decide.
    OFFICER = 0
    SPEND_LOCK = 1
    ENEMY_CRITICAL = 2
    SPEND_BRACE = 3
    THRUSTERS = 4
    RAM_BROADSIDE = 5
    HEADING = 6
    PUSH_ONWARD = 7
    HARRY = 8
    REFIT = 9
    REPAIR = 10
    # The GM decides.
    HARD_MOVE = 11
    RETURN_FIRE = 12
    CRITICAL = 13
    # The dice decide. Each step's name is also the `why` of its roll.
    MOVE_ROLL = 14
    DAMAGE_ROLL = 15
    SPLASH_ROLL = 16
    RAM_ROLL = 17
    FIRE_ROLL = 18
    BLAST_ROLL = 19
    SHIELD_ROLL = 20
    REPAIR_ROLL = 21
    BEACHHEAD_ROLL = 22


REROLL = 23  # the `why` of any second throw


class Cause(IntEnum):
    """What a blow comes from."""

    WEAPON = 0
    SPLASH = 1
    RAM = 2
    FIRE = 3
    BLAST = 4


class EventKind(IntEnum):
    """Events, each with the values that it carries."""

    ROUND = 0  # number
    MOVE_ROLLED = 1  # move, officer, dice, modifier, band
    SHOT = 2  # ship, weapon, target, dice, modifier
    SPLASH = 3  # target, dice, Hull damage, the ship that fired, its weapon
    RAMMED = 4  # ship, target, dice, bonus
    BURNED = 5  # dice
    BLAST = 6  # target, dice, bonus
    DAMAGED = 7  # ship, Shields lost, Hull damage, Shields left, Hull left
    BRACED = 8
    CONDITION = 9  # ship, condition, whether for Shields worn down and not for a Critical
    CRITICAL = 10  # critical, number marked
    WEAPON_OFFLINE = 11  # weapon, number marked
    BRACE_HELD = 12  # holds
    LOCK_HELD = 13  # target, holds
    FUEL_BURNED = 14  # penalty
    SWEPT = 15  # whether anything is hidden, whether it earned the bonus
    REVEALED = 16  # ship
    TURNED = 17  # turn, whether wide
    RANGE = 18  # ship, range
    SHIELDS_RESTORED = 19  # ship, Shields now
    NPC_REPAIR = 20  # ship, dice, whether it worked
    BOARDERS_REPELLED = 21
    BOARDERS_STRIKE = 22
    FLED = 23  # ship
    WARPED = 24  # ship, whether it exploded
    HARD_MOVE = 25  # whether for a round without a roll
    ENDED = 26  # ending
    RETURNED_FIRE = 27  # ship, weapon, whether the players have just silenced it
    CAPTURED = 28  # ship


class NpcFire(IntEnum):
    EVERY_ROUND = 0
    ON_MISS = 1


class ShieldLoss(IntEnum):
    ABSORBED = 0
    ALL = 1


class CruiserBonus(IntEnum):
    ALL_CRUISERS = 0
    NAMED_ONLY = 1


class Splash(IntEnum):
    MINUS_TURRETS = 0
    MINUS_HITS = 1


class ReturnFire(IntEnum):
    SIMULTANEOUS = 0
    AFTER_DAMAGE = 1


class SweepBonus(IntEnum):
    NEXT_ROLL = 0
    WHOLE_FIGHT = 1


class Beachhead(IntEnum):
    LAST_SHIP = 0
    ANY_SHIP = 1


class HuntNeeds(IntEnum):
    DRIFTING = 0
    DISARMED = 1
    DESTROYED = 2
