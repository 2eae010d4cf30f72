"""`play` keeps every step, and never writes over one that was taken elsewhere."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.serving import LOCKED_ON, Seat, answer, served

from voidmind.scenarios import Game, load
from voidmind.scenarios.files import store

BOTH = "--as", "both", "--seed", 1


class Typist(io.StringIO):
    """Types the lines, and calls the functions among them while `play` waits at its prompt."""

    def __init__(self, *lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self):
        while callable(line := next(self.lines, "")):
            line()
        return line and f"{line}\n"


def kept_games():
    return sorted(Path("kept/games").glob("*.json"))


def steps_in(path):
    return Game.load(path).as_data()["history"]


@pytest.fixture
def seat(run, tmp_path):
    """A game at a table that lists the data folder."""
    with served(tmp_path / "kept" / "games") as client:
        yield Seat(client, "ambush", players=1, difficulty="easy")


@pytest.mark.slow
@pytest.mark.parametrize("last", ["quit", "", "1", "undo", "save"])
def test_play_catches_up_with_the_table(run, seat, last):
    (file,), at_table = kept_games(), []

    def play_on():
        seat.view = seat.get()
        seat.play(1), seat.play(1)
        at_table.extend(steps_in(file))

    ran = run("play", file, *BOTH, typed=Typist(play_on, last))
    assert steps_in(file) == at_table != []
    assert kept_games() == [file]
    assert ran.out.count("was changed elsewhere") == 1
    assert ("wasn't used" in ran.out) == (last not in ("quit", ""))
    assert seat.view["log"][-1]["lines"][0] in ran.out


def test_play_goes_on_from_where_it_caught_up(run, seat):
    (file,) = kept_games()

    def play_on():
        seat.view = seat.get()
        seat.play(1)

    run("play", file, *BOTH, typed=Typist(play_on, "1", "pass"))
    assert steps_in(file)[seat.view["steps"]] == {"action": "pass"}


def test_a_change_of_settings_elsewhere_costs_neither_it_nor_the_move(run, seat):
    def change():
        seat.view = seat.get()
        seat.do("settings", settings=seat.view["settings"] | {"temperament": "reckless"})

    run("play", *kept_games(), *BOTH, typed=Typist(change, "pass"))
    assert steps_in(*kept_games())[0] == {"action": "pass"}
    assert seat.get()["settings"]["temperament"] == "reckless"


@pytest.mark.parametrize("side", ["both", "players", "npc"])
def test_plays_seats_leave_the_tables_settings(run, seat, side):
    run("play", *kept_games(), "--as", side)
    assert seat.get()["settings"] == seat.view["settings"]


def test_a_move_made_elsewhere_while_the_agent_thinks_stands(run, monkeypatch):
    def choose(agent, position):
        other = Game.load("game.json")
        if not other.history:
            other.play("pass")
            other.save("game.json")
        return position.legal_actions()[-1]

    monkeypatch.setattr("voidmind.app.common.opponent.ask", choose)
    ran = run("play", "ambush", "--vs", "random", "--seed", 1, "--save", "game.json")
    assert steps_in("game.json")[0] == {"action": "pass"} and "changed elsewhere" in ran.out


def start_play(*arguments):
    """A real process, with the data folder that `run` has."""
    code = """
