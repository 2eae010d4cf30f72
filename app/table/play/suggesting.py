"""Advice: for a game on the table, drawn on its board, and for any position that is sent."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from ....agents import Advice, Budget, Order, RatedMove, advise
from ....agents.names import strongest, using_tuned
from ....agents.networks.tuned import tuned_for
from ....envs.render.renderer import renderer_for
from ....rules.core import Position, VoidmindError
from ....scenarios import Game
from ...common import position_text
from ...common.advice_text import SAMPLED, SOLVED, doctrine_lines, spoken, standing_of
from ...common.playing import reach_a_choice
from ...common.settings import Body, Traits
from ..guard import SUGGEST
from ..sources import Source, scenario_from
from ..workload import MAX_SECONDS, MAX_SIMULATIONS, thinking
from . import steps

RANKED = 5  # moves that the table lists

Seed = Annotated[int | None, Field(ge=0, lt=2**53)]
router = APIRouter(tags=["advice"])


class Effort(Body):
    think: float = Field(1.0, gt=0, le=MAX_SECONDS, description="Seconds.")
    sims: int | None = Field(None, ge=1, le=MAX_SIMULATIONS, description="Games, instead of time.")

    @property
    def budget(self) -> Budget:
        return Budget(simulations=self.sims) if self.sims else Budget(seconds=self.think)


class Question(Effort, Traits):
    scenario: Source
    seed: Seed = None


@dataclass(frozen=True)
class Answer(Advice):
    before: tuple[str, ...] = ()  # the rolls and forced moves that led to this choice
    supposed_dice: bool = False
    learned: bool = False  # it comes from a network that has learned this fight


def _advice(game: Game, effort: Effort, traits: Traits, seed: int | None, tuned: bool) -> Advice:
    with thinking():
        adviser = strongest(game.position.rules)
        adviser = using_tuned(adviser) if tuned else adviser
        return advise(game.position, effort.budget, adviser, seed, traits.character)


@router.post(SUGGEST, responses={200: {"model": Answer}})
def suggest(asked: Question, request: Request) -> Any:
    """A position in, advice out, as `voidmind suggest --json` gives it. Nothing is stored."""
    game = Game(scenario_from(asked.scenario), asked.seed)
    before, supposed = reach_a_choice(game)
    if game.position.is_over:
        raise VoidmindError(f"{position_text.standing(game.position)} No move is left.")
    must_repeat = asked.sims and asked.seed is not None
    tuned = bool(request.app.state.open_games.learner) and not must_repeat
    learned = tuned and tuned_for(game.position) is not None
    advice = _advice(game, asked, asked, asked.seed, tuned)
    return advice.as_data() | {"before": before, "supposed_dice": supposed, "learned": learned}


@dataclass(frozen=True)
class Suggested:
    actions: list[str]  # to play, for the whole order
    text: str
    score: float
    low: float
    high: float
    why: str
    overlay: str  # SVG


@dataclass(frozen=True)
class Suggestion:
    revision: str
    side: str
    exact: bool
    moves: list[Suggested]  # the choice in character, and then the others from the best down
    remark: str
    key: str
    plan: list[str]
    plan_actions: list[str]
    then: list[str]
    reply: list[str]
    goals: list[str]
    doctrine: list[str]  # the side's, and what it costs


def _suggested(position: Position, move: RatedMove, rank: int) -> Suggested:
    first = position.legal_action(move.action)
    actions, after = steps.whole_order(position, first, move.text) or [first], position.copy()
    aim = renderer_for(after).aim(first)
    for action, then in pairwise(actions):
        after.apply(action)
        while len(legal := after.legal_actions()) == 1:
            after.apply(legal[0])
        aim = renderer_for(after).aim(then)
    names = list(map(position.action_name, actions))
    return Suggested(names, move.text, move.score, move.low, move.high, move.why, aim.draw(rank))


def _names(orders: list[Order]) -> list[str]:
    return [each.action for each in orders]


def suggestion(
    game: Game, revision: str, effort: Effort, traits: Traits, tuned: bool
) -> Suggestion:
    position, advice = game.position, _advice(game, effort, traits, game.seed, tuned)
    ranked = [advice.choice, *(each for each in advice.moves if each is not advice.choice)]
    return Suggestion(
        revision,
        advice.side,
        advice.exact,
        [_suggested(position, move, rank) for rank, move in enumerate(ranked[:RANKED], 1)],
        " ".join(standing_of(advice)).strip(),
        f"Odds count a draw as half a win. {SOLVED if advice.exact else SAMPLED}",
        spoken(advice.plan),
        _names(advice.plan),
        spoken(advice.then),
        spoken(advice.reply),
        advice.goals,
        doctrine_lines(advice),
    )
