"""The audit finds planted flaws, invents none, and its findings can be reproduced."""

import math
import time
from random import Random

import pytest
from support.playing import GAMES

from voidmind.evaluation import Generated
from voidmind.evaluation.audit import audit, compare
from voidmind.evaluation.audit.arena import Matchup
from voidmind.evaluation.audit.confirmation import Check, Confirmation
from voidmind.evaluation.statistics.estimates import MeanEstimate
from voidmind.scenarios import VoidmindError, game_entry, load

MIRROR = {
    "game": "torpedo",
    "rulings": {"round_limit": 4},
    "blue": ["cruiser", "frigate"],
    "red": ["cruiser", "frigate"],
}
INVULNERABLE = "armour=40", "hull=99"


def found(scenario, settings=(), **options):
    options = {"games": 480, "search_games": 0, "seed": 1} | options
    report = audit(load(scenario).with_settings(settings), **options)
    return {finding.kind: finding for finding in report.findings}


@pytest.mark.slow
def test_a_move_that_always_wins_is_found_and_confirmed():
    topic, planted = "move/players/beachhead", ["beachhead=any-ship", "beachhead_odds=1"]
    assert "dominant-move" not in found("ambush", only=topic)
    finding = found("ambush", planted, only=topic, games=1200, search_games=96)["dominant-move"]
    assert finding.effect.low > 0.05
    assert finding.status == "confirmed"
    assert finding.confirmation.agent == "search:200"


@pytest.mark.slow
def test_the_planted_flaw_is_found_without_being_pointed_at():
    scenario = load("ambush", {"beachhead": "any-ship", "beachhead_odds": 1})
    findings = audit(scenario, games=720, search_games=0, seed=1).findings
    assert any(each.topic == "move/players/beachhead" for each in findings[:8])
    assert {each.status for each in findings} == {"inconclusive"}


@pytest.mark.slow
def test_a_useless_move_is_found():
    topic = "move/players/lock-on"
    assert "dead-move" not in found("pursuit", only=topic, games=2400)
    finding = found("pursuit", ["lock_bonus=0"], only=topic, games=2400)["dead-move"]
    assert finding.effect.high < 0.02


@pytest.mark.slow
def test_in_a_rout_no_move_is_called_dead():
    rout = [f"{ship}.{stat}" for ship in ("Steadfast", "Lurcher") for stat in INVULNERABLE]
    findings = found("pursuit", ["lock_bonus=0", *rout], only="move/players/lock-on", games=2400)
    assert "dead-move" not in findings


@pytest.mark.slow
def test_a_stalled_game_is_found_and_its_example_is_one():
    assert "stalemates" not in found("screen", only="endings")
    planted = ["table_depth=240", "deployment_depth=0", "round_limit=3", "field_share=0"]
    findings = found(MIRROR, planted, only="endings", search_games=24)
    assert findings["stalemates"].effect.low > 0.8
    assert findings["stalemates"].status == "confirmed"
    assert findings["draws"].game.position.score(0) == 0.5


@pytest.mark.slow
def test_a_mirrored_fight_shows_no_side_bias_but_a_lopsided_one_does():
    reports = [
        audit(load(MIRROR), only="balance", games=240, search_games=0, seed=n) for n in range(12)
    ]
    assert not any(report.findings for report in reports)
    scores = [
        each.estimate
        for report in reports
        for each in report.measurements
        if each.kind == "balance"
    ]
    assert all(each.low < 0.5 < each.high for each in scores)
    assert "red side" in found(MIRROR, ["red+=cruiser"], only="balance")["side-bias"].headline


def test_intervals_hold_together_at_their_stated_rate():
    random, families, comparisons, missed = Random(1), 400, 20, {1: 0, 20: 0}
    for _ in range(families):
        tests = [[random.gauss(0.1, 0.1) for _ in range(24)] for _ in range(comparisons)]
        for allowed in missed:
            estimates = (MeanEstimate.of(each, 10_000, "", allowed) for each in tests)
            missed[allowed] += any(each.departs(0.1) for each in estimates)
    assert 0.02 < missed[20] / families < 0.08
    assert missed[1] / families > 0.5


