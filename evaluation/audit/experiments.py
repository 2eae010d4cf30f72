"""The questions that an audit asks, each a weighted sum of the scores of a few arms."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from itertools import permutations
from typing import Any

from ...rules.core import VoidmindError
from ...rules.core.action_space import slug
from ...scenarios import Scenario, load
from ...scenarios.plugins.parameters import Change, Classes, Parameters
from ...scenarios.schema.rulings import declaration
from ..statistics.estimates import MeanEstimate
from .arena import STRONG, Arena, Matchup

AS_IS = Matchup()


class FindingKind(StrEnum):
    BALANCE = "balance"  # side 0's score
    FIRST = "first-move"  # what moving first adds
    SKILL = "skill"  # the strong agent's score against random play
    DEPTH = "depth"  # and against the script
    RANDOM = "random"  # what a side gains by playing at random
    NEVER = "never"  # what it loses when a move is forbidden
    ALWAYS = "always"  # what it gains by making a move whenever it can
    MINDLESS = "mindless"  # the same, with every other choice made at random
    STAT = "stat"  # what it gains from one step
    DUEL = "duel"  # one class's score against another
    CLASS = "class"  # against all the others
    RULING = "ruling"  # what side 0 gains from a change


SCORES = (
    FindingKind.BALANCE,
    FindingKind.SKILL,
    FindingKind.DEPTH,
    FindingKind.DUEL,
    FindingKind.CLASS,
)  # the rest are differences


@dataclass(frozen=True)
class Experiment:
    kind: FindingKind
    topic: str  # what --only takes; those about one move share it
    terms: tuple[tuple[float, Matchup], ...]  # the first is the arm of most interest
    label: str = ""
    side: int = 0
    offset: float = 0.0

    @property
    def null(self) -> float:
        return 0.5 if self.kind in SCORES else 0.0

    @property
    def arms(self) -> list[Matchup]:
        return [arm for _, arm in self.terms]

    def estimate(self, arena: Arena) -> MeanEstimate | None:
        """From the clusters in which every arm applies. None if there are none."""
        clusters = [
            self.offset
            + sum(weight * score for (weight, _), score in zip(self.terms, row, strict=True))
            for row in zip(*(arena.scores[arm] for arm in self.arms), strict=True)
            if None not in row
        ]
        if not clusters:
            return None
        games = len(clusters) * arena.each * len(self.terms)
        within = 0.0 if self.null else -1.0, 1.0
        span = sum(abs(weight) for weight, _ in self.terms)
        return MeanEstimate.of(clusters, games, arena.strong, arena.comparisons, within, span)


def _gain(
    kind: FindingKind, topic: str, arm: Matchup, side: int, label: str, sign: int = 1
) -> Experiment:
    weight = sign * (-1.0 if side else 1.0)
    return Experiment(kind, topic, ((weight, arm), (-weight, AS_IS)), label, side)


def _seated(name: str, side: int) -> Matchup:
    return Matchup(agents=(STRONG, name) if side else (name, STRONG))


def against(kind: FindingKind, name: str) -> Experiment:
    """The strong agent's score against another, from both seats."""
    return Experiment(
        kind, "skill", ((0.5, _seated(name, 1)), (-0.5, _seated(name, 0))), offset=0.5
    )


def _changing(key: str, find: Callable[[Scenario], Sequence[str] | None]) -> Matchup:
    def change(scenario: Scenario) -> Scenario | None:
        settings = find(scenario)
        try:
            return None if settings is None else scenario.with_settings(settings)
        except VoidmindError:  # such as a round limit that a mid-fight position is past
            return None

    return Matchup(key, change=change)


def moves_of(scenario: Scenario) -> dict[str, str]:
    kinds = {each.kind: each.kind.replace("-", " ") for each in scenario.rules.actions}
    return dict(scenario.entry.parameters.moves) or kinds


