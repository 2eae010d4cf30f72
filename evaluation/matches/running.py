"""Playing numbered deals on any workers: in order, in batches that suit their cost, and once."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol

from ..workers.pool import Workers
from .journal import Journal
from .player_cache import PlayerCache
from .results import ForfeitReason, GameResult

BATCH_SECONDS = 0.4  # long enough to hide the cost of sending it, and little to lose
LARGEST_BATCH = 500
MAX_LUCK = 1e6  # in one game; a roll gives at most 1


class Series(Protocol):
    """Deals that cost about the same. Each depends only on its number."""

    @property
    def deals(self) -> range: ...

    def games_in(self, deal: int) -> int: ...

    def play_deal(self, deal: int, cache: PlayerCache) -> list[GameResult]: ...


@dataclass(frozen=True)
class _Batch:
    number: int  # its series'
    series: Series
    deals: range
    cache: PlayerCache


def _play(batch: _Batch) -> tuple[int, list[list[GameResult]], float]:
    started = time.perf_counter()
    deals = [_play_deal(batch, deal) for deal in batch.deals]
    return batch.number, deals, time.perf_counter() - started


def _play_deal(batch: _Batch, deal: int) -> list[GameResult]:
    """Again if an agent was killed from outside, which needn't be its own doing."""
    games = batch.series.play_deal(deal, batch.cache)
    was_killed = any(each.forfeit and each.forfeit.reason == ForfeitReason.KILLED for each in games)
    return batch.series.play_deal(deal, batch.cache) if was_killed else games


def _is_possible(game: GameResult) -> bool:
    return 0 <= game.score <= 1 and abs(game.luck or 0.0) < MAX_LUCK


def play_series(
    all_series: Sequence[Series],
    cache: PlayerCache,
    pool: Workers,
    journal: Journal | None = None,
    head_start: float = 0.0,
) -> Generator[tuple[int, list[GameResult]], None, None]:
    """Each deal's series, by number, and its games. Those in the journal aren't played again."""
    done, sizes = [0] * len(all_series), [1] * len(all_series)
    due = ((number, deal) for number, each in enumerate(all_series) for deal in each.deals)
    for place, line in enumerate(journal.lines() if journal else (), 2):
        number, deal = next(due, (-1, -1))
        games = all_series[number].games_in(deal)
        is_due = line.series == number and [each.deal for each in line.games] == [deal] * games
        if journal and not (is_due and all(map(_is_possible, line.games))):
            raise journal.damaged(place)
        done[number] += 1
        yield number, line.games

    def batches() -> Iterator[_Batch]:
        for number, series in enumerate(all_series):
            left = series.deals[done[number] :]
            while left:
                size = max(1, min(sizes[number], len(left) // (2 * pool.count)))
                yield _Batch(number, series, left[:size], cache)
                left = left[size:]

    with closing(pool.map(_play, batches(), head_start)) as results:
        for number, deals, seconds in results:
            fitting = int(BATCH_SECONDS * len(deals) / max(seconds, 1e-6))
            sizes[number] = min(LARGEST_BATCH, fitting, 8 * len(deals))
            if journal:
                journal.write(number, deals)
            yield from ((number, games) for games in deals)
