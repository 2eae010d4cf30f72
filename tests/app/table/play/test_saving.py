"""What the table keeps: across servers and restarts, and of files that it can't open."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.serving import LOCKED_ON, Seat, answer, served, settled

from voidmind.app.common.opponent import SeatedAgent
from voidmind.scenarios import Game, load
from voidmind.scenarios.files.store import SaveFile


def file_of(seat, folder):
    return folder / f"{seat.view['id']}.json"


def meet_in(monkeypatch, owner, name):
    """Hold the first two calls until both have begun."""
    both, original, calls = threading.Barrier(2, timeout=300), getattr(owner, name), iter("12")

    def held(*arguments):
        if next(calls, None):
            both.wait()
        return original(*arguments)

    monkeypatch.setattr(owner, name, held)


def test_two_servers_accept_one_of_two_moves(client, folder, monkeypatch):
    seat = Seat(client, "ambush")
    meet_in(monkeypatch, SaveFile, "write")

    def send(server, move):
        body = {"revision": seat.view["revision"], "actions": [move["action"]]}
        return server.post(f"{seat.path}/moves", json=body)

    with served(folder) as other, ThreadPoolExecutor() as pool:
        replies = [*pool.map(send, (client, other), seat.view["moves"])]
        won, lost = sorted(replies, key=lambda each: each.status_code)
        assert (won.status_code, lost.status_code) == (200, 409)
        assert seat.get() == answer(other.get(seat.path)) == won.json()


def test_two_commanders_play_one_turn(client, folder, monkeypatch):
    seat, written, write = Seat(client, "ambush", difficulty="easy"), [], SaveFile.write

    def noted(file, content):
        after = write(file, content)
        written.append(json.loads(content)["history"])
        return after

    monkeypatch.setattr(SaveFile, "write", noted)
    meet_in(monkeypatch, SeatedAgent, "choose")
    with served(folder) as other:
        for seat.client in client, other:
            seat.do("commander")
        for seat.client in other, client:
            assert not settled(seat)["warning"]
    final = Game.load(file_of(seat, folder)).as_data()["history"]
    assert written and all(each == final[: len(each)] for each in written)


def test_a_half_typed_roll_outlasts_the_server(client, folder):
    seat = Seat(client, LOCKED_ON, dice="manual")
    seat.do("moves", actions=["fire enemy1", "pass"])
    roll = seat.do("dice", typed="=1")["roll"]
    seat.do("undo", step=seat.view["steps"])
    with served(folder) as seat.client:
        assert seat.get()["roll"] == roll and roll["thrown"] == [1]


@pytest.fixture
def automatic(client):
    """The commander has played its turn, and the players are to move."""
    seat = Seat(client, "ambush", automatic=True, difficulty="easy")
    assert settled(seat)["mover"] == 0
    return seat


def hand_over(path):
    """Play the players' turn elsewhere."""
    game = Game.load(path)
    while game.position.mover == 0:
        game.play("pass")
    game.save(path)
    return len(game.history)


@pytest.mark.parametrize("restarts", [False, True])
def test_the_commander_carries_on_once_the_gm_opens_the_game(automatic, client, folder, restarts):
    seat = automatic
    answer(client.delete(f"{seat.path}/commander"))  # which playing on ends
    steps = hand_over(file_of(seat, folder))
    with served(folder) as other:
        seat.client = other if restarts else client
        answer(seat.watch())
        assert len(Game.load(file_of(seat, folder)).history) == steps
        assert not [each for each in threading.enumerate() if "_think" in each.name]
        assert settled(seat)["steps"] > steps and seat.view["mover"] == 0


