"""Landing bays and their attack craft."""

import pytest
from support.dance import MISS, FullTable, engaged, frigate, gun, hulk

from voidmind.games.dance.rules.codes import EventKind

BOMBERS, BOATS = "port bomber bay", "port assault bay"


def launching(bay, *npc, **keys):
    return FullTable(*npc, weapons=[bay], turn=engaged("long"), **keys)


@pytest.mark.parametrize(("face", "hits"), [(46, 0), (45, 1), (35, 2), (15, 4)])
def test_bombers_hit_on_command_pass_shields_and_meet_armour_once(face, hits):
    table = launching(BOMBERS, hulk(armour=5, shields=3)).fire([face], *[[2] * hits] * bool(hits))
    assert (table.to_hit, table.tithe.hull) == (45, 100 - max(0, 6 * hits - 5))


def test_four_degrees_are_a_critical_and_no_more_hits():
    assert launching(BOMBERS).fire([5], [1] * 4, 3).out() == ["sensors"]


def test_squadrons_that_turrets_shoot_down_are_lost():
    table = launching(BOMBERS, hulk(turrets=2)).fire([50], MISS)
    assert table.story == [
        "Lantern launches bombers from its port bomber bay at Tithe.",
        "Tithe's turrets (50) shoot down 1 squadron.",
        "The bombers (40): a miss.",
    ]
    saved = table.scenario.at(table.position)
    assert saved.file.players[0].squadrons_left == {BOMBERS: 5}


def test_an_empty_bay_launches_nothing():
    assert not launching(BOMBERS, squadrons_left={BOMBERS: 0}).offered("fire")


def test_a_bay_covers_every_arc_and_has_no_opening_volley():
    turn = {"engaged": [{"target": "Tithe", "arcs": ["aft"]}]}
    assert FullTable(weapons=[BOMBERS], turn=turn).offered("fire")
    assert FullTable(hulk(weapons=[]), weapons=[BOMBERS], turn=None).period == "initiative"


def test_each_squadron_of_boats_that_gets_aboard_makes_a_raid():
    table = launching(BOATS).fire([40], [100, 100], [40, 100], 3)
    assert [each[2:] for each in table.events_of(EventKind.RAIDED)] == [(60, 50, 0), (60, 50, 3)]
    assert (table.tithe.hull, table.out()) == (98, ["sensors"])


@pytest.mark.parametrize(("keys", "test"), [({}, 70), ({"out": ["keel fighter bay"]}, 50)])
def test_fighters_help_their_ships_turrets_and_never_attack(keys, test):
    table = launching("prow torpedoes", frigate(weapons=["keel fighter bay"], **keys)).fire(
        MISS, MISS
    )
    assert table.value(EventKind.TURRETS, 1) == test
    assert not table.do("engage players1", 0).offered("fire")


def test_a_launch_is_offered_with_its_odds():
    """Two squadrons live on 50%, and hit on 45%. One lives on 20%, and hits on 40%."""
    odds = launching(BOMBERS, hulk(turrets=2)).odds("fire weapon1 npc1")
    assert odds.startswith(
        f"50% to lose a squadron or more, {0.5 * 0.45 + 0.2 * 0.4:.0%} to strike"
    )


@pytest.mark.parametrize(("rulings", "fires"), [({}, True), ({"nova_least_range": True}, False)])
def test_the_author_lifts_a_nova_cannons_least_range(rulings, fires):
    table = FullTable(weapons=[gun("nova-cannon")], turn=engaged("short"), rulings=rulings)
    assert bool(table.offered("fire")) == fires
