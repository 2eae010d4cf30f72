"""The sentence of a house rule."""

from collections.abc import Sequence
from typing import Any

from .....rules.missions.codes import Plight, RuleEffect
from .....rules.missions.vocabulary import Vocabulary
from .....scenarios.files.spelling import matching
from .....scenarios.missions.schema import ThenFile
from .....scenarios.plugins.table_kit import Data
from .blanks import Changes, Parts, SentenceWriter, Values, as_list
from .choices import FightChoices, plights

# For each effect: its verb, and its key under `then`.
_EFFECTS = {
    RuleEffect.MODIFY: ("gets a modifier of", "modify"),
    RuleEffect.EXTRA_DICE: ("gets extra dice:", "modify"),
    RuleEffect.REROLL: ("re-rolls misses", "reroll"),
    RuleEffect.FORBID: ("can't", "forbid"),
    RuleEffect.HIDE: ("is hidden", "hide"),
    RuleEffect.STAT: ("has", "change"),
    RuleEffect.CHANGE: ("gets", "change"),
    RuleEffect.DAMAGE: ("takes", "damage"),
}
_MOMENTS = {
    "round-start": "a round begins",
    "turn-end": "its turn ends",
    "round-end": "a round ends",
}
_STATES = plights(Plight.DAMAGED, Plight.HALF_STRENGTH, Plight.CRIPPLED, Plight.UNHURT)
_LIMITS = "times", "each_round", "used"


def _terms(words: Vocabulary, effect: RuleEffect) -> Sequence[Any]:
    """The rolls, moves or stats that it can apply to."""
    if effect <= RuleEffect.REROLL:
        return [each for each in words.rolls if effect in each.effects]
    if effect == RuleEffect.FORBID:
        return words.moves
    return [each for each in words.stats if each.effect == effect]


def _start(words: Vocabulary, effect: RuleEffect, rolls: Any = None) -> Data | None:
    """A first `then`, if the game has this effect. It keeps those of `rolls` that it can."""
    if effect in (RuleEffect.HIDE, RuleEffect.DAMAGE):
        return {"hide": True} if effect == RuleEffect.HIDE else {"damage": "1"}
    if not (terms := _terms(words, effect)):
        return None
    first, key = terms[0], _EFFECTS[effect][1]
    if key == "change":
        return {key: first.name, "by": first.step * (-1 if effect == RuleEffect.CHANGE else 1)}
    names = [each.name for each in terms if each.name in as_list(rolls)] or [first.name]
    if effect == RuleEffect.MODIFY:
        return {key: names, "by": next(each.step for each in terms if each.name == names[0])}
    return {key: names} | ({"extra_dice": 1} if effect == RuleEffect.EXTRA_DICE else {})


def new_rule(fight: FightChoices) -> Data:
    then = _start(fight.words, RuleEffect.CHANGE) or _start(fight.words, RuleEffect.DAMAGE)
    return {"when": {"at": "round-start"}, "then": then}


def _effect_of(line: SentenceWriter, words: Vocabulary) -> RuleEffect:
    given = (each for each, (_, key) in _EFFECTS.items() if line.has(f"then.{key}"))
    effect = next(given, RuleEffect.DAMAGE)
    if effect == RuleEffect.MODIFY and line.has("then.extra_dice"):
        return RuleEffect.EXTRA_DICE
    if effect != RuleEffect.STAT:
        return effect
    found = matching(str(line.get("then.change")), [each.name for each in words.stats])
    return words.stats[found[0]].effect if found else RuleEffect.CHANGE


def _turned(line: SentenceWriter, effect: RuleEffect, then: Data) -> Changes:
    """Into a rule with another effect, which keeps the conditions that still apply."""
    values = {f"then.{key}": then.get(key) for key in ThenFile.model_fields}
    if effect >= RuleEffect.CHANGE:
        values["when.at"] = line.get("when.at") or "round-start"
    else:
        values |= dict.fromkeys(["when.at", "when.roll", *_LIMITS * (effect != RuleEffect.REROLL)])
    return line.changes(values | ({"when.against": None} if effect > RuleEffect.HIDE else {}))


