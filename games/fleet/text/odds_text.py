"""What a legal action can lead to right away, in words."""

from ....rules.text.wording import counted, counted_dice
from ..rules.actions import DEFIANT, ActionKind, parts_of
from ..rules.codes import Element, ElementOrder, Step
from ..rules.facts import STAFF, TACTIC
from ..rules.odds import at_least, margin_odds, odds_of
from ..rules.officers import best_staff, flag_dice
from ..rules.planning import restore_cost, transfer_cost
from ..rules.pools import Pool, command_pool, duel_pool, order_pool
from ..rules.records import Setup, State
from ..rules.results import target_list
from ..rules.staff import difficulty_of, duty_of
from ..rules.stats import stamina_of
from .words import element_of


def odds_text(setup: Setup, state: State, action: int) -> str:
    kind, actor, option, target = parts_of(action)
    side, rulings = state.side, setup.rulings
    fleet = state.fleets[side]
    if kind == ActionKind.TACTIC:
        needed = setup.tactics[option].difficulty - fleet.advice
        return _test(setup, state, TACTIC, flag_dice(setup, state, side), needed)
    if ActionKind.ORGANISE <= kind <= ActionKind.REGROUP:
        count = best_staff(setup, state, side, duty_of(kind))
        return _test(setup, state, STAFF, count, difficulty_of(rulings, kind, actor, option))
    if ActionKind.BREAK_CONTACT <= kind <= ActionKind.DEFEND:
        told = _order(setup, state, actor, ElementOrder(kind - ActionKind.BREAK_CONTACT), target)
        return f"{told}, for {rulings.defiance_stress} Stress" if option == DEFIANT else told
    if kind == ActionKind.DUEL:
        parties = (side, actor, target), (1 - side, target, actor)
        pools = (duel_pool(setup, state, *each, Pool()) for each in parties)
        margin = margin_odds(*(odds_of(setup, state, each) for each in pools))
        return f"{at_least(margin, 1):.0%} to win, {1 - at_least(margin, 0):.0%} to lose"
    if kind == ActionKind.WITHDRAW:
        return "it gets away as the round ends, unless it then has a unit in melee"
    if kind == ActionKind.TRANSFER:
        return f"costs {transfer_cost(fleet.elements[target])} Cohesion"
    if kind == ActionKind.SUPPORT:
        return f"costs 1 Cohesion, and gives {counted(fleet.train, 'Train point')}"
    if kind == ActionKind.RESTORE and state.task.step == Step.RESTORE:
        return f"costs {counted(restore_cost(target), 'Train point')}"
    return ""


def _test(setup: Setup, state: State, kind: int, count: int, needed: int) -> str:
    pool = command_pool(setup, state, state.side, kind, count, Pool())
    chance = at_least(odds_of(setup, state, pool), needed)
    return f"{chance:.0%} to succeed on {counted_dice(pool.count)}"


def _order(setup: Setup, state: State, element: int, order: ElementOrder, target: int) -> str:
    """As the elements stand now; fire that comes first may thin them."""
    side, enemy, is_known = state.side, state.fleets[1 - state.side], True
    if order in (ElementOrder.ATTACK, ElementOrder.CHARGE):
        targets = target_list(enemy, element)
        target, is_known = targets[0] if targets else element, len(targets) == 1
    elif order != ElementOrder.BARRAGE:
        target = element
    pool = order_pool(setup, state, side, element, order, target, Pool())
    odds = odds_of(setup, state, pool)
    mean = sum(result * chance for result, chance in odds.items())
    told = f"{counted_dice(pool.count)} for {mean:.1f} successes on average"
    is_fire = order in (ElementOrder.ATTACK, ElementOrder.BARRAGE)
    if not (is_fire and is_known) or target == Element.TRAIN:
        return told
    victim = enemy.elements[target]
    if victim.orders[ElementOrder.DEFEND]:
        guard = order_pool(setup, state, 1 - side, target, ElementOrder.DEFEND, element, Pool())
        odds = margin_odds(odds, odds_of(setup, state, guard))
        told += " before their Defend"
    collapse = at_least(odds, stamina_of(setup, state, 1 - side, target))
    if collapse >= 0.005 and not (victim.collapsed or victim.totals.locked):
        told += f", {collapse:.0%} to Collapse {element_of(1 - side, target)} by itself"
    return told
