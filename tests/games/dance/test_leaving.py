"""Disengaging, the stern chase, and how a fight ends."""

import pytest
from support.dance import MISS, Table, firing, frigate, gun, hulk

from voidmind.games.dance.rules.codes import EventKind, Fate

SNIPER = hulk(weapons=["dorsal laser battery", "dorsal macrocannon"])
AWAY = [1]


@pytest.mark.parametrize(("rulings", "needed"), [({}, 80), ({"routine": 10}, 70)])
def test_a_ship_that_is_not_outranged_needs_only_a_routine_test(rulings, needed):
    assert Table(rulings=rulings).offered("run", "slip-away") == {"run"}
    table = Table(rulings=rulings).do("run", [needed])
    assert (table.position.to_move, table.legal) == ("npc", {"chase npc1", "pass"})
    assert table.do("pass").lantern.fate == Fate.GONE
    assert Table(rulings=rulings).do("run", [needed + 1]).position.to_move == "players"


def test_running_draws_one_arc_of_longer_weapons_before_the_test():
    guns = ["port laser battery", "starboard laser battery", "port macrocannon"]
    table = Table(hulk(weapons=guns), armour=0).do("run")
    assert (table.position.to_move, table.legal) == ("npc", {"bear port", "bear starboard"})
    assert table.do("bear port").legal == {"fire weapon1 players1", "pass"}
    table.do("fire weapon1 players1", [20], [5], AWAY)
    assert (table.to_hit, table.lantern.hull) == (30, 28)
    assert table.offered("chase")


def test_every_enemy_that_outranges_fires_and_keeps_its_own_turn():
    table = Table(SNIPER, hulk(), SNIPER).do("run")
    assert table.do("fire weapon1 players1", MISS).value(EventKind.SHOT, 0) == 8
    assert table.do("fire weapon1 players1", MISS, MISS).value(EventKind.SHOT, 0) == 10
    table.do("pass").do("pass").do("engage players1", 0)
    assert (table.actor, "fire weapon1 players1" in table.legal) == ("Tithe", True)


def test_ordnance_used_for_parting_fire_must_reload():
    table = Table(hulk(weapons=["prow torpedoes"]), turrets=0).do("run")
    table.do("fire weapon1 players1", MISS, MISS).do("pass").do("pass")
    assert (table.actor, table.offered("engage")) == ("Tithe", set())


def test_a_runner_that_is_crippled_by_parting_fire_loses():
    table = Table(SNIPER, armour=0, hull_left=1).do("run").do("fire weapon1 players1", [20], [5])
    assert table.result == ("players-beaten", 0)


@pytest.mark.parametrize(("faces", "away"), [([60, 76], 1), ([50, 60], 0), ([61, 100], 0)])
def test_slipping_away_is_opposed_by_the_best_pilot_and_draws_no_fire(faces, away):
    table = Table(SNIPER, hulk(skills={"pilot": 55}, speed=12)).do("slip-away", faces)
    assert table.events_of(EventKind.DISENGAGED) == [(0, 60, away, 9, 75)]
    assert bool(table.offered("chase")) == away


@pytest.mark.parametrize(
    ("npc", "order", "dice"), [(hulk(), "run", MISS), (SNIPER, "slip-away", [100, 100])]
)
def test_failing_leaves_one_arc_at_long_range(npc, order, dice):
    table = Table(npc, hulk(), weapons=["port lance", "starboard lance"]).do(order, dice)
    assert table.legal == {"engage npc1", "engage npc2", "pass"}
    assert table.do("engage npc1").legal == {"bear port", "bear starboard"}
    assert table.do("bear port").offered("fire") == {"fire weapon1 npc1"}
    assert table.fire(MISS).to_hit == 30


@pytest.mark.parametrize(
    ("ship_class", "speed", "rulings", "needed"),
    [
        ("transport", 8, {}, 3),
        ("cruiser", 8, {}, 3),
        ("frigate", 8, {}, 5),
        ("light-cruiser", 8, {}, 5),
        ("raider", 8, {}, 7),
        ("frigate", 12, {}, 7),
        ("frigate", 4, {}, 3),
        ("cruiser", 8, {"chase_heavy": 6}, 6),
        ("frigate", 8, {"chase_escort": 2}, 2),
        ("raider", 8, {"chase_raider": 9}, 9),
        ("cruiser", 7, {"chase_speed": 5}, 1),
    ],
)
def test_the_degrees_that_a_chase_needs(ship_class, speed, rulings, needed):
    rulings = rulings | {"chase_tests": 1}
    table = Table(speed=speed, rulings=rulings, **{"class": ship_class}).do("run", AWAY)
    table.do("chase npc1", MISS)
    assert (table.value(EventKind.CHASED, 3), table.lantern.fate) == (needed, Fate.GONE)


