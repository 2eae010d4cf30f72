"""Whether a house rule applies, and what those that hold at present add up to."""

from ..core import Log, compiled, emit
from ..core.events import MissionEvent
from .codes import NOBODY, Plight, RuleEffect
from .facts import has_bit, is_in_plight, is_in_zone, range_of
from .records import Mission, MissionState, Situation


@compiled
def has_effect(mission: Mission, effect: RuleEffect) -> bool:
    return has_bit(mission.effects, effect)


@compiled
def may_apply(mission: Mission, effect: RuleEffect, subject: int, piece: int) -> bool:
    """A quick test, which spares most rolls a look at the pieces."""
    for number in range(mission.rule_count):
        rule = mission.rules[number]
        if (
            rule.effect == effect
            and has_bit(rule.subjects, subject)
            and has_bit(rule.pieces, piece)
        ):
            return True
    return False


@compiled
def applies(
    mission: Mission,
    progress: MissionState,
    situation: Situation,
    number: int,
    piece: int,
    target: int,
) -> bool:
    rule = mission.rules[number]
    if not has_bit(rule.pieces, piece) or (rule.against and not has_bit(rule.against, target)):
        return False
    if not rule.first_round <= max(1, situation.round_number) <= rule.last_round:
        return False
    if 0 < rule.most_uses <= progress.uses[number]:
        return False
    facts = situation.pieces[piece]
    if rule.plight != Plight.ANY and not is_in_plight(facts, rule.plight):
        return False
    if rule.within >= 0 or rule.beyond >= 0:
        gap = range_of(mission, situation, piece, target)
        if gap <= rule.beyond or 0 <= rule.within < gap:
            return False
    return is_in_zone(mission, rule.zone, facts)


@compiled
def sum_of(
    mission: Mission,
    progress: MissionState,
    situation: Situation,
    effect: RuleEffect,
    subject: int,
    piece: int,
    target: int,
) -> int:
    """The amounts of all the rules with this effect on one kind of roll or one stat."""
    amount = 0
    for number in range(mission.rule_count):
        rule = mission.rules[number]
        if rule.effect == effect and has_bit(rule.subjects, subject):
            amount += rule.amount * applies(mission, progress, situation, number, piece, target)
    return amount


@compiled
def reroll_rule(
    mission: Mission,
    progress: MissionState,
    situation: Situation,
    roll: int,
    piece: int,
    target: int,
) -> int:
    """The first that grants a re-roll, since no die is thrown three times, or else NOBODY."""
    for number in range(mission.rule_count):
        rule = mission.rules[number]
        if (
            rule.effect == RuleEffect.REROLL
            and has_bit(rule.subjects, roll)
            and applies(mission, progress, situation, number, piece, target)
        ):
            return number
    return NOBODY


@compiled
def dice_rerolled(mission: Mission, number: int, misses: int) -> int:
    if number == NOBODY:
        return 0
    return min(misses, mission.rules[number].amount) if mission.rules[number].amount else misses


@compiled
def use_rule(mission: Mission, progress: MissionState, number: int) -> None:
    progress.uses[number] += mission.rules[number].most_uses > 0


@compiled
def use_reroll(
    mission: Mission, progress: MissionState, number: int, piece: int, dice: int, log: Log
) -> None:
    use_rule(mission, progress, number)
    emit(log, MissionEvent.REROLLED, number, piece, dice)


@compiled
def is_hidden_from(
    mission: Mission, progress: MissionState, situation: Situation, piece: int, watcher: int
) -> bool:
    """With NOBODY watching, from the nearest enemy."""
    for number in range(mission.rule_count):
        if mission.rules[number].effect == RuleEffect.HIDE and applies(
            mission, progress, situation, number, piece, watcher
        ):
            return True
    return False
