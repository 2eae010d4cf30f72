"""One simulation of Monte Carlo tree search, for any game.

Nodes are keyed by what the side to move knows. So orders and dice that lead to one position share
a node, hidden information is searched over freshly drawn worlds, and a later search finds whatever
an earlier one left in the table.
"""

import math
from typing import Annotated

from ...rules.core import CHANCE, OVER, Length, Record, Stream, compiled
from ...rules.core.dice import seed_dice
from ...rules.core.simulator import (
    Simulator,
    apply,
    list_legal,
    load_state,
    margin,
    narrow_to_candidates,
    play_forced,
    position_key,
    resample,
    result,
    roll,
    stage,
)
from ...rules.core.streams import branch
from ...rules.jit.primitives import random_bits
from ..baselines.policy import best_rated, rate
from .evaluator import Estimate, Evaluator, ask_network, first_best, rate_with_logits

WIDEN_AFTER = 4  # visits to a node, before which the prior's favourite is played
EXPLORATION = 3.0
EVEN_PRIOR = 0.2  # the share of a node's prior that is spread over all its moves
SHORT_SIMULATIONS = 4  # a move's first few look one round ahead, and the rest two
MAX_DEPTH = 256
NONE = -1
ENDLESS = 1 << 40

Int32 = Annotated[int, "i4"]
Short = Annotated[int, "i2"]
Float = Annotated[float, "f4"]


class Node(Record):
    key: int
    total: float  # of its side's utilities
    score: Float  # the network's estimate, as is the next
    margin: Float
    generation: Int32  # its visits count only in this one
    visits: Int32
    first_edge: Int32
    edge_count: Short  # 0 until it has been visited often, as few are
    favourite: Short  # the prior's action, or NONE if only its value was wanted
    stage: Int32


class TreeEdge(Record):
    action: Int32
    visits: Int32
    prior: float
    total: float


class PathStep(Record):
    node: Int32
    edge: Int32  # NONE at a node without edges
    side: Int32


class CommonDice(Record):
    """Each stage has its own dice. Two games on one key then share their luck in a later turn,
    however many more rolls one of them has made."""

    key: int
    stage: int


class ValueErrors(Record):
    """How games ended, less what the network had expected of them at the horizon, for side 0."""

    is_due: bool  # the next simulation is to be played to the end
    count: int
    total: float
    squares: float


class Tree(Record):
    evaluator: Evaluator
    margin_weight: float
    noise: float  # how far two moves' utilities differ on the same dice
    salt: int  # of the keys, for one setup and evaluator
    generation: int
    edge_count: int
    root: int  # address of the state searched from
    side: int
    first_stage: int
    stages_per_round: int
    horizon: int  # the stage at which a network judges the position
    key: int  # of the dice and worlds
    steps: int  # decisions simulated so far
    errors: ValueErrors
    dice: CommonDice
    stream: Stream
    spare: Node  # for a position whose place is taken by one that matters more
    path: Annotated[list[PathStep], Length(MAX_DEPTH)]


@compiled
def settle_on(simulator: Simulator, dice: CommonDice) -> int:
    """As `settle`."""
    while True:
        side = play_forced(simulator)
        if side != CHANCE:
            return side
        if stage(simulator) != dice.stage:
            dice.stage = stage(simulator)
            seed_dice(simulator.dice, random_bits(dice.key, dice.stage))
        roll(simulator)


@compiled
def find_node(simulator: Simulator, tree: Tree, nodes: list[Node], side: int) -> int:
    """The place of this position's node, made if need be, or NONE for the spare."""
    key = random_bits(tree.salt, position_key(simulator, side))
    place = key % len(nodes)
    node = nodes[place]
    if node.key != key:
        if (
            node.generation == tree.generation
            and node.edge_count
            and node.stage >= tree.first_stage
        ):
            place, node = NONE, tree.spare
        node.key, node.generation, node.favourite, node.score = key, NONE, NONE, NONE
    if node.generation != tree.generation:
        node.generation, node.stage = tree.generation, stage(simulator)
        node.visits, node.total, node.edge_count = 0, 0.0, 0
    return place


@compiled
def _evaluate(simulator: Simulator, tree: Tree, node: Node, is_leaf: bool) -> None:
    """Ask the network, unless the node remembers what it said. A position with only one
    candidate is neither worth its time nor familiar to it, and gets no score."""
    if node.score != NONE if is_leaf else node.favourite != NONE:
        return
    found, moves = Estimate(), simulator.moves
    narrow_to_candidates(simulator)
    if moves.count > 1:
        moves.count *= not is_leaf
        ask_network(simulator, tree.evaluator, found)
        node.score, node.margin = found.score, found.margin
    node.favourite = moves.actions[first_best(moves)] if moves.count else NONE


@compiled
def _widen(simulator: Simulator, tree: Tree, node: Node, edges: list[TreeEdge]) -> None:
    """Give a node an edge for every move. The favourite's takes over the visits so far."""
    moves, whole = simulator.moves, 0.0
    list_legal(simulator)
    if tree.edge_count + moves.count > len(edges):
        return
    rate_with_logits(simulator, tree.evaluator)
    for place in range(moves.count):
        whole += math.exp(moves.ratings[place])
    node.first_edge, node.edge_count = tree.edge_count, moves.count
    tree.edge_count += moves.count
    for place in range(moves.count):
        edge, is_favourite = edges[node.first_edge + place], moves.actions[place] == node.favourite
        edge.action, chance = moves.actions[place], math.exp(moves.ratings[place]) / whole
        edge.prior = (1.0 - EVEN_PRIOR) * chance + EVEN_PRIOR / moves.count
        edge.visits, edge.total = node.visits * is_favourite, node.total * is_favourite


