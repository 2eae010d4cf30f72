"""Launching markers, and what they meet on their way."""

import pytest
from support.torpedo import UNARMED, Table, fate, mark, marker, place, salvo_at, ship


def ordnance(*markers, red=(), **keys):
    return Table([], red, markers, phase="ordnance", **keys)


def test_launch_bearings():
    ways = {"ahead", "port-22", "starboard-22", "port-45", "starboard-45"}
    assert Table([ship()], phase="shooting").offered("launch") == ways
    platform = Table([ship("platform")], phase="shooting")
    assert len(platform.offered("launch")) == 16
    assert platform.do("launch astern").markers == [(6, 90, 30, 180)]


@pytest.mark.parametrize(
    ("way", "end"),
    [
        ("ahead", (120, 60, 90)),
        ("port-45", (111.21, 81.21, 45)),
        ("starboard-22", (117.82, 48.76, 112)),
    ],
)
def test_a_salvo_runs_thirty_in_the_turn_of_its_launch_and_spares_its_launcher(way, end):
    table = Table([ship(heading=90)], phase="shooting").do(f"launch {way}")
    assert (table.markers, table.step, table.blue().loaded) == ([(6, *end)], "helm", False)


def test_a_ship_may_hold_its_torpedoes():
    table = Table([ship()], phase="shooting").do("pass")
    assert (table.markers, table.blue().loaded) == ([], True)


def test_both_sides_markers_run_in_every_ordnance_phase():
    table = ordnance(marker(x=50), marker(x=130, y=100, heading=180, side="red"))
    assert table.markers == [(6, 50, 70, 0), (6, 130, 70, 180)]
    assert table.finish_turn().markers == [(6, 50, 100, 0), (6, 130, 40, 180)]


def test_a_marker_lasts_eight_phases():
    table = Table([ship(y=20, speed=0)], rulings={"torpedo_speed": 5}, phase="shooting")
    table.do("launch ahead")
    for phase in range(1, 8):
        assert table.markers == [(6, 90, 20 + 5 * phase, 0)]
        table.finish_turn()
    assert table.markers == []


def test_a_marker_is_lost_over_the_edge_but_attacks_on_its_way():
    assert ordnance(marker(y=90)).markers == [(6, 90, 120, 0)]
    assert ordnance(marker(y=90.01)).markers == []
    table = salvo_at(mark(y=120), y=110).unbraced(1, 1, 0)
    assert (table.red().hits, table.markers) == (7, [])


@pytest.mark.parametrize(
    ("kind", "x", "y", "is_met"),
    [
        ("cruiser", 90, 55, True),  # clear of the marker both before and after its run
        ("cruiser", 90, 71.6, True),
        ("cruiser", 90, 71.61, False),
        ("battleship", 90, 73, True),
        ("cruiser", 94.1, 55, True),  # half of 2 + 6 / 2, and the base's 1.6
        ("cruiser", 94.11, 55, False),
        ("cruiser", 85.9, 55, True),
        ("cruiser", 85.89, 55, False),
        ("battleship", 95.5, 55, True),
        ("cruiser", 93.6, 71.1, True),  # the corner: 1.56 cm from the marker's end
        ("cruiser", 93.7, 71.1, False),
        ("cruiser", 90, 38.39, False),
    ],
)
def test_what_a_run_touches(kind, x, y, is_met):
    assert (salvo_at(mark(kind, x, y)).step == "brace") == is_met


@pytest.mark.parametrize(
    ("strength", "rulings", "half"),
    [
        (1, {}, 1.25),
        (9, {}, 3.25),
        (2, {"marker_width": 6}, 3.5),
        (9, {"width_per_strength": 0}, 1),
    ],
)
def test_a_markers_width(strength, rulings, half):
    for gap, step in ((0, "brace"), (0.01, "helm")):
        assert salvo_at(mark(x=91.6 + half + gap), strength=strength, rulings=rulings).step == step


def test_a_thinned_salvo_is_narrower():
    ships = mark(y=50), mark(name="Second", x=94, y=65)
    assert salvo_at(*ships).unbraced(0).target == "Second"
    assert salvo_at(*ships).unbraced(1, 0).step == "helm"


def test_a_salvo_meets_friend_and_foe_nearest_first():
    red = mark(name="Far", y=68), mark(name="Near", y=48)
    table, met = salvo_at(*red, blue=[mark(name="Friend", y=58)]), []
    while table.step == "brace":
        met.append((table.target, table.position.to_move, table.unbraced().wanted[0]))
        table.roll(1, 0)
    assert met == [("Near", "red", 6), ("Friend", "blue", 5), ("Far", "red", 4)]


def test_nearest_goes_by_the_edge_of_the_base():
    ships = mark(name="Small", x=88), mark("battleship", name="Big", x=92, y=61)
    assert salvo_at(*ships).target == "Big"


