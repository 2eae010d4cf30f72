"""Varied missions and house rules, for any game's fights."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ...rules.missions.codes import GoalKind, RuleEffect
from ...rules.missions.vocabulary import Lineup, Vocabulary
from ..plugins.sampling import pick
from .goals import goal_refusal, named_side

Data = dict[str, Any]

_KINDS = {
    GoalKind.PROTECT: 3, GoalKind.DESTROY: 3, GoalKind.DISABLE: 2, GoalKind.CAPTURE: 1.5,
    GoalKind.ESCAPE: 2.5, GoalKind.HOLD: 3, GoalKind.LAST_UNTIL: 1,
}  # fmt: skip
_PLIGHTS = {"damaged": 2, "half-strength": 1, "crippled": 3}
_ZONE_NAMES = "the beacon", "the wreck", "the approach"


class MissionDrawer:
    """Draws the keys of one fight's mission. They are likely to be valid, but not sure to be."""

    def __init__(
        self, words: Vocabulary, lineup: Lineup, sides: tuple[str, str], random: Random
    ) -> None:
        self.words, self.lineup, self.sides, self.random = words, lineup, sides, random
        self.zones: list[Data] = []

    def mission(self, kind: GoalKind | None = None) -> Data:
        """Given a kind, it is one goal of that kind."""
        chance = self.random.random
        if kind is not None:
            found = {"goals": [self.goal(kind)]}
        else:
            found = {
                "goals": [self.goal() for _ in range(self._count({0: 3, 1: 8, 2: 4, 3: 4, 5: 1}))],
                "arrivals": [*self.arrivals()] if chance() < 0.3 else [],
                "doctrine": [self.doctrine() for _ in range(self._count({0: 15, 1: 4, 3: 1}))],
                "house_rules": [self.rule() for _ in range(self._count({0: 12, 1: 5, 2: 2, 6: 1}))],
            }
        if self._needs_a_reason_to_stay(found["goals"]) and (kind is not None or chance() < 0.7):
            barred = {"then": {"forbid": [self.words.easy_exit]}}
            found["house_rules"] = [*found.get("house_rules", ()), barred]
        return {key: each for key, each in (found | {"zones": self.zones}).items() if each}

    def _needs_a_reason_to_stay(self, goals: list[Data]) -> bool:
        """Or the piece that a goal is about would only leave at once."""
        keys = {key for goal in goals for key in goal}
        is_hunted = not keys.isdisjoint(("protect", "destroy", "disable", "capture"))
        return bool(self.words.easy_exit) and is_hunted and "escape" not in keys

    def _count(self, weights: dict[int, float]) -> int:
        return pick(self.random, weights)

    def _names(self, side: int, with_carried: bool = False) -> list[str]:
        pieces = self.lineup.of_side(side) if with_carried else self.lineup.actors(side)
        return [name for number, name in enumerate(self.lineup.names) if pieces >> number & 1]

    def _some(self, side: int, with_carried: bool = False) -> list[str]:
        names = self._names(side, with_carried)
        count = pick(self.random, {1: 7, 2: 2, len(names) + 2: 1})
        return self.random.sample(names, min(count, len(names)))

    def _round(self, least: int = 1) -> int:
        last = self.lineup.last_round
        return self.random.randint(min(least, last), min(last, 12))

    def _has_places(self) -> bool:
        return bool(self.lineup.places or self.lineup.size)

    def _place(self) -> str:
        lineup, random, scale = self.lineup, self.random, self.words.scale
        if lineup.size is None or (lineup.places and random.random() < 0.7):
            return random.choice(list(lineup.places))
        if len(self.zones) < len(_ZONE_NAMES):
            at = [round(each / scale * random.uniform(0.15, 0.85)) for each in lineup.size]
            radius = round(min(lineup.size) / scale * random.uniform(0.08, 0.25))
            self.zones.append({"name": _ZONE_NAMES[len(self.zones)], "at": at, "radius": radius})
        return self.zones[-1]["name"]

    def _range(self) -> str:
        if self.words.bands:
            return self.random.choice(list(self.words.bands))
        return str(round(self.words.guard_range / self.words.scale * self.random.uniform(0.5, 3)))

    def goal(self, kind: GoalKind | None = None) -> Data:
        random, side = self.random, self.random.randrange(2)
        if kind is None:
            able = {each: n for each, n in _KINDS.items() if each not in self.words.refusals}
            kind = pick(random, able)
        side = 1 - side if goal_refusal(self.words, self.lineup, kind, side) else side
        key, goal = kind.name.lower(), dict[str, Any](points=pick(random, {1: 5, 2: 3, 3: 1, 5: 1}))
        if kind == GoalKind.LAST_UNTIL:
            return {"side": self.sides[side], key: self._round(3)} | goal
        if random.random() < 0.35:
            goal["by"] = self._round(3)
        if kind == GoalKind.HOLD:
            goal |= {"rounds": random.randint(1, 3)} if random.random() < 0.4 else {}
            return {"side": self.sides[side], key: self._place()} | goal
        names = self._some(named_side(kind, side), with_carried=True)
        if names[1:] and random.random() < 0.6:
            goal["count"] = random.randint(1, len(names))
        if kind == GoalKind.ESCAPE and self.words.edges and random.random() < 0.7:
            goal["edge"] = random.choice(self.words.edges)
        return {"side": self.sides[side], key: names} | goal

    def arrivals(self) -> Iterator[Data]:
        random, lineup = self.random, self.lineup
        barred = {lineup.names[each] for each in lineup.cannot_arrive}
        for side in random.sample((0, 1), random.randint(1, 2)):
            names = [each for each in self._names(side)[1:] if each not in barred]
            if not names:
                continue
            arrival: Data = {"who": random.sample(names, random.randint(1, 1 + len(names) // 3))}
            way = pick(random, {"round": 3, "roll": 2, "once": 2, "in": self._has_places()})
            if way == "in":
                yield arrival | {"once": [self.sides[1 - side]], "in": self._place()}
            elif way == "once":
                watched = [self.sides[random.randrange(2)]]
                yield arrival | {"once": watched, "is": pick(random, _PLIGHTS)}
            else:
                latest = pick(random, {4: 4, 10: 1})
                arrival["round"] = min(lineup.last_round, random.randint(2, latest))
                yield arrival | ({"roll": random.randint(2, 6)} if way == "roll" else {})

    def doctrine(self) -> Data:
        random, side = self.random, self.random.randrange(2)
        doctrine = {"who": [self.sides[side]] if random.random() < 0.6 else self._some(side)}
        match random.choice(("withdraws", "guards", "targets")):
            case "withdraws" if GoalKind.ESCAPE not in self.words.refusals:
                return doctrine | {"withdraws": pick(random, _PLIGHTS)}
            case "guards" if self._names(side)[1:]:
                return {"who": [self.sides[side]], "guards": [random.choice(self._names(side))]}
            case _:
                return doctrine | {"targets": [random.choice(self._names(1 - side))]}

    def rule(self) -> Data:
        random, (effect, then) = self.random, self._effect()
        side, when, has_ranges = random.randrange(2), {}, self.words.bands or self.words.unit
        if random.random() < 0.7:
            when["who"] = [self.sides[side]] if random.random() < 0.5 else self._some(side)
        if effect <= RuleEffect.HIDE and random.random() < 0.1:
            when["against"] = self._some(1 - side)
        if has_ranges and random.random() < (0.95 if effect == RuleEffect.HIDE else 0.15):
            is_far = effect == RuleEffect.HIDE or random.random() < 0.5
            when["beyond" if is_far else "within"] = self._range()
        if self._has_places() and random.random() < 0.15:
            when["in"] = self._place()
        if random.random() < 0.1:
            when["is"] = pick(random, _PLIGHTS | {"unhurt": 2})
        if random.random() < (0.2 if has_ranges or effect != RuleEffect.HIDE else 1):
            when[random.choice(("from_round", "until_round"))] = self._round()
        if effect >= RuleEffect.CHANGE:
            when["at"] = random.choice(("round-start", "turn-end", "round-end"))
            when |= {"roll": random.randint(2, 6)} if random.random() < 0.5 else {}
        is_limited = (effect == RuleEffect.REROLL or "at" in when) and random.random() < 0.4
        limit = {"times": random.randint(1, 3), "each_round": random.random() < 0.4}
        return {"when": when, "then": then} | (limit if is_limited else {})

    def _effect(self) -> tuple[RuleEffect, Data]:
        random, words = self.random, self.words
        step = pick(self.random, {1: 5, -1: 4, 2: 1, -2: 1})
        match pick(random, {"roll": 5, "forbid": 2, "hide": 1, "change": 3, "damage": 2}):
            case "roll":
                roll = random.choice(words.rolls)
                if (effect := random.choice(roll.effects)) == RuleEffect.REROLL:
                    misses = {"misses": 1} if random.random() < 0.5 else {}
                    return effect, {"reroll": [roll.name]} | misses
                amount = {"by": step * roll.step} if effect == RuleEffect.MODIFY else {}
                return effect, {"modify": [roll.name]} | (amount or {"extra_dice": step})
            case "forbid":
                return RuleEffect.FORBID, {"forbid": [random.choice(words.moves).name]}
            case "hide":
                return RuleEffect.HIDE, {"hide": True}
            case "change":
                stat = random.choice(words.stats)
                return stat.effect, {"change": stat.name, "by": step * stat.step}
            case _:
                return RuleEffect.DAMAGE, {"damage": pick(random, {"1": 6, "2": 1, "1d3": 2})}
