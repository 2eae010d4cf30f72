"""Ramming and boarding."""

import pytest
from support.torpedo import PASS, fate, gunship, in_full, mark, place, ship


def charge(target, **keys):
    return in_full([gunship(y=30, **keys)], [target]).do("order full-ahead", PASS)


def test_the_references_ram():
    table = charge(mark(shields=2)).do("ram enemy1", PASS, 14).unbraced().unbraced()
    assert table.due == ("ramming", 8, 5)
    table.roll(3, 1, 0, 0)
    assert table.rolls[1] == (4, 6)
    assert (table.red().hits, table.blue().hits, place(table.blue())) == (5, 7, (90, 64, 0))


def test_head_on_the_rammed_ship_rolls_all_its_hits():
    table = charge(mark(aspect="closing", hits_left=1)).do("ram enemy1", PASS, 14)
    assert table.unbraced().unbraced(0, 0).rolls == [(8, 6), (8, 6)]


@pytest.mark.parametrize(
    ("kind", "dice"), [("frigate", 3), ("cruiser", 2), ("battleship", 1), ("platform", 1)]
)
def test_a_smaller_target_takes_more_dice(kind, dice):
    assert charge(mark(kind)).do("ram enemy1").due == ("ram-test", dice, 0)


def test_a_ram_can_fail_or_fall_short():
    assert charge(mark()).do("ram enemy1", 9, 14).step == "helm"
    assert "Vigil falls short of Mark." in charge(mark()).do("ram enemy1", PASS, 6).story
    assert charge(mark(x=94)).step == "thrust"
    # The test passes 26 times in 36, and 4d6 must come to 7, which all but 15 of 1,296 do.
    assert charge(mark()).odds("ram enemy1").startswith(f"{26 / 36 * 1281 / 1296:.0%} to strike")


def test_both_may_brace():
    table = charge(mark()).do("ram enemy1", PASS, 14)
    assert table.position.to_move == "red"
    assert table.do("pass").position.to_move == "blue"
    assert table.do("brace", PASS, 0, 2).due == ("saves", 2, 4)


def boarded(own=None, enemy=None, **keys):
    blue = [ship(name="Claw", y=58, boarding="Mark", **own or {})]
    return in_full(blue, [mark(**enemy or {})], phase="end", **keys)


def test_a_ship_closes_to_board_and_does_not_fire():
    table = in_full([gunship("prow lance 2")], [mark(x=95, y=57)])
    assert "to starboard" in table.position.describe("board enemy1")
    assert table.do("board enemy1").do("move least").due == ("boarding", 1, 0)
    assert not in_full([gunship()], [mark(y=64)]).offered("board")


def test_any_move_that_ends_alongside_may_board():
    table = in_full([gunship()], [mark(y=57)]).do("move middle")
    assert table.legal == {"board enemy1", "pass"}
    assert not table.do("pass").blue().boarding


@pytest.mark.parametrize(
    ("own", "enemy", "totals"),
    [
        ({}, {}, "1 to 1"),
        ({}, {"turrets": 2}, "1 to 2"),
        ({"hits_left": 6}, {"hits_left": 3}, "5 to 1"),  # twice its value, and it is crippled
        ({}, {"hits_left": 1}, "7 to 1"),
        ({"special": ["elite boarders"]}, {"on_orders": True}, "4 to 1"),
    ],
)
def test_the_modifiers(own, enemy, totals):
    assert f", {totals}: " in boarded(own, enemy).roll(1, 1).story[0]


def test_the_loser_takes_the_margin_and_both_risk_a_critical():
    """The reference's example: lost by 2, with criticals on 5+ for the winner and 4+."""
    table = boarded(enemy={"braced": False}).roll(6, 4, 0, 0)
    assert (table.red().hits, table.rolls[2:]) == (6, [(1, 5), (1, 4)])
    assert not table.blue().boarding


def test_a_ship_that_is_overrun_is_a_hulk_without_a_roll():
    table = boarded(enemy={"hits_left": 2, "braced": True}).roll(1, 1)
    assert (fate(table.red()), table.step) == ("hulk", "drift")


def test_after_a_draw_neither_moves_or_fires_and_they_fight_on():
    table = boarded().roll(3, 3).do("move least")
    assert (place(table.red()), table.due) == ((90, 60, 90), ("boarding", 1, 0))
    assert table.roll(4, 3, 0, 0).blue().grappled