def about_moves(scenario: Scenario, offered: Callable[[int, str], bool]) -> Iterator[Experiment]:
    for side, name in enumerate(scenario.sides):
        yield _gain(FindingKind.RANDOM, "skill", _seated("random", side), side, "")
        for move, words in moves_of(scenario).items():
            if offered(side, move):
                topic = f"move/{name}/{move}"
                yield _gain(
                    FindingKind.NEVER,
                    topic,
                    _seated(f"{STRONG}+never:{move}", side),
                    side,
                    words,
                    -1,
                )
                yield _gain(
                    FindingKind.ALWAYS, topic, _seated(f"{STRONG}+always:{move}", side), side, words
                )
                yield _gain(
                    FindingKind.MINDLESS, topic, _seated(f"random+always:{move}", side), side, words
                )


def _settings(change: Change | None) -> Sequence[str] | None:
    return None if change is None else change.settings


def about_sides(parameters: Parameters) -> Iterator[Experiment]:
    yield Experiment(FindingKind.BALANCE, "balance", ((1.0, AS_IS),))
    first, second = (
        _changing(f"first {side}", lambda each, side=side: _settings(parameters.first(each, side)))
        for side in range(2)
    )
    yield Experiment(FindingKind.FIRST, "first-move", ((1.0, first), (-1.0, second)))
    yield against(FindingKind.SKILL, "random")


def about_stats(scenarios: Sequence[Scenario], parameters: Parameters) -> Iterator[Experiment]:
    for side, name in enumerate(scenarios[0].sides):
        known = {each: dict(parameters.stats(each, side)) for each in scenarios}
        for text in dict.fromkeys(text for steps in known.values() for text in steps):
            topic = f"stat/{name}/{'-'.join(text.lower().lstrip('+').split())}"
            arm = _changing(topic, lambda each, known=known, text=text: known[each].get(text))
            yield _gain(FindingKind.STAT, topic, arm, side, text)


def about_classes(classes: Classes | None, rulings: dict[str, Any]) -> Iterator[Experiment]:
    if classes is None:
        return
    duels = {}
    for pair in permutations(classes.names, 2):
        duel = load(classes.duel(*pair), rulings)
        duels[pair] = Matchup(f"duel {pair}", change=lambda _, duel=duel: duel)
    for name in classes.names:
        rivals, topic = (
            [each for each in classes.names if each != name],
            f"class/{name.replace(' ', '-')}",
        )
        sides = {each: ((0.5, duels[name, each]), (-0.5, duels[each, name])) for each in rivals}
        for rival in classes.names[classes.names.index(name) + 1 :]:
            yield Experiment(FindingKind.DUEL, topic, sides[rival], f"{name} v {rival}", offset=0.5)
        terms = tuple(
            (weight / len(rivals), arm) for pair in sides.values() for weight, arm in pair
        )
        yield Experiment(FindingKind.CLASS, topic, terms, name, offset=0.5)


def typed(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return slug(value) if isinstance(value, IntEnum) else str(value)


def about_rulings(scenario: Scenario) -> Iterator[Experiment]:
    rulings = scenario.file.rulings
    for name in scenario.rulings:
        now, others = getattr(rulings, name), declaration(rulings, name).tries
        if isinstance(now, bool | IntEnum):
            others = others or ([not now] if isinstance(now, bool) else list(type(now)))
        for setting in (f"{name}={typed(each)}" for each in others if typed(each) != typed(now)):
            arm = _changing(setting, lambda _, setting=setting: [setting])
            yield _gain(FindingKind.RULING, f"ruling/{setting}", arm, 0, setting)


def comparison(name: str, first: str, second: str) -> Experiment:
    """What side 0 gains when a ruling or stat is `second` instead of `first`."""
    before, after = (
        Matchup(
            f"{name}={value}",
            change=lambda each, value=value: each.with_settings([f"{name}={value}"]),
        )
        for value in (first, second)
    )
    return Experiment(
        FindingKind.RULING, "compare", ((1.0, after), (-1.0, before)), f"{name}={second}"
    )
