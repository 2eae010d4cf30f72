"""A position's learned odds, and sensible play once the result is settled."""

from itertools import islice

import pytest
from support import void
from support.learning import even_network
from support.playing import GAMES, steps
from support.serving import BEACHHEAD

from voidmind.agents import Budget, advise, make_agent
from voidmind.agents.networks import odds
from voidmind.agents.networks.agents import CommanderAgent
from voidmind.agents.networks.odds import odds_of
from voidmind.agents.networks.trained import shipped
from voidmind.scenarios import Game, RandomDice, game_entry, load


def some_positions(game):
    return [each.copy() for each in steps(Game(load(game_entry(game).default_scenario), 1))]


@pytest.mark.parametrize("game", GAMES)
def test_a_positions_value_is_the_shipped_networks(game):
    *positions, end = some_positions(game)
    for position in positions[:: len(positions) // 6]:
        learned = odds_of(position, shipped(position.rules))
        assert (position.true_value(0), position.true_value(1)) == (learned, 1 - learned)
        assert 0 <= position.value(0) <= 1
    assert odds_of(positions[0], even_network(end.rules)) == pytest.approx(0.5)
    assert end.value(1) == end.score(1)


@pytest.mark.parametrize("chance", [0.1, 0.5, 0.83])
def test_a_roll_that_decides_the_fight_counts_at_its_exact_odds(chance):
    position = load(BEACHHEAD | {"rulings": {"beachhead_odds": chance}}).start()
    assert (position.value("players"), position.value("npc")) == pytest.approx((chance, 1 - chance))


@pytest.mark.parametrize("game", GAMES)
def test_the_odds_before_a_roll_are_the_mean_of_those_after_it(game):
    def is_last_roll(position):
        if not position.is_chance or len(outcomes := position.outcomes()) > 100:
            return False
        return all(len(after.candidate_actions()) > 1 or after.is_over for _, after in outcomes)

    rolls = list(islice(filter(is_last_roll, some_positions(game)), 5))
    assert rolls
    for position in rolls:
        mean = sum(chance * after.true_value(0) for chance, after in position.outcomes())
        assert position.true_value(0) == pytest.approx(mean, abs=1e-9)


def test_a_run_of_rolls_too_long_to_work_out_is_sampled(monkeypatch):
    position = load(BEACHHEAD | {"rulings": {"beachhead_odds": 0.3}}).start()
    monkeypatch.setattr(odds, "MAX_ROLLS", 0)
    assert position.value(0) == position.value(0) == pytest.approx(0.3, abs=0.04)


def test_advice_gives_the_odds_of_the_network_that_searches():
    """The players can't lose this, which the script sees and an even network doesn't."""
    position = load(void.fight(void.hulk(), objective="survive")).start()
    even = CommanderAgent(even_network(position.rules))
    assert advise(position, Budget(20), even, 1).choice.score == pytest.approx(0.5, abs=0.1)
    assert advise(position, Budget(20), make_agent("search"), 1).choice.score > 0.9


@pytest.mark.parametrize("side", [0, 1])
def test_given_time_advice_corrects_a_network_that_is_wrong(side):
    fight = void.fight(void.enemy(), objective="survive", rulings={"round_limit": 6}, hull=99)
    position, dice = load(fight).start(), RandomDice(0)
    position.settle(dice)
    while position.mover != side:
        position.play(position.legal_actions()[0], dice)
    even = CommanderAgent(even_network(position.rules))
    found = advise(position, Budget(4000), even, 1).choice.score
    assert found == pytest.approx(1 - side, abs=0.1)
