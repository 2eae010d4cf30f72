"""Criticals, crippled ships, crew losses and explosions."""

import pytest
from support.dance import MISS, Table, engaged, firing, frigate, gun, hulk

from voidmind.games.dance.rules.codes import EventKind, Fate

GUNS = ["dorsal macrocannon 1", "dorsal macrocannon 2"]
WRECK = frigate(hull_left=0, shields=0)
PLASMA, WARP = 8, 10


def critical(result, *dice, **keys):
    """A lance does this much damage to a crippled Tithe, whose consort keeps the fight going."""
    table = firing(gun("lance", damage=f"1d10+{result - 1}"), WRECK, hulk(), **keys)
    return table.fire([40 - 10 * (keys.get("distance") == "long")], 1, *dice)


@pytest.mark.parametrize("result", [1, 2])
def test_one_or_two_puts_out_a_component_that_the_attacker_picks(result):
    table = firing(gun("lance"), frigate(out=GUNS[:1])).fire([10], result)
    assert table.position.to_move == "players"
    parts = "weapon2", "shields", "sensors", "engines"
    assert table.legal == {f"knock-out {part}" for part in parts}
    table.do("knock-out weapon2")
    assert (table.out(), table.destroyed(), table.offered("engage")) == (GUNS, [], set())


def test_the_component_can_be_left_to_chance():
    assert critical(1, 3, rulings={"component_pick": "random"}).out() == ["sensors"]


@pytest.mark.parametrize(
    ("result", "part"), [(3, "sensors"), (4, "thrusters"), (6, "engines"), (8, "bridge")]
)
def test_results_that_put_one_part_out(result, part):
    table = critical(result)
    assert (table.out(), table.destroyed()) == ([part], [])


@pytest.mark.parametrize(
    ("keys", "rulings", "piloting", "lock", "to_hit"),
    [
        ({"out": ["sensors"]}, {}, (80, 60), 75, 20),
        ({"out": ["sensors"]}, {"sensors_penalty": 5}, (80, 60), 75, 45),
        ({"out": ["thrusters"]}, {}, (60, 60), 75, 50),
        ({"out": ["thrusters"]}, {"thrusters_penalty": 5}, (75, 60), 75, 50),
        ({"out": ["engines"]}, {}, (80, 70), 75, 50),
        ({"out": ["bridge"]}, {}, (70, 60), 65, 40),
        ({"out": ["bridge"]}, {"bridge_penalty": 3}, (77, 60), 72, 47),
        ({"hull_left": 0}, {}, (70, 70), 65, 50),
        ({"hull_left": 0}, {"crippled_penalty": 4}, (76, 70), 71, 50),
        ({"morale": 60}, {}, (80, 60), 75, 50),
        ({"morale": 59}, {}, (75, 60), 70, 45),
        ({"morale": 79}, {"shaken_below": 80, "shaken_penalty": 9}, (71, 60), 66, 41),
    ],
)
def test_what_damage_costs(keys, rulings, piloting, lock, to_hit):
    table = Table(crew=60, allies=[frigate()], rulings=rulings, **keys)
    assert table.do("lock-on", MISS).value(EventKind.EXTENDED, 2) == lock
    assert table.do("engage npc1", 0).piloting == [piloting]
    assert table.fire(MISS).to_hit == to_hit


@pytest.mark.parametrize("destroys", [True, False])
def test_a_fire_takes_a_component_at_the_end_of_each_of_its_ships_turns(destroys):
    table = critical(5, rulings={"fire_destroys": destroys})
    assert (table.tithe.burning, table.out()) == (True, [])
    assert table.do("pass", 1).out() == GUNS[:1]
    assert table.end_round().do("pass").do("pass", 1).out() == GUNS
    assert table.destroyed() == (GUNS if destroys else [])


@pytest.mark.parametrize(
    ("rulings", "lost"), [({}, [GUNS[1], "engines"]), ({"systems_fail_on": 10}, ["engines"])]
)
def test_seven_rolls_for_each_component(rulings, lost):
    table = critical(7, [3], [4], [1], [10], rulings=rulings)
    assert (table.out(), table.destroyed()) == (lost, [])


@pytest.mark.parametrize("result", [9, 10])
def test_nine_or_ten_destroys_up_to_five_components(result):
    assert critical(result, 2, 4, 1).destroyed() == [GUNS[0], "engines"]
    assert critical(result, 5, 1, 1, 1).destroyed() == [*GUNS, "sensors", "engines"]


@pytest.mark.parametrize(("result", "face"), [(11, 1), (11, 7), (30, 7)])
def test_eleven_or_more_may_leave_a_quiet_hulk(result, face):
    table = critical(result, face)
    assert (table.tithe.fate, table.events_of(EventKind.CAUGHT)) == (Fate.DESTROYED, [])


