from random import Random

import pytest
from calibration import Forecasts, bands_of, mean_gap, report, self_play

from voidmind.evaluation import Generated
from voidmind.scenarios import Position, all_games


def forecasts(error, games=4000, positions=3):
    random = Random(1)
    for odds in (random.uniform(0, 0.8) for _ in range(games)):
        yield Forecasts([odds] * positions, float(random.random() < odds + error))


def test_true_odds_show_only_noise_and_false_ones_their_error():
    gap, noise = mean_gap(bands_of(forecasts(0)).values())
    assert gap < 1.6 * noise < 0.03
    assert mean_gap(bands_of(forecasts(0.1)).values())[0] == pytest.approx(0.1, abs=0.015)


def test_more_positions_from_the_same_games_make_it_no_surer():
    few, many = (bands_of(forecasts(0, 200, positions))[3] for positions in (1, 20))
    assert (few.outcomes.low, few.noise) == pytest.approx((many.outcomes.low, many.noise))


def test_either_sides_odds_are_set_against_the_first_sides_result(monkeypatch):
    monkeypatch.setattr(Position, "value", lambda self, side: 0.25 if side else 0.75)
    games = list(self_play(Generated(all_games()[0].name), "scripted", 6, seed=1, share=0.5))
    assert {odds for game in games for odds in game.odds} == {0.75}
    _, row, *_ = report(bands_of(games))
    assert row.startswith("0.7 to 0.8")
    assert "0.750" in row
