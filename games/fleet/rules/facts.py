"""What missions and house rules know of a battle, and the words that they can use.

A side's pieces are its elements and then its slots, which the elements carry. A place is a position
in the line, where two elements face each other.
"""

from enum import IntEnum
from typing import Annotated

from ....rules.core import Length, Record, compiled
from ....rules.missions.codes import PieceStatus, RuleEffect
from ....rules.missions.facts import HALF
from ....rules.missions.house_rules import HouseRules
from ....rules.missions.records import PieceFacts, Situation
from ....rules.missions.vocabulary import MoveTerm, RollTerm, StatTerm, Vocabulary
from .codes import ELEMENTS, FIRST_STAFF, ORDERS, SLOTS, Condition, Element, Ending, Presence
from .endings import defeat_of
from .records import Fleet, Setup, Stack, State
from .units import active_in, count_of

PIECES = ELEMENTS + SLOTS  # of a side
# The kinds of roll are the five orders, and then these.
INITIATIVE, TACTIC, STAFF, DUEL, MELEE = range(ORDERS, ORDERS + 5)


class RuleStat(IntEnum):
    MOBILITY = 0
    FIREPOWER = 1
    DEFENSE = 2
    EW = 3
    STRESS = 4
    COHESION = 5
    TRAIN = 6


_NO_MISSES = RuleEffect.MODIFY, RuleEffect.EXTRA_DICE
_TO_THE_TRAIN = [f"transfer {each} train" for each in ("screen", "wing1", "wing2", "wing3")]
VOCABULARY = Vocabulary(
    piece="element",
    sides=("Blue", "Red"),
    rolls=(
        RollTerm("break-contact", "rolls to break contact", is_aimed=False),
        RollTerm("barrage", "Barrages"),
        RollTerm("attack", "Attacks"),
        RollTerm("charge", "Charges"),
        RollTerm("defend", "Defends"),
        RollTerm("initiative", "Initiative rolls"),
        RollTerm("tactic", "Tactic rolls", is_aimed=False),
        RollTerm("staff", "Staff rolls", is_aimed=False),
        RollTerm("duel", "duels", _NO_MISSES),
        RollTerm("melee", "melee blows", _NO_MISSES),
    ),
    moves=(
        MoveTerm("attack", "Attack"),
        MoveTerm("barrage", "lay a Barrage"),
        MoveTerm("charge", "Charge"),
        MoveTerm("defend", "Defend", is_aimed=False),
        MoveTerm("break-contact", "break contact", is_aimed=False),
        MoveTerm("duel", "start a duel"),
        MoveTerm(
            "against-orders",
            "act against orders",
            tuple(
                f"{order}/against-orders"
                for order in ("attack", "barrage", "charge", "defend", "break-contact")
            ),
        ),
        MoveTerm(
            "withdraw",
            "withdraw or send units to the Train",
            ("withdraw", *_TO_THE_TRAIN),
            is_aimed=False,
        ),
        MoveTerm("transfer", "transfer units", is_aimed=False),
        MoveTerm("reform", "be reformed in place", ("reform", "regroup"), is_aimed=False),
        MoveTerm("tactic", "use a Tactic", is_aimed=False),
        MoveTerm("support", "give or get Support", ("support", "restore"), is_aimed=False),
        MoveTerm("rally", "be rallied", is_aimed=False),
        MoveTerm("advise", "have the Staff advise", is_aimed=False),
        MoveTerm("organise", "have the Staff find Cohesion", is_aimed=False),
        MoveTerm("calm", "have the Staff clear Stress", is_aimed=False),
        MoveTerm(
            "analyse",
            "have the Staff analyse",
            ("identify", "overcome", "neutralise"),
            is_aimed=False,
        ),
    ),
    stats=(
        StatTerm("mobility", "Mobility a unit", RuleEffect.STAT),
        StatTerm("firepower", "Firepower a unit", RuleEffect.STAT),
        StatTerm("defense", "Defense a unit", RuleEffect.STAT),
        StatTerm("ew", "EW a unit", RuleEffect.STAT),
        StatTerm("stress", "Stress", RuleEffect.CHANGE, is_of_side=True),
        StatTerm("cohesion", "Cohesion", RuleEffect.CHANGE, is_of_side=True),
        StatTerm("train", "Fleet Train", RuleEffect.CHANGE, is_of_side=True),
    ),
    damage="{} damage",
)


@compiled
def piece_of(side: int, element: int) -> int:
    return side * PIECES + element


@compiled
def piece_of_slot(side: int, slot: int) -> int:
    return side * PIECES + ELEMENTS + slot


@compiled
def headquarters(state: State, side: int) -> int:
    """The piece that rolls for the Flag and the Staff: the flag's element, or else the Train."""
    fleet = state.fleets[side]
    is_aboard = fleet.flag < FIRST_STAFF and not fleet.officers[fleet.flag].away
    return piece_of(side, fleet.officers[fleet.flag].element if is_aboard else Element.TRAIN)


@compiled
def where(side: int, element: int) -> tuple[int, int]:
    """Elements that face each other share a point. The Trains are far from them, and apart."""
    if element == Element.TRAIN:
        return int(Element.WING2), 4 + 5 * side
    return (int(Element.WING2), 0) if element == Element.SCREEN else (element, 2)


