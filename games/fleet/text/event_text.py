"""Events as sentences."""

from ....rules.core import Event
from ....rules.text.wording import counted, counted_dice
from ..rules.codes import Condition, ElementOrder, Ending, EventKind, Impact, Side
from ..rules.records import Setup
from .words import ORDER_NAMES, SIDE_NAMES, Names, effect_of, element_of, outcome

_IN_VAIN = {
    Impact.HARMS: "",
    Impact.NO_UNIT: ", but no unit there is free to be hit",
    Impact.TOO_LITTLE: ", too little to harm a unit",
}


def _successes(count: int) -> str:
    return counted(count, "success", "successes")


def _rolled(count: int, scored: int) -> str:
    return f"{_successes(scored)} on {counted_dice(count)}"


def _scores(scored: int, needed: int) -> str:
    return f"scores {scored}, needing {needed}"


def _struck(side: int, impact: Impact, target: int, order: ElementOrder, amount: int) -> str:
    victim = element_of(1 - side, target)
    if impact == Impact.STOPPED:
        return f"Nothing gets through to {victim}."
    if order == ElementOrder.CHARGE:
        locks = f"locks {counted(amount, 'unit')} a side" if amount else "finds no unit to lock"
        return f"The Charge reaches {victim}, and {locks}."
    if impact == Impact.HARMS:
        return f"{victim} takes {amount} damage."
    return f"{amount} damage reaches {victim}{_IN_VAIN[impact]}."


def tell(setup: Setup, names: Names, event: Event) -> str:
    a, b, c, d, e = event.values
    match event.kind:
        case EventKind.ROUND:
            return f"Round {a} begins."
        case EventKind.SCOUTED:
            found = f"scouts: {_rolled(b, c)}" if b else "has no EW to scout with"
            return f"{SIDE_NAMES[a]}'s Screen {found}."
        case EventKind.INITIATIVE:
            how = "The Screens tie. " * b + "The battle is a general melee. " * c
            return f"{how}{SIDE_NAMES[a]} has the Initiative."
        case EventKind.TACTIC:
            tactic = setup.tactics[b]
            tried = f"{names.officer_of(a, e)} {_scores(d, tactic.difficulty)}"
            verdict = f"works: {effect_of(tactic, c)}" if d >= tactic.difficulty else "fails"
            return f"{tried}, and the Tactic {names.tactics[b]} {verdict}."
        case EventKind.ADVISED:
            return f"{names.officer_of(a, b)} advises on the Tactic, which is now at +{c}."
        case EventKind.LED:
            dice = counted_dice(setup.rulings.line_officer_dice)
            return f"{names.officer(a, c)} leads {element_of(a, b)}, adding {dice}."
        case EventKind.STAFF:
            verdict = "succeeds" if c >= d else "fails"
            return f"{names.officer_of(a, b)} {_scores(c, d)}, and {verdict}."
        case EventKind.ROLLED:
            return f"{element_of(a, b)} rolls for {ORDER_NAMES[ElementOrder(c)]}: {_rolled(d, e)}."
        case EventKind.STRUCK:
            return _struck(a, Impact(b), c, ElementOrder(d), e)
        case EventKind.UNIT:
            return f"In {element_of(a, b)}, {names.unit(a, c)} is {Condition(d).name.capitalize()}."
        case EventKind.LOCKED:
            return f"In {element_of(a, b)}, {names.unit(a, c)} is locked in melee."
        case EventKind.FREED:
            return f"In {element_of(a, b)}, {names.unit(a, c)} breaks contact."
        case EventKind.RIPOSTE:
            blow = f"{element_of(a, b)} strikes back at {element_of(1 - a, c)} for {d} damage"
            return f"{blow}{_IN_VAIN[Impact(e)]}."
        case EventKind.MELEE:
            blow = f"{element_of(a, b)} deals {d} damage to {element_of(1 - a, c)}"
            return f"In melee, {blow}{_IN_VAIN[Impact(e)]}."
        case EventKind.MELEE_OVER:
            blue, red = element_of(Side.BLUE, a), element_of(Side.RED, b)
            return f"The melee between {blue} and {red} is over."
        case EventKind.COLLAPSED:
            return f"{element_of(a, b)} Collapses."
        case EventKind.TRAIN_HIT:
            harm = f"is down to {b}" if c else "has nothing left to lose"
            return f"{SIDE_NAMES[a]}'s Fleet Train {harm}."
        case EventKind.OFFICER_LOST:
            return f"{SIDE_NAMES[a]} loses {names.officer(a, b)}{', who held the flag' * c}."
        case EventKind.APPOINTED:
            return f"{SIDE_NAMES[a]}'s flag passes to {names.officer(a, b)}."
        case EventKind.LAPSED:
            order = ORDER_NAMES[ElementOrder(c)]
            return f"{element_of(a, b)} can no longer carry out its {order} order."
        case EventKind.DUEL:
            ours, theirs = names.officer_of(a, b), names.officer_of(1 - a, c)
            verdict = "neither gives way" if d == e else f"{ours if d < e else theirs} is beaten"
            return f"{ours} duels {theirs}, {d} against {e}: {verdict}."
        case EventKind.STRESS:
            change = f"takes {b}" if b > 0 else f"clears {-b}"
            return f"{SIDE_NAMES[a]} {change} Stress ({c} of {setup.rosters[a].stress_gauge})."
        case _:
            return outcome(Ending(a), b)
