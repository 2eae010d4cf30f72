"""Luck has a mean of zero whatever the network that measures it, and never changes a game."""

import math
from dataclasses import replace
from itertools import count, islice
from statistics import fmean, stdev

import pytest
from support.playing import GAMES
from support.shell_game import ENTRY as SHELLS
from support.shell_game import PEEK, SECOND, THIRD
from support.untrained import untrained

from voidmind.agents import ask, make_agent, solve
from voidmind.agents.networks import agents
from voidmind.agents.networks.odds import odds_of
from voidmind.agents.networks.trained import Trained
from voidmind.evaluation import Generated, Journal, Match
from voidmind.evaluation.matches import luck
from voidmind.evaluation.matches.luck import LuckNetwork, LuckRecorder
from voidmind.scenarios import RandomDice, VoidmindError, game_entry, load
from voidmind.scenarios.plugins import register

SHIP = {"class": "frigate", "weapons": ["prow macrobattery"], "hull_left": 3, "shields": 1}
SHORT = load(
    {"game": "void", "players": SHIP, "npc": [SHIP]}, {"round_limit": 2, "moves_per_round": 1}
)
ERRORS = 3.5  # standard ones


@pytest.fixture
def bad(tmp_path):
    """Makes a network whose value swings about with no regard to who is winning."""

    def made(rules, scale=8):
        trained, path = untrained(rules), tmp_path / "bad.safetensors"
        trained.network.tensors["value.score"] *= scale
        trained.checkpoint.save(path)
        return LuckNetwork.find(rules, path)

    return made


@pytest.fixture
def shells(monkeypatch):
    monkeypatch.setitem(register._GAMES, SHELLS.name, SHELLS)
    return load(SHELLS.default_scenario)


class Peeker:
    def choose(self, view):
        if not view.state.peeked:
            return PEEK
        return THIRD if view.state.pea == THIRD else SECOND


def games_of(match):
    return [game for deal in match.play_deals(1) for game in deal]


def assert_mean(sample, truth):
    assert abs(fmean(sample) - truth) <= ERRORS * stdev(sample) / math.sqrt(len(sample)) + 1e-6


def due_rolls(scenario):
    agent = make_agent("scripted", seed=1)
    for seed in count():
        position, dice = scenario.start(), RandomDice(seed)
        position.settle(dice)
        while not position.is_over:
            position.apply(ask(agent, position))
            if position.is_chance:
                yield position.copy()
            position.settle(dice)


@pytest.mark.parametrize("game", GAMES)
def test_a_rolls_luck_has_a_mean_of_zero_and_is_measured_from_its_true_odds(game, bad):
    """Some of these rolls are enumerated, and the larger ones thrown."""
    scenario, spreads = load(game_entry(game).default_scenario), []
    network = bad(scenario.rules)
    trained = Trained.load(network.path)
    for number, start in enumerate(islice(due_rolls(scenario), 0, 60, 5)):
        lucks, before = [], []
        for seed in range(100 * number, 100 * number + 100):
            recorder = LuckRecorder(network, start.copy(), key=seed)
            before.append(recorder._expected(dice := RandomDice(seed)))
            recorder.settle(dice)
            lucks.append(recorder.luck)
        # The odds are themselves sampled, in a long run of rolls.
        assert fmean(before) == pytest.approx(
            odds_of(start, trained), abs=0.1 * stdev(lucks) + ERRORS * stdev(before) / 10 + 1e-3
        )
        assert abs(fmean(lucks)) <= 0.4 * stdev(lucks) + 1e-3
        spreads.append(stdev(lucks))
    assert max(spreads) > 0.01


@pytest.mark.parametrize("side", SHORT.sides)
def test_perfect_play_less_a_bad_networks_luck_scores_what_the_solver_proves(side, bad):
    solution, network = solve(SHORT.start()), bad(SHORT.rules)
    assert solution.exact
    assert 0.1 < solution.score < 0.9
    truth = solution.score if side == (solution.side or SHORT.sides[0]) else 1 - solution.score
    match = Match(SHORT, ("solver", "solver"), 1000, side, seed=1, luck_network=network)
    games = games_of(match)
    assert stdev(game.luck for game in games) > 0.05
    assert_mean([game.score - game.luck for game in games], truth)
    assert_mean([game.luck for game in games], 0)


