"""A person may make any legal move, and not only those on the menu."""

import pytest
from support.torpedo import PASS, in_full, mark, marker, place, ship, wave

from voidmind.agents import review
from voidmind.app.common.typed_input import read_move
from voidmind.scenarios import Game, IllegalMove, load


def helm(kind="cruiser", **keys):
    return in_full([ship(kind, name="Vigil")], **keys)


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("17 cm, then 30° to port", (90, 77, 330)),
        ("Vigil moves 17cm then turns 30 degrees left.", (90, 77, 330)),
        ("12,5 CM; starboard 30; 4 cm", (92, 75.96, 30)),
        ("move 11 cm straight ahead", (90, 71, 0)),
    ],
)
def test_any_legal_move(text, end):
    assert place(helm().do(text).blue()) == end
    assert place((table := helm()).do(read_move(table.position, text)).blue()) == end


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9 cm", "must move 10 cm to 20 cm in all, not 9 cm"),
        ("15 cm, 10° to port, 5.01 cm", "not 20.01 cm"),
        ("9 cm, 10° to port, 5 cm", "must move 10 cm before each turn"),
        ("12 cm, 46° to port", "up to 45°"),
        ("10 cm, 5° to port, 10 cm, 5° to port", "only 1 turn"),
        ("12 cm, 22.5° to port", "whole degrees"),
        ("12 cm backwards", "isn't a legal move"),
        ("999999 cm", "in all"),
    ],
)
def test_an_illegal_one_is_refused_with_the_reason(text, message):
    with pytest.raises(IllegalMove, match=message):
        helm().position.apply(text)


def test_orders_change_what_is_legal():
    twice = "10 cm, 20° to port, 10 cm, 45° to port"
    assert place(helm().do("order new-heading", PASS).do(twice).blue())[2] == 295
    assert place(helm().do("order retros", PASS).do("0 cm, 12° to port").blue()) == (90, 60, 348)
    with pytest.raises(IllegalMove, match="can't turn"):
        helm().do("order lock-on", PASS).do("12 cm, 5° to port")


def test_its_number_is_checked_again_in_another_position():
    action = helm("frigate").position.legal_action("24 cm")
    with pytest.raises(IllegalMove, match="10 cm to 20 cm"):
        helm().position.apply(action)


def test_it_meets_salvos_on_its_way():
    salvo = marker(1, x=94, y=76, side="red")
    assert helm(markers=[salvo]).do("20 cm").step == "helm"
    table = helm(markers=[salvo])
    assert "runs into salvo 1" in table.odds("10 cm, 30° to starboard, 10 cm")
    assert table.do("10 cm, 30° to starboard, 10 cm").step == "brace"


def test_any_legal_launch_turn_or_flight():
    assert helm(phase="shooting").do("launch 30° to port").markers == [(6, 75, 85.98, 330)]
    assert helm("platform", phase="shooting").do("100 to starboard").markers[0][3] == 100
    with pytest.raises(IllegalMove, match="up to 45°"):
        helm(phase="shooting").do("46° to port")
    salvo = marker(torpedo="boarding", phases_left=7)
    assert in_full(markers=[salvo], phase="ordnance").do("7° to port").markers[0][3] == 353
    table = in_full(waves=[wave()], phase="ordnance")
    with pytest.raises(IllegalMove, match="21 cm away"):
        table.do("to (90, 66)")
    assert place(table.do("fly to (100.5, 50)").state.waves[0])[:2] == (100.5, 50)


def test_agents_can_aim_straight_at_a_ship():
    table = helm(red=[mark(x=95, y=85)], phase="shooting")
    assert table.position.describe("aim enemy1").endswith("11° to starboard, straight at Mark")
    assert table.do("aim enemy1").step == "brace"


def test_it_is_told_saved_replayed_and_reviewed(tmp_path):
    game = Game(load("screen"), 1)
    (entry, *_) = game.play("17 cm then 30 left")
    assert entry.lines() == ["blue: Vigil moves 17 cm, then turns 30° to port."]
    assert game.as_data()["history"] == [{"action": "17 cm, then 30° to port"}]
    game.save(tmp_path / "game.json")
    again = Game.load(tmp_path / "game.json")
    assert not again.warning and again.position == game.position
    assert all(each.action == "17 cm, then 30° to port" for each in review(again, 1))
