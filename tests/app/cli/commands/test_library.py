import json
from pathlib import Path

import pytest
from support.libraries import NAVY, loaded, small_fight, write
from support.playing import steps

from voidmind.scenarios import Game, all_games, load
from voidmind.scenarios.library import bundle_from, read_library
from voidmind.scenarios.library.checking import check_library
from voidmind.scenarios.library.keeping import keep
from voidmind.scenarios.library.pieces import pieces_in


def test_libraries_are_listed_and_shown(run, library_folder):
    assert "There is no library yet" in run("library").out
    write(library_folder / "navy.yaml", NAVY)
    write(library_folder / "torn.yaml", "library: Torn\nvoid: {shps: []}\n")
    navy, torn = run("library", "--json").json["libraries"]
    assert navy["games"]["void"]["house_rules"] == ["Storm"]
    assert "line 2" in torn["problem"] and torn["problem"] in run("library").out
    assert "  ships: Agrippa" in run("library", "navy").out
    assert "Did you mean 'navy'?" in run("library", "nvy").mistake


def test_check_takes_a_library_and_a_set_of_house_rules(run, library_folder):
    write(library_folder / "navy.yaml", NAVY)
    assert run("check", "navy", "--json").json["library"] == "Navy"
    write(Path("set.yaml"), "game: void\nhouse_rules: [{then: {forbid: ram}}]\n")
    assert run("check", "set.yaml").out == "set.yaml: OK, a set of house rules for void combat.\n"
    assert "is a library, not a scenario" in run("show", library_folder / "navy.yaml").mistake


def test_adding_starts_a_library_that_scenarios_can_use(run, tmp_path, library_folder):
    adding = "library", "mine", "--add", "razor", "--from", "ambush", "--json"
    assert run(*adding).json["file"] == str(library_folder / "mine.yaml")
    assert not run(*adding).json["changed"]
    assert loaded(tmp_path, "void", ["mine"], npc=[{"use": "Razor"}]).file.npc[0].name == "Razor"
    other = "library", "mine", "--add", "players", "--from", "ambush", "--name", "Razor"
    assert "or add --force" in run(*other).mistake
    assert run(*other, "--force").status == 0
    assert (
        "Did you mean 'Razor'?" in run("library", "a", "--add", "Razr", "--from", "ambush").mistake
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_adding_keeps_every_line(run, newline):
    (path := Path("navy.yaml")).write_bytes(NAVY.replace("\n", newline).encode())
    own = [{"name": "Lunar", "like": "raider"}]
    write(
        Path("fight.yaml"),
        small_fight("void", classes=own, players={"class": "Lunar", "name": "Z"}),
    )
    assert run("library", path, "--add", "Z", "--from", "fight.yaml").status == 0
    after = iter(path.read_bytes().decode().split(newline))
    assert all(line in after for line in NAVY.splitlines())
    assert read_library(path).section("void").lists["ships"][-1].ship_class == "Lunar (fight)"


def test_a_library_that_changes_the_stock_class_does_not_change_what_is_added(run, tmp_path):
    big = {"library": "Big", "void": {"classes": [{"name": "cruiser", "hull": 20}]}}
    write(Path("big.json"), json.dumps(big))
    write(Path("fight.yaml"), small_fight("void", players={"class": "cruiser", "name": "Z"}))
    assert run("library", "big.json", "--add", "Z", "--from", "fight.yaml").status == 0
    fight = loaded(tmp_path, "void", ["big.json"], players={"use": "Z"})
    assert fight.start().setup.designs[0].hull == 10


def test_a_file_that_would_lose_something_is_left_alone(run):
    text = "library: Odd\nvoid:\n  ships:\n    - name: Razor\n      class: cruiser  # a prize\n"
    path = write(Path("odd.yaml"), text)
    ran = run("library", path, "--add", "Razor", "--from", "ambush", "--force")
    assert (ran.status, path.read_text()) == (2, text)
    assert "add this by hand" in ran.err
    path = write(Path("fight.yaml"), small_fight("void"))
    assert "isn't a library" in run("library", path, "--add", "Razor", "--from", "ambush").mistake


@pytest.mark.parametrize("entry", all_games(), ids=lambda entry: entry.name)
def test_any_piece_of_a_game_in_progress_can_be_kept(entry, tmp_path):
    game, path = Game(load(f"{entry.name}:unusual:1"), seed=1), tmp_path / "kept.json"
    for _ in zip(range(60), steps(game), strict=False):
        pass
    file = game.now().file
    for number, (place, _) in enumerate(pieces_in(file, entry.library)):
        assert keep(path, bundle_from(file, place, f"Piece {number}"))
    check_library(read_library(path))
    assert not any(key in path.read_text() for key in ('"at"', '_left"', '"left"', '"condition"'))
