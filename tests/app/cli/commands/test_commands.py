import json
import shlex
import sys
from pathlib import Path
from random import Random

import pytest
from support.playing import played

from voidmind.app.cli import COMMANDS
from voidmind.scenarios import Game, VoidmindError, load, shipped


def game_where(entry, wanted):
    """A random game, stopped at the first position that is wanted."""
    game, random = Game(load(entry.default_scenario), 1), Random(1)
    while not wanted(game.position):
        if game.position.is_chance:
            game.roll()
        else:
            game.apply(random.choice(game.position.legal_actions()))
    return game


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(run, command):
    assert f"voidmind {command}" in run(command, "--help").out.partition("Example")[2]


def test_version(run):
    assert run("--version").out.startswith("voidmind 0.")


def test_scenarios_lists_every_shipped_one(run):
    listed = run("scenarios", "--json").json
    assert [each["name"] for each in listed] == [each.name for each in shipped()]
    assert all(each.keys() >= {"game", "sides", "puzzle"} for each in listed)
    fights, puzzles = run("scenarios").out.split("\n\n")
    for text, wanted in ((fights, False), (puzzles, True)):
        names = [line.split()[0] for line in text.splitlines()[1:]]
        assert names == [each["name"] for each in listed if each["puzzle"] == wanted]


@pytest.mark.parametrize("file", ["mine.yaml", "mine.json"])
def test_a_new_file_is_the_same_scenario(run, entry, file):
    assert run("new", entry.default_scenario, file, "--json").json["file"] == file
    assert load(file).start() == load(entry.default_scenario).start()
    assert run("check", file, "--json").json["ok"]


def test_new_overwrites_only_by_force(run, entry):
    Path("notes.yaml").write_text("mine")
    assert "--force" in run("new", entry.default_scenario, "notes.yaml").mistake
    assert Path("notes.yaml").read_text() == "mine"
    assert run("new", entry.default_scenario, "notes.yaml", "--force").status == 0
    assert load("notes.yaml").game == entry.name


def test_new_from_a_finished_game_gives_its_survivors(run, entry):
    for seed in range(50):
        game = played(load(entry.default_scenario), seed)
        game.save("over.json")
        try:
            survivors = game.now().survivors()
            break
        except VoidmindError as error:
            assert str(error) in run("new", "over.json", "next.yaml").mistake
    assert run("new", "over.json", "next.yaml", "--json").json["survivors"]
    assert load("next.yaml").start() == survivors.start()


def test_show_lists_the_legal_moves(run, entry):
    game = game_where(entry, lambda position: position.to_move)
    game.save("game.json")
    shown, position = run("show", "game.json", "--json").json, game.position
    assert [move["action"] for move in shown["moves"]] == [
        position.action_name(action) for action in position.legal_actions()
    ]
    assert load(shown["position"]).start() == position
    assert shown["picture"] in run("show", "game.json").out


def test_a_name_stays_text(run, entry):
    name = "[bold red]x[/] {0} %s"
    Path("odd.json").write_text(json.dumps(load(entry.default_scenario).as_data() | {"name": name}))
    assert name in run("show", "odd.json").out
    assert r"\x1b[2J.yaml" in run("show", "\x1b[2J.yaml").mistake


@pytest.mark.slow
def test_suggest_gives_repeatable_legal_advice(run, entry):
    game = game_where(entry, lambda position: len(position.legal_actions()) > 1)
    game.save("game.json")
    arguments = "suggest", "game.json", "--sims", 100, "--seed", 1
    advice, text = run(*arguments, "--json").json, run(*arguments).out
    assert advice == run(*arguments, "--json").json
    assert (advice["side"], advice["exact"]) == (game.position.to_move, False)
    assert advice["plan"][0]["action"] == advice["moves"][0]["action"]
    for move in advice["moves"]:
        is_whole = not game.position.leads_in(game.position.legal_action(move["action"]))
        assert (move["text"] == game.position.describe(move["action"])) == is_whole
        assert 0 <= move["low"] <= move["score"] <= move["high"] <= 1
    orders = advice["plan"] + advice["then"]
    # A game that splits an order into several actions reads out only the last of them.
    told = [advice["question"], *(each["text"] for each in orders if is_whole)]
    assert all(each in text for each in [*told, *(move["text"] for move in advice["moves"][:2])])


