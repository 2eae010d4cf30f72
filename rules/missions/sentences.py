"""Goals, arrivals, doctrine and house rules as sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..text.wording import counted, counted_dice, in_words, possessive
from .codes import MAX_ROUND, DoctrineKind, GoalKind, Moment, Plight, RuleEffect
from .records import Arrival, Doctrine, Goal, HouseRule, Mission
from .vocabulary import Lineup, Vocabulary

_PLIGHTS = {
    Plight.DAMAGED: "damaged",
    Plight.HALF_STRENGTH: "at half strength or less",
    Plight.CRIPPLED: "crippled",
    Plight.DESTROYED: "destroyed",
    Plight.ESCAPED: "safely away",
    Plight.UNHURT: "unhurt",
    Plight.PRESENT: "in the fight",
}
_MOMENTS = {
    Moment.ROUND_START: "as each round begins",
    Moment.TURN_END: "as its turn ends",
    Moment.ROUND_END: "as each round ends",
}
_VERBS = {
    GoalKind.PROTECT: "protect {}",
    GoalKind.DESTROY: "destroy {}",
    GoalKind.DISABLE: "cripple {}",
    GoalKind.CAPTURE: "capture {}",
    GoalKind.ESCAPE: "get {} away",
}


def plight_text(plight: Plight) -> str:
    return _PLIGHTS[plight]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _either(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else words[0]


@dataclass(frozen=True)
class Sentences:
    """Of one fight. Each starts in lower case, unless with a name, and has no full stop."""

    mission: Mission
    words: Vocabulary
    lineup: Lineup
    zone_names: Sequence[str]
    rule_names: Sequence[str]

    def listed(self, pieces: int) -> list[str]:
        return [name for number, name in enumerate(self.lineup.names) if pieces >> number & 1]

    def _whole(self, pieces: int) -> str:
        """Such as "of Blue's ships", if that is what they are and there are several."""
        sides = [self.lineup.actors(side) for side in (0, 1)]
        if len(self.listed(pieces)) > 1 and pieces in sides:
            side = self.words.sides[sides.index(pieces)]
            return f"of {possessive(side)} {self.words.piece}s"
        return ""

    def all_of(self, pieces: int) -> str:
        return f"all {whole}" if (whole := self._whole(pieces)) else in_words(self.listed(pieces))

    def any_of(self, pieces: int) -> str:
        if pieces == self.lineup.actors(0) | self.lineup.actors(1):
            return f"any {self.words.piece}"
        return f"any {whole}" if (whole := self._whole(pieces)) else _either(self.listed(pieces))

    def _each_of(self, pieces: int) -> str:
        if pieces == self.lineup.actors(0) | self.lineup.actors(1):
            return f"any {self.words.piece}"
        return f"each {self._whole(pieces) or f'of {in_words(self.listed(pieces))}'}"

    def zone(self, number: int) -> str:
        return self.zone_names[number - 1]

    def goal(self, goal: Goal) -> str:
        """Such as "protect Pilgrim until round 6 ends"."""
        until = f" until round {goal.deadline} ends" * bool(goal.deadline)
        by = f" by the end of round {goal.deadline}" * bool(goal.deadline)
        if goal.kind == GoalKind.LAST_UNTIL:
            return f"last{until}"
        if goal.kind == GoalKind.HOLD and goal.needed:
            return f"hold {self.zone(goal.zone)} for {counted(goal.needed, 'round')}{by}"
        if goal.kind == GoalKind.HOLD:
            end = f"round {goal.deadline}" if goal.deadline else "the fight"
            return f"hold {self.zone(goal.zone)} as {end} ends"
        names, who = self.listed(goal.pieces), self.all_of(goal.pieces)
        if goal.needed < len(names):
            who = f"{goal.needed} {self._whole(goal.pieces) or f'of {in_words(names)}'}"
        edge = f" by the {self.words.edges[goal.edge - 1]} edge" if goal.edge else ""
        time = until if goal.kind == GoalKind.PROTECT else by
        return _VERBS[goal.kind].format(who) + edge + "," * bool(edge and time) + time

    def arrival(self, arrival: Arrival) -> str:
        names = self.listed(arrival.pieces)
        when = [f"on a {arrival.needed}+ each round"] * bool(arrival.needed)
        if arrival.first_round > 1 or not (arrival.needed or arrival.watched):
            start = "from" if arrival.needed or arrival.watched else "in"
            when.append(f"{start} round {arrival.first_round}")
        if arrival.watched:
            state = [_PLIGHTS[arrival.plight]] if arrival.plight else []
            state += [f"in {self.zone(arrival.zone)}"] if arrival.zone else []
            when.append(f"once {self.any_of(arrival.watched)} is {' and '.join(state)}")
        return f"{in_words(names)} will arrive {', '.join(when)}"

    def doctrine(self, doctrine: Doctrine) -> str:
        who, s = self.all_of(doctrine.pieces), "s" * (len(self.listed(doctrine.pieces)) == 1)
        if doctrine.kind == DoctrineKind.WITHDRAW:
            when = f"when {_PLIGHTS[doctrine.plight]}" if doctrine.plight else "at once"
            return f"{who} withdraw{s} {when}"
        if doctrine.kind == DoctrineKind.GUARD:
            is_usual = doctrine.within == self.words.guard_range
            within = (
                "" if is_usual else f", staying within {self.words.range_text(doctrine.within)}"
            )
            return f"{who} guard{s} {self.all_of(doctrine.named)}{within}"
        return f"{who} go{'es' * bool(s)} for {self.all_of(doctrine.named)} first"

    def rule(self, rule: HouseRule) -> str:
        """Without its name."""
        who, is_shared = self.any_of(rule.pieces), rule.pieces.bit_count() > 1
        state = [f"in {self.zone(rule.zone)}"] if rule.zone else []
        state += [f"while {_PLIGHTS[rule.plight]}"] if rule.plight else []
        if rule.is_of_side:
            who, state = self._sides_of(rule), self._proviso(rule)
        limit = {1: "once", 2: "twice"}.get(rule.most_uses, f"{rule.most_uses} times")
        effect = self.effect(rule)
        if who.startswith("any ") and effect.startswith("can't "):
            who = who.replace("any of", "none of", 1).replace("any ", "no ", 1)
            effect = effect.replace("can't", "can", 1)
        elif is_shared and not rule.is_of_side and not effect.startswith("can't "):
            who = self._each_of(rule.pieces)
        parts = [
            f"{who} {effect}",
            f"against {self.any_of(rule.against)}" if rule.against else "",
            *self._ranges(rule),
            *state,
            _MOMENTS.get(rule.moment, ""),
        ]
        last = rule.last_round < min(MAX_ROUND, self.lineup.last_round)
        span = "round" if rule.is_each_round else "fight"
        afterthoughts = [
            f"on a {rule.needed}+" * bool(rule.needed),
            f"from round {rule.first_round}" * (rule.first_round > 1),
            f"until round {rule.last_round} ends" * last,
            f"{limit} a {span}{' between them' * is_shared}" * bool(rule.most_uses),
        ]
        return ", ".join(filter(None, (" ".join(filter(None, parts)), *afterthoughts)))

    def _sides_of(self, rule: HouseRule) -> str:
        pairs = zip(self.words.sides, self.mission.sides, strict=True)
        first, *other = (name for name, own in pairs if rule.pieces & own)
        return "each side" if other else first

    def _proviso(self, rule: HouseRule) -> list[str]:
        """On which a rule changes a stat of a whole side."""
        first, second = self.lineup.actors(0), self.lineup.actors(1)
        is_whole = rule.pieces in (first, second, first | second)
        state = [_PLIGHTS[rule.plight]] if rule.plight else []
        state += [f"in {self.zone(rule.zone)}"] if rule.zone else []
        if is_whole and not state:
            return []
        who = f"any of its {self.words.piece}s" if is_whole else self.any_of(rule.pieces)
        return [f"if {who} is {' and '.join(state) or _PLIGHTS[Plight.PRESENT]}"]

    def _ranges(self, rule: HouseRule) -> list[str]:
        ranges = {"within": rule.within, "beyond": rule.beyond}
        found = [f"{word} {self.words.range_text(n)}" for word, n in ranges.items() if n >= 0]
        is_aimed = rule.effect <= RuleEffect.HIDE
        return [" and ".join(found) + " of the enemy" * (not is_aimed)] if found else []

    def effect(self, rule: HouseRule) -> str:
        words, amount = self.words, rule.amount
        terms = words.rolls if rule.effect <= RuleEffect.REROLL else words.stats
        terms = words.moves if rule.effect == RuleEffect.FORBID else terms
        texts = [each.text for number, each in enumerate(terms) if rule.subjects >> number & 1]
        match rule.effect:
            case RuleEffect.MODIFY:
                return f"has {amount:+d} on {in_words(texts)}"
            case RuleEffect.EXTRA_DICE:
                more = "more" if amount > 0 else "fewer"
                return f"has {counted_dice(abs(amount))} {more} in {in_words(texts)}"
            case RuleEffect.REROLL:
                misses = counted(amount, "miss", "misses") if amount else "misses"
                return f"re-rolls {misses} in {in_words(texts)}"
            case RuleEffect.FORBID:
                return f"can't {_either(texts)}"
            case RuleEffect.HIDE:
                return "is hidden"
            case RuleEffect.STAT:
                return f"has {amount:+d} {in_words(texts)}"
            case RuleEffect.CHANGE:
                return f"gets {amount:+d} {texts[0]}"
            case _:
                bonus = f"{amount:+d}" * bool(amount)
                dice = f"{rule.dice}d{rule.sides}{bonus}" if rule.dice else amount
                return f"takes {words.damage.format(dice)}"
