"""The root of a search: a race between the moves, all run on the same dice.

The leader and its likeliest challenger are simulated in turn, as in the LUCB bandit. Moves are
compared by their differences on common dice, in units of those differences' own noise, so that
nothing here is tuned to a game. The race ends early once no challenger has a hope.
"""

import math
from typing import Annotated

import numpy as np

from ...rules.core import Length, Record, compiled
from ...rules.core.simulator import Simulator, list_legal, load_state, stage
from ...rules.jit import Library
from .evaluator import rate_with_logits
from .tree import NONE, Node, Tree, TreeEdge, find_node, simulate

# A move's simulations are summed in blocks, which grow so that these hold any budget.
BLOCKS = 256
BLOCK_SIZES = np.maximum(1, 1.07 ** (np.arange(BLOCKS) - 24.0)).astype(np.int64)
BLOCK_STARTS = np.concatenate([[0], BLOCK_SIZES.cumsum()])
FIRST_NOISE = 0.1  # a guess, until there are differences to measure
GUESSED_BLOCKS = 2  # that the noise of all the moves counts as, in that of one
LEAST_NOISE = 0.02  # so that the prior still counts where no dice are thrown
PRIOR_SIMULATIONS = 30  # that the prior counts as
PRIOR_WEIGHT = 1.0  # the noises that a logit adds to a move's total
CONFIDENCE = 1.6  # how wide the bounds are
CHECK_EVERY = 4  # of the leader's simulations, one is played to the end if scores are wanted
PRIOR_VISITS = 16  # that the prior counts as, beside the visits of an earlier search


class Arm(Record):
    """One move at the root, in one tree."""

    action: int
    logit: float
    blocks: int  # that are complete
    simulations: int
    score: float  # summed, as is the next
    squares: float
    gap: float  # its likely utility, less the leader's
    doubt: float  # the gap's standard error
    score_gap: float  # as measured
    utilities: Annotated[list[float], Length(BLOCKS)]
    scores: Annotated[list[float], Length(BLOCKS)]


class Race(Record):
    first: int  # of its arms, among those of all the trees
    count: int
    leader: int
    least: int  # simulations that every move gets, however the prior despises it
    finalists: int  # moves whose scores are wanted; 0 if only the best move is
    simulations: int
    is_settled: bool
    squares: float  # of the differences so far
    differences: int


@compiled
def weigh_moves(simulator: Simulator, tree: Tree, nodes: list[Node], edges: list[TreeEdge]) -> None:
    """List the root's moves with their logits: the prior's, and what earlier searches found."""
    moves = simulator.moves
    load_state(simulator, tree.root)
    tree.first_stage = stage(simulator)
    list_legal(simulator)
    rate_with_logits(simulator, tree.evaluator)
    found, whole = find_node(simulator, tree, nodes, tree.side), 0.0
    node = tree.spare if found == NONE else nodes[found]
    for place in range(moves.count):
        moves.ratings[place] = math.exp(moves.ratings[place])
        whole += moves.ratings[place]
    for place in range(moves.count):
        visits = edges[node.first_edge + place].visits if node.edge_count == moves.count else 0
        moves.ratings[place] = math.log(PRIOR_VISITS * moves.ratings[place] / whole + visits)


@compiled
def _compare(race: Race, noise: float, arms: list[Arm], place: int, trees: int) -> None:
    """Set an arm's gap, from its games and the leader's in this tree and the next few."""
    count = total = squares = scores = 0.0
    blocks = 0
    for first in range(race.first, race.first + trees * race.count, race.count):
        arm, leader = arms[first + place], arms[first + race.leader]
        for block in range(min(arm.blocks, leader.blocks)):
            size, difference = BLOCK_SIZES[block], arm.utilities[block] - leader.utilities[block]
            count, total, blocks = count + size, total + difference, blocks + 1
            squares += difference * difference / size
            scores += arm.scores[block] - leader.scores[block]
    arm, count_or_1 = arms[race.first + place], max(1.0, count)
    spread = max(0.0, squares - total * total / count_or_1) + GUESSED_BLOCKS * noise * noise
    variance = spread / (max(0, blocks - 1) + GUESSED_BLOCKS)
    liking = arm.logit - arms[race.first + race.leader].logit
    prior = PRIOR_WEIGHT * math.sqrt(variance + LEAST_NOISE**2) * liking
    arm.gap = (total + prior) / (count + PRIOR_SIMULATIONS)
    arm.doubt = math.sqrt(variance / (count + PRIOR_SIMULATIONS))
    arm.score_gap = scores / count_or_1