def test_a_salvo_that_stops_on_a_base_does_not_attack_it_again():
    table = salvo_at(mark("platform", y=70, torpedoes=0)).unbraced(0).finish_turn()
    assert (table.step, table.markers) == ("helm", [(6, 90, 100, 0)])


def test_nor_does_one_that_turrets_thinned_until_it_stopped_just_short():
    target = mark("platform", x=93.25, y=71.5, turrets=3, torpedoes=0)
    table = salvo_at(target, strength=9).unbraced(3, 0)
    assert table.do("move least").step == "helm"
    assert table.markers == [(6, 90, 100, 0)]


def test_the_active_sides_markers_run_first_and_then_the_oldest():
    markers = marker(1, side="red", x=40), marker(2), marker(3, x=140)
    ships = [mark(name=str(x), x=x) for x in (40, 90, 140)]
    table, order = ordnance(*markers, red=ships), []
    while table.step == "brace":
        order.append(table.unbraced().wanted[0])
        table.roll(0)
    assert order == [2, 3, 1]


@pytest.mark.parametrize(
    ("other", "rulings", "left"),
    [
        (marker(1, y=60, heading=180, side="red"), {}, 0),
        (marker(1, y=95, heading=180, side="red"), {}, 0),
        (marker(1, y=101, heading=180, side="red"), {}, 2),
        (marker(1, x=93.7, y=60, heading=180, side="red"), {}, 0),
        (marker(1, x=93.8, y=60, heading=180, side="red"), {}, 2),
        (marker(1, y=60, heading=90, side="red"), {}, 0),
        (marker(1, y=60, heading=46), {}, 0),
        (marker(1, y=60, heading=45), {}, 2),
        (marker(1, y=60, heading=315), {}, 2),
        (marker(1, y=60, heading=45), {"flying_together": 0}, 0),
        (marker(1, y=60, heading=180), {"flying_together": 180}, 2),
    ],
)
def test_two_markers_that_meet_are_both_removed(other, rulings, left):
    assert len(ordnance(marker(), other, rulings=rulings).markers) == left


def test_a_ship_nearer_than_a_rival_marker_is_attacked_first():
    table = ordnance(marker(), marker(y=68, heading=90, side="red"), red=[mark()])
    assert table.unbraced(1, 1, 0).red().hits == 7
    assert table.markers == []


def test_with_a_full_list_of_markers_a_ship_keeps_its_torpedoes():
    def shooting(count):
        markers = [marker(1, x=20, y=30)] * count
        return Table([ship()], [], markers, phase="shooting")

    assert (shooting(120).step, shooting(120).blue().loaded) == ("helm", True)
    assert len(shooting(119).do("launch ahead").markers) == 120


def running_into(*markers, rulings=None, **keys):
    return Table([mark(y=40, heading=0, **keys)], [], markers, rulings)


def test_a_ship_that_moves_through_a_marker_is_attacked_when_its_move_ends():
    table = running_into(marker(y=50, heading=180, side="red")).do("move most")
    assert place(table.blue()) == (90, 60, 0)
    assert table.unbraced().due == ("to-hit", 6, 6)  # closing, as it was when it set out
    assert table.roll(2, 1, 0).markers == [(4, 90, 50, 180)]
    assert (table.blue().hits, table.position.to_move) == (7, "blue")


def test_unless_that_is_ruled_out():
    table = running_into(marker(y=50), rulings={"ships_meet_markers": False})
    assert table.do("move most").step == "helm"


def test_each_leg_of_a_turning_move_counts():
    ahead, aside = marker(1, y=59), marker(1, x=96, y=56, heading=225)
    assert running_into(ahead).do("move-and-turn most early-starboard-45").step == "helm"
    assert running_into(aside).do("move most").step == "helm"
    table = running_into(aside).do("move-and-turn most early-starboard-45")
    assert table.unbraced().due == ("to-hit", 1, 6)


def test_a_ship_that_stops_on_a_marker_faces_it_once():
    table = running_into(marker(y=50, heading=180, side="red"), **UNARMED).do("move least")
    table.unbraced(0).do("move least")
    assert (table.step, table.markers) == ("helm", [(6, 90, 20, 180)])


def test_a_ship_sunk_by_one_marker_does_not_spring_the_next():
    keys = {"kind": "frigate", "rulings": {"torpedo_rule": "rulebook"}}
    table = running_into(marker(1, y=50), marker(2, y=55), **keys).do("move most").unbraced(1)
    assert (fate(table.blue()), table.step, table.markers) == (
        "destroyed",
        "helm",
        [(2, 90, 55, 0)],
    )


def test_a_hulk_can_drift_into_a_marker():
    assert running_into(marker(y=50), fate="hulk").roll(20).due == ("penetration", 6, 6)