def rule_sentence(line: SentenceWriter, fight: FightChoices) -> Parts:
    if line.has("use"):
        return line.finish("Use the set", line.text("Set", "use"))
    words, effect = fight.words, _effect_of(line, fight.words)
    rolls = line.get("then.modify") or line.get("then.reroll")
    verbs = {
        _EFFECTS[each][0]: _turned(line, each, then)
        for each in RuleEffect
        if (then := _start(words, each, rolls))
    }
    (verb, key), is_timed = _EFFECTS[effect], effect >= RuleEffect.CHANGE
    anyone = {None: "everyone"} | fight.acting(lead="each of ")
    return line.finish(
        line.text("Name", "name", usual=f"House rule {int(line.place[-1]) + 1}"),
        ":",
        ["When", line.menu("When", "when.at", _MOMENTS), ","] if is_timed else [],
        line.several(
            "Who", "when.who", anyone, "or", also=lambda who: _unopposed(line, fight, who)
        ),
        line.fork("Effect", f"then.{key}", verb, verbs),
        _details(line, words, effect),
        *_conditions(line, fight, effect),
        _limit(line, fight, is_timed or effect == RuleEffect.REROLL),
    )


def _unopposed(line: SentenceWriter, fight: FightChoices, who: str | None) -> Values:
    """A rule can't be against those on its own side."""
    side = fight.side_of(who)
    if side is None or side != fight.side_of(line.get("when.against")):
        return {}
    return {"when.against": [fight.sides[1 - side]]}


def _details(line: SentenceWriter, words: Vocabulary, effect: RuleEffect) -> Parts:
    key, texts = (
        f"then.{_EFFECTS[effect][1]}",
        {each.name: each.text for each in _terms(words, effect)},
    )
    match effect:
        case RuleEffect.MODIFY:
            return [line.signed("Amount", "then.by"), "on", *line.several("Rolls", key, texts)]
        case RuleEffect.EXTRA_DICE:
            return [
                line.signed("Dice", "then.extra_dice"),
                "in",
                *line.several("Rolls", key, texts),
            ]
        case RuleEffect.REROLL:
            most = "up to", line.number("Misses", "then.misses"), "at once"
            return [
                "in",
                *line.several("Rolls", key, texts),
                *line.clause("how many misses", {"then.misses": 1}, *most),
            ]
        case RuleEffect.FORBID:
            return line.several("Moves", key, texts, "or")
        case RuleEffect.HIDE:
            return []
        case RuleEffect.DAMAGE:
            before, _, after = words.damage.partition("{}")
            return [before.strip(), line.text("Damage", key), after.strip()]
        case _:
            return [line.signed("Amount", "then.by"), line.menu("Stat", key, texts)]


def _conditions(line: SentenceWriter, fight: FightChoices, effect: RuleEffect) -> list[Parts]:
    side = fight.side_of(line.get("when.who"))
    enemy = None if side is None else 1 - side
    targets = line.several("Against", "when.against", fight.acting(enemy, "any of "), "or")
    target = {"when.against": fight.actors(1 if enemy is None else enemy)[:1]}
    first, last = (
        line.number("First round", "when.from_round"),
        line.number("Last round", "when.until_round"),
    )
    roll = "on a", line.number("Roll", "when.roll"), "or more"
    return [
        line.clause("a target", target, "against", targets, fits=effect <= RuleEffect.HIDE),
        fight.range_clause(line, "when.within"),
        fight.range_clause(line, "when.beyond"),
        fight.place_clause(line, "when.in"),
        line.clause(
            "a state", {"when.is": "damaged"}, "while", line.menu("State", "when.is", _STATES)
        ),
        line.clause("a roll", {"when.roll": 4}, *roll, fits=effect >= RuleEffect.CHANGE),
        line.clause("a first round", {"when.from_round": fight.soon}, "from round", first),
        line.clause(
            "a last round", {"when.until_round": fight.lineup.last_round}, "until round", last
        ),
    ]


def _limit(line: SentenceWriter, fight: FightChoices, fits: bool) -> Parts:
    used = [", with", line.number("Times used", "used", usual="0"), "used"]
    return line.clause(
        "a limit",
        {"times": 1},
        "at most",
        line.number("Times", "times"),
        "time" if str(line.get("times")) == "1" else "times",
        line.menu("Limit", "each_round", {None: "a fight", True: "a round"}),
        used if fight.in_play or line.has("used") else [],
        fits=fits,
        along=_LIMITS,
    )
