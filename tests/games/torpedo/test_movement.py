"""Deployment, moving and special orders."""

import pytest
from support.torpedo import FAIL, PASS, Table, fate, gunship, mark, place, ship

from voidmind.scenarios import GivenDice, load


def helm(kind="cruiser", rulings=None, **keys):
    return Table([ship(kind, **keys)], rulings=rulings)


def turns(table, pace):
    courses = (each.partition(" ") for each in table.offered("move-and-turn"))
    return {rest for first, _, rest in courses if first == pace}


def both_ways(when, *angles):
    return {f"{when}-{way}-{angle}" for way in ("port", "starboard") for angle in angles}


@pytest.mark.parametrize(
    ("kind", "numbers", "guns"),
    [
        ("destroyer", (30, 1, 30, 90, 1, 4, 4, 1, 2, 1.6), ["dorsal battery 1@30"]),
        ("frigate", (35, 1, 25, 90, 1, 5, 5, 2, 0, 1.6), ["dorsal battery 4@30"]),
        (
            "cruiser",
            (180, 8, 20, 45, 2, 5, 6, 3, 6, 1.6),
            ["port battery 6@30", "starboard battery 6@30"],
        ),
        (
            "battleship",
            (345, 12, 20, 45, 4, 5, 6, 4, 9, 3),
            ["port battery 12@60", "starboard battery 12@60", "dorsal lance 3@60"],
        ),
        ("platform", (30, 1, 0, 0, 1, 6, 6, 2, 6, 1.6), []),
    ],
)
def test_the_classes(kind, numbers, guns):
    it = helm(kind).position.setup.designs[0]
    assert numbers == (
        it.points, it.hits, it.speed / 100, 45 * it.turn, it.shields, it.armour, it.prow_armour,
        it.turrets, it.torpedoes, it.radius / 100,
    )  # fmt: skip
    assert guns == [
        f"{gun.mount.name} {gun.kind.name} {gun.strength}@{gun.range // 100}".lower()
        for gun in it.guns[: it.gun_count]
    ]


@pytest.mark.parametrize(("face", "side"), [(1, "blue"), (2, "red")])
def test_fleets_face_each_other_from_the_long_edges_and_roll_off(face, side):
    position = load({"game": "torpedo", "blue": ["cruiser"] * 2, "red": ["frigate"]}).start()
    ships = position.state.ships
    assert [place(ships[n]) for n in (0, 1, 20)] == [(84, 15, 0), (96, 15, 0), (90, 105, 180)]
    position.settle(GivenDice([face]))
    assert position.to_move == side


def test_deployment_follows_the_table():
    rulings = {"table_width": 100, "table_depth": 60, "deployment_depth": 5}
    data = {"game": "torpedo", "rulings": rulings, "blue": ["cruiser"], "red": ["frigate"]}
    ships = load(data).start().state.ships
    assert (place(ships[0]), place(ships[20])) == ((50, 5, 0), (50, 55, 180))


@pytest.mark.parametrize(
    ("keys", "least", "middle", "most"),
    [
        ({}, 10, 15, 20),
        ({"kind": "frigate"}, 12.5, 18.75, 25),
        ({"hits_left": 5}, 10, 15, 20),
        ({"hits_left": 4}, 7.5, 11.25, 15),
        ({"criticals": ["thrusters"]}, 5, 7.5, 10),
        ({"criticals": ["thrusters"], "hits_left": 1}, 2.5, 3.75, 5),
        ({"order": "retros"}, 0, 5, 10),
    ],
)
def test_speeds_and_who_is_stationary(keys, least, middle, most):
    for pace, distance in {"least": least, "middle": middle, "most": most}.items():
        moved = helm(stationary=distance >= 5, **keys).do(f"move {pace}").blue()
        assert place(moved) == (90, 60 + distance, 0)
        assert moved.stationary == (distance < 5)


def test_what_counts_as_stationary_is_a_ruling():
    assert helm(rulings={"stationary_under": 11}).do("move least").blue().stationary


@pytest.mark.parametrize(
    ("kind", "course", "end"),
    [
        ("cruiser", "most early-starboard-45", (97.07, 77.07, 45)),
        ("cruiser", "most late-port-45", (90, 80, 315)),
        ("battleship", "most early-port-45", (86.46, 78.54, 315)),
        ("frigate", "most early-port-90", (65, 60, 270)),
        ("frigate", "least late-starboard-90", (90, 72.5, 90)),
    ],
)
def test_a_turn_comes_after_the_ships_run(kind, course, end):
    assert place(helm(kind).do(f"move-and-turn {course}").blue()) == end


def test_which_turns_are_open():
    assert turns(helm("battleship"), "least") == set()
    assert turns(helm("battleship"), "middle") == both_ways("early", 45)
    assert turns(helm(), "least") == both_ways("early", 45)
    assert turns(helm(), "most") == both_ways("early", 45) | both_ways("late", 45)
    assert turns(helm("frigate"), "least") == both_ways("early", 45, 90) | both_ways("late", 45, 90)
    assert not helm(criticals=["engines"]).offered("move-and-turn")


