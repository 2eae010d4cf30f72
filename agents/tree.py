"""The compiled heart of Monte Carlo tree search, for any game.

Nodes are keyed by what the side to move knows, so dice that lead to the same position share one
node, and hidden information is searched over freshly drawn worlds.
"""

import math
from typing import Annotated

from ..rules.core import CHANCE, OVER, Length, Record, Rules, compiled
from ..rules.core.dice import seed_dice
from ..rules.core.engine import (
    Board,
    apply,
    load_state,
    narrow_to_candidates,
    play_forced,
    position_key,
    resample,
    result,
    roll,
    stage,
)
from ..rules.core.native import Library
from ..rules.core.native.primitives import random_bits
from ..rules.core.streams import branch
from .memo import Memo, rate_or_recall, value_or_recall
from .script import Script
from .tactics import Tactic, best_rated, rate, tactic_for

MAX_DEPTH = 256
EXPLORATION = 1.0
Int32 = Annotated[int, "i4"]


class Node(Record):
    key: int
    visits: Int32  # 0 marks a free place in the table
    first_edge: Int32
    edge_count: Int32  # 0 until its second visit, since most nodes never get one
    side: Int32
    total: float  # of its side's scores


class Edge(Record):
    action: Int32
    visits: Int32
    prior: float
    total: float


class Tree(Record):
    tactic: Tactic
    temperature: float
    exploration: float
    playout_rounds: int
    widen_after: int  # visits to a node, before which the script plays for it
    stages_per_round: int
    root: int  # address of the state searched from
    side: int
    key: int  # of its dice and worlds
    luck: int  # this simulation's key
    stage: int  # that its dice were last seeded for
    node_count: int
    edge_count: int
    path_nodes: Annotated[list[Int32], Length(MAX_DEPTH)]
    path_edges: Annotated[list[Int32], Length(MAX_DEPTH)]  # -1 at a node with no edges yet
    memo: Memo


class Trial(Record):
    """One action at the root, and what its simulations have scored for the root's side."""

    action: int
    simulations: int
    total: float
    squares: float


@compiled
def _find(tree: Tree, nodes: list[Node], key: int, side: int) -> int:
    """The place of this position's node, made if need be, or -1 if the table is too full."""
    place = key % len(nodes)
    while nodes[place].visits > 0:
        if nodes[place].key == key:
            return place
        place = (place + 1) % len(nodes)
    if 4 * tree.node_count >= 3 * len(nodes):
        return -1
    tree.node_count += 1
    nodes[place].key, nodes[place].side = key, side
    return place


@compiled
def _prior(tree: Tree, shortfall: float) -> float:
    """A network's own odds. A script's get heavier tails, so that a move it despises is still
    tried in time."""
    return math.exp(-shortfall) if tree.tactic.gives_logits else (1.0 + shortfall / 2.0) ** -2


@compiled
def _expand(board: Board, tree: Tree, node: Node, edges: list[Edge]) -> None:
    """Give a node its edges, with priors from the script's ratings."""
    moves = board.moves
    if tree.edge_count + moves.count > len(edges):
        return
    if not tree.tactic.gives_logits:
        narrow_to_candidates(board)
    rate(board, tree.tactic)
    best, whole = -math.inf, 0.0
    for place in range(moves.count):
        best = max(best, moves.ratings[place])
    node.first_edge, node.edge_count = tree.edge_count, moves.count
    tree.edge_count += moves.count
    for place in range(moves.count):
        edge = edges[node.first_edge + place]
        edge.action, edge.visits, edge.total = moves.actions[place], 0, 0.0
        edge.prior = _prior(tree, (best - moves.ratings[place]) / tree.temperature)
        whole += edge.prior
    for place in range(node.first_edge, tree.edge_count):
        edges[place].prior /= whole


@compiled
def _select(tree: Tree, node: Node, edges: list[Edge]) -> int:
    """PUCT, with each edge's mean pulled towards the node's until it has been tried enough."""
    mean, urge = node.total / node.visits, tree.exploration * math.sqrt(node.visits)
    best, best_merit = 0, -math.inf
    for place in range(node.first_edge, node.first_edge + node.edge_count):
        edge = edges[place]
        merit = (edge.total + 2.0 * mean) / (edge.visits + 2) + urge * edge.prior / (
            edge.visits + 1
        )
        if merit > best_merit:
            best, best_merit = place, merit
    return best