import pathlib, platformdirs
platformdirs.user_data_path = lambda name: pathlib.Path("kept")
from voidmind.app.cli import main
main()"""
    command = [sys.executable, "-c", code, "play", *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, **pipes)


def at_prompt(process, typed=None):
    """What it prints until it next asks."""
    if typed:
        os.write(process.stdin.fileno(), f"{typed}\n".encode())
    told = b""
    while not told.endswith(b"> "):
        more = os.read(process.stdout.fileno(), 65536)
        assert more, told
        told += more
    return told.decode()


@pytest.mark.slow
def test_two_plays_on_one_file(run):
    run("play", "ambush", *BOTH, "--save", "game.json")
    with start_play("game.json") as first, start_play("game.json") as second:
        at_prompt(first), at_prompt(second)
        at_prompt(first, "pass")
        steps = steps_in("game.json")
        assert "wasn't used" in at_prompt(second, "2")
        second.communicate(b"quit\n"), first.communicate(b"quit\n")
    assert steps_in("game.json") == steps and steps[0] == {"action": "pass"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGHUP"])
def test_a_killed_game_is_kept_with_its_half_typed_roll(run, name):
    Path("fight.json").write_text(json.dumps(LOCKED_ON))
    with start_play("fight.json", *BOTH, "--dice", "manual") as process:
        told = at_prompt(process)
        assert f"Every step is saved in {kept_games()[0]}." in told
        for line in "fire enemy1", "pass", "=1":
            at_prompt(process, line)
        process.send_signal(getattr(signal, name))
    game = Game.load(*kept_games())
    assert (len(game.history), game.thrown) == (2, [1])
    assert "So far in this roll: 1." in run("play", *kept_games()).out
    run("play", *kept_games(), "--dice", "auto", "--seed", 2)
    assert steps_in(*kept_games())[2]["dice"][0] == 1


def test_a_finished_game_is_kept_where_the_table_lists_it(run, seat):
    ended = run("play", "duel", "--vs", "random", "--vs", "random", "--json").json
    listed = {each["id"]: each["steps"] for each in answer(seat.client.get("/api/games"))}
    assert ended["over"] and listed[Path(ended["file"]).stem] == ended["steps"]


@pytest.mark.parametrize("options", [(), ("--save", "game.json")])
def test_a_history_that_no_longer_replays_is_kept_and_so_is_what_follows(run, options):
    text = json.dumps(Game(load("ambush"), 1).as_data() | {"history": [{"action": "gone"}]})
    Path("game.json").write_text(text)
    file = run("play", "game.json", *BOTH, *options, "--json", typed=["pass"]).json["file"]
    assert steps_in(file)[1] == {"action": "pass"}
    assert text in [each.read_text() for each in Path().glob("game.*")]


@pytest.mark.parametrize("trouble", ["unwritable", "damaged", "another game"])
def test_a_game_that_loses_its_file_goes_on_in_another(run, trouble):
    file, after, seen = Path("game.json"), [], []

    def spoil():
        file.unlink()
        if trouble == "unwritable":
            return file.mkdir()
        Game(load("ambush"), 2).save(file) if trouble == "another game" else file.write_text("{")
        after.append(file.read_bytes())

    typed = Typist("2", spoil, "pass", lambda: seen.extend(steps_in(*kept_games())))
    ran = run("play", "ambush", *BOTH, "--save", file, typed=typed)
    assert {"action": "pass"} in seen[1:]
    assert f"every step is saved in {kept_games()[0].absolute()}." in ran.out
    assert all(each == file.read_bytes() for each in after)


def test_without_a_data_folder_the_game_is_kept_in_the_working_one(run):
    Path("kept").write_text("")
    file = Path(run("play", "ambush", *BOTH, "--json", typed=["pass"]).json["file"])
    assert file.parent == Path() and steps_in(file)[0] == {"action": "pass"}


def test_a_file_that_cannot_be_written_is_refused_at_the_start(run):
    assert "can't be written" in run("play", "ambush", "--save", "missing/game.json").mistake


def test_a_game_stops_at_the_last_step_that_a_file_can_hold(run, monkeypatch):
    monkeypatch.setattr("voidmind.scenarios.game.MAX_HISTORY", 5)
    ran = run("play", "ambush", "--vs", "random", "--vs", "random", "--seed", 1)
    assert ran.status == 2 and "too long to save" in ran.err and "voidmind new" in ran.err
    assert len(steps_in(*kept_games())) == 5


@pytest.fixture
def undone(run):
    """The text of a game in which the agent's whole turn, and the players' move, can be redone."""
    run("play", "ambush", "--vs", "random", "--seed", 1, "--save", "game.json", typed=["pass"])
    game = Game.load("game.json")
    game.rewind(0)
    game.save("game.json")
    return Path("game.json").read_text()


def test_resuming_keeps_the_redo_list(run, undone):
    run("play", "game.json")
    game = Game.load("game.json")
    assert game.undone and steps_in("game.json") + game.undone == json.loads(undone)["undone"]
    assert not [*Path().glob("*.old")]


@pytest.mark.parametrize("options", [("--set", "Lantern.armour=7"), ("--vs", "scripted")])
def test_options_that_end_the_redo_list_keep_a_copy(run, undone, options):
    told = run("play", "game.json", *options).out
    (kept,) = Path().glob("game.*.old")
    old = Game.load(kept)
    assert steps_in(kept) + old.undone == json.loads(undone)["undone"] and kept.name in told


def test_a_setting_that_is_already_in_force_is_no_edit(run):
    run("play", "ambush", *BOTH, "--save", "game.json", "--set", "Lantern.armour=7")
    run("play", "game.json", "--set", "Lantern.armour=7")
    assert steps_in("game.json") == []


def test_a_file_that_appears_before_the_first_save_is_left(run, monkeypatch):
    locked = store.locked
    monkeypatch.setattr(store, "locked", lambda path: path.write_text("mine") and locked(path))
    assert "already exists" in run("play", "ambush", "--save", "game.json").mistake
    assert Path("game.json").read_text() == "mine"
