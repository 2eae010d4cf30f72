"""The torpedo run's limits and enums."""

from enum import IntEnum

CM = 100  # lengths are whole hundredths of a centimetre
FLEET = 20  # ships a side; a ship's index is side * FLEET + its place in the fleet
MAX_SHIPS = 2 * FLEET
MAX_GUNS = 10
TUBES, BAYS = MAX_GUNS, MAX_GUNS + 1  # their places among a ship's weapons
WEAPONS = MAX_GUNS + 2
MARKER_PHASES = 8  # that a salvo lasts, which at 30 cm outruns the usual table's diagonal
MAX_MARKERS = 3 * MAX_SHIPS
MAX_WAVES = 48
MAX_WAVE = 16  # squadrons of one kind in a wave
MAX_BLAST_MARKERS = 128
TURN_STEP = 45
MAX_TURN = 2  # steps in one turn

# The largest values that a scenario may give.
MAX_TABLE = 300  # cm
MAX_SPEED = 40
MAX_TORPEDO_SPEED = 60
MAX_HITS = 40
MAX_STRENGTH = 24
MAX_COUNT = 9
MAX_POINTS = 999
MAX_ROUNDS = 99
MAX_BLAST = 99
MAX_BONUS = 4


class Side(IntEnum):
    BLUE = 0
    RED = 1


class ShipType(IntEnum):
    ESCORT = 0
    CAPITAL = 1
    DEFENCE = 2


class GunKind(IntEnum):
    BATTERY = 0
    LANCE = 1
    BOMBARDMENT_CANNON = 2
    NOVA_CANNON = 3
    BAYS = 4


class Mount(IntEnum):
    """In the order of the criticals that knock them out. None strikes the last two."""

    DORSAL = 0
    STARBOARD = 1
    PORT = 2
    PROW = 3
    AFT = 4
    KEEL = 5


class Arc(IntEnum):
    FRONT = 0
    STARBOARD = 1
    PORT = 2
    REAR = 3


class Craft(IntEnum):
    FIGHTERS = 0
    BOMBERS = 1
    ASSAULT_BOATS = 2
    GUNSHIPS = 3  # fighters and assault boats in one, with a save


class Torpedo(IntEnum):
    PLAIN = 0
    GUIDED = 1
    BOARDING = 2
    GUIDED_BOARDING = 3


class Aspect(IntEnum):
    CLOSING = 0
    ABEAM = 1
    AWAY = 2


class Fate(IntEnum):
    ABSENT = 0
    FIGHTING = 1
    HULK = 2
    DESTROYED = 3
    LEFT = 4  # over the table's edge, or by disengaging


class SpecialOrder(IntEnum):
    NONE = 0
    FULL_AHEAD = 1
    NEW_HEADING = 2
    RETROS = 3
    LOCK_ON = 4
    RELOAD = 5


class Pace(IntEnum):
    LEAST = 0
    MIDDLE = 1
    MOST = 2


class Critical(IntEnum):
    """The table, from a roll of 2 upwards."""

    DORSAL = 0
    STARBOARD = 1
    PORT = 2
    PROW = 3
    ENGINES = 4
    FIRE = 5
    THRUSTERS = 6
    BRIDGE = 7
    SHIELDS = 8
    BREACH = 9
    BULKHEAD = 10


LOWEST_CRITICAL_ROLL = 2
REPAIRABLE = int(Critical.BRIDGE)  # those before it
LASTING = int(Critical.BREACH)  # those before it


class Phase(IntEnum):
    ROLL_OFF = 0
    MOVEMENT = 1
    SHOOTING = 2
    ORDNANCE = 3
    END = 4
    OVER = 5


class MarkerProgress(IntEnum):
    """Of a marker, in the ordnance phase."""

    WAITING = 0
    RUNNING = 1
    DONE = 2


class Priority(IntEnum):
    """Of the test to shoot past the nearest enemy."""

    UNTESTED = 0
    PASSED = 1
    FAILED = 2


class Shell(IntEnum):
    """How a nova cannon's shell has caught a ship."""

    NONE = 0
    GRAZED = 1
    STRUCK = 2


class Ordnance(IntEnum):
    NONE = 0
    TORPEDOES = 1
    CRAFT = 2


class Source(IntEnum):
    """Of an attack."""

    GUN = 0
    SALVO = 1
    BLAST = 2
    WAVE = 3
    RAM = 4
    RECOIL = 5  # what a rammer suffers