@compiled
def compare_all(race: Race, noise: float, arms: list[Arm], trees: int) -> None:
    for place in range(race.count):
        _compare(race, noise, arms, place, trees)


@compiled
def _challenger(race: Race, arms: list[Arm]) -> tuple[int, float]:
    """The move with most hope of beating the leader, and that hope. The doubt counts for more and
    more, so that every move gets its turn in the end."""
    urge = CONFIDENCE * math.sqrt(math.log(2.0 + arms[race.first + race.leader].simulations))
    best, most = race.leader, -math.inf
    for place in range(race.count):
        hope = arms[race.first + place].gap + urge * arms[race.first + place].doubt
        if place != race.leader and hope > most:
            best, most = place, hope
    return best, most


@compiled
def _least_tried_finalist(race: Race, arms: list[Arm]) -> int:
    least = race.leader
    for place in range(race.count):
        arm, ahead = arms[race.first + place], 0
        for other in range(race.count):
            gap = arms[race.first + other].gap
            ahead += gap > arm.gap or (gap == arm.gap and other < place)
        if ahead < race.finalists and arm.simulations < arms[race.first + least].simulations:
            least = place
    return least


@compiled
def _next_arm(race: Race, arms: list[Arm]) -> int:
    for place in range(race.count):
        if arms[race.first + place].simulations < race.least:
            return place
    challenger, hope = _challenger(race, arms)
    is_open = hope > 0.0 and challenger != race.leader
    if race.finalists and (not is_open or race.differences % 2 == 0):
        return _least_tried_finalist(race, arms)
    return challenger if is_open else NONE


@compiled
def _note_block(race: Race, tree: Tree, arms: list[Arm], place: int) -> None:
    arm, leader = arms[race.first + place], arms[race.first + race.leader]
    block = min(arm.blocks, leader.blocks) - 1
    if place != race.leader and block >= 0:
        # Of one simulation's difference. The true gap mustn't count for more as blocks grow.
        mean = (arm.utilities[block] - leader.utilities[block]) / BLOCK_SIZES[block]
        race.squares += mean**2 + (BLOCK_SIZES[block] - 1) * (mean - arm.gap) ** 2
        race.differences += 1
        tree.noise = math.sqrt((race.squares + FIRST_NOISE**2) / (race.differences + 1))
    _compare(race, tree.noise, arms, place, 1)
    has_overtaken = arm.gap > 0.0 and 2 * arm.simulations >= leader.simulations
    race.leader = place if has_overtaken else race.leader
    if has_overtaken or race.differences % 8 == 0:
        compare_all(race, tree.noise, arms, 1)


@compiled
def run_race(
    simulator: Simulator,
    tree: Tree,
    nodes: list[Node],
    edges: list[TreeEdge],
    race: Race,
    arms: list[Arm],
    simulations: int,
    steps: int,
) -> None:
    """Carry on until it is settled, or has made so many simulations or steps in all."""
    compare_all(race, tree.noise, arms, 1)
    while not race.is_settled:
        place = _next_arm(race, arms)
        race.is_settled = place == NONE or arms[race.first + place].blocks == BLOCKS
        if race.is_settled:
            return
        blocks, leader = arms[race.first + place].blocks + 1, arms[race.first + race.leader]
        for arm in leader, arms[race.first + place]:
            while arm.blocks < blocks:
                if race.simulations >= simulations or tree.steps >= steps:
                    return
                is_checked = race.finalists > 0 and arm.action == leader.action
                tree.errors.is_due = is_checked and (arm.simulations + 1) % CHECK_EVERY == 0
                score, utility = simulate(
                    simulator, tree, nodes, edges, arm.action, arm.simulations
                )
                race.simulations, arm.simulations = race.simulations + 1, arm.simulations + 1
                arm.score, arm.squares = arm.score + score, arm.squares + score * score
                arm.utilities[arm.blocks] += utility
                arm.scores[arm.blocks] += score
                arm.blocks += arm.simulations == BLOCK_STARTS[arm.blocks + 1]
        _note_block(race, tree, arms, place)


SEARCH = Library("search", weigh_moves, run_race, compare_all)
