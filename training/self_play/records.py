"""What an actor plays with, and what it keeps of each decision."""

from typing import Annotated

from ...agents.baselines.policy import Policy
from ...agents.networks.records import Float, ScriptRatings, Short
from ...agents.search.evaluator import Estimate
from ...agents.search.tree import Tree
from ...rules.core import Length, Record, Stream
from ...rules.core.contract import MAX_MOVES
from ...rules.core.simulator import Simulator
from ..config.recipe import MAX_KEPT

NONE = -1
BOTH = 2


class Decision(Record):
    """Its observation is kept beside it. Estimates are side 0's, and targets the mover's."""

    side: Short
    count: Short  # of the moves kept; 0 if the policy has nothing to learn here
    is_learnt: bool
    is_explored: bool  # the move played wasn't the policy's, so what followed says nothing of it
    is_repeated: bool  # its side repeats a move all game, which the other must learn to answer
    is_searched: bool  # its moves have `utilities`; if not, the first has `advantage`
    is_imitated: bool  # by the head that does without the script, so even poor moves are kept
    throws: Short  # other than the real one, of any dice that followed
    score: Float
    margin: Float
    lead: Float  # the margin as it stood
    thrown_score: Float  # summed over those throws, as is the next
    thrown_margin: Float
    score_target: Float
    gain_target: Float
    advantage: Float
    chance: Float  # that the first move had, among those kept
    best_rating: Float
    actions: Annotated[list[Short], Length(MAX_KEPT)]
    ratings: Annotated[list[Float], Length(MAX_KEPT)]
    utilities: Annotated[list[Float], Length(MAX_KEPT)]


class Settings(Record):
    """A recipe's `self_play` explains them."""

    value_lambda: float
    advantage_lambda: float
    throws: int
    margin_weight: float
    scripted: float
    searched: float
    explored: float
    repeated: float
    breadth: int
    stages: int
    prior_weight: float
    policy_weight: float
    search_weight: float
    imitation_weight: float


class Losses(Record):
    """Sums, over the decisions learnt."""

    decisions: int
    score_error: float  # squared, as is the next
    gain_error: float
    choices: int
    favourites: float  # the odds of each choice's likeliest move


class Actor(Record):
    settings: Settings
    stream: Stream
    simulator: Simulator
    searcher: Simulator
    tree: Tree
    # Who plays.
    seat: int  # the network's in this game, or BOTH
    only_seat: int  # in every game, or NONE
    rival: Policy  # for the other seat
    asks_python: bool  # for the rival's moves, in place of that policy
    answer: int  # or NONE
    scenario: int  # that is being played, or NONE
    repeating_side: int  # that plays one move whenever it can in this game, or NONE
    repeated_action: int
    # Addresses.
    observations: int  # one for each decision, and then a spare
    stride: int
    saved_state: int
    # Decisions, counted from the start. Those that are finished have their targets.
    written: int
    finished: int
    learnable: int
    games: int
    losses: Losses
    estimate: Estimate
    script: ScriptRatings
    odds: Annotated[list[Float], Length(MAX_MOVES)]
    corrections: Annotated[list[Float], Length(MAX_KEPT)]
    unaided: Annotated[list[Float], Length(MAX_KEPT)]