def test_a_hidden_roll_adds_no_bias(shells, bad):
    match = Match(shells, (Peeker(), "random"), 600, 0, seed=2, luck_network=bad(shells.rules))
    adjusted = match.play().adjusted
    assert adjusted.low < 5 / 6 < adjusted.high < adjusted.low + 0.08


def test_giving_up_after_a_setback_adds_no_bias(bad):
    scenario = load("ambush")
    network, script = bad(scenario.rules), make_agent("scripted", seed=1)
    trained = Trained.load(network.path)

    class Quitter:
        def reset(self, seed):
            self.best = 0

        def choose(self, view):
            self.best = max(self.best, odds := odds_of(view, trained))
            return -1 if odds < self.best - 0.1 else script.choose(view)

    games = games_of(Match(scenario, (Quitter(), "random"), 300, 0, seed=3, luck_network=network))
    assert sum(bool(game.forfeit and game.luck) for game in games) > 30
    assert_mean([game.luck for game in games], 0)


@pytest.mark.parametrize("game", GAMES)
def test_it_changes_no_game_and_twins_have_opposite_luck(game):
    plain = Match(Generated(game), ("random", "random"), games=4, seed=1)
    games = games_of(replace(plain, luck_network=LuckNetwork.find(plain.scenario.rules)))
    assert [replace(each, luck=None) for each in games] == games_of(plain)
    assert [each.luck for each in games[::2]] == [-each.luck for each in games[1::2]]


@pytest.mark.parametrize("side", [None, "npc"])
def test_a_trained_network_narrows_the_interval(side):
    result = Match(load("ambush"), ("scripted", "scripted+normal"), 400, side, seed=1).play(1)
    assert result.adjusted.high - result.adjusted.low < 0.9 * (result.high - result.low)
    saving = result.as_data()["saving"]
    assert saving["games"]["low"] > 1.2
    assert saving["pairs"] is None if side else saving["pairs"]["low"] > 1


def test_the_sequential_test_decides_on_adjusted_scores(monkeypatch):
    match = Match(load("ambush"), ("scripted", "scripted+normal"), 2000, seed=1, sprt=0.05)
    adjusted = match.play(1)
    monkeypatch.setattr(luck, "shipped_path", lambda game: None)
    plain = match.play(1)
    assert adjusted.sprt.verdict == plain.sprt.verdict == "stronger"
    assert adjusted.sprt.as_data()["llr"] != plain.sprt.as_data()["llr"]


def test_a_game_without_a_network_has_no_adjusted_score(shells):
    result = Match(shells, ("random", "random"), games=4).play(1)
    assert result.adjusted is result.as_data()["adjusted"] is result.as_data()["saving"] is None


def test_a_shipped_network_that_no_longer_fits_stops_no_match(monkeypatch, caplog):
    monkeypatch.setattr(luck, "shipped_path", lambda game: game_entry(GAMES[1]).network)
    assert Match(SHORT, ("random", "random"), games=2).play(1).adjusted is None
    assert "won't be adjusted" in caplog.text


def test_a_match_reads_no_learned_fight(monkeypatch):
    monkeypatch.setenv("VOIDMIND_LEARN", "1")
    read = []
    monkeypatch.setattr(agents, "read_tuned", lambda *asked: read.append(asked))
    assert Match(SHORT, ("commander:10", "policy"), games=2).play(1).adjusted
    assert not read


def test_a_match_resumes_only_with_the_network_that_began_it(bad, tmp_path):
    match, path = Match(SHORT, ("scripted", "random"), 8, seed=1), tmp_path / "games.jsonl"
    first = replace(match, luck_network=bad(SHORT.rules))
    whole = first.play(1, journal=Journal(path)).as_data()
    assert first.play(1, journal=Journal(path, resume=True)).as_data() == whole
    for other in match, replace(match, luck_network=bad(SHORT.rules, scale=4)):
        with pytest.raises(VoidmindError, match="luck_network_digest was"):
            other.play(1, journal=Journal(path, resume=True))
    luck._loaded.cache_clear()  # as in a worker that has only now begun
    with pytest.raises(VoidmindError, match="missing or changed"):
        first.play(1)
