"""The scripted commander takes objectives, uses cover and rooms, and bluffs."""

from collections import Counter

import pytest
from support.boarding import DOOR, Table, marked, plan, unit

from voidmind.agents import ask, make_agent
from voidmind.agents.baselines.agents import ScriptedAgent
from voidmind.games.boarding.rules.actions import ActionKind, action_for
from voidmind.games.boarding.rules.codes import (
    KNOWN,
    MAX_UNITS,
    TOKENS,
    EventKind,
    Phase,
    Place,
    Room,
    Side,
)
from voidmind.scenarios import Game, load


def games(names, count):
    agents = [make_agent(name, seed=1) for name in names]
    for seed in range(count):
        game = Game(load("derelict"), seed)
        game.settle()
        while not game.position.is_over:
            game.play(ask(agents[game.position.mover], game.position))
        yield game


@pytest.fixture(scope="module")
def scripted():
    return list(games(["scripted", "scripted"], 24))


def events(played, kind):
    return [
        e.values
        for game in played
        for entry in game.history
        for e in entry.events
        if e.kind == kind
    ]


def at_first_move(game):
    return next(each.before for each in game.history if each.before.state.phase == Phase.MOVE)


def test_both_sides_score_rooms(scripted):
    scored = Counter(side for side, _, _, room, _ in events(scripted, EventKind.POINTS) if room)
    assert min(scored[Side.ATTACKER], scored[Side.DEFENDER]) >= len(scripted)


def test_it_searches_the_vault(scripted):
    assert len(events(scripted, EventKind.VAULT)) >= len(scripted) / 2


def test_it_deploys_in_special_rooms(scripted):
    placed = []
    for position in map(at_first_move, scripted):
        defenders = position.state.tokens[TOKENS:]
        squares = position.setup.deck.squares
        placed += [
            squares[t.square] for t in defenders if t.place == Place.ABOARD and t.unit < MAX_UNITS
        ]
    assert sum(each.room != Room.NONE for each in placed) > 0.9 * len(placed)


def test_it_prefers_a_square_with_cover():
    def rating(mark):
        table = Table("A2", "G2", deck=marked(plan(), B2=mark)).pick()
        square = action_for(ActionKind.SQUARE, 0, table.squares.index("B2"))
        return make_agent("scripted").ratings(table.position)[square]

    assert rating("%") > rating(".")


def test_false_blips_come_aboard_under_any_number_and_keep_out_of_sight(scripted):
    numbers = {
        number
        for position in map(at_first_move, scripted)
        for number, token in enumerate(position.state.tokens[TOKENS:])
        if token.place == Place.ABOARD and token.unit >= MAX_UNITS
    }
    assert len(numbers) > 6

    def unmasked_by_own_move(played):
        return sum(
            event.kind == EventKind.REVEALED
            and (event.values[1] - KNOWN) % TOKENS >= MAX_UNITS
            and event.values[0] // TOKENS == entry.before.mover
            for game in played
            for entry in game.history
            for event in entry.events
        )

    assert unmasked_by_own_move(scripted) < len(scripted)
    assert unmasked_by_own_move(games(["random", "random"], 24)) > unmasked_by_own_move(scripted)


def test_a_door_is_more_worth_opening_when_an_enemy_behind_it_bars_the_way():
    def gain(guard):
        position = Table("D3", unit(guard, "5 troopers"), room="C").pick().position
        ratings = make_agent("scripted").ratings(position)
        opening, waiting = map(position.legal_action, (f"open {DOOR}", "pass"))
        return ratings[opening] - ratings[waiting]

    assert gain("D4") > max(0, gain("L2"))


def test_with_no_room_to_come_aboard_it_waits_rather_than_go_into_reserve():
    position = Table(unit("waiting"), "A1").pick().position
    assert position.action_name(ask(make_agent("scripted", seed=1), position)) == "pass"


def choice(table):
    return table.position.action_name(ScriptedAgent().rank(table.position)[0])


@pytest.mark.parametrize(
    ("target", "order"), [("10 troopers", "shoot unit1"), ("1 captain", "shoot-alternative unit1")]
)
def test_it_loads_the_missile_that_suits_the_target(target, order):
    table = Table(unit("B2", "2 marines with missile"), unit("K2", target), "shoot")
    assert choice(table.pick()) == order


def test_a_fleet_unit_runs_to_get_its_charge():
    table = Table(unit("B2", "10 swarm hunters"), unit("G2", "5 marines"), "shoot").pick()
    assert choice(table) == "run"
    table.do("run", 6).do(choice(table)).do("pass").pick()
    assert table.do(choice(table)).squad("a1").charged


def test_bikes_boost_to_a_far_room():
    assert choice(Table(unit("L2", "3 bikers"), room="H").pick()) == "boost"
