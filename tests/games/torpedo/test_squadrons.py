"""Squadrons take orders, brace, shoot and are shot at as one."""

from support.torpedo import FAIL, PASS, fate, gunship, in_full, mark, place, ship


def pack(*xs, kind="frigate", y=40, **keys):
    return [ship(kind, x, y, name=f"{kind} {x}", squadron="Pack", **keys) for x in xs]


def test_one_test_at_the_best_leadership_serves_the_chain():
    blue = pack(60, 75, 90, 106, leadership=6)
    blue[2]["leadership"] = 9
    table = in_full(blue).do("order lock-on", 9)
    assert [bool(table.blue(n).order) for n in (1, 2, 3, 4)] == [True, True, True, False]


def test_the_chance_of_an_order_goes_with_the_first_to_move():
    table = in_full(pack(60, 70, 120)).do("move most")
    assert not table.offered("order")
    assert table.do("move most").offered("order")


def test_one_roll_at_full_ahead():
    table = in_full(pack(60, 70)).do("order full-ahead", PASS, 10)
    assert [place(table.blue(n))[1] for n in (1, 2)] == [75, 75]


def test_batteries_add_up_before_the_table():
    """Alone, none of these has a die against a ship abeam."""
    table = in_full(pack(88, 90, 92, kind="destroyer", torpedoes=0), [mark()], phase="shooting")
    assert table.position.describe("fire enemy1").endswith("with destroyer 90 and destroyer 92")
    assert table.do("fire enemy1").unbraced().due == ("gunnery", 1, 5)
    assert table.roll(0).position.to_move == "red"


def test_escorts_add_up_before_they_are_halved():
    blue = pack(88, 90, 92, guns=["prow lance 1"], order="retros")
    table = in_full(blue, [mark()], phase="shooting").do("fire enemy1")
    assert table.unbraced().due == ("gunnery", 2, 4)


def under_fire(gun="prow lance 4"):
    red = pack(90, 94, y=60, heading=90) + pack(99, y=72, heading=90)  # the last is out of range
    return in_full([gunship(gun)], red, phase="shooting")


def test_hits_go_to_the_nearest_until_it_is_destroyed():
    """The reference's example: a shield, a ship, and the next one's shield."""
    assert under_fire().offered("fire") == {"enemy1"}
    table = under_fire().do("fire enemy1").unbraced(3)
    assert (fate(table.red(1)), table.red(2).hits, table.red(2).blast_markers) == (
        "destroyed",
        1,
        1,
    )


def test_hits_never_reach_a_ship_that_the_gun_cant():
    table = under_fire("prow lance 9").do("fire enemy1").unbraced(9)
    assert [fate(table.red(n)) for n in (1, 2, 3)] == ["destroyed", "destroyed", "fighting"]


def test_all_brace_and_one_that_saves_takes_the_next_hit_too():
    table = under_fire().do("fire enemy1").do("brace", PASS, 3, 1)
    assert [table.red(n).braced for n in (1, 2, 3)] == [1, 1, 1]
    assert (table.due, table.target) == (("saves", 1, 4), "frigate 90")
    assert under_fire().do("fire enemy1").do("brace", FAIL).red(2).failed_brace