def test_a_findings_options_reproduce_it():
    whole = audit(load("duel"), games=240, search_games=0, seed=3).findings
    assert len(whole) > 3
    for finding in whole[:3]:
        assert finding.options[:2] == ["--only", finding.topic]
        again = audit(load("duel"), only=finding.topic, games=240, search_games=0, seed=3).findings
        assert finding.effect in [each.effect for each in again if each.kind == finding.kind]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_measured_in_every_way(game):
    scenario = load("customs-call" if game == "boarding" else game_entry(game).default_scenario)
    report = audit(scenario, games=24, search_games=0, seed=1)
    kinds = {each.kind for each in report.measurements}
    assert kinds >= {
        "balance",
        "skill",
        "never",
        "always",
        "stat",
        "duel",
        "class",
        "ruling",
        "rounds",
    }
    assert ("first-move" in kinds) == (game != "boarding")
    assert report.moves
    assert any(report.rules["scripted"].values())
    assert all(each.game.position.is_over for each in report.findings)


def test_generated_scenarios_are_each_a_cluster():
    report = audit(Generated("void"), only="balance", games=240, search_games=0)
    assert len(set(report.scenarios)) == 24


@pytest.mark.slow
def test_a_comparison_is_paired_and_signed():
    options = {"games": 480, "search_games": 24, "seed": 1}
    (more,) = compare(load("ambush"), "moves_per_round", ("1", "3"), **options).findings
    assert more.effect.low > 0.5
    assert (more.status, "helps the players" in more.headline) == ("confirmed", True)
    # No ship of this fight has a hangar, so the script plays the same games in both arms.
    (same,) = compare(load("ambush"), "npc_squadrons", ("1", "2"), **options).findings
    assert same.effect.value == 0 and same.confirmation.low < 0 < same.confirmation.high
    assert "no clear difference" in same.headline


def test_mistakes_are_named():
    with pytest.raises(VoidmindError, match="Did you mean 'balance'"):
        audit(load("duel"), only="balanse")
    with pytest.raises(VoidmindError, match="round_limit: must be a whole number"):
        compare(load("duel"), "round_limit", ("5", "many"))


def test_a_few_games_that_never_differ_do_not_prove_two_arms_alike():
    (same,) = compare(
        load("ambush"), "npc_squadrons", ("1", "2"), games=48, search_games=0
    ).findings
    # If one pair in 20 differed, 48 in a row would still agree 8% of the time.
    assert same.effect.value == 0
    assert same.effect.high > 0.05


def test_one_game_is_too_few():
    with pytest.raises(VoidmindError, match="at least 2 search games"):
        audit(load("duel"), games=24, search_games=1)


@pytest.mark.slow
def test_a_timed_audit_plays_on_until_its_finding_is_settled_and_can_be_repeated():
    options = load("duel"), "defeat_at_criticals", ("2", "6")
    report = compare(*options, minutes=5, games=96, seed=1)
    (timed,) = report.findings
    assert timed.status == "confirmed"
    assert report.seconds < 150
    games = int(timed.options[timed.options.index("--search-games") + 1])
    (again,) = compare(*options, games=96, search_games=games, seed=1).findings
    assert again.confirmation == timed.confirmation


def test_search_goes_to_the_cheapest_check_for_its_weight_and_uses_all_its_time():
    confirmation, looks = Confirmation([load("duel")], "scripted", 1, lambda: None), []

    def check(name, weight, margin, enough):
        def is_settled(arena, _):
            looks.append((name, arena.each * len(arena.scenarios)))
            return looks[-1][1] >= enough

        return Check([Matchup(name)], weight, margin, is_settled)

    checks = [
        check("fine", 0.3, 0.1, 0),
        check("plain", 0.2, 0.3, 40),
        check("never", 0.001, 1, 1e9),
    ]
    confirmation.settle(checks[:2], math.inf)
    assert looks == [("plain", 24), ("plain", 48), ("fine", 144)]
    deadline = time.perf_counter() + 0.3
    confirmation.settle(checks[2:], deadline)
    assert deadline <= time.perf_counter() < deadline + 5


def test_void_classes_are_told_apart():
    report = audit(load("duel"), only="class/cruiser", games=240, search_games=0, seed=1)
    duels = {each.label: each.estimate for each in report.measurements if each.kind == "duel"}
    assert duels["cruiser v battleship"].high < 0.4
