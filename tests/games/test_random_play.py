"""What must hold of every game, checked on random play of shipped and generated scenarios."""

import json
from collections import Counter
from random import Random

import numpy as np
import pytest
from scipy import stats
from support.playing import GAMES, played, steps, varied_scenarios

from voidmind.agents.baselines.agents import RandomAgent, ScriptedAgent, play_out
from voidmind.rules.core import GivenDice, NeedRoll, RandomDice
from voidmind.rules.core.observations import tables_of
from voidmind.rules.core.rolling import enumerate_outcomes
from voidmind.rules.jit.records import out_of_range
from voidmind.scenarios import Game, load

MAX_STEPS = 20_000


@pytest.fixture(scope="module", params=GAMES)
def scenarios(request):
    return varied_scenarios(request.param, 30)


@pytest.fixture(scope="module")
def positions(scenarios):
    """Every position of one random game of each scenario, with its scenario."""
    found = []
    for seed, scenario in enumerate(scenarios):
        for number, position in enumerate(steps(Game(scenario, seed))):
            assert number < MAX_STEPS, f"{scenario.name} doesn't end"
            found.append((scenario, position.copy()))
    return found


def some(items, count):
    return Random(0).sample(items, min(count, len(items)))


def test_a_legal_action_always_exists(positions):
    for _, position in positions:
        legal = position.legal_actions()
        assert bool(legal) == (position.to_move is not None)
        assert len(set(legal)) == len(legal)
        assert set(position.candidate_actions()) <= set(legal)
        assert bool(position.candidate_actions()) == bool(legal)


def test_scores_are_zero_sum_and_guesses_are_scores(positions):
    ends = [each for each in positions if each[1].is_over]
    for _, position in some(positions, 150) + ends:  # a roll's odds take a while to work out
        assert 0 <= position.true_value(0) <= 1
        assert position.true_value(0) + position.true_value(1) == pytest.approx(1)
        for side in 0, 1:
            assert 0 <= (guess := position.value(side)) <= 1
            assert position.rules.has_secrets or guess == position.true_value(side)
        if position.is_over:
            assert position.score(0) in (0, 0.5, 1)


@pytest.mark.slow
def test_no_value_leaves_its_range(positions):
    rules = positions[0][1].rules
    assert not out_of_range(rules.state, b"".join(bytes(each.state) for _, each in positions))
    for _, position in positions:
        for side in (0, 1):
            seen = position.observe(side)
            for table in tables_of(rules.observation):
                assert (seen[table.name] <= table.highs).all(), table.name


@pytest.mark.slow
def test_thousands_of_compiled_games_end_within_bounds(scenarios):
    random, scripted = RandomAgent(), ScriptedAgent()
    for seed, scenario in enumerate(scenarios):
        for sides, games in (
            ((random, random), 200),
            ((scripted, random), 20),
            ((random, scripted), 20),
        ):
            assert play_out(scenario.start(), sides, games, seed).games == games


def test_actions_point_at_real_rows(scenarios):
    rules = scenarios[0].rules
    rows = {table.name: table.shape[0] for table in tables_of(rules.observation)}
    pointers = [entity for action in rules.actions for entity in action.entities]
    assert pointers
    assert all(0 <= row < rows[table] for table, row in pointers)


@pytest.mark.slow
def test_every_choice_and_roll_has_its_own_words(positions):
    for _, position in some(positions, 1500):
        narrator, state = position.narrator, position.state
        assert narrator.question(state)
        texts = [narrator.describe(state, action) for action in position.legal_actions()]
        assert all(texts)
        assert len(set(texts)) == len(texts), texts
        assert all(isinstance(narrator.odds(state, each), str) for each in position.legal_actions())
        if position.is_chance:
            rolls = position.copy().roll(RandomDice(0)).rolls
            assert all(narrator.name_roll(state, roll) for roll in rolls)


def test_enumerated_dice_sum_to_one(positions):
    for _, position in some([each for each in positions if each[1].is_chance], 300):
        chances = [chance for chance, _ in enumerate_outcomes(position._rolled)]
        assert len(chances) <= 10_000
        assert sum(chances) == pytest.approx(1, abs=1e-12)


@pytest.mark.slow
def test_enumerated_dice_agree_with_sampling(positions):
    samples, dice, statistic, freedom = 400, RandomDice(1), 0.0, 0
    for _, position in some([each for each in positions if each[1].is_chance], 60):
        expected = {bytes(after.state): chance * samples for chance, after in position.outcomes()}
        seen = Counter()
        for _ in range(samples):
            after = position.copy()
            after.roll(dice)
            seen[bytes(after.state)] += 1
        assert seen.keys() <= expected.keys()
        # Rare outcomes are pooled with the commonest, as the chi-squared test needs.
        cells = np.array(sorted((count, seen[state]) for state, count in expected.items()))
        rare = cells[:, 0] < 5
        cells[-1] += cells[rare].sum(0)
        wanted, observed = cells[~rare].T
        statistic += ((observed - wanted) ** 2 / wanted).sum()
        freedom += len(wanted) - 1
    assert freedom > 20
    assert stats.chi2.sf(statistic, freedom) > 1e-4


def test_a_step_without_its_dice_is_dropped(positions):
    for _, position in some([each for each in positions if each[1].is_chance], 200):
        rolled, dropped = position.copy(), position.copy()
        results = [roll.result for roll in rolled.roll(RandomDice(2)).rolls]
        if results:
            with pytest.raises(NeedRoll):
                dropped.roll(GivenDice(results[:-1]))
            assert dropped == position
        dropped.roll(GivenDice(results))
        assert dropped == rolled


@pytest.mark.slow
def test_any_position_saves_and_loads(positions):
    for scenario, position in some(positions, 2500):
        assert load(json.loads(json.dumps(scenario.at(position).as_data()))).start() == position


@pytest.mark.slow
def test_positions_save_and_load_as_yaml(positions, tmp_path):
    for scenario, position in some(positions, 60):
        (tmp_path / "fight.yaml").write_text(scenario.at(position).to_yaml(True), encoding="utf-8")
        assert load(tmp_path / "fight.yaml").start() == position


@pytest.mark.slow
def test_a_record_replays_exactly(scenarios, tmp_path):
    for seed, scenario in enumerate(scenarios):
        game = played(scenario, seed)
        game.save(tmp_path / "game.json")
        again = Game.load(tmp_path / "game.json")
        assert not again.warning
        assert again.position == game.position
        assert [each.lines() for each in again.history] == [each.lines() for each in game.history]


def test_resampling_leaves_a_sides_view_unchanged(positions):
    for seed, (_, position) in enumerate(some(positions, 500)):
        side = seed % 2
        world = position.resample(side, seed)
        assert world.view(side) == position.view(side)
        np.testing.assert_equal(world.observe(side), position.observe(side))
