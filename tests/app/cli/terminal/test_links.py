"""Playing a roll out at the terminal, and coming back."""

import io
import json
import shlex
from pathlib import Path

import pytest
from support.campaigning import begin, founded
from support.linking import beachhead, clash, end, fought, linked

from voidmind.app.cli import main
from voidmind.scenarios import Game
from voidmind.scenarios.links.play_outs import child_under_way


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line, typed="", stdin=io.StringIO):
        monkeypatch.setattr("sys.stdin", stdin(typed))
        with pytest.raises(SystemExit) as stopped:
            main(shlex.split(line))
        printed = "".join(capsys.readouterr())
        assert not stopped.value.code, printed
        return printed

    return run


def test_the_same_game_is_resumed_and_its_result_can_be_undone(run):
    Path("fight.json").write_text(json.dumps(beachhead()))
    printed = run(
        "play fight.json --as both --save game.json", "play out without gunner\nback\nquit\n"
    )
    assert "with its Captain (Vigil)); Marines (5 models)" in printed
    assert "Type play out to go back" in printed
    end(child := child_under_way(Game.load("game.json")), fought(child.opening, None))
    printed = run("play game.json", "play out\nundo\nquit\n")
    assert "Captain has fallen" in printed and "Took back the result" in printed
    assert (
        len(list(Path().glob("aboard-*.json"))) == 1 and Game.load("game.json").position.is_chance
    )


def test_a_clash_is_fought_to_its_end_and_the_battle_goes_on(run):
    Path("fight.json").write_text(json.dumps(clash()))
    line = "play fight.json --as none --vs scripted --dice manual --seed 1 --save game.json"
    printed = run(line, "play out\n" + "roll\n" * 150)
    assert "The result has gone back to The line." in printed
    first, *later = Game.load("game.json").history
    assert first.result and later


def test_replacing_a_result_takes_a_flag(run, tmp_path):
    parent, child = linked(tmp_path)
    end(child, fought(child.opening))
    run(line := f"play {child.file.path.name}")
    end(child, fought(child.opening, "defender"))
    assert "--replace" in run(line) and Game.load(parent.file.path).position.score(0) == 1
    run(f"{line} --replace")
    assert Game.load(parent.file.path).position.score(0) == 0


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("typed", "is_sent"), [("quit\n", False), ("back\nquit\n", True)])
def test_a_terminal_asks_before_the_result_goes_back(run, tmp_path, typed, is_sent):
    parent, child = linked(tmp_path)
    end(child, fought(child.opening))
    printed = run("play outside.json --as both", "play out\n" + typed, Keyboard)
    assert "Type back to carry the result there" in printed
    assert Game.load(parent.file.path).position.is_over == is_sent
    assert printed.count("Tithe, raider") == 1 + is_sent


def test_one_who_only_watches_a_campaigns_fight_is_asked_nothing(run, tmp_path):
    campaign = founded(tmp_path)
    game = begin(campaign, "void", settings=["round_limit=1"])
    printed = run(f"play {game.file.path.name} --as none --vs scripted", "", Keyboard)
    assert "Its result has gone back" in printed and "Type " not in printed
