"""Playing on to a real choice, where a lone candidate counts as a forced move."""

import pytest
from support.playing import GAMES, steps

from voidmind.rules.core import CHANCE, OVER
from voidmind.rules.core.dice import seed_dice
from voidmind.rules.core.simulator import Workspace, play_plain, settle_plain
from voidmind.rules.jit import Library
from voidmind.rules.jit.primitives import address_of
from voidmind.scenarios import Game, game_entry, load

PLAIN = Library("test-plain", play_plain, settle_plain)


def positions(game):
    return [each.copy() for each in steps(Game(load(game_entry(game).default_scenario), 2))]


def after(function, position):
    """What it returns, the position that it leaves, and the moves that it lists."""
    workspace, reached = Workspace(position.rules.engine), position.copy()
    simulator = workspace.simulator
    simulator.setup, simulator.state = address_of(reached.setup), address_of(reached.state)
    seed_dice(simulator.dice, 1)
    side = PLAIN[function](simulator)
    return side, reached, simulator.moves.actions[: simulator.moves.count]


@pytest.mark.parametrize("game", GAMES)
def test_play_plain_plays_lone_candidates_and_stops_at_a_roll(game):
    for position in positions(game):
        side, reached, listed = after(play_plain, position)
        while len(candidates := position.candidate_actions()) == 1:
            position.apply(candidates[0])
        assert (side, reached) == (position.mover, position)
        assert side >= CHANCE or listed == candidates


@pytest.mark.parametrize("game", GAMES)
def test_settle_plain_rolls_on_to_a_choice_of_candidates_or_the_end(game):
    for position in positions(game):
        side, reached, listed = after(settle_plain, position)
        assert side == reached.mover != CHANCE
        assert side == OVER or (len(listed) > 1 and listed == reached.candidate_actions())
        assert (reached == position) == (position.is_over or len(position.candidate_actions()) > 1)


def test_some_lone_candidates_are_among_several_legal_moves():
    found = (each for game in GAMES for each in positions(game))
    assert any(len(each.candidate_actions()) == 1 < len(each.legal_actions()) for each in found)
