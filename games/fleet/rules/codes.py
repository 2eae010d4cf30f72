"""The vocabulary of fleet action."""

from enum import IntEnum

MAX_UNITS = 60  # a side
MAX_TYPES = 8
MAX_TACTICS = 8

# Officers share one list: the Flag Officer, then the Line Officers, then the Staff.
FLAG = 0
FIRST_LINE = 1
FIRST_STAFF = 5
MAX_OFFICERS = 9
NAMELESS = MAX_OFFICERS  # in place of an officer, as the one who holds the flag
VACANT = NAMELESS + 1

# Identical units are counted together in a slot: one for each type, then one for each flagship.
SLOTS = MAX_TYPES + FIRST_STAFF

# The largest values that a scenario may give.
MAX_STAT = 9
MAX_RATING = 99  # of a Stress Gauge, Cohesion or Train, and the most rounds
MAX_DICE = 20  # of a character
MAX_STRESS = 250
MAX_DAMAGE = 9999


class Side(IntEnum):
    BLUE = 0
    RED = 1


class Element(IntEnum):
    SCREEN = 0
    WING1 = 1
    WING2 = 2
    WING3 = 3
    TRAIN = 4


ELEMENTS = len(Element)
IN_LINE = int(Element.TRAIN)  # the elements before this one fight


class Condition(IntEnum):
    READY = 0
    DISRUPTED = 1
    BROKEN = 2
    OVERRUN = 3


class ElementOrder(IntEnum):
    """An element's actions, in the order that a side's are resolved. Defend waits to be struck."""

    BREAK_CONTACT = 0
    BARRAGE = 1
    ATTACK = 2
    CHARGE = 3
    DEFEND = 4


ORDERS = len(ElementOrder)


class Effect(IntEnum):
    """What a Tactic does: add Stress to the enemy, or dice to the order of the same number."""

    STRESS = 0
    BARRAGE = 1
    ATTACK = 2
    CHARGE = 3
    DEFEND = 4


class Duty(IntEnum):
    """The four kinds of Staff action."""

    ADVISE = 0
    ORGANISE = 1
    ANALYSE = 2
    RALLY = 3


DUTIES = len(Duty)


class AdvantageState(IntEnum):
    """How long an element has an Advantage or a Disadvantage."""

    NONE = 0
    ROUND = 1
    BATTLE = 2
    SUSPENDED = 3  # for the battle, but not this round


class Span(IntEnum):
    ROUND = 0
    BATTLE = 1


WHOLE_FLEET = IN_LINE  # as the scope of an Advantage, in place of an element


class Phase(IntEnum):
    INITIATIVE = 0
    PLANNING = 1
    EXECUTION = 2
    RESULTS = 3
    RIPOSTE = 4  # left-over Defend successes strike back
    MELEE = 5
    OVER = 6


class Step(IntEnum):
    """What is being settled, where it isn't a side's next plan or order."""

    NONE = 0
    MOVE_UNITS = 1
    RESTORE = 2
    ASSIGN_STAFF = 3
    AIM = 4
    DAMAGE = 5
    LOCK_CHARGER = 6
    LOCK_DEFENDER = 7
    FREE = 8
    MELEE_DAMAGE = 9
    # The dice decide.
    INITIATIVE_ROLL = 10
    TIE_ROLL = 11
    TACTIC_ROLL = 12
    STAFF_ROLL = 13
    ORDER_ROLL = 14
    DEFEND_ROLL = 15
    DUEL_ROLL = 16


class Ending(IntEnum):
    NONE = 0
    STRESS = 1
    NO_UNITS = 2
    BOTH_SPENT = 3
    ROUND_LIMIT = 4


class Impact(IntEnum):
    """What comes of damage, or of a Charge."""

    HARMS = 0
    STOPPED = 1  # no success got through
    NO_UNIT = 2  # none is free to take it
    TOO_LITTLE = 3  # it doesn't pay for a step of any unit that can be hit


class EventKind(IntEnum):
    """Events, each with the values that it carries."""

    ROUND = 0  # number
    SCOUTED = 1  # side, dice, successes
    INITIATIVE = 2  # winner, whether the Screens tied, whether the phase was skipped
    TACTIC = 3  # side, tactic, element, successes with the Staff's help, the officer
    STAFF = 4  # side, officer, successes, difficulty
    ROLLED = 5  # side, element, order, dice, successes
    STRUCK = 6  # side, impact, target, order, damage or the units locked on each side
    UNIT = 7  # side, element, slot, its new condition
    LOCKED = 8  # side, element, slot
    FREED = 9  # side, element, slot
    RIPOSTE = 10  # side, element, target, damage, impact
    MELEE = 11  # side, element, enemy element, damage, impact
    MELEE_OVER = 12  # blue element, red element
    COLLAPSED = 13  # side, element
    TRAIN_HIT = 14  # side, rating left, rating lost
    OFFICER_LOST = 15  # side, officer, whether they held the flag
    DUEL = 16  # side, officer, rival, successes, rival's successes
    STRESS = 17  # side, change, total
    ENDED = 18  # ending, winner or -1
    LAPSED = 19  # side, element, order
    APPOINTED = 20  # side, officer
    ADVISED = 21  # side, officer, the successes that the Staff have added so far
    LED = 22  # side, element, the Line Officer who adds dice to its roll


class InitiativeTie(IntEnum):
    COIN = 0
    LAST_WINNER = 1


class DefenseRule(IntEnum):
    PER_STEP = 0
    UNUSED = 1


class Allocation(IntEnum):
    OWNER = 0
    ATTACKER = 1


class DefendPool(IntEnum):
    FIREPOWER = 0
    DEFENSE = 1