@compiled
def _settle(board: Board, tree: Tree) -> int:
    """As `settle`, but each stage has its own dice. Two simulations on one key then share their
    luck in a later turn, however many more rolls one of them has made."""
    while True:
        side = play_forced(board)
        if side != CHANCE:
            return side
        if stage(board) != tree.stage:
            tree.stage = stage(board)
            seed_dice(board.dice, random_bits(tree.luck, tree.stage))
        roll(board)


@compiled
def _play_out(board: Board, tree: Tree, side: int) -> float:
    """Side 0's score when the script plays on from a settled position."""
    last = (stage(board) // tree.stages_per_round + tree.playout_rounds) * tree.stages_per_round
    while side != OVER and stage(board) < last:
        rate_or_recall(board, tree.tactic, side, tree.memo)
        apply(board, best_rated(board.moves, tree.tactic.stream))
        side = _settle(board, tree)
    return result(board) if side == OVER else value_or_recall(board, tree.tactic, tree.memo)


@compiled
def _simulate(board: Board, tree: Tree, nodes: list[Node], edges: list[Edge]) -> float:
    """Side 0's score in one simulation from the board's position."""
    side, depth = _settle(board, tree), 0
    while side != OVER and depth < MAX_DEPTH:
        place = _find(tree, nodes, position_key(board, side), side)
        if place < 0:
            break
        node = nodes[place]
        if node.visits >= tree.widen_after and node.edge_count == 0:
            _expand(board, tree, node, edges)
        edge = _select(tree, node, edges) if node.edge_count else -1
        tree.path_nodes[depth], tree.path_edges[depth] = place, edge
        depth += 1
        if edge < 0:
            break
        apply(board, edges[edge].action)
        side = _settle(board, tree)
    score = _play_out(board, tree, side)
    for step in range(depth):
        node = nodes[tree.path_nodes[step]]
        own = 1.0 - score if node.side else score
        node.visits += 1
        node.total += own
        if tree.path_edges[step] >= 0:
            edges[tree.path_edges[step]].visits += 1
            edges[tree.path_edges[step]].total += own
    return score


@compiled
def _begin(board: Board, tree: Tree, trial: Trial) -> None:
    """Every action's nth simulation gets the same dice and world, so luck mostly cancels when two
    actions are compared."""
    number = 2 * trial.simulations
    load_state(board, tree.root)
    tree.luck, tree.stage = random_bits(tree.key, number), -1
    branch(tree.tactic.stream, tree.key, number + 1)
    resample(board, tree.side, tree.tactic.stream)
    apply(board, trial.action)


@compiled
def _count(tree: Tree, trial: Trial, score: float) -> None:
    score = 1.0 - score if tree.side else score
    trial.simulations += 1
    trial.total += score
    trial.squares += score * score


@compiled
def try_playouts(board: Board, tree: Tree, trial: Trial, simulations: int) -> None:
    """Simulate without growing a tree, which a handful of simulations would not repay."""
    for _ in range(simulations):
        _begin(board, tree, trial)
        _count(tree, trial, _play_out(board, tree, _settle(board, tree)))


@compiled
def try_actions(
    board: Board,
    tree: Tree,
    nodes: list[Node],
    edges: list[Edge],
    trials: list[Trial],
    chosen: list[int],
    simulations: int,
) -> None:
    """Simulate each chosen trial some more."""
    for index in chosen:
        for _ in range(simulations):
            _begin(board, tree, trials[index])
            _count(tree, trials[index], _simulate(board, tree, nodes, edges))


def tree_for(script: Script, rules: Rules) -> Tree:
    """With no root yet. The caller must keep the script alive."""
    return Tree(
        tactic=tactic_for(script),
        temperature=script.temperature,
        exploration=EXPLORATION,
        playout_rounds=script.playout_rounds,
        widen_after=script.widen_after,
        stages_per_round=rules.stages_per_round,
    )


SEARCH = Library("search", try_actions)
