"""Events as sentences."""

from ..core import Event
from .codes import Condition, Element, Ending, Happened, Order, Side
from .records import Setup
from .words import ORDER_NAMES, SIDE_NAMES, Names, counted, effect_of, element_of

_ENDINGS = {
    Ending.STRESS: "{loser}'s Stress is over its gauge, and the fleet can fight no more.",
    Ending.NO_UNITS: "{loser} has no active unit left in the line.",
    Ending.BOTH_SPENT: "Both fleets are spent at once.",
    Ending.ROUND_LIMIT: "Time is up.",
}


def _successes(count: int) -> str:
    return counted(count, "success", "successes")


def _rolled(count: int, scored: int) -> str:
    return f"{_successes(scored)} on {counted(count, 'die', 'dice')}"


def _struck(side: int, target: int, order: Order, through: int) -> str:
    victim = element_of(1 - side, target)
    if not through:
        return f"Nothing gets through to {victim}."
    if order == Order.CHARGE:
        return f"The Charge reaches {victim}, locking up to {counted(through, 'unit')} a side."
    return "" if target == Element.TRAIN else f"{victim} takes {through} damage."


def _ended(ending: Ending, winner: int) -> str:
    why = _ENDINGS[ending].format(loser=SIDE_NAMES[winner != Side.RED])
    return f"{why} {'It is a draw' if winner < 0 else f'{SIDE_NAMES[winner]} wins'}."


def tell(setup: Setup, names: Names, event: Event) -> str:
    a, b, c, d, e = event.values
    match event.kind:
        case Happened.ROUND:
            return f"Round {a} begins."
        case Happened.SCOUTED:
            return f"{SIDE_NAMES[a]}'s Screen scouts: {_rolled(b, c)}."
        case Happened.INITIATIVE:
            how = "The Screens tie. " * b + "The battle is a general melee. " * c
            return f"{how}{SIDE_NAMES[a]} has the Initiative."
        case Happened.TACTIC:
            tried = f"{SIDE_NAMES[a]}'s Tactic {names.tactics[b]} scores {d} of the {setup.tactics[b].difficulty} needed"
            return f"{tried}: {effect_of(setup.tactics[b], c)}." if e else f"{tried}, and fails."
        case Happened.STAFF:
            return f"{names.officer(a, b)} scores {c} of the {d} needed, and {'succeeds' if c >= d else 'fails'}."
        case Happened.ROLLED:
            return f"{element_of(a, b)} rolls its {ORDER_NAMES[Order(c)]}: {_rolled(d, e)}."
        case Happened.STRUCK:
            return _struck(a, c, Order(d), e)
        case Happened.UNIT:
            return f"In {element_of(a, b)}, {names.unit(a, c)} is {Condition(d).name.capitalize()}."
        case Happened.LOCKED:
            return f"In {element_of(a, b)}, {names.unit(a, c)} is locked in melee."
        case Happened.FREED:
            return f"In {element_of(a, b)}, {names.unit(a, c)} breaks contact."
        case Happened.RIPOSTE:
            return f"The Defend of {element_of(a, b)} strikes back at {element_of(1 - a, c)} for {d} damage."
        case Happened.MELEE:
            return f"In melee, {element_of(a, b)} deals {d} damage to {element_of(1 - a, c)}."
        case Happened.MELEE_OVER:
            return f"The melee between {element_of(Side.BLUE, a)} and {element_of(Side.RED, b)} is over."
        case Happened.COLLAPSED:
            return f"{element_of(a, b)} Collapses."
        case Happened.TRAIN_HIT:
            return f"{SIDE_NAMES[a]}'s Fleet Train is down to {b}."
        case Happened.OFFICER_LOST:
            return (
                f"{names.officer(a, b)} is lost{f', and {SIDE_NAMES[a]} has no Flag Officer' * c}."
            )
        case Happened.DUEL:
            ours, theirs = (
                f"{SIDE_NAMES[a]}'s {names.officer(a, b)}",
                f"{SIDE_NAMES[1 - a]}'s {names.officer(1 - a, c)}",
            )
            outcome = "neither gives way" if d == e else f"{ours if d < e else theirs} is beaten"
            return f"{ours} duels {theirs}, {d} against {e}: {outcome}."
        case Happened.STRESS:
            change = f"takes {b}" if b > 0 else f"clears {-b}"
            return f"{SIDE_NAMES[a]} {change} Stress ({c} of {setup.rosters[a].stress_gauge})."
        case _:
            return _ended(Ending(a), b)
