"""A house rule, from a file's entry to its record."""

import re
from collections.abc import Sequence
from typing import Any

from ...rules.missions.codes import (
    MAX_CHANGE,
    MAX_DAMAGE_DICE,
    MAX_DAMAGE_SIDES,
    MAX_ROUND,
    Moment,
    Plight,
    RuleEffect,
)
from ...rules.missions.records import HouseRule
from ...rules.missions.vocabulary import Vocabulary
from ..files.documents import FieldError, Place
from ..files.spelling import matching
from ..schema.naming import find_name
from ..schema.quantities import Measure, Measured
from .schema import ONLY_IN_THE_FIGHT, HouseRuleFile, ThenFile, WhenFile
from .terms import Terms, only_key, refuse_keys

EFFECT_KEYS = "modify", "reroll", "forbid", "hide", "change", "damage"
_DETAILS = {"modify": ("by", "extra_dice"), "reroll": ("misses",), "change": ("by",)}
_CAN_NOT = {
    RuleEffect.MODIFY: "be modified by a number",
    RuleEffect.EXTRA_DICE: "take extra dice",
    RuleEffect.REROLL: "be re-rolled",
}
_DAMAGE = re.compile(r"(?:(\d{0,3})d(\d{1,3}))?([+-]?\d{1,3})?")


def build_rule(file: HouseRuleFile, terms: Terms, place: Place) -> HouseRule:
    if file.then is None:
        raise FieldError(place, "needs 'then', to say what it does.")
    rule = HouseRule(most_uses=file.times or 0, is_each_round=file.each_round)
    _build_effect(file.then, rule, terms, (*place, "then"))
    _build_conditions(file.when, rule, terms, (*place, "when"))
    _check_actors(rule, terms, (*place, "when"))
    if rule.effect != RuleEffect.REROLL and not rule.moment:
        refuse_keys(file, place, "is only for a re-roll, or a rule with 'at'.", "times")
    if file.times is None:
        refuse_keys(file, place, "needs 'times'.", "each_round", "used")
    elif file.used > file.times:
        raise FieldError((*place, "used"), "is more than 'times'.")
    return rule


def _find_term(name: str, known: Sequence[Any], words: Vocabulary, place: Place) -> int:
    """Its place among the rolls, the moves or the stats."""
    kinds = {
        "a kind of roll in this game": (words.rolls, "a roll, so use 'modify' or 'reroll'"),
        "a kind of move in this game": (words.moves, "a move, which a rule can only 'forbid'"),
        "a stat that a rule can change": (words.stats, "a stat, so use 'change'"),
    }
    what = next(what for what, (terms, _) in kinds.items() if terms is known)
    listed = [each.name for each in known]
    others = [how for terms, how in kinds.values() if matching(name, [each.name for each in terms])]
    if others and not matching(name, listed):
        choices = f"Or choose from: {', '.join(listed)}."
        raise FieldError(place, f"{name!r} isn't {what}. It is {others[0]}. {choices}")
    return find_name(name, listed, place, what, len(listed))


def _bits(names: Sequence[str], known: Sequence[Any], words: Vocabulary, place: Place) -> int:
    if not names:
        raise FieldError(place, "names nothing.")
    found = {_find_term(name, known, words, (*place, n)) for n, name in enumerate(names)}
    return sum(1 << each for each in found)


def _check_unit(by: int | None, subjects: int, known: Sequence[Any], place: Place) -> None:
    for number, term in enumerate(known):
        if isinstance(by, Measured) and subjects >> number & 1 and by.unit.name != term.unit:
            own = f"is in {Measure[term.unit].words}" if term.unit else "takes a plain number"
            raise FieldError(place, f"is in {by.unit.words}, but {term.name!r} {own}.")


def _build_effect(file: ThenFile, rule: HouseRule, terms: Terms, place: Place) -> None:
    key, value = only_key(file, EFFECT_KEYS, place)
    words, here = terms.words, (*place, key)
    unused = [each for each in ("by", "extra_dice", "misses") if each not in _DETAILS.get(key, ())]
    refuse_keys(file, place, f"does nothing beside '{key}'. Remove it.", *unused)
    if key in ("modify", "change"):
        detail, rule.amount = only_key(file, _DETAILS[key], place)
        if not rule.amount:
            raise FieldError((*place, detail), "is 0, so the rule would do nothing.")
    match key:
        case "modify" | "reroll":
            modifies = RuleEffect.EXTRA_DICE if file.by is None else RuleEffect.MODIFY
            rule.effect = modifies if key == "modify" else RuleEffect.REROLL
            rule.amount = rule.amount or file.misses or 0
            rule.subjects = _bits(value, words.rolls, words, here)
            _check_rolls(rule, terms, here)
            _check_unit(file.by, rule.subjects, words.rolls, (*place, "by"))
        case "forbid":
            rule.effect = RuleEffect.FORBID
            rule.subjects = _bits(value, words.moves, words, here)
        case "hide":
            if not value:
                raise FieldError(here, "is false, so the rule would do nothing.")
            rule.effect = RuleEffect.HIDE
        case "change":
            number = _find_term(value, words.stats, words, here)
            _check_unit(file.by, 1 << number, words.stats, (*place, "by"))
            rule.effect, rule.subjects = words.stats[number].effect, 1 << number
            rule.is_of_side = words.stats[number].is_of_side
        case _:
            rule.effect = RuleEffect.DAMAGE
            rule.dice, rule.sides, rule.amount = _damage(value, here)


