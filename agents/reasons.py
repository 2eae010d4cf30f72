"""Why a move is good or bad, in the game's words."""

from collections.abc import Collection

from .forecast import Forecast
from .weighing import Weighed

RARE = 0.05  # an upshot in fewer games than this isn't worth telling
SHARED_INTEREST = 0.25  # of an upshot that comes just as often after the other moves


def what_follows(own: Forecast, all_moves: Collection[Forecast]) -> str:
    """The gain and the risk that most set a move apart from the others."""

    def interest(text: str) -> float:
        usual = sum(abs(each.weight(text)) for each in all_moves) / len(all_moves)
        return abs(own.weight(text)) - (1 - SHARED_INTEREST) * min(usual, abs(own.weight(text)))

    told = []
    for sign in (1, -1):
        texts = [
            each for each in own.counts if sign * own.weight(each) > 0 and own.share(each) >= RARE
        ]
        if texts:
            text = max(texts, key=interest)
            told.append(f"{own.share(text):.0%} to {text}")
    return f"within a round, {' but '.join(told)}" if told else ""


def points(amount: float) -> str:
    """A difference of scores, which never rounds to nothing."""
    return (
        f"{amount:.0%}" if amount >= 0.01 else f"{amount:.2%}" if amount >= 1e-4 else "under 0.01%"
    )


def verdict(best: Weighed, runner_up: Weighed | None) -> str:
    if runner_up is None:
        return "no other move was worth weighing"
    if not best.simulations:
        tied = runner_up.is_close_to(best)
        return "no move does better" if tied else "it is the one best move"
    margin = "though the runner-up is close" if runner_up.is_close_to(best) else "by a clear margin"
    return f"it did best over {best.simulations:,} simulated games, {margin}"


def gap(move: Weighed, best: Weighed) -> str:
    if move.is_close_to(best):
        return "too close to the best move to call" if move.simulations else "as good as the best"
    return f"{points(best.score - move.score)} behind the best move"
