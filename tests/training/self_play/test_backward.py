"""The compiled gradients are those of the compiled outputs."""

import numpy as np
import pytest

from voidmind.agents.networks import forward
from voidmind.agents.networks.fresh import fresh_network
from voidmind.agents.networks.layout import Layout
from voidmind.agents.networks.network import aligned
from voidmind.agents.networks.records import Net, Pass, Seen
from voidmind.agents.networks.vectors import wide_output
from voidmind.rules.core import Moves, compiled
from voidmind.rules.jit import Library
from voidmind.rules.jit.primitives import address_of
from voidmind.scenarios import RandomDice, all_games, generate
from voidmind.training.config.recipe import load_recipe
from voidmind.training.self_play import backward
from voidmind.training.self_play.backward import Gradients
from voidmind.training.self_play.optimiser import OPTIMISER, spread_terms
from voidmind.training.self_play.sampling import sample_observations

summarise, begin_moves, correction = forward.summarise, forward.begin_moves, forward.correction
unaided_logit, begin_backward = forward.unaided_logit, backward.begin_backward
push_move, finish_backward = backward.push_move, backward.finish_backward


@compiled
def weighted_outputs(net: Net, seen: int, moves: Moves, to: Gradients) -> float:
    """A sum of every output, whose gradient is added to `to`."""
    work = Pass()
    summarise(net, seen, work)
    total = wide_output(work.second, net.score) - 0.5 * wide_output(work.second, net.margin)
    begin_moves(net, work, moves.count)
    for place in range(moves.count):
        action, weight = moves.actions[place], 1.0 / (place + 1)
        total += weight * correction(net, work, place, action, 1.0 - place, 1.0)
        total -= 0.3 * weight * unaided_logit(net, work, place, action)
    begin_backward(work, to)
    for place in range(moves.count):
        pushes = 1.0 / (place + 1), -0.3 / (place + 1)
        push_move(net, work, place, moves.actions[place], (1.0 - place, 1.0), pushes, to)
    finish_backward(net, work, 1.0, -0.5, to)
    return total


LIBRARY = Library("test-backward", weighted_outputs)


def positions(scenario):
    position, dice, random = scenario.start(), RandomDice(0), np.random.default_rng(0)
    position.settle(dice)
    while legal := position.legal_actions():
        seen, moves = Seen(), Moves(count=len(legal))
        tables = position.observe(position.mover).values()
        data = np.concatenate([table.ravel() for table in tables]).tolist()
        seen.data[: len(data)], moves.actions[: len(legal)] = data, legal
        yield seen, moves
        position.play(random.choice(legal), dice)


@pytest.mark.parametrize("game", [entry.name for entry in all_games()])
def test_every_tensors_gradient_is_its_finite_difference(game):
    scenarios, random = [generate(game, seed) for seed in range(4)], np.random.default_rng(0)
    layout = Layout(scenarios[0].rules, load_recipe(None, game).network)
    network = fresh_network(layout, sample_observations(scenarios, 500, 0), 0)
    network.parameters += random.normal(0, 0.05, network.parameters.shape)
    samples, gradient = [*positions(scenarios[0])][::2][:40], aligned(network.floats.size)
    to = Gradients(of_weights=gradient.ctypes.data - network.floats.ctypes.data)

    def total():
        network.refresh()
        outputs = LIBRARY[weighted_outputs]
        return sum(outputs(network.record, address_of(seen), moves, to) for seen, moves in samples)

    total()
    OPTIMISER[spread_terms](gradient.ctypes.data, network.embeddings + to.of_weights, network.terms)
    found, checked = gradient.copy(), 0
    for name, tensor in network.tensors.items():
        if not np.shares_memory(tensor, network.parameters):
            continue
        start = (tensor.ctypes.data - network.floats.ctypes.data) // 4
        own, before = found[start : start + tensor.size].reshape(tensor.shape), tensor.copy()
        # Partly along the gradient, and partly anywhere, in case that has left something out.
        step = 1e-3 * (own / (np.linalg.norm(own) + 1e-9) + random.normal(0, 0.02, tensor.shape))
        totals = []
        for sign in 1, -1:
            tensor[...] = before + sign * step
            totals.append(total())
        tensor[...] = before
        assert (totals[0] - totals[1]) / 2 == pytest.approx((own * step).sum(), 0.05, 1e-4), name
        checked += own.any()
    assert checked > 25
