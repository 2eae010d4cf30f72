"""What the house rules do to a token's rolls and stats.

A blip's dice and its pace are in plain view. So a rule changes those only if it would for every
unit that the blip may be, and then it does so for a false blip too.
"""

from ....rules.core import Log, compiled, overwrite
from ....rules.missions.codes import NOBODY, RuleEffect
from ....rules.missions.conditions import applies, has_effect, sum_of
from ....rules.missions.facts import has_bit
from ....rules.missions.records import PieceFacts, Situation
from .blips import REAL
from .codes import MAX_STAT, MAX_UNITS, NOWHERE, TOKENS
from .facts import (
    RollKind,
    UnitStat,
    extra_dice,
    locate,
    look,
    modifier,
    rerolls,
    stat_change,
    take_rerolls,
)
from .records import Group, Setup, State
from .tokens import listing_of, side_of


@compiled
def piece_of(state: State, token: int) -> int:
    return NOBODY if token == NOWHERE else listing_of(state, token)


@compiled
def bonus(setup: Setup, state: State, roll: RollKind, token: int, target: int) -> int:
    """This and the next three are for revealed units. Either token may be NOWHERE."""
    if setup.mission.rule_count == 0:
        return 0
    return modifier(setup, state, roll, piece_of(state, token), piece_of(state, target))


@compiled
def more_dice(setup: Setup, state: State, roll: RollKind, token: int, target: int) -> int:
    if setup.mission.rule_count == 0:
        return 0
    return extra_dice(setup, state, roll, piece_of(state, token), piece_of(state, target))


@compiled
def may_reroll(
    setup: Setup, state: State, roll: RollKind, token: int, target: int, misses: int
) -> int:
    if setup.mission.rule_count == 0:
        return 0
    return rerolls(setup, state, roll, piece_of(state, token), piece_of(state, target), misses)


@compiled
def reroll(
    setup: Setup, state: State, roll: RollKind, token: int, target: int, misses: int, log: Log
) -> int:
    if setup.mission.rule_count == 0:
        return 0
    piece, other = piece_of(state, token), piece_of(state, target)
    return take_rerolls(setup, state, roll, piece, other, misses, log)


@compiled
def with_more_dice(count: int, more: int, most: int) -> int:
    """A roll keeps at least one die."""
    return max(1, min(most, count + more)) if more else count


@compiled
def _changed(setup: Setup, state: State, stat: UnitStat, listing: int, own: int, least: int) -> int:
    return max(min(least, own), min(MAX_STAT, own + stat_change(setup, state, stat, listing)))


@compiled
def listed_model(setup: Setup, state: State, listing: int, group: int, spare: Group) -> Group:
    """A group's profile under the house rules, but for Initiative. It may be made in `spare`."""
    model = setup.units[listing].groups[group]
    if not has_effect(setup.mission, RuleEffect.STAT):
        return model
    overwrite(spare, model)
    spare.ws = _changed(setup, state, UnitStat.WS, listing, model.ws, 0)
    spare.bs = _changed(setup, state, UnitStat.BS, listing, model.bs, 0)
    spare.strength = _changed(setup, state, UnitStat.STRENGTH, listing, model.strength, 1)
    spare.toughness = _changed(setup, state, UnitStat.TOUGHNESS, listing, model.toughness, 1)
    spare.attacks = _changed(setup, state, UnitStat.ATTACKS, listing, model.attacks, 0)
    spare.leadership = _changed(setup, state, UnitStat.LEADERSHIP, listing, model.leadership, 1)
    return spare


@compiled
def model_of(setup: Setup, state: State, token: int, group: int, spare: Group) -> Group:
    return listed_model(setup, state, listing_of(state, token), group, spare)


@compiled
def haste_of(setup: Setup, state: State, token: int) -> int:
    change = stat_change(setup, state, UnitStat.INITIATIVE, listing_of(state, token))
    return max(-MAX_STAT, min(MAX_STAT, change))


@compiled
def units_bound(setup: Setup, state: State, situation: Situation, number: int, blip: int) -> int:
    """Of the real units that a blip may be, those that a rule would bind where it stands."""
    found, unseen = 0, PieceFacts()
    for unit in range(MAX_UNITS):
        if state.tokens[blip].may_be >> unit & 1:
            listing = side_of(blip) * TOKENS + unit
            overwrite(unseen, situation.pieces[listing])
            locate(setup, state, blip, situation.pieces[listing])
            if applies(setup.mission, state.progress, situation, number, listing, NOBODY):
                found |= 1 << unit
            overwrite(situation.pieces[listing], unseen)
    return found


@compiled
def binds_blip(setup: Setup, state: State, situation: Situation, number: int, blip: int) -> bool:
    real = state.tokens[blip].may_be & REAL
    return real != 0 and units_bound(setup, state, situation, number, blip) == real


@compiled
def in_the_open(setup: Setup, state: State, effect: RuleEffect, subject: int, token: int) -> int:
    """What the rules with this effect add to a roll or a stat, for a token that may be a blip."""
    mission, rules = setup.mission, 0
    for number in range(mission.rule_count):
        rule = mission.rules[number]
        if rule.effect == effect and has_bit(rule.subjects, subject):
            rules |= 1 << number
    return _sum_for(setup, state, effect, subject, token, rules) if rules else 0


@compiled
def _sum_for(
    setup: Setup, state: State, effect: RuleEffect, subject: int, token: int, rules: int
) -> int:
    mission, situation, amount = setup.mission, Situation(), 0
    look(setup, state, situation)
    if state.tokens[token].revealed:
        listing = listing_of(state, token)
        return sum_of(mission, state.progress, situation, effect, subject, listing, NOBODY)
    for number in range(mission.rule_count):
        if has_bit(rules, number) and binds_blip(setup, state, situation, number, token):
            amount += mission.rules[number].amount
    return amount


@compiled
def open_bonus(setup: Setup, state: State, roll: RollKind, token: int) -> int:
    return in_the_open(setup, state, RuleEffect.MODIFY, roll, token)


@compiled
def open_dice(setup: Setup, state: State, roll: RollKind, token: int, count: int) -> int:
    """How many dice are thrown in place of `count`."""
    more = in_the_open(setup, state, RuleEffect.EXTRA_DICE, roll, token)
    return with_more_dice(count, more, MAX_STAT)


@compiled
def pace_change(setup: Setup, state: State, token: int) -> int:
    if setup.mission.rule_count == 0:
        return 0
    return in_the_open(setup, state, RuleEffect.STAT, UnitStat.MOVE, token)