@pytest.mark.parametrize(
    ("keys", "rulings", "leadership"),
    [
        ({}, {}, 8),
        ({}, {"leadership": 6}, 6),
        ({"leadership": 10}, {"leadership": 6}, 10),
        ({"criticals": ["bridge"]}, {}, 5),
    ],
)
def test_an_order_needs_leadership_or_less(keys, rulings, leadership):
    assert helm(rulings=rulings, **keys).do("order lock-on", leadership).blue().order
    assert not helm(rulings=rulings, **keys).do("order lock-on", leadership + 1).blue().order


def test_a_failure_ends_that_sides_orders_for_the_turn():
    table = helm(torpedoes=0).do("order retros", FAIL)
    assert not table.offered("order")
    assert place(table.do("move least").blue())[1] == 70
    assert not table.offered("order")
    assert table.finish_turn().offered("order")
    assert table.finish_turn().offered("order")


def test_a_ship_takes_one_order_for_one_turn():
    table = helm(torpedoes=0).do("order lock-on", PASS)
    assert table.legal == {"move least", "move middle", "move most"}
    assert table.do("move least").offered("order")
    assert table.finish_turn().finish_turn().offered("move-and-turn")


def test_orders_of_no_use_are_not_offered():
    assert helm().offered("order") == {"full-ahead", "new-heading", "retros", "lock-on"}
    assert helm("battleship", guns=[]).offered("order") == {"full-ahead", "retros"}
    assert helm("platform", loaded=False).legal == {"order reload", "move least"}


def test_full_ahead_adds_four_dice_with_no_turn():
    assert place(helm().do("order full-ahead", PASS, [1, 2, 3, 6]).blue()) == (90, 92, 0)


def test_new_heading_allows_two_turns_each_after_its_own_run():
    table = helm().do("order new-heading", PASS)
    assert not any(" " in each for each in turns(table, "middle"))
    table.do("move-and-turn most early-starboard-45 late-starboard-45")
    assert place(table.blue()) == (97.07, 77.07, 90)


def test_retros_allow_a_turn_on_the_spot_only_by_ruling():
    assert not turns(helm().do("order retros", PASS), "least")
    table = helm(rulings={"retros_turn_freely": True}).do("order retros", PASS)
    assert place(table.do("move-and-turn least early-port-45").blue()) == (90, 60, 315)


@pytest.mark.parametrize(
    ("order", "dice"), [("full-ahead", 3), ("new-heading", 3), ("retros", 3), ("lock-on", 5)]
)
def test_three_orders_halve_guns_but_not_torpedoes(order, dice):
    firer = gunship("prow lance 5@60", y=10, torpedoes=6)
    table = Table([firer], [mark()]).do(f"order {order}", PASS)
    table.roll(4) if order == "full-ahead" else table.do("move most")
    assert table.do("move least").do("fire enemy1").unbraced().due == ("gunnery", dice, 4)
    table.roll(*[0] * (1 + (order == "lock-on")))
    assert table.do("launch port-45").markers[0][0] == 6


def test_tubes_need_a_reload_after_each_launch():
    table = Table([ship(y=20)], phase="shooting").do("launch ahead").finish_turn()
    assert table.do("move least").do("move least").position.to_move == "red"
    table.finish_turn().do("order reload", PASS).do("move least").do("move least")
    assert table.step == "launch"


def test_a_failed_reload_leaves_the_tubes_empty():
    assert not helm(loaded=False).do("order reload", FAIL).blue().loaded


@pytest.mark.parametrize(
    ("x", "y", "heading"), [(90, 110, 0), (170, 60, 90), (90, 10, 180), (10, 60, 270)]
)
def test_a_ship_is_gone_when_its_centre_passes_the_edge(x, y, heading):
    at = {"x": x, "y": y, "heading": heading}
    assert fate(helm(**at).do("move least").blue()) == "fighting"
    assert fate(helm(speed=20.04, **at).do("move least").blue()) == "left"


def test_a_ship_cannot_leave_and_come_back_in_one_move():
    table = helm(y=115, turn=90, heading=45, speed=30).do("move-and-turn most early-starboard-90")
    assert fate(table.blue()) == "left"


def test_a_hulk_drifts_four_dice_ahead_in_its_own_sides_turn():
    table = Table([ship(fate="hulk", heading=90)], [mark(fate="hulk", y=90)])
    assert place(table.roll([1, 2, 3, 4]).blue()) == (100, 60, 90)
    assert place(table.red()) == (90, 90, 90)
    assert table.finish_turn().due == ("drift", 4, 0)


def test_a_hulk_that_drifts_off_the_table_counts_as_destroyed():
    assert fate(helm(fate="hulk", y=110).roll(11).blue()) == "destroyed"
