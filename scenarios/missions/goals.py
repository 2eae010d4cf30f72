"""Goals, arrivals and doctrine, from a file's entries to their records."""

from ...rules.missions.codes import DoctrineKind, GoalKind, Plight
from ...rules.missions.records import Arrival, Doctrine, Goal
from ...rules.missions.vocabulary import Lineup, Vocabulary
from ..files.documents import FieldError, Place
from ..schema.naming import find_name
from .schema import ArrivalFile, DoctrineFile, GoalFile
from .terms import Terms, only_key, refuse_keys

GOAL_KEYS = [kind.name.lower() for kind in GoalKind]
DOCTRINE_KEYS = "withdraws", "guards", "targets"  # in the order of their kinds
OBJECTIVE_BESIDE_GOALS = (
    "can't stand beside 'goals'. Remove it, and if you want it too, add a goal that says the same: "
    "'last_until' for surviving, 'escape' for escaping, or 'disable' for a hunt."
)
ENDING_WITHOUT_GOALS = "is only for a fight with 'goals'."
NEVER_COME = "names only those who are waiting, so they never come."
_REASONS_TO_WITHDRAW = Plight.ANY, Plight.DAMAGED, Plight.HALF_STRENGTH, Plight.CRIPPLED


def named_side(kind: GoalKind, side: int) -> int:
    """The side whose pieces this side's goal names."""
    return side if kind in (GoalKind.PROTECT, GoalKind.ESCAPE) else 1 - side


def goal_refusal(words: Vocabulary, lineup: Lineup, kind: GoalKind, side: int) -> str | None:
    """Why a side can't have a goal of this kind, if it can't."""
    by_side = {GoalKind.HOLD: lineup.cannot_hold, GoalKind.CAPTURE: lineup.cannot_capture}
    return words.refusals.get(kind) or by_side.get(kind, {}).get(side)


def build_goal(file: GoalFile, terms: Terms, place: Place) -> Goal:
    key, value = only_key(file, GOAL_KEYS, place)
    kind, side = GoalKind[key.upper()], terms.side(file.side, (*place, "side"))
    here = (*place, key)
    if refusal := goal_refusal(terms.words, terms.lineup, kind, side):
        raise FieldError(here, f"can't apply. {refusal}")
    goal = Goal(kind=kind, side=side, points=file.points)
    goal.deadline = terms.round_number(file.by, (*place, "by"))
    if kind != GoalKind.ESCAPE:
        refuse_keys(file, place, "is only for a goal to escape.", "edge")
    if kind != GoalKind.HOLD:
        reason = "is only for a goal to hold a place."
        refuse_keys(file, place, f"{reason} A deadline is 'by'.", "rounds")
        refuse_keys(file, place, reason, "rounds_held")
    if kind >= GoalKind.HOLD:
        refuse_keys(file, place, f"is only for a goal that names {terms.words.piece}s.", "count")
    if kind == GoalKind.LAST_UNTIL:
        refuse_keys(file, place, "can't stand beside 'last_until', which is the deadline.", "by")
        goal.deadline = terms.round_number(value, here)
    elif kind == GoalKind.HOLD:
        _build_hold(file, goal, terms, place)
    else:
        goal.pieces = terms.pieces(value, here, named_side(kind, side))
        goal.needed, named = file.count or goal.pieces.bit_count(), goal.pieces.bit_count()
        if goal.needed > named:
            raise FieldError((*place, "count"), f"is more than the {named} that the goal names.")
        goal.edge = _edge(file.edge, terms, (*place, "edge"))
    return goal


def _build_hold(file: GoalFile, goal: Goal, terms: Terms, place: Place) -> None:
    goal.zone = terms.zone(file.hold, (*place, "hold"))
    goal.needed = terms.round_number(file.rounds, (*place, "rounds"))
    if goal.needed > goal.deadline > 0:
        raise FieldError((*place, "rounds"), f"can't be done by round {goal.deadline}.")
    if file.rounds_held > goal.needed:
        raise FieldError((*place, "rounds_held"), "is more than 'rounds'.")


def _edge(name: str | None, terms: Terms, place: Place) -> int:
    if name is None:
        return 0
    if not terms.words.edges:
        raise FieldError(place, "can't apply, since this game has no edges. Remove it.")
    name = name.lower().removesuffix(" edge")
    return 1 + find_name(name, terms.words.edges, place, "an edge here")


def build_arrival(file: ArrivalFile, terms: Terms, taken: int, place: Place) -> Arrival:
    """`taken` are the pieces of the arrivals before it."""
    pieces, _ = terms.one_side(file.who, (*place, "who"))
    for number, name in enumerate(terms.lineup.names):
        problem = "It is in another arrival." if taken >> number & 1 else None
        if pieces >> number & 1 and (problem := terms.lineup.cannot_arrive.get(number, problem)):
            raise FieldError((*place, "who"), f"{name!r} can't arrive here. {problem}")
    if file.round is None and file.roll is None and file.once is None:
        raise FieldError(place, "needs one or more of: round, roll, once.")
    arrival = Arrival(pieces=pieces, needed=file.roll or 0)
    arrival.first_round = terms.round_number(file.round, (*place, "round")) or 1
    if file.once is None:
        refuse_keys(
            file, place, "needs 'once', to say whom it is about.", "plight", "zone", "called"
        )
        return arrival
    arrival.watched, arrival.plight = (
        terms.pieces(file.once, (*place, "once")),
        file.plight or Plight.ANY,
    )
    arrival.zone = terms.zone(file.zone, (*place, "in"))
    if file.plight == Plight.ANY and not arrival.zone:
        raise FieldError((*place, "is"), "must be something to wait for, such as 'crippled'.")
    if not (arrival.plight or arrival.zone):
        raise FieldError((*place, "once"), "needs 'is' or 'in', as in 'is: crippled'.")
    if arrival.zone and arrival.plight in (Plight.DESTROYED, Plight.ESCAPED):
        raise FieldError((*place, "in"), "can't hold of one that is gone. Remove it.")
    if not arrival.watched & ~pieces:
        raise FieldError((*place, "once"), NEVER_COME)
    return arrival


def build_doctrine(file: DoctrineFile, terms: Terms, place: Place) -> Doctrine:
    key, value = only_key(file, DOCTRINE_KEYS, place)
    (pieces, side), here = terms.one_side(file.who, (*place, "who")), (*place, key)
    doctrine = Doctrine(kind=DoctrineKind(DOCTRINE_KEYS.index(key)), pieces=pieces)
    if doctrine.kind != DoctrineKind.GUARD:
        refuse_keys(file, place, "is only for a doctrine that guards.", "within")
    if doctrine.kind == DoctrineKind.WITHDRAW:
        if value not in _REASONS_TO_WITHDRAW:
            raise FieldError(here, "must be always, damaged, half-strength or crippled.")
        if refusal := terms.words.refusals.get(GoalKind.ESCAPE):
            raise FieldError(here, f"can't apply. {refusal}")
        doctrine.plight = value
    elif doctrine.kind == DoctrineKind.TARGET:
        doctrine.named = terms.pieces(value, here, 1 - side)
    else:
        doctrine.named = terms.pieces(value, here, side)
        doctrine.pieces &= ~doctrine.named
        if not doctrine.pieces:
            raise FieldError(here, "names only the guards themselves.")
        within = terms.distance(file.within, (*place, "within"))
        doctrine.within = terms.words.guard_range if file.within is None else within
    return doctrine
