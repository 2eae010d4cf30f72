import json
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML
from support import ROOT
from support.playing import GAMES
from support.respelling import STYLES, moments, respelt

from voidmind.app.cli import main
from voidmind.scenarios import VoidmindError, generate, load
from voidmind.scenarios.loading import shipped_files

PUBLISHED = ROOT / "docs" / "scenario.schema.json"


@cache
def validator():
    return Draft7Validator(json.loads(PUBLISHED.read_text("utf-8")))


def as_an_editor_reads(text):
    return YAML(typ="safe").load(text)


def printed_by(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["schema", *arguments])
    assert stopped.value.code == 0
    return capsys.readouterr().out


def test_the_published_schema_is_current(tmp_path, capsys):
    """Renew it with: make docs"""
    assert "$schema=new.json" in printed_by(capsys, "--out", str(tmp_path / "new.json"))
    assert json.loads((tmp_path / "new.json").read_text()) == validator().schema


def test_a_librarys_piece_needs_no_other_key():
    fight = {"game": "void", "libraries": ["navy.yaml"], "players": "cruiser"}
    assert validator().is_valid(fight | {"npc": [{"use": "Agrippa"}]})
    assert not validator().is_valid(fight | {"npc": [{"name": "Agrippa"}]})


def test_one_games_schema_takes_only_that_game(capsys):
    schema = json.loads(printed_by(capsys, "void"))
    Draft7Validator.check_schema(schema)
    data = load("ambush").as_data()
    assert Draft7Validator(schema).is_valid(data)
    assert not Draft7Validator(schema).is_valid(data | {"game": "dance"})


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_it_accepts_what_is_shipped_generated_and_written(game):
    for path in shipped_files(game).values():
        validator().validate(as_an_editor_reads(path.read_text("utf-8")))
    for seed in range(5):
        validator().validate(generate(game, seed).as_data(resolved=True))
    for scenario, _ in moments(game)[::3]:
        validator().validate(as_an_editor_reads(scenario.as_file(Path("new.yaml"))))
        validator().validate(json.loads(scenario.as_file(Path("new.json"))))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", GAMES)
def test_it_accepts_other_spellings(game, style):
    for scenario, data in moments(game)[::3]:
        validator().validate(respelt(scenario, data, style))


VOID = "game: void\nplayers: cruiser\nnpc: [%s]"
TORPEDO = "game: torpedo\nblue: [cruiser]\nred: [{class: cruiser, %s}]"


@pytest.mark.parametrize(
    "text",
    [
        VOID % "Battle Cruiser, destroyer, {name: 007, class: raider, hull: , weapons: [hangar]}",
        VOID % "{name: No, Class: Light Cruiser, armor: '2', weapons: [Prow Torpedo Tube]}",
        VOID % "raider" + "\n$schema: scenario.schema.json",
        TORPEDO % "braced: true, armour: 5+, at: '90, 60', guns: [Port Lances 2 @ 45cm]",
    ],
)
def test_it_accepts_shorthand(text):
    load(as_an_editor_reads(text))
    validator().validate(as_an_editor_reads(text))


@pytest.mark.parametrize(
    "text",
    [
        "players: cruiser\nnpc: [raider]",
        "game: viod",
        "game: void\nplayers: cruiser",
        VOID % "",
        VOID % "{class: cruiser, range: augry}",
        VOID % ("raider, " * 7),
        VOID % "{name: Razor}",
        VOID % "{class: raider, baring: aft}",
        VOID % "{class: raider, bearing: left}",
        VOID % "{class: raider, Hull: 500}",
        VOID % "{class: raider, hull: lots}",
        VOID % "{class: raider, hull: 2.5}",
        VOID % "{class: raider, damage: ten}",
        VOID % "{class: raider, surprised: maybe}",
        VOID % "{class: raider, weapons: [{kind: lance, mount: porw}]}",
        VOID % "raider" + "\nround_limit: 5",
        TORPEDO % 'speed: 8"',
        TORPEDO % "at: [90]",
        TORPEDO % "guns: [{kind: battery, mount: sideways}]",
        "game: fleet\nblue: {wing4: 1 heavy}\nred: {}",
        "game: dance\nplayers: [{class: raider, hull: 0}]\nnpc: [raider]",
        "game: boarding\nattacker: {units: [1 marine]}\ndefender: {units: [1 marine]}",
    ],
)
def test_it_rejects_what_the_reader_does(text):
    with pytest.raises(VoidmindError):
        load(as_an_editor_reads(text))
    assert not validator().is_valid(as_an_editor_reads(text))
