"""Where a search spends its budget, and what it keeps."""

import threading

import pytest
from support import shell_game

from voidmind.agents import Budget, Script, ask, make_agent, solve
from voidmind.agents.networks.trained import Trained
from voidmind.agents.search.agent import SearchAgent
from voidmind.agents.search.evaluator import script_evaluator
from voidmind.agents.search.tree import NONE
from voidmind.rules.core import Moves, compiled
from voidmind.scenarios import GivenDice, RandomDice, generate, load
from voidmind.scenarios.plugins import register

Setup, State, FIRST = shell_game.Setup, shell_game.State, shell_game.FIRST


@compiled
def sure_of_the_worst(setup: Setup, state: State, weights: Setup, moves: Moves) -> None:
    for place in range(moves.count):
        moves.ratings[place] = 1e6 * (moves.actions[place] == FIRST)


SCRIPT = Script("shells", sure_of_the_worst, Setup(), temperature=1.0)


class Misled(SearchAgent):
    evaluator = property(lambda self: script_evaluator(SCRIPT))

    def guide(self, view):
        return self

    def prior(self, view):
        return {action: 30 * logit for action, logit in super().prior(view).items()}


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(register._GAMES, shell_game.ENTRY.name, shell_game.ENTRY)


def shells():
    position = shell_game.build(shell_game.File(game="shells", rulings={"may_peek": False}))
    position.settle(GivenDice([1]))
    return position


def spent(agent):
    return sum(worker.race.simulations for worker in agent._workers)


def test_no_prior_shuts_a_move_out_for_good():
    assert Misled(0, Budget(30), 1).choose(shells()) == FIRST
    assert Misled(0, Budget(200_000), 1).choose(shells()) == shell_game.THIRD


def test_nor_does_it_shut_out_a_follow_up():
    """The best move pays only with two more, which the shipped network wouldn't make."""
    position = load("hound-at-heel").start()
    chosen = [ask(make_agent("commander", seed=seed), position) for seed in range(10)]
    assert chosen.count(position.legal_action(solve(position).moves[0].action)) >= 9


def test_search_has_the_scripts_prior_and_the_networks_value_where_that_is_familiar(monkeypatch):
    view = load("ambush").start()
    view.settle(RandomDice(0))
    search, plain = make_agent("search:200", seed=1), SearchAgent(1, Budget(200))
    for agent in search, plain:
        agent._prepare(view)
    assert search.prior(view) == plain.prior(view)
    by_playouts = plain.another(1, plain.budget).estimate(view)
    assert search.another(1, plain.budget).estimate(view) != by_playouts
    monkeypatch.setattr(Trained, "novelties", lambda *_: ["ships.hull"])
    assert search.another(1, plain.budget).estimate(view) == by_playouts


def test_a_plain_choice_takes_little_of_the_budget_and_a_close_one_takes_it_all():
    plain, close = (SearchAgent(0, Budget(20_000), 1) for _ in range(2))
    plain.choose(shells())
    view = load("big-game").start()
    close.best_of(view, [view.legal_action(f"wide-turn {way}") for way in ("port", "starboard")])
    assert spent(plain) < 4000 and spent(close) > 10_000


def test_what_pondering_found_is_the_next_searchs_prior(monkeypatch):
    position = shell_game.build(shell_game.File(game="shells"))
    position.settle(GivenDice([6]))
    agent, stop, looks = Misled(0, Budget(10), 1), threading.Event(), iter(range(40))
    monkeypatch.setattr(stop, "is_set", lambda: next(looks, None) is None)
    monkeypatch.delattr(Misled, "prior")

    def favourite():
        agent.choose(position)
        return max(agent.prior(position).items(), key=lambda each: each[1])[0]

    agent.ponder(position, 3600, stop)
    position.apply("peek")
    assert favourite() == shell_game.THIRD
    agent.reset(0)
    assert favourite() == FIRST


@pytest.mark.parametrize("name", ["search:300", "commander:300"])
def test_earlier_fights_leave_no_trace(name):
    views = [generate("fleet", seed).start() for seed in range(3)]
    used = make_agent(name, threads=1)
    for view in views:
        view.settle(RandomDice(0))
        used.reset(1)
        assert used.estimate(view) == make_agent(name, seed=1, threads=1).estimate(view)


def test_a_node_that_was_only_judged_is_given_a_move_when_play_reaches_it():
    """Positions share the table's places, so a leaf can be credited with another's visits."""
    view = load("ambush").start()
    view.settle(RandomDice(0))
    agent = make_agent("search:400", seed=1, threads=1)
    agent.estimate(view)
    worker = agent._workers[0]
    inner = [node for node in worker.nodes if node.visits > 3]
    for node in inner:
        node.favourite = NONE
    agent.estimate(view)
    assert len(inner) > 5 and sum(node.favourite != NONE for node in inner) > len(inner) / 2
