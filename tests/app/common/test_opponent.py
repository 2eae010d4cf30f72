"""An agent at a live game: what it keeps, and what it does while people decide."""

import threading

import pytest
from support import void

from voidmind.agents.search.agent import SearchAgent
from voidmind.app.common import opponent
from voidmind.app.common.opponent import SeatedAgent
from voidmind.scenarios import Game, load

pytestmark = pytest.mark.usefixtures("fights")

FIGHT = load(void.fight(void.gunship(), void.gunship()))


def before_the_enemys_turn():
    game = Game(FIGHT, 1)
    while game.position.to_move == "players":
        game.play("pass")
    return game


def visits(seat):
    """In its first tree."""
    worker = seat.agent._workers[0]
    return sum(each.visits for each in worker.nodes if each.generation == worker.tree.generation)


@pytest.fixture
def pondered(monkeypatch):
    """The views that are pondered, each until it is stopped, and a signal that one has begun."""
    views, begun = [], threading.Semaphore(0)

    def ponder(self, view, seconds, stop):
        views.append(view)
        begun.release()
        stop.wait()

    monkeypatch.setattr(SearchAgent, "ponder", ponder)
    return views, begun


def test_its_search_is_kept_only_if_it_thinks_ahead():
    game, growth = before_the_enemys_turn(), {}
    for thinks_ahead in False, True:
        seat = SeatedAgent("search:200", game, 1, thinks_ahead)
        seat.choose(game)
        first = visits(seat)
        seat.choose(game)
        growth[thinks_ahead] = visits(seat) - first
    assert growth[False] == 0 < growth[True]


def test_pondering_fills_the_tree_that_its_move_is_searched_in(monkeypatch):
    monkeypatch.setattr(opponent, "PONDERING_SECONDS", 0.05)
    game, threads = Game(FIGHT, 1), set(threading.enumerate())
    (seat := SeatedAgent("search:2", game, 1, thinks_ahead=True)).ponder(game.position)
    for thread in set(threading.enumerate()) - threads:
        if not thread.name.startswith("voidmind-search"):
            thread.join()
    pondered, tree = visits(seat), seat.agent._workers[0].tree
    generation = tree.generation
    seat.choose(before_the_enemys_turn())
    assert pondered > 0
    assert seat.agent._workers[0].tree is tree
    assert tree.generation == generation


def test_its_move_stops_the_pondering_and_a_position_is_pondered_once(pondered):
    game, (views, begun) = Game(FIGHT, 1), pondered
    seat = SeatedAgent("commander:20", game, 1, thinks_ahead=True)
    for _ in range(2):
        seat.ponder(game.position)
    assert begun.acquire(timeout=300)
    later = before_the_enemys_turn()
    assert seat.choose(later) in later.position.legal_actions()
    assert views == [game.position]


@pytest.mark.parametrize(
    ("scenario", "side", "thinks_ahead"),
    [(load("ghost-contacts"), None, True), (FIGHT, 0, True), (FIGHT, 1, False)],
    ids=["secrets", "its own turn", "--no-learn"],
)
def test_when_it_doesnt_ponder(pondered, scenario, side, thinks_ahead):
    game, threads = Game(scenario, 1), set(threading.enumerate())
    game.settle()
    side = 1 - game.position.mover if side is None else side
    (seat := SeatedAgent("commander", game, side, thinks_ahead)).ponder(game.position)
    started = set(threading.enumerate()) - threads
    seat.close()
    assert not started
