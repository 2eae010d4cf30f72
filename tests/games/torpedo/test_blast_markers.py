"""Blast markers, and the base game's criticals, repairs and wrecks."""

import pytest
from support.torpedo import criticals, fate, gunship, in_full, mark, marker, place, ship

from voidmind.games.torpedo.rules.ships import shields_of, speed_of


def shot(*guns, target=None, **keys):
    table = in_full([gunship(*guns)], [target or mark()], phase="shooting", **keys)
    return table.do("fire enemy1").unbraced()


def test_each_hit_on_shields_leaves_a_marker_that_keeps_one_down():
    """The reference's example: three hits on two shields."""
    table = shot("prow lance 3", target=mark(shields=2)).roll(3, 0)
    assert "Mark's shields stop 2, leaving blast markers." in table.story
    assert (table.red().hits, table.red().blast_markers, table.position.to_move) == (7, 2, "red")
    first = table.state.blast_markers[0]
    assert (first.x, first.y) == (9000, 5750)  # in the line of fire
    design = table.position.setup.designs[20]
    assert shields_of(design, table.red()) == 0
    assert shields_of(design, table.do("move least").red()) == 2


@pytest.mark.parametrize(
    ("blasts", "dice"),
    [([], 7), ([(90, 50)], 5), ([(92, 60)], 5), ([(92, 40)], 5), ([(92, 50)], 7)],
)
def test_they_cost_batteries_a_column_and_lances_nothing(blasts, dice):
    target = mark(aspect="closing")
    assert shot("prow battery 10", target=target, blasts=blasts).wanted[0] == dice
    assert shot("prow lance 3", target=target, blasts=blasts).wanted[0] == 3


def test_a_ships_own_hits_spoil_only_the_next_ships_aim():
    blue = [gunship("prow lance 1", "prow battery 10"), gunship("prow battery 10", name="B", x=91)]
    table = in_full(blue, [mark(aspect="closing", shields=1)], phase="shooting")
    table.do("fire enemy1").unbraced(1).do("fire enemy1").unbraced()
    assert table.wanted[0] == 7
    assert table.roll(0).do("fire enemy1").unbraced().wanted[0] == 5


@pytest.mark.parametrize(
    ("blast", "pace", "y"),
    [
        ((90, 58), "most", 75),
        ((90, 70), "most", 75),
        ((90, 70), "least", 70),
        ((90, 80), "most", 77.4),
    ],
)
def test_they_take_five_from_its_speed_but_never_stop_it_short_of_them(blast, pace, y):
    table = in_full([ship()], blasts=[blast]).do(f"move {pace}")
    assert place(table.blue())[1] == pytest.approx(y, abs=0.02)


def test_a_ship_without_shields_risks_a_hit_among_them():
    table = in_full([ship(criticals=["shields"])], blasts=[(90, 65), (90, 68)]).do("move least")
    assert table.due == ("hazard", 1, 6)
    assert table.roll(1, 0).blue().hits == 7


def test_a_salvo_tests_once_however_many_it_crosses():
    def running(*thrown):
        blasts = [(90, 45), (90, 50)]
        return in_full(markers=[marker()], blasts=blasts, phase="ordnance").roll(*thrown)

    assert running(1).markers == []
    assert running(0).markers == [(6, 90, 70, 0)]


def test_a_die_of_them_clears_but_none_that_touch_a_base():
    blasts = [(90, 62), (30, 30), (40, 30), (50, 30)]
    assert in_full([ship()], blasts=blasts, phase="end").roll(2).state.blast_count == 2
    assert in_full([ship()], blasts=blasts, phase="end").roll(6).state.blast_count == 1


def test_both_sides_repair_with_half_the_dice_among_markers():
    red = [mark(criticals=["fire"], hits_left=7)]
    table = in_full([ship(x=30, criticals=["port"])], red, blasts=[(90, 62)], phase="end")
    assert table.due == ("repair-roll", 8, 6)
    assert table.roll(0).due == ("repair-roll", 4, 6)
    assert table.roll(0).red().hits == 6


def suffering(step, target, amount=1, **keys):
    pending = {"step": step, "target": "Mark", "amount": amount}
    return in_full([], [target], phase="shooting", pending=pending, **keys)


def test_a_repeated_critical_stacks_if_it_can_be_repaired():
    table = suffering("critical", mark(criticals=["thrusters"])).roll(8)
    assert criticals(table.red()) == ["thrusters", "thrusters"]
    assert speed_of(table.position.setup.designs[20], table.red()) == 1000
    table = suffering("critical", mark(criticals=["bridge"], shields=1)).roll(9)
    assert criticals(table.red()) == ["bridge", "shields"]


def test_any_critical_destroys_an_escort_which_leaves_a_marker():
    table = suffering("critical", mark("frigate", hits=3))
    assert (fate(table.red()), table.state.blast_count) == ("destroyed", 1)


def test_a_solid_prow_shrugs_off_its_critical():
    assert not criticals(suffering("critical", mark(special=["solid prow"])).roll(5).red())


@pytest.mark.parametrize(("rolled", "markers"), [(6, 1), (8, 1), (9, 4), (12, 8)])
def test_what_a_wreck_leaves(rolled, markers):
    table = suffering("wreck", mark(fate="hulk"), None).roll(rolled)
    assert (table.state.blast_count, table.red().blazing) == (markers, rolled == 8)


def test_a_blazing_hulk_rolls_again_after_each_drift():
    assert in_full([ship(fate="hulk", blazing=True)]).roll(10).due == ("wreck", 2, 0)
    assert in_full([ship(fate="hulk")]).roll(10).step == "helm"


def test_rear_armour():
    assert shot("prow battery 4", target=mark(aspect="away", rear_armour=4)).wanted == (2, 4)
    assert shot("prow battery 4", target=mark(rear_armour=4)).wanted == (1, 5)
