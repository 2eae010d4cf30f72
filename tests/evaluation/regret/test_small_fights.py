import pytest
from support.playing import GAMES, steps

from voidmind.agents import solve
from voidmind.evaluation import Generated
from voidmind.evaluation.regret.endgames import STAKES
from voidmind.evaluation.regret.measure import solved
from voidmind.evaluation.regret.small_fights import find_deep_position
from voidmind.scenarios import Game


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_deep_position_is_solved_and_play_from_it_reaches_a_third_round(game):
    (found,) = solved(find_deep_position, Generated(game, "validation"), 1, seed=1)
    assert found.stakes >= STAKES
    assert max(found.scores.values()) == pytest.approx(solve(found.position).score, abs=1e-6)
    from_here, stages = found.scenario.at(found.position), found.scenario.rules.stages_per_round
    played = (each for seed in range(100) for each in steps(Game(from_here, seed)))
    last = max(each.stage for each in played if not each.is_over)
    assert last // stages - found.position.stage // stages >= 2
