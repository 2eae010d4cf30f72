"""The base game's tests of Leadership: orders, targets, bracing and disengaging."""

import pytest
from support.torpedo import FAIL, PASS, fate, gunship, in_full, mark, marker, place, ship

from voidmind.games.torpedo.rules.endings import share_lost


def test_the_cruiser_has_two_turrets_and_a_lance_each_side():
    table = in_full([ship()])
    assert table.position.setup.designs[0].turrets == 2
    labels = ("port battery", "starboard battery", "port lance", "starboard lance")
    assert table.position.narrator.guns[0] == labels


@pytest.mark.parametrize(
    ("own", "enemy", "blasts", "needed"),
    [
        ({"leadership": 7}, {"on_orders": True}, [], 8),  # the reference's example
        ({}, {"braced": True}, [], 9),
        ({}, {}, [(90, 62)], 7),
        ({"leadership": 10}, {"on_orders": True}, [], 10),
    ],
)
def test_a_command_check_has_its_modifiers(own, enemy, blasts, needed):
    def passes(rolled):
        table = in_full([ship(**own)], [mark(y=110, **enemy)], blasts=blasts)
        return bool(table.do("order lock-on", rolled).blue().order)

    assert passes(needed) and not passes(needed + 1)


def test_an_order_is_felt_through_the_enemys_turn_and_no_longer():
    table = in_full([ship(y=20, torpedoes=0)]).do("order lock-on", PASS).finish_turn()
    assert table.odds("order retros").startswith("83%")
    assert not table.finish_turn().blue().on_orders


def two_targets(**rulings):
    red = [mark(name="Near", y=50), mark(name="Far", x=95)]
    return in_full(
        [gunship("prow lance 1", "prow lance 2")], red, rulings=rulings, phase="shooting"
    )


def test_shooting_past_the_nearest_takes_one_test():
    assert two_targets().do("fire enemy1").step == "brace"
    assert two_targets(target_priority=False).do("fire enemy2").step == "brace"
    assert two_targets().odds("fire enemy2").startswith("past the nearest, so 72% to pass")
    table = two_targets().do("fire enemy2", PASS).unbraced(0)
    assert table.do("fire enemy2").unbraced().due == ("gunnery", 2, 4)


def test_after_a_failure_the_gun_is_free_to_fire_at_the_nearest():
    table = two_targets().do("fire enemy2", FAIL)
    assert table.story == [
        "Vigil rolls 9 against Leadership 8 to pick out Far: failed. It must fire at the nearest."
    ]
    assert table.legal == {"fire enemy1", "pass"}
    assert table.do("fire enemy1").unbraced().due == ("gunnery", 1, 4)


def test_a_nearer_hulk_or_a_ship_out_of_arc_needs_no_test():
    red = [mark(name="Hulk", y=50, fate="hulk"), mark(name="Aside", x=99, y=40), mark()]
    table = in_full([gunship("prow lance 1")], red, phase="shooting")
    assert table.do("fire enemy3").step == "brace"


def test_a_failed_brace_waits_for_the_next_attacker():
    blue = [gunship("prow lance 1", "prow lance 1"), gunship("prow lance 1", name="Second", x=95)]
    table = in_full(blue, [mark()], phase="shooting").do("fire enemy1").do("brace", FAIL, 0)
    assert table.do("fire enemy1").step == "gunnery"
    assert table.roll(0).do("fire enemy1").step == "brace"


def test_a_side_chooses_which_ship_moves_and_shoots_first():
    blue = [gunship("prow lance 1"), gunship("prow lance 2", name="Second", x=95)]
    table = in_full(blue, [mark(y=75)])
    assert table.position.describe("next ship2") == "Second moves first"
    assert not table.do("next ship2").offered("next")
    assert place(table.do("move least").blue(2)) == (95, 50, 0)
    table.do("move least").do("move least").do("next ship2")
    assert table.do("fire enemy1").unbraced().due == ("gunnery", 2, 4)
    assert not in_full(blue, rulings={"ship_order": "listed"}).offered("next")


def test_retros_turn_on_the_spot():
    table = in_full([ship()]).do("order retros", PASS).do("move-and-turn least early-port-45")
    assert place(table.blue()) == (90, 60, 315)


@pytest.mark.parametrize(
    ("keys", "needed"),
    [
        ({}, 8),
        ({"red": [mark(y=80)], "markers": [marker(x=100, y=70, side="red")]}, 6),
        ({"blasts": [(95, 70)]}, 9),
        ({"blasts": [(95, 70), (85, 70), (90, 75)]}, 10),  # 11 and 12 always fail
    ],
)
def test_disengaging_is_tested_where_the_move_ends(keys, needed):
    def tried(rolled):
        return in_full([ship()], **keys).do("disengage").do("move least", rolled).blue()

    assert fate(tried(needed)) == "left"
    assert fate(tried(needed + 1)) == "fighting"


def test_a_ship_that_fails_to_disengage_has_no_order_and_no_shot():
    table = in_full([gunship("prow lance 2", torpedoes=6)], [mark(y=75)]).do("disengage")
    assert not table.offered("order")
    assert table.do("move least", 12).do("move least").position.to_move == "red"


@pytest.mark.parametrize(("hits", "share"), [(5, 10), (4, 25)])
def test_leaving_gives_away_a_tenth_or_a_quarter_if_crippled(hits, share):
    table = in_full([ship(y=115, hits_left=hits)]).do("move least")
    assert share_lost(table.position.setup, table.state, 0) == share
