"""The setup and state of a fleet action."""

from typing import Annotated

from ....rules.core import Between, Length, Record
from ....rules.missions.records import Mission, MissionState
from .codes import (
    DUTIES,
    ELEMENTS,
    IN_LINE,
    MAX_DAMAGE,
    MAX_DICE,
    MAX_OFFICERS,
    MAX_RATING,
    MAX_STAT,
    MAX_STRESS,
    MAX_TACTICS,
    MAX_UNITS,
    ORDERS,
    SLOTS,
    VACANT,
    AdvantageState,
    Effect,
    Element,
    ElementOrder,
    Ending,
    Phase,
    Presence,
    Side,
    Step,
)
from .rulings import Rulings

Stat = Annotated[int, Between(0, MAX_STAT)]
Rating = Annotated[int, Between(0, MAX_RATING)]
Units = Annotated[int, Between(0, MAX_UNITS)]
DiceCount = Annotated[int, Between(0, MAX_DICE)]
Amount = Annotated[int, Between(0, MAX_DAMAGE)]
Slot = Annotated[int, Between(0, SLOTS - 1)]
ByCondition = Annotated[list[Units], Length(3)]
ByActiveCondition = Annotated[list[Units], Length(2)]


class UnitType(Record):
    mobility: Stat
    firepower: Stat
    defense: Stat
    ew: Stat
    barrage: bool
    step: Stat  # damage that drops it one state, under the `defense` ruling


class Tactic(Record):
    effect: Effect
    amount: Stat
    difficulty: Stat


class Roster(Record):
    """A fleet as it sailed."""

    stress_gauge: Rating
    cohesion: Rating
    strength: Amount  # summed Defense
    dice: Annotated[list[DiceCount], Length(MAX_OFFICERS)]  # 0 where there is no such officer
    types: Annotated[list[UnitType], Length(SLOTS)]
    slot_count: Annotated[int, Between(0, SLOTS)]
    slots: Annotated[list[Slot], Length(SLOTS)]  # those in use


class Setup(Record):
    rulings: Rulings
    tactic_count: Annotated[int, Between(0, MAX_TACTICS)]
    tactics: Annotated[list[Tactic], Length(MAX_TACTICS)]
    rosters: Annotated[list[Roster], Length(2)]
    mission: Mission


class Stack(Record):
    """The identical units of one element."""

    free: ByCondition
    moved: ByCondition  # those of `free` that have moved in this Planning phase
    locked: Annotated[list[ByActiveCondition], Length(IN_LINE)]  # by the enemy element
    # Those that were Overrun here, by fire and in melee. Only a mission counts them.
    destroyed: Units
    captured: Units


class Totals(Record):
    """Sums over an element's stacks, kept up to date by `units`. Stats count free, active units.
    All are 0 while the element isn't here."""

    active: Units
    disrupted: Units
    broken: Units
    locked: Units
    locked_with: Annotated[list[Units], Length(IN_LINE)]
    mobility: Amount
    firepower: Amount
    barrage: Amount
    defense: Amount
    ew: Amount
    stamina: Amount  # damage that would break them all


class Formation(Record):
    """One element of one fleet."""

    totals: Totals
    collapsed: bool
    fell: bool  # it Collapsed this round
    presence: Presence  # one that isn't here is Collapsed too
    withdrawing: bool
    advantage: AdvantageState
    disadvantage: AdvantageState
    bonus_order: ElementOrder  # from a Tactic
    bonus_dice: Stat
    orders: Annotated[list[bool], Length(ORDERS)]  # given and not yet rolled
    barrage_target: Element
    guard: Amount  # Defend successes left
    struck_by: Element
    damage: Amount  # that hasn't dropped a unit yet
    melee_damage: Annotated[list[Amount], Length(IN_LINE)]
    stacks: Annotated[list[Stack], Length(SLOTS)]


class Officer(Record):
    lost: bool
    away: bool  # with an element that isn't here
    element: Element  # of their flagship
    beaten: bool  # in a duel this round
    out: Stat  # rounds still to miss after one, this round included
    has_acted: bool
    duelling: bool
    rival: Annotated[int, Between(0, MAX_OFFICERS - 1)]
    duties: Annotated[list[Annotated[int, Between(0, 2)]], Length(DUTIES)]


class Fleet(Record):
    stress: Annotated[int, Between(0, MAX_STRESS)]
    cohesion: Rating
    free_cohesion: Rating
    train: Rating
    train_lost: Rating  # only a mission counts it
    has_supported: bool
    has_tried_tactic: bool
    advice: Rating  # successes that the Staff have added to the Tactic
    flag: Annotated[int, Between(0, VACANT)]  # the officer who holds it
    officers: Annotated[list[Officer], Length(MAX_OFFICERS)]
    elements: Annotated[list[Formation], Length(ELEMENTS)]


class Task(Record):
    """The step being settled, with those of these facts that it needs."""

    step: Step
    side: Side  # whose element acts, or takes the damage
    element: Element
    target: Element
    order: ElementOrder
    officer: Annotated[int, Between(0, MAX_OFFICERS - 1)]
    action: Amount  # the Tactic or Staff action chosen
    amount: Amount  # successes, Train points left, or 1 once a unit has been moved
    rerolls: Amount  # the dice of its roll that are to be thrown again
    scored: Amount  # by the others


class State(Record):
    round_number: Rating
    phase: Phase
    winner: Side  # of the Initiative
    side: Side  # whose turn it is within the phase
    ending: Ending
    task: Task
    fleets: Annotated[list[Fleet], Length(2)]
    progress: MissionState