@compiled
def _select(tree: Tree, node: Node, edges: list[TreeEdge]) -> int:
    """PUCT, in units of the search's own noise. Each edge's mean is pulled towards the node's."""
    mean, urge = node.total / node.visits, EXPLORATION * tree.noise * math.sqrt(node.visits)
    best, best_merit = 0, -math.inf
    for place in range(node.first_edge, node.first_edge + node.edge_count):
        edge = edges[place]
        merit = (edge.total + 2.0 * mean + urge * edge.prior) / (edge.visits + 2)
        if merit > best_merit:
            best, best_merit = place, merit
    return best


@compiled
def _exploring_cost(node: Node, edges: list[TreeEdge], taken: int) -> float:
    """What an edge has earned less than the node's most visited one."""
    usual = taken
    for place in range(node.first_edge, node.first_edge + node.edge_count):
        usual = place if edges[place].visits > edges[usual].visits else usual
    if usual == taken or edges[taken].visits == 0:
        return 0.0
    earned = edges[taken].total / edges[taken].visits
    return max(0.0, edges[usual].total / edges[usual].visits - earned)


@compiled
def _play_out(simulator: Simulator, tree: Tree, side: int) -> int:
    while side != OVER and stage(simulator) < tree.horizon:
        rate(simulator, tree.evaluator.script)
        apply(simulator, best_rated(simulator.moves, tree.stream))
        side, tree.steps = settle_on(simulator, tree.dice), tree.steps + 1
    return side


@compiled
def _descend(
    simulator: Simulator, tree: Tree, nodes: list[Node], edges: list[TreeEdge], found: Estimate
) -> int:
    """Play to the horizon or the end. Gives the length of the path."""
    side, depth, is_scripted = settle_on(simulator, tree.dice), 0, tree.evaluator.is_scripted
    while side != OVER:
        place = find_node(simulator, tree, nodes, side)
        node, tree.steps = tree.spare if place == NONE else nodes[place], tree.steps + 1
        is_new, is_leaf = node.visits == 0, node.stage >= tree.horizon
        if is_leaf or not is_scripted:
            _evaluate(simulator, tree, node, is_leaf)
            if is_leaf and node.score != NONE:
                found.score, found.margin = node.score, node.margin
                return depth
        elif is_new or node.favourite == NONE:  # a leaf may have taken over another's visits
            rate(simulator, tree.evaluator.script)
            node.favourite = best_rated(simulator.moves, tree.stream)
        if node.visits >= WIDEN_AFTER and node.edge_count == 0:
            _widen(simulator, tree, node, edges)
        edge = _select(tree, node, edges) if node.edge_count else NONE
        if place != NONE and depth < MAX_DEPTH:
            step = tree.path[depth]
            step.node, step.edge, step.side = place, edge, side
            depth += 1
        apply(simulator, node.favourite if edge == NONE else edges[edge].action)
        side = settle_on(simulator, tree.dice)
        if is_new and is_scripted:
            side = _play_out(simulator, tree, side)
    found.score, found.margin = result(simulator), margin(simulator)
    return depth


@compiled
def _check_value(simulator: Simulator, tree: Tree, expected: float) -> None:
    """Play on to the end, as the prior would."""
    while settle_on(simulator, tree.dice) != OVER:
        rate_with_logits(simulator, tree.evaluator)
        apply(simulator, simulator.moves.actions[first_best(simulator.moves)])
        tree.steps += 1
    errors, error = tree.errors, result(simulator) - expected
    errors.count, errors.total = errors.count + 1, errors.total + error
    errors.squares += error * error


@compiled
def simulate(
    simulator: Simulator,
    tree: Tree,
    nodes: list[Node],
    edges: list[TreeEdge],
    action: int,
    number: int,
) -> tuple[float, float]:
    """The score and the utility of the root's side. Every action's nth simulation gets the same
    dice and world, so luck mostly cancels when two actions are compared."""
    found = Estimate()
    load_state(simulator, tree.root)
    rounds = ENDLESS if not tree.evaluator.network else 1 if number < SHORT_SIMULATIONS else 2
    tree.horizon = tree.first_stage + rounds * tree.stages_per_round
    tree.dice.key, tree.dice.stage = random_bits(tree.key, 2 * number), NONE
    branch(tree.stream, tree.key, 2 * number + 1)
    resample(simulator, tree.side, tree.stream)
    apply(simulator, action)
    tree.steps += 1
    depth = _descend(simulator, tree, nodes, edges, found)
    if tree.errors.is_due:
        _check_value(simulator, tree, found.score)
    utility = found.score + tree.margin_weight * found.margin
    for place in range(depth):
        step = tree.path[place]
        node, own = nodes[step.node], 1.0 - utility if step.side else utility
        node.visits += 1
        node.total += own
        if step.edge != NONE:
            # The score is that of good play, so it is given back what exploring has cost.
            found.score += (1 - 2 * step.side) * _exploring_cost(node, edges, step.edge)
            edges[step.edge].visits += 1
            edges[step.edge].total += own
    return (1.0 - found.score, 1.0 - utility) if tree.side else (found.score, utility)
