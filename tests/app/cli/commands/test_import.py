from pathlib import Path

import pytest
from list_samples import ARMY, FLEET, SHIPS, SYSTEM, zipped

from voidmind.agents import ask, make_agent
from voidmind.scenarios import Game, load


@pytest.fixture(autouse=True)
def samples(run):
    Path("fleet.rosz").write_bytes(zipped({"fleet.ros": FLEET.encode()}))
    for name, text in {"army.ros": ARMY, "ships.cat": SHIPS, "rules.gst": SYSTEM}.items():
        Path(name).write_text(text, "utf-8")


@pytest.mark.parametrize("out", ["navy.yaml", "navy.json"])
def test_it_writes_a_library_that_check_accepts(run, out):
    said = run("import", "ships.cat", "army.ros", "--out", out).out
    assert "'Lucky Bell'" in said and f'libraries: ["{out}"]' in said
    assert "Lucky Bell" in Path(out).read_text("utf-8")
    assert run("check", out).status == 0


def test_without_out_any_scenario_can_use_it(run, library_folder):
    found = run("import", "fleet.rosz", "--json").json
    assert found["file"] == str(library_folder / "marsh-patrol.yaml")
    assert "Long Patience" in found["games"]["torpedo"]["ships"]
    sides = {"blue": [{"use": "Long Patience"}], "red": ["Wren"]}
    fight = load({"game": "torpedo", "libraries": ["marsh-patrol.yaml"]} | sides)
    assert fight.file.blue[0].leadership == 9


@pytest.mark.parametrize("out", [(), ("--out", "navy.yaml")])
def test_it_overwrites_only_with_force(run, out):
    path = Path(run("import", "fleet.rosz", *out, "--json").json["file"])
    path.write_text("mine")
    assert "already exists" in run("import", "fleet.rosz", *out).mistake
    assert path.read_text() == "mine"
    assert run("import", "fleet.rosz", *out, "--force").status == 0
    assert "Heron" in path.read_text("utf-8")


def test_it_never_writes_over_what_it_reads(run):
    assert "is an input" in run("import", "army.ros", "--out", "army.ros", "--force").mistake


@pytest.mark.parametrize("file", ["fleet.rosz", "army.ros"])
def test_two_forces_make_a_scenario_that_plays(run, file):
    assert run("import", file, file, "--scenario", "--out", "fight.yaml").status == 0
    game, agent = Game(load("fight.yaml"), seed=1), make_agent("scripted", seed=1)
    for _ in range(30):
        game.settle()
        game.play(ask(agent, game.position))
    assert len(game.history) >= 30


@pytest.mark.parametrize(("game", "side"), [("void", "allies"), ("dance", "players")])
def test_two_sheets_of_ships_make_a_scenario(run, game, side):
    Path("ours.csv").write_text("name,class\nDawn,cruiser\nDusk,frigate\n")
    Path("theirs.csv").write_text("name,class\nDawn,raider\n")
    run("import", "ours.csv", "theirs.csv", "--game", game, "--scenario", "--out", "fight.yaml")
    file = load("fight.yaml").file
    assert (getattr(file, side)[-1].name, file.npc[0].name) == ("Dusk", "Dawn 2")


@pytest.mark.parametrize(
    ("files", "message"),
    [(("fleet.rosz", "ships.cat"), "needs two forces"), (("fleet.rosz", "army.ros"), "different")],
)
def test_a_scenario_needs_two_forces_of_one_game(run, files, message):
    assert message in run("import", *files, "--scenario", "--out", "fight.yaml").mistake
    assert not Path("fight.yaml").exists()


@pytest.mark.parametrize(
    "words",
    [
        "check {}", "suggest {}", "play {}", "replay {}", "new {} a.yaml",
        "train {} --out a.safetensors",
        "import-map {} --out a.yaml", "suggest ambush --agent {}", "suggest ambush --agent sb3:{}",
        "train ambush --recipe {} --out a.safetensors",
    ],
)  # fmt: skip
def test_other_commands_point_to_import(run, words):
    ran = run(*words.format("fleet.rosz").split())
    assert ran.status == 2
    assert "fleet.rosz: this is a BattleScribe roster: use `voidmind import`" in ran.err


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.yaml", SHIPS, "a BattleScribe catalogue"),
        ("a.json", '{"roster": {}}', "a New Recruit roster"),
        ("a.json", '{"name": "A", "type": "starship", "system": {}}', "a Foundry actor"),
        ("a.csv", "name,hull\nA,3\n", "a spreadsheet"),
    ],
    ids=range(4),
)
def test_each_kind_of_file_is_named(run, name, text, kind):
    Path(name).write_text(text, "utf-8")
    assert f"this is {kind}: use `voidmind import`" in run("check", name).mistake


def test_a_scenario_with_a_sheets_name_is_still_a_scenario(run):
    run("new", "ambush", "odd.csv")
    assert run("check", "odd.csv").status == 0


@pytest.mark.parametrize("sheet", ["ships.csv", "ships.xlsx"])
def test_a_template_comes_back_as_a_library(run, sheet):
    assert sheet in run("import", "--template", "--game", "void", "--out", sheet).out
    assert run("import", sheet, "--out", "navy.yaml", "--json").json["games"] == {
        "void": {"ships": ["Example"]}
    }
    assert run("check", "navy.yaml").status == 0


def test_a_foundry_actor_is_a_ship_in_two_games(run):
    sheet = '"shipType": "Raider", "hull": 28, "manoeuvrability": 22, "detection": 10'
    Path("wren.json").write_text(f'{{"name": "Wren", "type": "starship", "system": {{{sheet}}}}}')
    assert list(run("import", "wren.json", "--out", "navy.yaml", "--json").json["games"]) == [
        "void", "dance",
    ]  # fmt: skip
    sides = {"players": [{"use": "Wren"}], "npc": ["raider"]}
    assert (
        load({"game": "dance", "libraries": ["navy.yaml"]} | sides).start().state.ships[0].hull
        == 28
    )
