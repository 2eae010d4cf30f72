"""The Hull that the players are told is beaten follows what they have seen."""

import re

import pytest
from support.void import Table, hulk

from voidmind.app.common.position_text import picture
from voidmind.scenarios import load

DISARMED = {"hull": 7, "conditions": ["shields", "weapons"]}


def beaten(position):
    return re.search(r"\d+ of \d+(?= Hull beaten)", " ".join(picture(position, 0).split()))[0]


def run_silent(cur, **keys):
    return Table(cur, hulk(hull=26), turn={"phase": "npc"}, **keys).do("run-silent npc1")


def saved(table):
    position = load(table.scenario.at(table.position).as_data()).start()
    assert position == table.position
    return position


def test_a_ship_that_they_saw_run_silent_still_counts():
    assert beaten(saved(run_silent(hulk(**DISARMED)))) == "7 of 33"


@pytest.mark.parametrize(("reveals", "count"), [(True, "0 of 33"), (False, "7 of 33")])
def test_its_repairs_count_only_once_it_shows_itself(reveals, count):
    table = run_silent(hulk(**DISARMED), rulings={"repair_reveals": reveals})
    assert beaten(saved(table.end_round().to_npc_turn().do("npc-repair npc1", 10))) == count


def test_a_ship_that_they_never_saw_stays_out_of_the_count():
    assert beaten(saved(run_silent(hulk(hidden="debris", **DISARMED)))) == "0 of 26"
    assert beaten(Table(hulk(hull=7, hidden="silent"), hulk(hull=26)).position) == "0 of 26"
