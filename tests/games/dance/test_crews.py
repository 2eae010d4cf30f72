"""Officers, the crew's own extended actions, and what losing crew costs."""

import pytest
from support.dance import MISS, FullTable, engaged, frigate, gun, hulk

from voidmind.games.dance.rules.codes import EventKind
from voidmind.games.dance.rules.ships import speed

ANN = {"name": "Ann", "skills": {"tech_use": 60, "scrutiny": 55}}
BO = {"name": "Bo", "skills": {"tech_use": 50, "pilot": "+15", "ballistic_skill": 58}}


def needed(table, order, *dice):
    return table.do(order, *dice or [MISS]).value(EventKind.EXTENDED, 2)


@pytest.mark.parametrize(
    ("keys", "actions"),
    [
        ({"crew": 20}, 1),
        ({"crew": 30}, 1),
        ({"crew": 49}, 2),
        ({"crew": 60}, 4),
        ({"crew": 60, "rulings": {"crew_actions": "one"}}, 1),
        ({"crew": 30, "officers": list("ABCDEFG")}, 7),
        ({"crew": 60, "actions": 0}, 0),
    ],
)
def test_a_crew_has_an_action_for_each_ten_of_its_rating_less_helm_and_guns(keys, actions):
    assert FullTable(**keys).position.setup.designs[0].actions == actions


def test_the_best_free_officer_acts_once_a_turn_and_is_named():
    table = FullTable(officers=[BO, ANN], crew=50, out=["sensors"])
    assert table.do("aid", [60]).story == [
        "Lantern coaxes its engines (Ann, 60): +5 Manoeuvrability."
    ]
    assert table.do("lock-on", MISS).story == ["Lantern fails to lock on (65)."]
    assert table.do("repair sensors", MISS).story == [
        "Lantern fails to repair its sensors (Bo, 40)."
    ]
    assert needed(table.end_round(), "lock-on") == 70


def test_the_best_pilot_and_gunner_serve_all_turn():
    table = FullTable(officers=[ANN, BO]).do("engage npc1", 0)
    assert table.story[0] == "Lantern fails to outfly Tithe (Bo, 75 against 60)."
    assert table.fire(MISS).story[1] == "The dorsal macrocannon 1 (Bo, 48): a miss."


def test_a_lock_helps_the_one_weapon_that_it_is_given_to():
    table = FullTable(turn=engaged()).do("lock-on", [35])
    assert table.legal == {"aim weapon1", "aim weapon2"}
    table.do("aim weapon2").do("salvo npc1", MISS, MISS)
    assert [each[2] for each in table.events_of(EventKind.SHOT)] == [40, 50]


def test_a_lock_from_before_the_piloting_goes_to_a_weapon_that_bears():
    table = FullTable(weapons=["port lance", "starboard lance"]).do("lock-on", [55])
    assert table.do("engage npc1", 0).do("bear starboard").story[-1].endswith("starboard lance.")
    assert table.do("fire weapon2 npc1", MISS).to_hit == 35


@pytest.mark.parametrize(("face", "tests"), [(41, [40, 40]), (11, [45, 40]), (10, [45, 45])])
def test_backs_into_it_helps_one_test_and_another_for_three_degrees(face, tests):
    table = FullTable(turn=engaged()).do("backs-into-it", [face]).do("salvo npc1", MISS, MISS)
    assert [each[2] for each in table.events_of(EventKind.SHOT)] == tests


def test_backs_into_it_helps_firefighting_and_is_used_up():
    table = FullTable(crew=50, burning=True, out=["sensors"]).do("backs-into-it", [50])
    assert [needed(table, "fight-fire"), needed(table, "repair sensors")] == [45, 40]


def shot_for(damage, **keys):
    """Tithe's turn, after it has lost this much."""
    table = FullTable(hulk(**keys), weapons=[gun("lance", damage="1d10")], turn=engaged())
    return table.fire([40], damage)


@pytest.mark.parametrize(("face", "saved"), [(31, 0), (30, 1), (20, 2), (1, 3)])
def test_triage_saves_one_and_one_a_degree(face, saved):
    assert shot_for(8).do("triage", [face]).tithe.population == 92 + saved


def test_a_loss_is_never_undone_in_full_and_only_in_the_next_turn():
    assert shot_for(2).do("triage", [1]).tithe.population == 99
    assert not shot_for(1).offered("triage")
    assert not shot_for(8).end_round().do("pass").offered("triage")


def test_holding_fast_takes_an_officer_and_wins_back_morale():
    assert not shot_for(8).offered("hold-fast")
    table = shot_for(8, officers=[{"name": "Cy", "skills": {"willpower": 50}}])
    assert table.do("hold-fast", [20]).story == ["Tithe holds fast (Cy, 50): +4 Morale."]
    assert table.tithe.morale == 96


def test_disinformation_gives_a_die_and_one_a_degree_up_to_full_morale():
    assert FullTable(morale=50).do("disinformation", [10], [5, 4, 1]).lantern.morale == 60
    assert FullTable(morale=98).do("disinformation", [30], 5).lantern.morale == 100
    assert not FullTable().offered("disinformation")


def test_morale_may_be_over_a_hundred_and_a_save_remembers_it():
    table = shot_for(8, morale=103)
    saved = table.scenario.at(table.position)
    assert (saved.file.npc[0].max_morale, table.tithe.morale) == (103, 95)
    assert saved.start() == table.position


@pytest.mark.parametrize(
    ("keys", "command", "to_hit", "piloting", "lock", "top_speed"),
    [
        ({"morale": 81}, 50, 50, 80, 75, 8),
        ({"morale": 80}, 45, 50, 80, 75, 8),
        ({"morale": 60}, 45, 45, 80, 75, 8),
        ({"morale": 50}, 35, 45, 80, 75, 8),
        ({"morale": 40}, 35, 40, 70, 75, 8),
        ({"morale": 10}, 20, 40, 60, 65, 0),
        ({"population": 61}, 50, 50, 80, 75, 8),
        ({"population": 60}, 45, 50, 80, 75, 8),
        ({"population": 50}, 45, 50, 70, 75, 8),
        ({"population": 20}, 45, 50, 60, 65, 4),
        ({"population": 10}, 25, 50, 60, 65, 4),
    ],
)
def test_the_thresholds(keys, command, to_hit, piloting, lock, top_speed):
    table = FullTable(crew=60, burning=True, **keys)
    assert speed(table.position.setup, table.state, 0) == top_speed
    assert (needed(table, "fight-fire"), needed(table, "lock-on")) == (command, lock)
    assert table.do("engage npc1", 0).piloting[0][0] == piloting
    assert table.fire(MISS).to_hit == to_hit


@pytest.mark.parametrize(
    ("keys", "will"),
    [
        ({"morale": 21, "population": 11}, True),
        ({"morale": 20}, False),
        ({"population": 10}, False),
    ],
)
def test_a_broken_crew_neither_boards_nor_raids(keys, will):
    table = FullTable(frigate(), turn=engaged("short"), **keys)
    assert len(table.offered("board", "hit-and-run")) == 2 * will
    assert table.offered("ram")


def test_reaching_a_threshold_is_told():
    assert shot_for(8, morale=85).story[-1] == "Tithe's Morale is now 80 or less: -5 to Command."
