"""Whether stated odds come true: python tools/calibration.py GAME AGENT [--games N]

The agent plays itself on generated fights. At a sample of decisions, one side is asked for
`Position.value`. The first side's odds are grouped in bands, and set beside how its games ended.
"""

# pyright: reportMissingImports=false
import argparse
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import NamedTuple

from voidmind.agents import ask, make_agent
from voidmind.app.cli.output import progress, say, table
from voidmind.evaluation import Generated, Score
from voidmind.rules.core import RandomDice, VoidmindError
from voidmind.rules.core.streams import seed_for

BANDS = 10
SHARE = 0.05  # of decisions. A fixed number a game would favour games that went on to end early


class Forecasts(NamedTuple):
    """Of one game, for its first side."""

    odds: list[float]
    outcome: float


def self_play(
    fights: Generated, agent: str, games: int, seed: int, share: float = SHARE
) -> Iterator[Forecasts]:
    players = [make_agent(agent, fights.rules, threads=1) for _ in range(2)]
    for game in range(games):
        position, dice = fights.draw(seed, game).start(), RandomDice(seed_for(seed, "dice", game))
        random, odds = Random(seed_for(seed, "sample", game)), []
        for side, player in enumerate(players):
            player.reset(seed_for(seed, "agent", game, side))
        position.settle(dice)
        while not position.is_over:
            if random.random() < share:
                side = random.randrange(2)
                odds.append(abs(side - position.value(side)))
            position.play(ask(players[position.mover], position), dice)
        yield Forecasts(odds, position.score(0))


@dataclass
class Band:
    odds: list[float] = field(default_factory=list)
    outcomes: Score = field(default_factory=Score)  # a game's positions are one group
    errors: list[float] = field(default_factory=list)  # summed, for each game

    @property
    def gap(self) -> float:
        return abs(self.outcomes.score - fmean(self.odds))

    @property
    def noise(self) -> float:
        """The mean gap that so few games would show if the odds were true."""
        return math.sqrt(2 / math.pi) * math.hypot(*self.errors) / len(self.odds)


def bands_of(games: Iterable[Forecasts]) -> dict[int, Band]:
    bands: dict[int, Band] = defaultdict(Band)
    for game in games:
        stated = defaultdict(list)
        for odds in game.odds:
            stated[min(BANDS - 1, int(odds * BANDS))].append(odds)
        for number, each in stated.items():
            bands[number].odds += each
            bands[number].outcomes.add([game.outcome] * len(each))
            bands[number].errors.append(game.outcome * len(each) - sum(each))
    return dict(sorted(bands.items()))


def mean_gap(bands: Iterable[Band]) -> tuple[float, float]:
    """Weighted by positions, and what chance alone would make of it."""
    gaps, noises, sizes = zip(*((e.gap, e.noise, len(e.odds)) for e in bands), strict=True)
    return fmean(gaps, sizes), fmean(noises, sizes)


def report(bands: dict[int, Band]) -> list[str]:
    if not bands:
        return ["No position was sampled. Play more games."]
    rows = [["Odds", "Positions", "Games", "Stated", "Outcome", "95% interval"]]
    for number, band in bands.items():
        found, limits = band.outcomes, f"{number / BANDS:.1f} to {(number + 1) / BANDS:.1f}"
        rows.append([limits, f"{len(band.odds):,}", f"{len(band.errors):,}"])
        rows[-1] += [f"{each:.3f}" for each in (fmean(band.odds), found.score)]
        rows[-1].append(f"{found.low:.3f} to {found.high:.3f}")
    gap, noise = mean_gap(bands.values())
    return [
        *table(rows, right=range(1, 5)),
        "",
        f"The mean gap between stated odds and outcomes is {gap:.3f}.",
        f"With this many games, true odds would show a gap of about {noise:.3f} by chance.",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("agent")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--split", default="test")
    parser.add_argument("--seed", type=int, default=0)
    options, games = parser.parse_args(), []
    try:
        fights = Generated(options.game, options.split)
        with progress("Playing", options.games) as done:
            for game in self_play(fights, options.agent, options.games, options.seed):
                games.append(game)
                done(len(games))
    except VoidmindError as error:
        parser.error(str(error))
    played = f"{len(games):,} games of {fights.name}, with seed {options.seed}"
    say(f"{options.agent} against itself in {played}", "", *report(bands_of(games)))


if __name__ == "__main__":
    main()
