"""Search serves a game that it has never heard of, without seeing what is hidden."""

import pytest
from support import shell_game

from voidmind.agents import Budget, advise, ask, make_agent
from voidmind.scenarios import GivenDice, load, register_game
from voidmind.scenarios.plugins import register


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setattr(register, "_GAMES", dict(register._GAMES))
    register_game(shell_game.ENTRY)


def hidden_by(face, **rulings):
    position = load({"game": "shells"}, rulings).start()
    position.settle(GivenDice([face]))
    return position


def test_scores_are_the_true_odds():
    moves = advise(hidden_by(1), Budget(simulations=400_000), seed=1).moves
    assert [move.action for move in moves] == ["peek", "third", "second", "first"]
    assert [move.score for move in moves] == pytest.approx([5 / 6, 3 / 6, 2 / 6, 1 / 6], abs=0.01)


def test_search_plays_the_odds_wherever_the_pea_really_is():
    for face in range(1, 7):
        position = hidden_by(face, may_peek=False)
        assert ask(make_agent("search", seed=face), position) == shell_game.THIRD


def test_what_a_side_has_learnt_is_used():
    for face, best in (1, shell_game.SECOND), (6, shell_game.THIRD):
        position = hidden_by(face)
        position.apply("peek")
        assert ask(make_agent("search", seed=1), position) == best


def test_an_agent_is_never_handed_the_true_state():
    class Cheat:
        def choose(self, view):
            return view.state.pea

    assert len({ask(make_agent(Cheat()), hidden_by(face)) for face in range(1, 7)}) == 1


def test_intervals_cover_the_truth_about_95_times_in_100():
    truth, position = (
        {"third": 3 / 6, "second": 2 / 6, "first": 1 / 6},
        hidden_by(1, may_peek=False),
    )
    moves = [move for seed in range(200) for move in advise(position, Budget(600), seed=seed).moves]
    assert (
        0.92
        < sum(move.low <= truth[move.action] <= move.high for move in moves) / len(moves)
        < 0.98
    )
