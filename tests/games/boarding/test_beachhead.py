"""A beachhead in void combat, played out as a boarding action."""

import io
import json
import shlex
from pathlib import Path

import pytest

from voidmind.app.cli import main
from voidmind.games.void.rules.codes import ShipClass
from voidmind.scenarios import VoidmindError, load
from voidmind.scenarios.decks import read_deck

DUE = {"pending": [{"step": "beachhead-roll", "target": "Tithe"}]}


def fight(turn=DUE, players=(), **enemy):
    return {
        "game": "void",
        "name": "the long chase",
        "rulings": {"beachhead": "any-ship"},
        "players": {"name": "Vigil", "class": "cruiser", **dict(players)},
        "npc": [
            {"name": "Escort", "class": "raider"},
            {"name": "Tithe", "class": "cruiser", "range": "boarding", **enemy},
        ],
        "turn": turn,
    }


def aboard(seed=1, **changes):
    return load(fight(**changes)).played_out(seed).file


def damage(file):
    deck = read_deck(file.deck)
    return [deck.graph.nodes[deck.square(label)] for label in file.ship.damaged]


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: tmp_path / "kept")
    Path("fight.json").write_text(json.dumps(fight()))

    def run(line, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main(shlex.split(line))
        return stopped.value.code, "".join(capsys.readouterr())

    return run


def test_names_are_carried_over_and_a_sound_ship_has_no_damage():
    file = aboard()
    assert (file.game, file.name) == ("boarding", "Aboard Tithe")
    assert (file.attacker.name, file.defender.name) == ("Vigil", "Tithe")
    assert all(word in file.story for word in ("Vigil", "Tithe", "cruiser", "the long chase"))
    assert file.ship.as_data() == {}


def test_the_longest_name_fits():
    name = "T" * 60
    turn = {"ending": "beachhead-won", "boarded": name}
    assert aboard(turn=turn, name=name).defender.name == name


@pytest.mark.parametrize("ending", ["beachhead-won", "beachhead-lost"])
def test_a_fight_that_the_roll_ended_gives_the_same_scenario(ending):
    assert aboard(turn={"ending": ending, "boarded": "Tithe"}) == aboard()


def test_the_seed_decides_the_plan_and_damage_does_not():
    assert aboard(3, hull_left=4) == aboard(3, hull_left=4)
    assert aboard(3, hull_left=4).deck == aboard(3).deck != aboard(4).deck


def test_a_larger_class_has_a_larger_plan_and_forces():
    boarded = [aboard(**{"class": each.name}) for each in ShipClass]
    for sizes in (
        [len(read_deck(each.deck).graph) for each in boarded],
        [len(each.defender.units) for each in boarded],
        [len(aboard(players={"class": each.name}).attacker.units) for each in ShipClass],
    ):
        assert sizes == sorted(set(sizes))


def test_lost_shields_are_down():
    assert aboard(conditions=["shields"]).ship.shields_down
    assert aboard(shields_left=0).ship.shields_down
    assert not aboard(shields_left=1).ship.shields_down


@pytest.mark.parametrize("kind", [each.name for each in ShipClass])
def test_weapons_offline_wreck_the_tower(kind):
    file = aboard(conditions=["weapons"], **{"class": kind})
    assert file.ship.as_data()["unused"] == ["tower"]
    assert {each["room"] for each in damage(file)} == {"tower"}


@pytest.mark.parametrize("kind", [each.name for each in ShipClass])
def test_a_damaged_enginarium_is_damage_in_and_round_the_engine_room(kind):
    file = aboard(conditions=["enginarium"], **{"class": kind})
    deck = read_deck(file.deck)
    room = {at for at, each in deck.graph.nodes(data="room") if each == "engine"}
    damaged = set(map(deck.square, file.ship.damaged))
    assert damaged & room and damaged - room and room - damaged
    assert all(room & set(deck.graph[at]) for at in damaged - room)


def test_lost_hull_damages_corridors():
    light, heavy = damage(aboard(hull_left=8)), damage(aboard(hull_left=0))
    assert 0 < len(light) < len(heavy)
    assert all(each["corridor"] and not each["entrance"] for each in heavy)


def test_a_mauled_ship_has_fewer_units():
    sound = aboard()
    mauled = aboard(hull_left=5, players={"hull_left": 5, "criticals": ["crew"]})
    assert len(mauled.defender.units) == len(sound.defender.units) - 1
    assert len(mauled.attacker.units) == len(sound.attacker.units) - 2


@pytest.mark.parametrize("source", ["ambush", "derelict", fight({"ending": "ship-lost"})])
def test_without_a_beachhead_there_is_nothing_to_play_out(source):
    with pytest.raises(VoidmindError, match="nothing here to play out"):
        load(source).played_out()


def test_the_command_writes_a_scenario_that_its_seed_repeats(run):
    status, printed = run("new fight.json a.json --play-out --json")
    written = json.loads(printed)
    assert (status, written["game"], written["survivors"]) == (0, "boarding", False)
    assert run(f"new fight.json b.yaml --play-out --seed {written['seed']}")[0] == 0
    assert load("a.json").start() == load("b.yaml").start()


def test_the_command_refuses_and_writes_nothing(run):
    status, printed = run("new ambush a.yaml --play-out")
    assert status == 2 and "ambush: There is nothing here to play out" in printed
    status, printed = run("new fight.json a.yaml --seed 1")
    assert status == 2 and "only for --play-out" in printed
    assert not Path("a.yaml").exists()


@pytest.mark.parametrize(
    ("options", "typed"),
    [("", ""), ("--save game.json", ""), ("--dice manual", "70\n")],
)
def test_play_gives_a_command_that_works(run, options, typed):
    status, printed = run(f"play fight.json --as both {options}", typed)
    assert status == 0
    assert "instead of rolling" in printed
    _, command = printed.split("To play out the beachhead aboard Tithe: voidmind ")
    assert run(command.splitlines()[0])[0] == 0
    assert load("./FILE").name == "Aboard Tithe"
