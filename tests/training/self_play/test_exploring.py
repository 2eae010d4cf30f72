"""Moves that self-play tries in place of the policy's."""

from contextlib import closing
from itertools import pairwise

from voidmind.agents.baselines.policy import Policy
from voidmind.agents.networks.trained import shipped
from voidmind.scenarios import load
from voidmind.training.self_play.actors import ActorPool
from voidmind.training.self_play.records import BOTH, Settings

DECISIONS = 4000


def decisions(repeated):
    scenario = load("ambush")
    network = shipped(scenario.rules).network
    settings = Settings(explored=0.02, repeated=repeated, breadth=2, stages=1)
    with closing(ActorPool(network, [scenario], 1, 2 * DECISIONS, seed=1)) as pool:
        pool.seat(BOTH, Policy())
        pool.run(settings, DECISIONS, 0)
        return [each for each in pool.threads[0].decisions[:DECISIONS] if each.is_explored]


def test_a_repeated_move_is_played_again_and_again():
    once, again = decisions(0.0), decisions(1.0)
    assert 0.01 < len(once) / DECISIONS < 0.03 and not any(each.is_repeated for each in once)
    assert len(again) > 2 * len(once)
    played = [each.actions[1] for each in again if each.is_repeated]
    assert sum(a == b for a, b in pairwise(played)) > len(played) / 2
