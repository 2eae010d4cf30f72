import time

import pytest
from support.playing import GAMES

from voidmind.agents import Agent
from voidmind.agents.baselines.agents import ScriptedAgent, play_out
from voidmind.evaluation.balance.balancer import Balancing, Proposal, balance
from voidmind.evaluation.balance.changes import can_follow, tidied
from voidmind.evaluation.statistics.estimates import MeanEstimate
from voidmind.scenarios import VoidmindError, game_entry, load


def scripted_score(scenario, side):
    score = (
        play_out(scenario.start(), (ScriptedAgent(), ScriptedAgent()), 4000, seed=99).score / 4000
    )
    return 1 - score if scenario.sides.index(side) else score


@pytest.mark.slow
@pytest.mark.parametrize("side", ["players", "npc"])
def test_a_proposal_scores_what_was_asked(side):
    usual = scripted_score(load("ambush"), side)
    target = usual + (0.25 if usual < 0.65 else -0.25)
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


@pytest.mark.slow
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
    score = MeanEstimate(0.5, 0.5 - margin, 0.5 + margin, games, "scripted")
    proposal = Proposal((), load("ambush"), score)
    assert Balancing("players", 0.5, ("scripted", "scripted"), score, [proposal]).reached == reached


class Dawdler(Agent):
    """The script, at about a tenth of a second a game."""

    def choose(self, view):
        time.sleep(0.005)
        return ScriptedAgent(0).choose(view)


@pytest.mark.slow
def test_slow_agents_keep_to_the_time():
    started = time.perf_counter()
    found = balance(load("ambush"), "players", 0.9, (f"{__name__}:Dawdler", "scripted"), 3, seed=1)
    assert time.perf_counter() - started < 20  # 24 games of each fight would take a minute
    assert found.is_rough
    assert "Dawdler" in found.proposals[0].score.agent
    assert scripted_score(found.proposals[0].scenario, "players") > 0.6


def made(*texts):
    """The changes with these texts, each made after the last."""
    scenario, changes = load("ambush"), []
    for text in texts:
        offered = [
            each for side in (0, 1) for each in scenario.entry.parameters.changes(scenario, side)
        ]
        changes.append(next(each for each in offered if each.text == text))
        scenario = scenario.with_settings(changes[-1].settings)
    return changes, scenario


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        ("raise Tithe's Armour to 3", "raise Tithe's Armour to 4", "raise Tithe's Armour to 4"),
        (*["lower the crew's Willpower by 1"] * 2, "lower the crew's Willpower by 2"),
        (*["add a raider to the NPC side"] * 2, "add a raider to the NPC side, twice"),
    ],
)
def test_two_steps_of_one_thing_are_one_change(first, second, told):
    changes, scenario = made(first, "raise Lantern's Shields to 7", second)
    assert can_follow(changes[2], changes[:2])
    merged, _ = tidy = tidied(load("ambush"), changes)
    assert (merged.text, len(merged.settings)) == (told, 2 if "twice" in told else 1)
    settings = [setting for each in tidy for setting in each.settings]
    assert load("ambush").with_settings(settings).start() == scenario.start()


def test_a_change_never_rewrites_an_earlier_one():
    (first, second), _ = made("make Lantern a battlecruiser", "make Lantern a battleship")
    assert not can_follow(second, [first])