@pytest.mark.parametrize(("overkill", "out"), [(False, []), (True, ["thrusters"])])
def test_the_excess_of_the_crippling_blow(overkill, out):
    table = firing(gun("lance"), hulk(hull=6), hulk(), rulings={"overkill": overkill})
    assert (table.fire([40], 6).tithe.hull, table.out()) == (0, out)


def test_a_crippled_ship_reads_damage_past_armour_in_place_of_the_die():
    table = firing(gun("macrocannon", crit=1), WRECK, hulk()).fire([30], [10, 10])
    assert (table.out(), table.tithe.morale) == (["engines"], 65)


def test_a_crippled_ship_fights_on_at_half_strength_rounded_up():
    table = firing(gun("macrocannon"), hull_left=0, allies=[frigate()]).fire([1], [5, 5])
    assert table.tithe.hull == 86


def test_each_hull_point_costs_a_point_of_population_and_morale():
    table = firing(gun("lance"), hulk(hull=7, population=80, morale=70), hulk()).fire([40], 6)
    assert (table.tithe.population, table.tithe.morale) == (73, 63)


@pytest.mark.parametrize("track", ["morale", "population"])
@pytest.mark.parametrize(("left", "fate"), [(10, Fate.SURRENDERED), (11, Fate.FIGHTING)])
def test_a_ship_surrenders_at_zero(track, left, fate):
    assert firing(gun("lance"), hulk(**{track: left})).fire([40], 6).tithe.fate == fate


def chances(table):
    return [(table.names.ships[a], b / 10) for a, b, *_ in table.events_of(EventKind.CAUGHT)]


@pytest.mark.parametrize(
    ("face", "distance", "discount", "own", "other"),
    [
        (8, "normal", "points", 25, 25),
        (9, "normal", "points", 25, 25),
        (10, "normal", "points", 50, 50),
        (8, "long", "points", 15, 25),
        (10, "long", "points", 40, 50),
        (10, "long", "relative", 45, 50),
    ],
)
def test_a_blast_threatens_friend_and_foe(face, distance, discount, own, other):
    rulings = {"long_range_discount": discount}
    table = critical(11, face, [own + 1], [other + 1], distance=distance, rulings=rulings)
    assert chances(table) == [("Lantern", own), ("Frigate 2", other)]


def test_a_tenth_off_a_quarter_is_rolled_on_a_d1000():
    rulings = {"long_range_discount": "relative"}
    table = critical(11, PLASMA, [225], [1], MISS, distance="long", rulings=rulings)
    assert chances(table)[0] == ("Lantern", 22.5)


@pytest.mark.parametrize(("rulings", "needed"), [({}, 40), ({"blast_penalty": 5}, 55)])
def test_short_range_is_sure_to_be_caught_but_can_steer_out(rulings, needed):
    table = Table(WRECK, hulk(), weapons=[gun("lance")], rulings=rulings).do("engage npc1", 1)
    table.do("bear-short fore").fire([50], 7, WARP, [needed], MISS)
    assert chances(table)[0] == ("Lantern", 100)
    assert (table.value(EventKind.EVADED, 1), table.lantern.hull) == (needed, 35)


def test_a_position_written_at_short_range_is_sure_to_be_caught():
    assert chances(critical(11, WARP, [1], MISS, distance="short"))[0] == ("Lantern", 100)


def test_short_range_counts_for_the_rest_of_the_round_only():
    table = Table().do("engage npc1", 1).do("bear-short fore").do("pass")
    assert table.lantern.took_short_range
    assert not table.end_round().lantern.took_short_range


def test_plasma_hits_meet_shields_and_then_armour():
    table = critical(11, PLASMA, [25], [41], 3, [10, 9], MISS)
    assert table.lantern.hull == 35 - (27 - 18)


def test_a_warp_blast_passes_every_defence():
    assert critical(11, WARP, [50], [41], 7, MISS).lantern.hull == 28


def test_one_explosion_can_set_off_another():
    weapons = [gun("lance", damage="1d10+10")]
    table = Table(WRECK, WRECK, hulk(), weapons=weapons, turn=engaged())
    first = PLASMA, MISS, [1], MISS, 3, [10, 10, 10]
    table.fire([40], 1, *first, WARP, MISS, MISS, MISS)
    assert [ship.fate for ship in table.state.ships[8:10]] == [Fate.DESTROYED] * 2
    assert sorted(chances(table)) == [
        ("Frigate 2", 25), ("Frigate 3", 25), ("Frigate 3", 50), ("Lantern", 25), ("Lantern", 50)
    ]  # fmt: skip
