"""The vocabulary of void dancing."""

from enum import IntEnum

# Ships share one list: the players' places, then the NPC side's.
PER_SIDE = 8
MAX_SHIPS = 2 * PER_SIDE
MAX_WEAPONS = 6
MAX_OFFICERS = 12
MAX_ENGAGED = 4  # enemies that a ship takes on in one turn

# The largest values that a scenario may give.
MAX_POINTS = 120  # of Hull, range, or a bonus won in play
MAX_CREW = 200  # of Population or Morale
MAX_MODIFIER = 50
MAX_SPEED = 20
MAX_ROUNDS = 99
MAX_COUNT = 9
MAX_STRENGTH = 10
MAX_DICE = 3
MAX_BONUS = 30  # to the damage of one hit
MAX_STEP = 15  # of a bonus that grows with degrees
MAX_HITS = MAX_WEAPONS * MAX_STRENGTH
MAX_DEGREES = 30
MAX_REPAIR_TURNS = 5


class Side(IntEnum):
    PLAYERS = 0
    NPC = 1


class Surprise(IntEnum):
    """The side that has it."""

    NONE = 0
    PLAYERS = 1
    NPC = 2


class ShipClass(IntEnum):
    """The types of hull. Each has a stock class of its name."""

    TRANSPORT = 0
    RAIDER = 1
    FRIGATE = 2
    LIGHT_CRUISER = 3
    CRUISER = 4
    BATTLECRUISER = 5
    GRAND_CRUISER = 6


class Skill(IntEnum):
    PILOT = 0
    BALLISTIC_SKILL = 1
    TECH_USE = 2
    SCRUTINY = 3
    COMMAND = 4
    CREW = 5  # the bare rating, for turrets and the stern chase
    MEDICAE = 6
    WILLPOWER = 7
    CHARM = 8  # or Intimidate
    DECEIVE = 9  # or Blather


class WeaponKind(IntEnum):
    MACROBATTERY = 0
    LANCE = 1
    TORPEDOES = 2
    NOVA_CANNON = 3
    LANDING_BAY = 4


class Craft(IntEnum):
    """What a landing bay holds."""

    BOMBERS = 0
    ASSAULT_BOATS = 1
    FIGHTERS = 2


class CriticalEffect(IntEnum):
    """How a weapon's criticals differ from the usual."""

    PLAIN = 0
    HEAVY = 1  # one higher on the table
    FIRE = 2  # always a fire
    TWO_COMPONENTS = 3  # a 1 or 2 strikes twice


class Mount(IntEnum):
    PROW = 0
    PORT = 1
    STARBOARD = 2
    AFT = 3
    DORSAL = 4
    KEEL = 5


class Arc(IntEnum):
    FORE = 0
    PORT = 1
    STARBOARD = 2
    AFT = 3


ARCS = len(Arc)
ALL_ARCS = (1 << ARCS) - 1


class Part(IntEnum):
    """What can be damaged besides the weapons, which take the numbers below these."""

    SHIELDS = MAX_WEAPONS
    SENSORS = MAX_WEAPONS + 1
    ENGINES = MAX_WEAPONS + 2
    # These two aren't components: only their own critical hits touch them.
    THRUSTERS = MAX_WEAPONS + 3
    BRIDGE = MAX_WEAPONS + 4


COMPONENTS = int(Part.THRUSTERS)
PARTS = Part.BRIDGE + 1


class Range(IntEnum):
    NONE = 0  # not engaged
    LONG = 1
    NORMAL = 2
    SHORT = 3
    STANDOFF = 4  # only weapons that outrange the target can fire


class Fate(IntEnum):
    ABSENT = 0  # an unused place in the list
    FIGHTING = 1
    DESTROYED = 2
    SURRENDERED = 3
    GONE = 4


class Extended(IntEnum):
    LOCK_ON = 0
    AID = 1
    FLANK_SPEED = 2
    FIGHT_FIRE = 3
    REPAIR = 4
    BACKS_INTO_IT = 5
    TRIAGE = 6
    HOLD_FAST = 7
    DISINFORMATION = 8
    REPEL_BOARDERS = 9
    HIT_AND_RUN = 10