def test_the_commander_carries_on_from_a_roll_that_was_left_due(client, folder):
    game = Game(load("ambush"), 1)
    game.table = {"players": "person", "npc": "search+easy", "automatic": "on"}
    game.apply("npc-fire npc1 weapon2 players")
    assert game.position.is_chance
    seat = Seat(client, "ambush")
    game.save(file_of(seat, folder))
    assert settled(seat)["mover"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("correction", ["undo", "redo", "edit", "stop"])
def test_the_commander_stays_paused_across_a_restart(automatic, folder, correction, monkeypatch):
    seat = automatic
    if correction == "stop":
        stopped, choice = threading.Event(), SeatedAgent.choose
        monkeypatch.setattr(SeatedAgent, "choose", lambda *given: stopped.wait() and choice(*given))
        hand_over(file_of(seat, folder))
        assert seat.get()["thinking"]
        answer(seat.client.delete(f"{seat.path}/commander"))
        stopped.set()
    else:
        seat.do("undo", step=0)
    if correction == "redo":
        seat.do("redo")
    if correction == "edit":
        seat.do("adjust", place=["npc", 0, "hull_left"], value=2)
    paused = settled(seat)
    assert paused["mover"] == 1
    with served(folder) as seat.client:
        assert seat.get() == paused
        changed = seat.do("settings", settings=paused["settings"] | {"difficulty": "normal"})
        assert not changed["thinking"] and changed["can_redo"] == paused["can_redo"]
        seat.do("commander")
        assert settled(seat)["mover"] == 0


def test_turning_automatic_on_after_an_undo_starts_the_commander(client):
    seat = Seat(client, "ambush", difficulty="easy")
    seat.play()
    seat.do("undo")
    seat.do("settings", settings={"automatic": True, "difficulty": "easy"})
    assert settled(seat)["mover"] == 0


def test_a_change_of_dice_leaves_the_agent_that_play_was_given(client, folder):
    seat, game = Seat(client, "ambush"), Game(load("ambush"), 1)
    game.table = {"players": "person", "npc": "scripted+easy", "dice": "auto"}
    game.save(file_of(seat, folder))
    seat.do("settings", settings=settled(seat)["settings"] | {"dice": "manual"})
    kept = Game.load(file_of(seat, folder)).table
    assert (kept["npc"], kept["dice"]) == ("scripted+easy", "manual")


def test_a_save_that_cannot_be_opened_is_listed_and_can_be_removed(tmp_path):
    data = Game(load("ambush"), 1).as_data()
    wrong = data["position"] | {"npc": ["no such class"]}
    files = {
        "sound": (json.dumps(data), "ambush", "void", ""),
        "empty": ("", "empty.json", "", "is empty"),
        "cut": (json.dumps(data)[:300], "cut.json", "", "stops short"),
        "zeros": ("\0" * 300, "zeros.json", "", "zeros.json"),
        "newer": (json.dumps(data | {"version": 99}), "ambush", "void", "Upgrade"),
        "opening": (json.dumps(data | {"scenario": wrong}), "ambush", "void", "scenario.npc"),
        "position": (json.dumps(data | {"position": wrong}), "ambush", "void", "position.npc"),
        "chess": (json.dumps(data | {"position": {"game": "chess"}}), "chess.json", "", "chess"),
    }
    for name, (text, *_) in files.items():
        (tmp_path / f"{name}.json").write_text(text)
    (tmp_path / "scenario.json").write_text(json.dumps(data["scenario"]))
    with served(tmp_path) as client:
        listed = {each["id"]: each for each in answer(client.get("/api/games"))}
        assert listed.keys() == files.keys() and str(tmp_path) not in str(listed)
        for name, (text, title, game, problem) in files.items():
            found = listed[name]
            assert (found["name"], found["game"]) == (title, game)
            assert problem in found["problem"] and bool(problem) == bool(found["problem"])
            assert client.delete(f"/api/games/{name}").status_code == 204
            assert next(tmp_path.glob(f"removed/{name}-*")).read_text() == text
        (tmp_path / "cut.json").write_text(json.dumps(data))
        assert [each["problem"] for each in answer(client.get("/api/games"))] == [""]