@pytest.mark.slow
def test_suggest_can_give_another_agents_move(run, entry):
    arguments = "suggest", entry.default_scenario, "--agent", "scripted", "--sims", 50
    assert "it is this agent's choice" in run(*arguments).out


def test_suggest_says_when_it_is_the_other_sides_move(run, entry):
    game = game_where(entry, lambda position: len(position.legal_actions()) > 1)
    game.save("game.json")
    other = entry.rules.sides[1 - game.position.mover]
    assert f"choice isn't for {other}" in run("suggest", "game.json", "--side", other).mistake


def test_suggest_explains_a_due_roll(run, shells):
    text = run("suggest", shells, "--sims", 100).out
    assert "A roll is due, 1d6: the pea" in text
    assert "--dice manual" in text
    assert run("suggest", shells, "--sims", 100, "--json").json["supposed_dice"]


def test_a_finished_game_has_no_advice_and_no_match(run, entry):
    played(load(entry.default_scenario), 1).save("over.json")
    assert "is over" in run("suggest", "over.json").mistake
    assert "is over" in run("match", "over.json", "random", "random").mistake


@pytest.mark.slow
def test_replay_tells_every_step(run, entry):
    game = played(load(entry.default_scenario), 1)
    game.save("game.json")
    steps = run("replay", "game.json", "--json").json["steps"]
    assert [step["lines"] for step in steps] == [each.lines() for each in game.history]
    text = run("replay", "game.json", "--pictures").out
    assert all(line in text for step in steps for line in step["lines"])


def test_odds_sum_to_one_and_the_example_runs(run, entry):
    example = run("odds", entry.name, "--help").out.partition("Example:")[2].split("\n\n")[0]
    arguments = shlex.split(example)[1:]
    odds = run(*arguments, "--json").json
    chances = {int(value): chance for value, chance in odds["distribution"].items()}
    assert sum(chances.values()) == pytest.approx(1)
    assert odds["mean"] == pytest.approx(sum(value * p for value, p in chances.items()))
    assert f"Mean: {odds['mean']:.2f}" in run(*arguments).out


@pytest.mark.slow
def test_match_reports_a_seed_that_repeats_it(run, entry):
    arguments = "match", entry.name, "scripted", "random", "--games", 3
    result = run(*arguments, "--json").json
    assert result["scenario"] == f"{entry.name}:test"
    assert result["wins"] + result["draws"] + result["losses"] == result["games"] == 3
    assert run(*arguments, "--json", "--seed", result["seed"]).json == result
    assert f"scores {result['score']:.3f}" in run(*arguments, "--seed", result["seed"]).out


@pytest.mark.slow
def test_warm_loads_every_library(run, entry):
    loaded = run("warm", entry.name, "--json").json["seconds"]
    own = {f"{entry.name}-rules", f"{entry.name}-script"}
    assert loaded.keys() >= own | {"playouts", "search", "environments"}


@pytest.mark.slow
def test_speed_without_the_peer(run, entry, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    speeds = run("speed", entry.name, "--seconds", 0.01, "--json").json
    assert speeds["peer"] is speeds[entry.name]["ratios"] is None
    assert min(speeds[entry.name][kind] for kind in ("playout", "vector", "single")) > 0
    assert "pip install open-spiel" in run("speed", entry.name, "--seconds", 0.01).out


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("show {scenario}x", "Did you mean '{scenario}'?"),
        ("show {game}", "is a game"),
        ("show {scenario} --as nobody", "has no side 'nobody'"),
        ("check .", "is a folder"),
        ("new {scenario} nowhere/x.yaml", "can't be written"),
        ("scenarios {game}x", "Did you mean '{game}'?"),
        ("suggest {scenario} --think 1 --sims 9", "not both"),
        ("suggest {scenario} --think nan", "--think must be"),
        ("replay {scenario}", "not a saved game"),
        ("match {scenario} serch random", "Did you mean 'search'?"),
        ("match {game}:tset random random", "Did you mean 'test'?"),
        ("play {scenario} --as nobody", "both, none"),
        ("play {scenario} --as both --vs random", "no side for --vs"),
        ("speed --seconds 0", "--seconds must be"),
    ],
)
def test_a_mistake_gets_one_message(run, entry, command, told):
    names = {"scenario": entry.default_scenario, "game": entry.name}
    assert told.format(**names) in run(*command.format(**names).split()).mistake
