"""The moves that house rules forbid, and those that doctrine rules out."""

import math
from typing import Annotated

from ..core import Length, Moves, Record, clear, compiled
from ..core.contract import MAX_MOVES
from .codes import MAX_PIECES, NOBODY, DoctrineKind, RuleEffect
from .conditions import applies, is_hidden_from
from .facts import gap_to_nearest, has_bit, is_in_plight, is_or_carries, is_present
from .records import Doctrine, Intent, Mission, MissionState, Situation

FREE = math.inf  # the merit of a move on which a doctrine has no view


class Intents(Record):
    """Of the listed moves."""

    each: Annotated[list[Intent], Length(MAX_MOVES, zeroed=False)]
    is_dropped: Annotated[list[bool], Length(MAX_MOVES, zeroed=False)]


class _Merits(Record):
    by_move: Annotated[list[float], Length(MAX_MOVES, zeroed=False)]
    best: Annotated[list[float], Length(MAX_PIECES, zeroed=False)]  # by actor


@compiled
def reset(intent: Intent) -> None:
    """For a game's `intend` to fill."""
    clear(intent)
    intent.actor = intent.target = NOBODY


@compiled
def _is_forbidden_against(
    mission: Mission,
    progress: MissionState,
    situation: Situation,
    kinds: int,
    intent: Intent,
    target: int,
) -> bool:
    actor = intent.actor
    for number in range(mission.rule_count):
        rule = mission.rules[number]
        if (
            rule.effect == RuleEffect.FORBID
            and rule.subjects & kinds
            and applies(mission, progress, situation, number, actor, target)
        ):
            return True
    needs_sight = target != NOBODY and not intent.is_approach
    return needs_sight and is_hidden_from(mission, progress, situation, target, actor)


@compiled
def is_forbidden(
    mission: Mission, progress: MissionState, situation: Situation, kinds: int, intent: Intent
) -> bool:
    """`kinds` has a bit for each of the vocabulary's moves that this one is."""
    for other in range(situation.count if intent.other_targets else 0):
        if has_bit(intent.other_targets, other) and _is_forbidden_against(
            mission, progress, situation, kinds, intent, other
        ):
            return True
    return _is_forbidden_against(mission, progress, situation, kinds, intent, intent.target)


@compiled
def _is_at_attackers(wards: int, situation: Situation, targets: int) -> bool:
    """Whether each target was the last to attack one of the wards."""
    for number in range(situation.count):
        if has_bit(wards, number) and situation.pieces[number].attacker:
            targets &= ~(1 << (situation.pieces[number].attacker - 1))
    return targets == 0


@compiled
def _merit(doctrine: Doctrine, situation: Situation, intent: Intent, of_moves: bool) -> float:
    """Each piece keeps only its best attacks, and its best moves."""
    if doctrine.kind == DoctrineKind.WITHDRAW:
        is_leaving = is_in_plight(situation.pieces[intent.actor], doctrine.plight)
        return intent.retreat if is_leaving and of_moves else FREE
    if of_moves:
        if doctrine.kind != DoctrineKind.GUARD or not intent.is_move:
            return FREE
        gap = gap_to_nearest(situation, doctrine.named & ~(1 << intent.actor), intent.x, intent.y)
        return FREE if gap == math.inf else -max(gap, doctrine.within)
    if intent.target == NOBODY:
        return FREE
    targets = intent.other_targets | 1 << intent.target
    if doctrine.kind == DoctrineKind.TARGET:
        is_named = is_or_carries(situation, intent.target, doctrine.named)
        return 1.0 if is_named and intent.other_targets & ~doctrine.named == 0 else 0.0
    threat = situation.pieces[intent.target]
    gap = gap_to_nearest(situation, doctrine.named, threat.x, threat.y)
    if gap == math.inf:  # no ward has a position
        return 1.0 if _is_at_attackers(doctrine.named, situation, targets) else 0.0
    return -gap if threat.is_placed and is_present(threat) else FREE


@compiled
def _follow(
    doctrine: Doctrine, situation: Situation, intents: Intents, count: int, of_moves: bool
) -> None:
    merits = _Merits()
    for piece in range(situation.count):
        merits.best[piece] = -math.inf
    for place in range(count):
        intent, merit = intents.each[place], FREE
        if has_bit(doctrine.pieces, intent.actor) and not intents.is_dropped[place]:
            merit = _merit(doctrine, situation, intent, of_moves)
        merits.by_move[place] = merit
        if merit != FREE:
            merits.best[intent.actor] = max(merits.best[intent.actor], merit)
    for place in range(count):
        if merits.by_move[place] != FREE:
            is_worse = merits.by_move[place] < merits.best[intents.each[place].actor]
            intents.is_dropped[place] |= is_worse


@compiled
def follow_doctrine(mission: Mission, situation: Situation, intents: Intents, count: int) -> None:
    """An earlier doctrine comes first, and a later one chooses among what that has left."""
    for number in range(mission.doctrine_count):
        _follow(mission.doctrines[number], situation, intents, count, True)
        _follow(mission.doctrines[number], situation, intents, count, False)


@compiled
def drop_moves(moves: Moves, intents: Intents) -> int:
    """Gives how many are left. If none would be, the list stays as it is."""
    kept = 0
    for place in range(moves.count):
        if not intents.is_dropped[place]:
            moves.actions[kept] = moves.actions[place]
            kept += 1
    moves.count = kept if kept else moves.count
    return kept
