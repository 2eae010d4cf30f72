"""Adjusted scores on simulated games, whose true mean is known."""

from itertools import product
from math import prod
from random import Random

import pytest

from voidmind.evaluation import Score
from voidmind.evaluation.statistics.adjusted import AdjustedScore
from voidmind.evaluation.statistics.sprt import Sprt, Verdict
from voidmind.evaluation.statistics.variance_ratio import VarianceRatio


def game(chance, random, known=0.8, noise=0.1):
    """A score and its luck. The network foresees the result in a `known` share of games."""
    score = float(random.random() < chance)
    return score, (score - chance) * (random.random() < known) + random.gauss(0, noise)


def adjusted(groups):
    found = AdjustedScore()
    for group in groups:
        found.add(*zip(*group, strict=True))
    return found


def test_the_mean_over_every_way_that_a_short_match_can_go_is_exact():
    """A coefficient that was fitted to the games that it adjusts would fail this."""
    ways = {(1.0, 0.9): 0.2, (0.0, -0.6): 0.5, (1.0, 0.4): 0.3}  # luck's mean is 0
    mean = sum(
        prod(ways[each] for each in games) * adjusted([each] for each in games).score
        for games in product(ways, repeat=5)
    )
    assert mean == pytest.approx(0.5, abs=1e-12)


@pytest.mark.parametrize("pairs", [1, 2, 5, 20, 100])
@pytest.mark.parametrize(
    ("chance", "known", "noise"), [(0.5, 0.8, 0.1), (0.97, 0.5, 0.02), (0.6, 0, 1), (0.6, 0.98, 0)]
)
def test_the_interval_covers_the_truth(pairs, chance, known, noise):
    random = Random(1)
    found = [
        adjusted([game(chance, random, known, noise) for _ in range(2)] for _ in range(pairs))
        for _ in range(400)
    ]
    assert all(each.low <= each.score <= each.high for each in found)
    assert sum(each.low <= chance <= each.high for each in found) / len(found) >= 0.92


@pytest.mark.parametrize("pair", [(1, 1), (1, 0), (0, 0)])
@pytest.mark.parametrize("pairs", [1, 50])
def test_games_that_all_agree_claim_no_more_than_plain_ones(pair, pairs):
    plain, found = Score(), adjusted([[(each, 0.0) for each in pair]] * pairs)
    for _ in range(pairs):
        plain.add(pair)
    assert (found.low, found.high) == pytest.approx((plain.low, plain.high))


def test_a_score_outside_0_to_1_is_kept_and_claims_no_certainty():
    found = adjusted([[(1, -0.5), (1, -0.5)]])
    assert found.high == found.score > 1
    assert found.low < 0.3


@pytest.mark.parametrize(
    ("known", "noise", "least", "most"), [(0.9, 0.1, 5, 10), (0, 1, 0.97, 1.01)]
)
def test_good_luck_saves_games_and_useless_luck_costs_hardly_any(known, noise, least, most):
    random, score, saving = Random(1), AdjustedScore(), VarianceRatio()
    for _ in range(3000):
        plain, luck = game(0.5, random, known, noise)
        saving.add([plain], score.add([plain], [luck]))
    assert least < saving.as_data()["value"] < most


def test_the_savings_interval_covers_the_truth_when_a_groups_games_agree():
    random, covered = Random(1), 0
    for _ in range(200):
        saving = VarianceRatio()
        for _ in range(100):
            own = random.gauss(0.5, 0.1)
            saving.add([own + random.gauss(0, 0.2)] * 2, [own] * 2)
        covered += saving.as_data()["low"] < 5 < saving.as_data()["high"]
    assert 0.9 <= covered / 200 <= 0.985


def sequential(chance, random, known, noise):
    """The verdict, the pairs that it took, and their summed adjusted scores."""
    test, score, pairs = Sprt(0.1), AdjustedScore(), 0
    while test.verdict == Verdict.UNDECIDED:
        test.add(score.add(*zip(*(game(chance, random, known, noise) for _ in "ab"), strict=True)))
        pairs += 1
    return test.verdict, pairs, score.score * pairs


@pytest.mark.parametrize(("chance", "right"), [(0.5, Verdict.EVEN), (0.6, Verdict.STRONGER)])
@pytest.mark.parametrize(("known", "noise"), [(0.8, 0.15), (0, 1)])
def test_the_sequential_test_errs_no_more_and_stopping_adds_no_points(chance, right, known, noise):
    random = Random(1)
    verdicts, pairs, points = zip(
        *(sequential(chance, random, known, noise) for _ in range(80)), strict=True
    )
    assert verdicts.count(right) / len(verdicts) >= 0.9
    assert sum(points) / sum(pairs) == pytest.approx(chance, abs=0.012)


def test_the_sequential_test_ends_sooner_with_luck_taken_out():
    random = Random(1)
    good, none = (sum(sequential(0.6, random, each, 0)[1] for _ in range(30)) for each in (0.9, 0))
    assert good < 0.6 * none