class Step(IntEnum):
    """What is due: decisions, then rolls. A roll's number picks its stream of dice, so the
    benchmark's stored games depend on it."""

    NONE = 0
    HELM = 1
    FIRE = 2
    LAUNCH = 3
    STEER = 4
    TARGET_PICKS = 5
    FIRER_PICKS = 6
    BRACE = 7
    REPAIR = 8
    RAM = 9
    BOARD = 10
    SCRAMBLE = 11
    FLY = 12
    ROLL_OFF = 41
    ORDER_TEST = 42
    THRUST = 43
    DRIFT = 44
    GUNNERY = 45
    INTERCEPT = 46
    STRADDLE = 47
    BRACE_TEST = 48
    TURRETS = 49
    TO_HIT = 50
    PENETRATION = 51
    SAVES = 52
    RAID_SAVES = 53
    RAID = 54
    CRITICAL_CHECK = 55
    CRITICAL = 56
    WRECK = 57
    BLAST_RADIUS = 58
    BLAST = 59
    REPAIR_ROLL = 60
    PRIORITY_TEST = 63
    INTERCEPT_WAVE = 64
    SHELL = 65
    HAZARD = 66
    SALVO_HAZARD = 67
    WAVE_HAZARD = 68
    CLEARING = 69
    RAM_TEST = 70
    RAMMING = 71
    BOARDING = 72
    BOARDING_CRITICAL = 73
    DISENGAGE_TEST = 74
    CRAFT_SAVES = 75
    FLAK = 76
    ATTACK_RUN = 77
    BOMBS = 78


FIRST_ROLL = int(Step.FLY) + 1  # no roll is numbered lower
# What follows one of these draws within its step has its own run of dice, and its own name.
REROLL, EXTRA_DAMAGE, SCATTER_WAY, SCATTER_DISTANCE, REPLY = 61, 62, 79, 80, 81


class TorpedoRule(IntEnum):
    HOUSE = 0
    RULEBOOK = 1


class ShipOrder(IntEnum):
    CHOSEN = 0
    LISTED = 1


class EventKind(IntEnum):
    TURN = 0  # round, side
    ORDER_TESTED = 1  # ship, order, roll, Leadership, ships that it is for
    SURGED = 2  # ship, cm
    DRIFTED = 3  # ship, cm
    LEFT = 4  # ship, whether a hulk
    SHOT = 5  # ship, target, dice, roll needed, hits
    INTERCEPTED = 6  # ship, dice, whether it hit, whether at a wave
    SHIELDED = 7  # ship, hits stopped, whether they leave blast markers
    CONTACT = 8  # marker's side, strength, torpedo, target, whether the ship ran into it
    STRADDLED = 9  # roll, side that picks
    BRACE_TESTED = 10  # ship, roll, Leadership, ships that it is for
    TURRETS = 11  # ship, turrets, torpedoes shot down, strength left
    TO_HIT = 12  # target, strength, aspect, roll needed, hits
    PENETRATED = 13  # target, dice, Armour, successes, strength that runs on
    SAVED = 14  # ship, dice, saves
    DAMAGED = 15  # ship, damage, hits left, whether newly crippled
    RAIDED = 16  # ship, roll, bonus
    CRITICAL = 17  # ship, critical, roll, whether it is shrugged off
    DESTROYED = 18  # ship
    WRECKED = 19  # ship, roll, lance dice of its blast or 0, whether it blazes
    EXPLODED = 20  # ship, cm, ships caught
    BLAST = 21  # target, dice, hits
    MARKERS_MET = 22  # side and strength of each
    MARKER_GONE = 23  # side, strength, torpedo, whether out of fuel
    REPAIR_ROLLED = 24  # ship, dice, sixes
    REPAIRED = 25  # ship, critical
    BURNED = 26  # ship, fires
    ENDED = 27  # Blue's points, Red's points, winner or 2, whether a fleet is gone, hundredths
    RAN = 28  # side, strength, torpedo, x and y in mm
    PRIORITY_TESTED = 29  # ship, target, roll, Leadership
    ALLOCATED = 30  # ship, hits
    SLOWED = 31  # ship, mm
    HAZARD = 32  # ship, whether it is hurt
    ORDNANCE_HAZARD = 33  # side, whether a wave, whether it is lost
    CLEARED = 34  # roll, blast markers
    SCATTERED = 35  # target, cm, hour, ships caught, ordnance destroyed
    SHELLED = 36  # ship, hits, whether by the shell's centre
    RAM_TESTED = 37  # ship, target, dice, roll, Leadership
    RAM_MISSED = 38  # ship, target
    RAMMED = 39  # ship, target, dice, Armour, hits
    RECOILED = 40  # likewise
    BOARDED = 41  # ship, target, and the total of each
    OVERRUN = 42  # ship
    DISENGAGE_TESTED = 43  # ship, roll, roll needed
    WAVE_ARRIVED = 44  # side, craft, strength, target
    DOGFIGHT = 45  # side and craft of each, squadrons that each loses
    SALVO_DOWNED = 46  # side, strength, torpedo
    SHRUGGED_OFF = 47  # side, dice, saves
    FLAK = 48  # ship, turrets, squadrons shot down, those left to attack, escorts that count
    ATTACK_RUN = 49  # roll, turrets, attacks in all
    BOMBED = 50  # target, dice, Armour, hits