EXTENDED_ACTIONS = len(Extended)


class Grapple(IntEnum):
    """A ship's part in a boarding action."""

    NONE = 0
    BOARDING = 1
    BOARDED = 2


class Objective(IntEnum):
    DEFEAT = 0
    ESCAPE = 1
    SURVIVE = 2
    HUNT = 3


class Period(IntEnum):
    SURPRISE = 0
    VOLLEY = 1
    INITIATIVE = 2
    COMBAT = 3
    OVER = 4


class Phase(IntEnum):
    """How far a ship's turn has got."""

    HELM = 0  # it has yet to engage or disengage
    PILOTING = 1
    PARTING_FIRE = 2  # it is running, and its pursuers fire
    LEAVING = 3
    CORNERED = 4  # it evaded or failed to disengage, and may pick a target
    WEAPONS = 5
    ENDING = 6  # its repairs, its fire and its boarders have yet to go on
    ENDED = 7


class Ending(IntEnum):
    NONE = 0
    # The players win.
    NPC_BEATEN = 1
    PLAYERS_AHEAD = 2
    ESCAPED = 3
    SURVIVED = 4
    QUARRY_CAUGHT = 5
    # Draws.
    BOTH_BEATEN = 6
    LEVEL = 7
    # The NPC side wins.
    PLAYERS_BEATEN = 8
    NPC_AHEAD = 9
    NO_ESCAPE = 10
    QUARRY_LOST = 11


class Step(IntEnum):
    """What a turn waits for. A roll's step is also the `why` of its dice."""

    NONE = 0
    BEAR = 1  # the firing side spends its benefits
    GIVE_CHASE = 2  # the side left behind decides
    LOCK_ROLL = 3
    AID_ROLL = 4
    FLANK_ROLL = 5
    FIREFIGHT_ROLL = 6
    REPAIR_ROLL = 7
    PILOT_ROLL = 8
    RUN_ROLL = 9
    SLIP_ROLL = 10
    CHASE_ROLL = 11
    HIT_ROLL = 12
    DAMAGE_ROLL = 13
    GUIDANCE_ROLL = 14
    TURRET_ROLL = 15
    TORPEDO_ROLL = 16
    WARHEAD_ROLL = 17
    NOVA_ROLL = 18
    SHELL_ROLL = 19
    BACKS_ROLL = 20
    TRIAGE_ROLL = 21
    HOLD_FAST_ROLL = 22
    DISINFORMATION_ROLL = 23
    REPEL_ROLL = 24
    APPROACH_ROLL = 25
    RAID_ROLL = 26
    EVASION_ROLL = 27
    RAM_ROLL = 28
    IMPACT_ROLL = 29
    RECOIL_ROLL = 30
    GRAPPLE_ROLL = 31
    BREAK_ROLL = 32
    BOARDING_ROLL = 33
    SURRENDER_ROLL = 34
    STRIKE_ROLL = 35
    BOMB_ROLL = 36


class Harm(IntEnum):
    """What a damaged ship waits for. It is settled before the turn goes on."""

    NONE = 0
    PICK_COMPONENT = 1  # its enemy decides
    CRITICAL_ROLL = 2
    COMPONENT_ROLL = 3
    SYSTEMS_ROLL = 4
    WRECKAGE_ROLL = 5
    DESTRUCTION_ROLL = 6
    THRUSTERS_ROLL = 7
    ENGINES_ROLL = 8
    BREACH_ROLL = 9
    BLAZE_ROLL = 10
    CASUALTY_ROLL = 11
    CATASTROPHE_ROLL = 12
    CAUGHT_ROLL = 13
    EVADE_ROLL = 14
    BLAST_ROLL = 15


