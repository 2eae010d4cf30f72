"""What a legal action can lead to right away, in words."""

from ..rules.actions import ActionKind, parts_of
from ..rules.codes import CREW, PLAYER, Band, Critical, Move, Range
from ..rules.damage import is_soaked, next_condition
from ..rules.npc import REPAIR_DIE, repair_needs
from ..rules.odds import move_odds, ram_odds, shot_odds
from ..rules.player_orders import move_of
from ..rules.records import Setup, State, Task
from ..rules.tasks import top
from . import words
from .words import Names


def odds_text(setup: Setup, names: Names, state: State, action: int) -> str:
    kind, ship, option, target = parts_of(action)
    fires = kind in (ActionKind.FIRE, ActionKind.ALLY_FIRE, ActionKind.NPC_FIRE)
    hit = _shot_odds(setup, state, Task(ship=ship, weapon=option, target=target)) if fires else ""
    if kind == ActionKind.OFFICER:
        declared = top(state)
        return _move_odds(
            setup, state, Task(move=declared.move, officer=option, target=declared.target)
        )
    if ActionKind.FIRE <= kind <= ActionKind.REPAIR and not state.task_count:
        hand = _best_hand(setup, state, move_of(kind))
        chances = _move_odds(setup, state, Task(move=move_of(kind), officer=hand, target=target))
        chances += "" if hand == CREW else f", if {names.officer(hand)} rolls"
        return f"{chances}; on a hit, {hit}" if fires else chances
    if kind == ActionKind.MARK_CRITICAL:
        return words.CRITICAL_EFFECTS[Critical(option)]
    if kind == ActionKind.INFLICT_CRITICAL:
        struck = state.ships[top(state).target]
        if is_soaked(setup, struck):
            return f"takes {setup.rulings.hull_soak} Hull in its place"
        return f"marks {words.CONDITION_NAMES[next_condition(struck)]}"
    if kind == ActionKind.RAM:
        dealt, taken = (
            _ram_odds(setup, state, *pair) for pair in ((PLAYER, target), (target, PLAYER))
        )
        return f"an average of {dealt:.1f} Hull damage to them and {taken:.1f} to the players"
    if kind == ActionKind.NPC_REPAIR:
        if (needs := max(1, repair_needs(setup, state, ship))) > REPAIR_DIE:
            return "under the house rules, no roll brings its weapons back"
        return f"weapons come back on {needs}+ on a d10"
    if kind == ActionKind.BEACHHEAD and setup.mission.goal_count:
        return (
            f"{setup.rulings.beachhead_odds}% to capture it, and otherwise the players are beaten"
        )
    if kind == ActionKind.BEACHHEAD:
        return f"ends the fight, with {setup.rulings.beachhead_odds}% to win it"
    if kind == ActionKind.SEND_BOARDERS:
        return "a Critical unless the players repel them in time"
    if kind == ActionKind.WARP and setup.rulings.gravity_well:
        near = state.ships[ship].range == Range.BOARDING
        return "it explodes, " + ("catching the players" if near else "too far off to do harm")
    return hit


def _best_hand(setup: Setup, state: State, move: Move) -> int:
    free = [each for each in range(setup.officer_count) if not state.round.has_acted[each]]
    hands = free if len(free) >= state.round.moves_left else [*free, CREW]
    return max(hands, key=lambda officer: setup.stats[officer][move])


def _move_odds(setup: Setup, state: State, declared: Task) -> str:
    odds = move_odds(setup, state, declared)
    return f"{1 - odds[Band.MISS]:.0%} to succeed, {odds[Band.FULL]:.0%} for 15+"


def _ram_odds(setup: Setup, state: State, ship: int, target: int) -> float:
    return sum(hull * chance for hull, chance in ram_odds(setup, state, ship, target).items())


def _shot_odds(setup: Setup, state: State, shot: Task) -> str:
    odds, target = shot_odds(setup, state, shot).items(), state.ships[shot.target]
    hurts = sum(chance for (_, hull), chance in odds if hull)
    mean = sum(chance * hull for (_, hull), chance in odds)
    drops = sum(chance for (lost, _), chance in odds if lost == target.shields > 0)
    worn = sum(chance * lost for (lost, _), chance in odds)
    is_certain = len({lost for (lost, _), _ in odds}) == 1
    taken = f"{worn:.0f}" if is_certain else f"an average of {worn:.1f}"
    critical = sum(chance for (_, hull), chance in odds if hull > target.hull)
    facts = [
        f"{drops:.0%} to drop their Shields" if drops else "",
        f"{taken} off their Shields" if worn and not drops else "",
        f"{hurts:.0%} to reach the Hull (average {mean:.1f})" if hurts else "",
        f"{critical:.0%} for a Critical" if critical else "",
    ]
    return ", ".join(filter(None, facts)) or "no chance of doing damage"