def test_a_chase_adds_up_degrees_on_the_crew_rating():
    table = Table(hulk(skills={"pilot": 90})).do("run", AWAY)
    table.do("chase npc1", [10], [40], [41], [21])
    assert [each[1:3] for each in table.events_of(EventKind.CHASED)] == [(40, 3)] * 3 + [(40, 4)]
    assert table.lantern.fate == Fate.GONE


def test_a_chase_ends_once_its_last_tests_could_not_make_the_degrees():
    table = Table().do("run", AWAY).do("chase npc1", MISS, MISS, MISS)
    assert table.lantern.fate == Fate.GONE


def test_a_ship_that_is_caught_is_back_in_the_fight_with_its_turn_spent():
    table = Table().do("run", AWAY).do("chase npc1", [10], [20])
    assert (table.actor, table.offered("engage")) == ("Tithe", {"engage players1"})


def test_the_number_of_chase_tests_is_a_ruling():
    table = Table(rulings={"chase_tests": 1}).do("run", AWAY).do("chase npc1", [10])
    assert table.lantern.fate == Fate.GONE


def leaves(table):
    return table.do("run", AWAY).do("pass")


def test_leaving_loses_unless_it_is_the_objective():
    assert leaves(Table()).result == ("players-beaten", 0)
    assert leaves(Table().do("pass")).result == ("npc-beaten", 1)
    assert leaves(Table(objective="survive")).result == ("players-beaten", 0)
    assert leaves(Table(objective="escape", allies=[frigate()])).result == ("escaped", 1)


def test_only_the_quarry_can_make_the_escape():
    table = leaves(Table(objective="escape", quarry="Argosy", allies=[frigate(name="Argosy")]))
    assert table.result is None
    assert leaves(table).result == ("escaped", 1)


@pytest.mark.parametrize("fate", ["destroyed", "surrendered"])
def test_an_escape_is_lost_with_the_quarry(fate):
    assert Table(objective="escape", fate=fate, allies=[frigate()]).result == ("no-escape", 0)


@pytest.mark.parametrize("objective", ["defeat", "escape", "survive"])
def test_a_side_is_beaten_once_no_ship_is_sound(objective):
    others = hulk(fate="gone"), hulk(fate="destroyed"), hulk(fate="surrendered")
    table = firing(gun("lance"), hulk(hull=5), *others, objective=objective)
    assert table.result is None
    assert table.fire([40], 1).result == ("npc-beaten", 1)


def test_a_hunt_turns_on_the_quarry_alone():
    table = firing(gun("lance"), hulk(hull=5), hulk(), objective="hunt")
    assert table.fire([40], 1).result == ("quarry-caught", 1)
    assert leaves(Table(hulk(), hulk(), objective="hunt").do("pass")).result == ("quarry-lost", 0)


def test_both_sides_beaten_by_one_shell_is_a_draw():
    table = firing("prow nova cannon", hulk(hull=5), distance="short", hull_left=1)
    assert table.fire([30], 1, [1, 1], 2, [1, 1]).result == ("both-beaten", 0.5)


@pytest.mark.parametrize(
    ("objective", "npc", "result"),
    [
        ("defeat", [hulk(hull_left=79)], ("players-ahead", 1)),
        ("defeat", [hulk(hull_left=80)], ("level", 0.5)),
        ("defeat", [hulk(hull_left=81)], ("npc-ahead", 0)),
        ("defeat", [hulk(), hulk(fate="gone")], ("players-ahead", 1)),
        ("survive", [hulk()], ("survived", 1)),
        ("escape", [hulk(hull_left=1)], ("no-escape", 0)),
        ("hunt", [hulk(hull_left=1)], ("quarry-lost", 0)),
    ],
)
def test_the_round_limit(objective, npc, result):
    table = Table(*npc, hull_left=28, objective=objective, turn={"round": 11}).end_round()
    assert table.result is None
    assert table.end_round().result == result


def test_the_round_limit_is_a_ruling():
    assert Table(rulings={"round_limit": 1}).end_round().result == ("level", 0.5)
