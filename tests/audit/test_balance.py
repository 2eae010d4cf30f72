import pytest
from playing import GAMES

from voidmind.agents.simple import ScriptedAgent, play_out
from voidmind.evaluation.audit.estimates import Estimate
from voidmind.evaluation.balance import Balancing, Proposal, balance
from voidmind.scenarios import VoidmindError, game_entry, load


def scripted_score(scenario, side):
    score = (
        play_out(scenario.start(), (ScriptedAgent(), ScriptedAgent()), 4000, seed=99).score / 4000
    )
    return 1 - score if scenario.sides.index(side) else score


@pytest.mark.parametrize(("side", "target"), [("players", 0.7), ("npc", 0.8)])
def test_a_proposal_scores_what_was_asked(side, target):
    found = balance(load("ambush"), side, target, seconds=6, seed=1)
    best = found.proposals[0]
    assert abs(found.before.value - target) > 0.15
    assert best.changes
    # Loose, since a busy machine plays fewer games in the time.
    assert scripted_score(best.scenario, side) == pytest.approx(target, abs=0.1)
    assert load("ambush").with_settings(best.as_data()["settings"]).start() == best.scenario.start()


def test_weaker_players_are_given_an_easier_fight():
    found = balance(load("ambush"), "players", 0.5, ("random", "scripted"), seconds=4, seed=1)
    assert found.before.value < 0.1
    assert scripted_score(found.proposals[0].scenario, "players") > 0.8


@pytest.mark.parametrize("game", [each for each in GAMES if each != "void"])
def test_every_game_can_be_tilted(game):
    scenario = load("customs-call" if game == "boarding" else game_entry(game).default_scenario)
    found = balance(scenario, 0, 0.9, seconds=2, seed=1)
    assert found.proposals[0].score.value > found.before.value


def test_an_impossible_target_is_refused():
    with pytest.raises(VoidmindError, match="between 0 and 1"):
        balance(load("ambush"), "players", 65)


@pytest.mark.parametrize(("margin", "games", "reached"), [(0.2, 24, False), (0.02, 2400, True)])
def test_a_lucky_hit_in_a_few_games_does_not_reach_the_target(margin, games, reached):
    score = Estimate(0.5, 0.5 - margin, 0.5 + margin, games, "scripted")
    proposal = Proposal((), load("ambush"), score)
    assert Balancing("players", 0.5, ("scripted", "scripted"), score, [proposal]).reached == reached