def _check_rolls(rule: HouseRule, terms: Terms, place: Place) -> None:
    rolls = terms.words.rolls
    for number, roll in enumerate(rolls):
        if rule.subjects >> number & 1 and rule.effect not in roll.effects:
            able = ", ".join(each.name for each in rolls if rule.effect in each.effects)
            others = f"These can: {able}." if able else "No roll in this game can."
            raise FieldError(place, f"{roll.name!r} can't {_CAN_NOT[rule.effect]}. {others}")


def _check_actors(rule: HouseRule, terms: Terms, place: Place) -> None:
    """A rule must be able to apply to one of its rolls or moves. One that binds everyone suits any
    fight, so that a set of such rules can be used whatever the sides bring."""
    if rule.effect > RuleEffect.FORBID:
        return
    words, lineup, errors = terms.words, terms.lineup, []
    if rule.effect == RuleEffect.FORBID:
        kind, known, makers = "move", words.moves, lineup.movers
    else:
        kind, known, makers = "roll", words.rolls, lineup.rollers
    for term in (each for number, each in enumerate(known) if rule.subjects >> number & 1):
        able, who = makers.get(term.name, (terms.everyone, ""))
        if rule.pieces != terms.everyone and not rule.pieces & able:
            problem = f"names nobody who makes the {kind} {term.name!r}. That is only for {who}."
            errors.append(FieldError((*place, "who"), problem))
        elif rule.against and not term.is_aimed:
            problem = f"can't apply: {term.name!r} has no target."
            errors.append(FieldError((*place, "against"), problem))
        else:
            return
    raise errors[0]


def _damage(text: str, place: Place) -> tuple[int, int, int]:
    found = _DAMAGE.fullmatch(re.sub("[−–]", "-", "".join(text.lower().split())))
    if not found or not found[0]:
        raise FieldError(place, f"{text!r} isn't damage. Write it like 2, 1d5 or 1d6+1.")
    dice, sides = (int(found[1] or 1), int(found[2])) if found[2] else (0, 0)
    bonus = int(found[3] or 0)
    if found[2] and not (1 <= dice <= MAX_DAMAGE_DICE and 2 <= sides <= MAX_DAMAGE_SIDES):
        limits = f"1 to {MAX_DAMAGE_DICE} dice of 2 to {MAX_DAMAGE_SIDES} sides"
        raise FieldError(place, f"must be {limits}, not {text}.")
    if abs(bonus) > MAX_CHANGE:
        raise FieldError(place, f"can be at most {MAX_CHANGE}, besides any dice.")
    if dice * sides + bonus < 1:
        raise FieldError(place, f"must be able to come to 1 or more, which {text} can't.")
    return dice, sides, bonus


def _build_conditions(file: WhenFile, rule: HouseRule, terms: Terms, place: Place) -> None:
    rule.pieces = terms.everyone if file.who is None else terms.actors(file.who, (*place, "who"))
    if rule.effect < RuleEffect.CHANGE:
        reason = "is only for damage, or a change to a stat that rises and falls in play."
        refuse_keys(file, place, reason, "at", "roll")
    elif not file.at:
        raise FieldError(
            place, "needs 'at', to say when it happens: round-start, turn-end or round-end."
        )
    if rule.effect > RuleEffect.HIDE:
        refuse_keys(file, place, "is only for a roll, a move or hiding.", "against")
    if file.against is not None:
        rule.against = terms.actors(file.against, (*place, "against"))
        if any(not (rule.pieces | rule.against) & ~each for each in terms.mission.sides):
            raise FieldError((*place, "against"), "is on the same side as 'who'. Name an enemy.")
    if file.plight in (Plight.DESTROYED, Plight.ESCAPED):
        raise FieldError((*place, "is"), f"can't apply. {ONLY_IN_THE_FIGHT}")
    rule.moment, rule.plight, rule.needed = (
        file.at or Moment.NONE,
        file.plight or Plight.ANY,
        file.roll or 0,
    )
    rule.first_round = terms.round_number(file.from_round, (*place, "from_round")) or 1
    rule.last_round = file.until_round or MAX_ROUND
    if rule.last_round < rule.first_round:
        raise FieldError((*place, "until_round"), "is before 'from_round'.")
    rule.zone = terms.zone(file.zone, (*place, "in"))
    rule.within = terms.distance(file.within, (*place, "within"))
    rule.beyond = terms.distance(file.beyond, (*place, "beyond"))
    if terms.words.bands and rule.beyond >= max(terms.words.bands.values()):
        raise FieldError((*place, "beyond"), "is the longest range, so nothing lies beyond it.")
    if 0 <= rule.within <= rule.beyond:
        raise FieldError((*place, "within"), "must be farther than 'beyond', or no range fits.")
