"""Looking back over a game for each side's costliest decisions."""

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from ...rules.core import Position
from ...rules.core.streams import seed_for
from ...scenarios import Game
from ..names import strongest
from ..search.agent import SearchAgent
from ..search.budget import USUAL
from ..solver.agent import MEGABYTES, exact_scores
from ..solver.expectiminimax import EXACT, Expectiminimax
from .plans import in_full
from .scoring import weighed

MARKED = 3  # decisions a side
SUSPECTS = 8  # a side, that are looked at again
SCREENING = 0.5  # times the game's usual simulations
CONFIRMING = 10
SOLVER_STEPS = 1_000_000
TRIFLE = 0.005  # a cost that isn't worth marking


@dataclass(frozen=True)
class Mistake:
    """What a move cost its side's score, judged by what the side knew at the time."""

    step: int  # its place in the game's history
    side: str
    action: str
    text: str
    better_action: str
    better: str
    exact: bool
    cost: float
    low: float  # with `high`, a 95% interval that covers sampling error only
    high: float

    def as_data(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class _Candidate:
    step: int
    view: Position
    played: int
    better: int
    cost: float
    margin: float = 0.0
    exact: bool = False


def review(
    game: Game,
    seed: int | None = None,
    side: int | None = None,
    on_progress: Callable[[float], object] | None = None,
) -> list[Mistake]:
    """The costliest decisions of one side or both, worst first.

    Each is solved if it can be. Otherwise a quick search finds suspects, and a long one on fresh
    dice measures them, since the worst of many quick estimates is worse than the truth.
    """
    report = on_progress or (lambda done: None)
    chosen = [
        (step, entry.before.view(entry.before.mover), entry.action)
        for step, entry in enumerate(game.history)
        if entry.action is not None
        and len(entry.before.legal_actions()) > 1
        and side in (None, entry.before.mover)
    ]
    suspects, solver, can_solve = [], None, True
    # From the end, so that each solved position helps with the one before.
    for done, (step, view, played) in enumerate(reversed(chosen), 1):
        can_solve = can_solve and not view.hides_anything
        if can_solve and (solver is None or solver.setup != view.setup):
            solver = Expectiminimax(view, MEGABYTES)
        scores = can_solve and exact_scores(view, SOLVER_STEPS, solver)
        if scores and played in scores:
            best = next(iter(scores))
            suspects.append(
                _Candidate(step, view, played, best, scores[best] - scores[played], exact=True)
            )
        else:
            can_solve = bool(scores)
            suspects.append(_screened(step, view, played, seed_for(seed, "screen", step)))
        report(0.6 * done / len(chosen))
    suspects = sorted((each for each in suspects if each.cost > EXACT), key=lambda each: -each.cost)
    found: list[_Candidate] = []
    for number in range(2):
        own = [each for each in suspects if each.view.mover == number][:SUSPECTS]
        own = [each if each.exact else _confirmed(each, seed) for each in own]
        own = [each for each in own if each.cost > max(TRIFLE, each.margin)]
        found += sorted(own, key=lambda each: -each.cost)[:MARKED]
        report(0.8 + 0.2 * number)
    return [_told(game, each) for each in sorted(found, key=lambda each: -each.cost)]


def _searcher(view: Position, effort: float, seed: int) -> SearchAgent:
    return strongest(view.rules).another(seed, USUAL.scaled(effort))


def _compared(
    step: int, view: Position, played: int, better: int, effort: float, seed: int
) -> _Candidate:
    searcher = _searcher(view, effort, seed)
    found = {each.action: weighed(each) for each in searcher.estimate(view, [better, played])}
    margin = math.hypot(max(found[better].doubt), max(found[played].doubt))
    return _Candidate(step, view, played, better, found[better].score - found[played].score, margin)


def _screened(step: int, view: Position, played: int, seed: int) -> _Candidate:
    better = _searcher(view, SCREENING, seed).choose(view)
    if better == played:
        return _Candidate(step, view, played, better, 0.0)
    return _compared(step, view, played, better, SCREENING, seed_for(seed, "pair"))


def _confirmed(suspect: _Candidate, seed: int | None) -> _Candidate:
    step, view = suspect.step, suspect.view
    fresh = seed_for(seed, "confirm", step)
    return _compared(step, view, suspect.played, suspect.better, CONFIRMING, fresh)


def _told(game: Game, suspect: _Candidate) -> Mistake:
    view, step = suspect.view, suspect.step
    # An order that was given in parts is told as it was finished.
    finished = next(
        (
            entry.before.describe(entry.action)
            for entry in game.history[step:]
            if entry.action is not None and not entry.before.leads_in(entry.action)
        ),
        view.describe(suspect.played),
    )
    return Mistake(
        step=step,
        side=view.rules.sides[view.mover],
        action=view.action_name(suspect.played),
        text=finished,
        better_action=view.action_name(suspect.better),
        better=in_full(view, suspect.better),
        exact=suspect.exact,
        cost=suspect.cost,
        low=suspect.cost - suspect.margin,
        high=min(1.0, suspect.cost + suspect.margin),
    )