@compiled
def carried_by(setup: Setup, state: State, side: int, element: int) -> int:
    """A bit for each slot's piece that has a unit in the element."""
    roster, found = setup.rosters[side], 0
    for place in range(roster.slot_count):
        stack = state.fleets[side].elements[element].stacks[roster.slots[place]]
        if active_in(stack) + stack.free[Condition.BROKEN]:
            found |= 1 << piece_of_slot(side, roster.slots[place])
    return found


class _Tally(Record):
    """Of the units of an element or a slot."""

    active: int
    broken: int
    awaited: int
    withdrawn: int
    destroyed: int
    captured: int
    whole: int  # the damage that would have broken them all
    left: int  # and that still would
    most: int  # that one element has
    element: int  # that one


class _Tallies(Record):
    each: Annotated[list[_Tally], Length(PIECES)]


@compiled
def _add(tally: _Tally, stack: Stack, defense: int, presence: Presence, element: int) -> int:
    """Gives the units that the stack has left."""
    ready, disrupted = count_of(stack, Condition.READY), count_of(stack, Condition.DISRUPTED)
    units = ready + disrupted + stack.free[Condition.BROKEN]
    if presence == Presence.HERE:
        tally.active += ready + disrupted
        tally.broken += stack.free[Condition.BROKEN]
        if units > tally.most:
            tally.most, tally.element = units, element
    tally.awaited += units * (presence == Presence.AWAITED)
    tally.withdrawn += units * (presence == Presence.WITHDRAWN)
    tally.destroyed += stack.destroyed
    tally.captured += stack.captured
    tally.whole += 2 * defense * (units + stack.destroyed + stack.captured)
    tally.left += defense * (2 * ready + disrupted)
    return units


@compiled
def _status(tally: _Tally) -> PieceStatus:
    """What has no unit left is captured if at least half were Overrun in melee."""
    if tally.active:
        return PieceStatus.FIGHTING
    if tally.awaited:
        return PieceStatus.AWAITED
    if tally.withdrawn:
        return PieceStatus.ESCAPED
    if tally.broken:
        return PieceStatus.CRIPPLED
    is_taken = tally.captured >= max(1, tally.destroyed)
    return PieceStatus.CAPTURED if is_taken else PieceStatus.DESTROYED


@compiled
def _describe(tally: _Tally, side: int, element: int, piece: PieceFacts) -> None:
    piece.status, piece.health = _status(tally), 100 * tally.left // max(1, tally.whole)
    piece.place, piece.is_placed = 0 if element == Element.TRAIN else element + 1, True
    piece.x, piece.y = where(side, element)


@compiled
def _describe_train(fleet: Fleet, piece: PieceFacts) -> None:
    """It goes by its rating, and not by the units that wait with it."""
    piece.health = 100 * fleet.train // max(1, fleet.train + fleet.train_lost)
    if fleet.train == 0:
        piece.status = PieceStatus.DESTROYED
    elif fleet.elements[Element.TRAIN].presence == Presence.WITHDRAWN:
        piece.status, piece.left_crippled = PieceStatus.ESCAPED, piece.health <= HALF
    else:
        piece.status = PieceStatus.CRIPPLED if piece.health <= HALF else PieceStatus.FIGHTING


@compiled
def _survey_fleet(setup: Setup, state: State, side: int, situation: Situation) -> None:
    fleet, roster, tallies = state.fleets[side], setup.rosters[side], _Tallies()
    for element, formation in enumerate(fleet.elements):
        piece, tally = situation.pieces[piece_of(side, element)], tallies.each[element]
        for place in range(roster.slot_count):
            slot = roster.slots[place]
            stack, defense = formation.stacks[slot], roster.types[slot].defense
            _add(tallies.each[ELEMENTS + slot], stack, defense, formation.presence, element)
            if _add(tally, stack, defense, formation.presence, element):
                piece.carries |= (element != Element.TRAIN) << piece_of_slot(side, slot)
        _describe(tally, side, element, piece)
        piece.can_hold = element != Element.TRAIN and tally.active > 0
    _describe_train(fleet, situation.pieces[piece_of(side, Element.TRAIN)])
    for slot in range(SLOTS):
        tally = tallies.each[ELEMENTS + slot]
        if tally.whole:
            _describe(tally, side, tally.element, situation.pieces[piece_of_slot(side, slot)])


@compiled
def survey(setup: Setup, state: State, situation: Situation) -> None:
    """If both fleets are spent at once, neither has the other at its mercy."""
    situation.round_number, situation.count = state.round_number, 2 * PIECES
    has_loser = state.ending == Ending.STRESS or state.ending == Ending.NO_UNITS
    for side in range(2):
        situation.is_beaten[side] = has_loser and defeat_of(setup, state, side) != Ending.NONE
        _survey_fleet(setup, state, side, situation)


HOUSE_RULES = HouseRules(Setup, State, survey)
look, is_hidden = HOUSE_RULES.look, HOUSE_RULES.is_hidden
modifier, extra_dice = HOUSE_RULES.modifier, HOUSE_RULES.extra_dice
rerolls, take_rerolls = HOUSE_RULES.rerolls, HOUSE_RULES.take_rerolls
stat_change = HOUSE_RULES.stat_change