class Why(IntEnum):
    """The purposes of dice that aren't a `Step`'s own. The state tells the two apart."""

    INITIATIVE = 20
    HITS = 21
    CRITICAL = 22
    COMPONENT = 23
    WRECKAGE = 24
    CATASTROPHE = 25
    CAUGHT = 26
    EVADE = 27
    BLAST = 28
    REPAIR_TIME = 29
    POPULATION = 30
    MORALE = 31
    SYSTEM = 32  # plus the component
    SEVERITY = 48


class Blast(IntEnum):
    NONE = 0
    PLASMA = 1
    WARP = 2


class EventKind(IntEnum):
    """Events, each with the values that it carries. A grade is 0 for a failed test."""

    ROUND = 0  # number
    INITIATIVE = 1  # ship, total
    EXTENDED = 2  # ship, action, test, what it gained (0 if it failed), officer * PARTS + part
    PILOTED = 3  # ship, target, test, rival's test, benefits
    BORE = 4  # ship, target, arcs, range
    FIRED = 5  # ship, target, weapons
    SHOT = 6  # ship, weapon, test, hits, whether critical
    SHIELDED = 7  # ship, hits cancelled
    GUIDED = 8  # ship, test, bonus
    TURRETS = 9  # ship, test, number shot down, whether squadrons, whether fighters helped
    SHELL = 10  # ship, hits, whether it is the one that fired
    DAMAGED = 11  # ship, damage, Armour, damage through, Hull left
    CRIPPLED = 12  # ship
    CRITICAL = 13  # ship, result
    PART_LOST = 14  # ship, part, whether destroyed
    FIRE_SPREADS = 15  # ship
    WRECKED = 16  # ship, blast
    SURRENDERED = 17  # ship
    CAUGHT = 18  # ship, chance in thousandths, whether it was
    EVADED = 19  # ship, test, whether it did
    DISENGAGED = 20  # ship, test, whether it did, the rival or -1, the rival's test
    CHASED = 21  # pursuer, test, degrees so far, degrees needed
    CHASE_ENDED = 22  # ship, whether it got away
    VOLLEY_LOST = 23  # ship, target, whether for its whole side, whether by closing in
    PERIOD_BEGINS = 24  # the opening volley or initiative
    ENDED = 25  # ending
    AIMED = 26  # ship, weapon
    REPAIRED = 27  # ship, part
    STRAINED = 28  # ship
    DISABLED = 29  # ship, part
    CASUALTIES = 30  # ship, Population lost, Morale lost, Population left, Morale left
    THRESHOLD = 31  # ship, whether of Morale, the threshold reached
    EVASION = 32  # ship, test, penalty
    RAMMED = 33  # ship, target, test, whether it struck
    GRAPPLED = 34  # ship, target, test, whether it did
    BROKE_FREE = 35  # ship, the other, test, whether it did
    BOARDING = 36  # ship, target, test, rival's test, lead
    MORALE_TEST = 37  # ship, test, whether it held
    APPROACHED = 38  # ship, target, test (-1 if it teleported), whether it did, officer
    RAIDED = 39  # ship, target, test, rival's test, lead


class Degrees(IntEnum):
    NET = 0
    OWN = 1


class SeveralTests(IntEnum):
    WORST = 0
    SEPARATE = 1


class FreeArc(IntEnum):
    ONE_A_TURN = 0
    EACH_ENEMY = 1


class Discount(IntEnum):
    POINTS = 0
    RELATIVE = 1


class Outranges(IntEnum):
    TARGET = 0
    WHOLE_SIDE = 1


class VolleyForfeit(IntEnum):
    SHIP = 0
    SIDE = 1


class SurpriseLasts(IntEnum):
    FREE_ROUND = 0
    ROUND_ONE = 1


class ComponentPick(IntEnum):
    ATTACKER = 0
    RANDOM = 1


class CrewActions(IntEnum):
    BY_RATING = 0
    ONE = 1


class LockHelps(IntEnum):
    ONE_WEAPON = 0
    EVERY_WEAPON = 1


class CriticalTable(IntEnum):
    FULL = 0
    SIMPLE = 1


class CrewLosses(IntEnum):
    GRADED = 0
    SHAKEN = 1
