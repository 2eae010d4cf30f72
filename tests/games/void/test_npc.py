"""What NPC ships do in their turn, and hiding."""

import pytest
from support.void import BARE, FULL, PARTIAL, Table, gunship, hulk

from voidmind.agents.baselines.agents import ScriptedAgent
from voidmind.games.void.rules.codes import FIRST_NPC, Aspect, Bearing, Cover, Fate
from voidmind.scenarios import load

DISARMED = {"conditions": ["shields", "weapons"]}
DRIFTING = {"conditions": ["shields", "weapons", "enginarium"]}


def npc_turn(ship, **keys):
    """A second, armed ship keeps the fight going."""
    return Table(ship, hulk(bearing="port", aspect="parallel"), turn={"phase": "npc"}, **keys)


@pytest.mark.parametrize("prow", [None, "macrobattery", "lance", "torpedo"])
def test_a_ship_has_a_broadside_macrobattery_and_a_prow_weapon(prow):
    labels = Table(hulk(prow=prow)).position.narrator.names.weapon_labels(FIRST_NPC)
    assert labels == ["broadside macrobattery", f"prow {prow or 'macrobattery'}"]


@pytest.mark.parametrize(
    ("aspect", "orders"),
    [
        ("closing", {"turn npc1 parallel"}),
        ("away", {"turn npc1 parallel"}),
        (
            "parallel",
            {
                "turn npc1 closing",
                "turn npc1 away",
                "circle npc1 clockwise",
                "circle npc1 anticlockwise",
            },
        ),
    ],
)
def test_a_ship_turns_one_step_and_circles_only_while_parallel(aspect, orders):
    assert npc_turn(hulk(aspect=aspect, weapons=[])).legal == {"pass"} | orders


def test_manoeuvres_take_effect_and_use_up_the_turn():
    ship = hulk(aspect="parallel")
    assert npc_turn(ship).do("circle npc1 clockwise").npc().bearing == Bearing.STARBOARD
    assert npc_turn(ship).do("circle npc1 anticlockwise").npc().bearing == Bearing.PORT
    table = npc_turn(ship).do("turn npc1 closing")
    assert (table.npc().aspect, table.state.round.actor) == (Aspect.CLOSING, FIRST_NPC + 1)


@pytest.mark.parametrize(
    ("weapon", "ruling"), [("prow torpedo", "npc_torpedoes"), ("hangar", "npc_squadrons")]
)
@pytest.mark.parametrize(("value", "shots"), [(None, 1), (0, 0), (3, 3)])
def test_npc_torpedoes_and_npc_squadrons(weapon, ruling, value, shots):
    table, fired = Table(gunship(weapons=[weapon]), rulings={ruling: value}), 0
    while table.to_npc_turn().offered("npc-fire"):
        table.do("npc-fire npc1 weapon1 players", 1)
        fired += 1
    assert fired == shots


def test_npc_reignite():
    ship = hulk(shields=4, shields_left=0)
    assert not npc_turn(ship).offered("reignite")
    assert not npc_turn(hulk(shields=4), rulings={"npc_reignite": True}).offered("reignite")
    table = npc_turn(ship, rulings={"npc_reignite": True}).do("reignite npc1", [5, 3])
    assert (table.npc().shields, table.marks()) == (3, 0)


def test_only_a_disarmed_ship_runs_silent_and_only_once():
    assert not npc_turn(hulk()).offered("run-silent")
    table = npc_turn(hulk(**DISARMED), rulings={"sweep_reveals": True})
    assert not table.offered("npc-repair")
    assert table.do("run-silent npc1").npc().cover == Cover.SILENT
    assert table.end_round().to_npc_turn().legal == {"pass", "npc-repair npc1"}
    table.end_round().do("sweep", PARTIAL)
    assert "fire weapon1 npc1" in table.legal
    assert table.to_npc_turn().legal == {"pass", "turn npc1 parallel"}


@pytest.mark.parametrize(
    ("ruling", "roll", "repaired"),
    [(None, 7, False), (None, 8, True), (3, 3, True), (11, 10, False)],
)
def test_npc_repair(ruling, roll, repaired):
    table = npc_turn(hulk(hidden="silent", **DISARMED), rulings={"npc_repair": ruling})
    ship = table.do("npc-repair npc1", [roll]).npc()
    assert (ship.disarmed, ship.shields_down) == (not repaired, True)
    assert ship.cover == (Cover.NONE if repaired else Cover.SILENT)


def test_only_by_ruling_can_a_repaired_ship_stay_hidden():
    table = npc_turn(hulk(hidden="silent", **DISARMED), rulings={"repair_reveals": False})
    ship = table.do("npc-repair npc1", [10]).npc()
    assert (ship.disarmed, ship.cover) == (False, Cover.SILENT)


@pytest.mark.parametrize("cover", ["silent", "gas-cloud", "meteor-swarm", "debris"])
def test_a_hidden_ship_cannot_be_targeted(cover):
    keys = {"weapons": ["prow torpedo", "hangar"], "allies": ["cruiser"]}
    table = Table(hulk(hidden=cover, range="boarding"), hulk(bearing="port"), **keys)
    offers = table.legal | table.do("thrusters", FULL).legal | table.do("stop").do("pass").legal
    assert "ally-fire ally1 weapon1 npc2" in offers
    assert not [name for name in offers if "npc1" in name]


@pytest.mark.parametrize(
    ("cover", "order", "dice"),
    [
        ("gas-cloud", "npc-fire npc1 weapon2 players", [1]),
        ("gas-cloud", "turn npc1 parallel", []),
        ("gas-cloud", "break-cover npc1", []),
        ("silent", "npc-fire npc1 weapon2 players", [1]),
    ],
)
def test_a_hidden_ship_that_acts_is_revealed(cover, order, dice):
    assert npc_turn(gunship(hidden=cover)).do("pass").npc().cover != Cover.NONE
    assert npc_turn(gunship(hidden=cover)).do(order, *dice).npc().cover == Cover.NONE


def test_only_a_drifting_ship_jumps_to_warp_and_is_gone():
    assert not npc_turn(hulk(**DISARMED)).offered("warp")
    table = npc_turn(hulk(range="boarding", **DRIFTING)).do("warp npc1")
    assert (table.npc().fate, table.players.hull) == (Fate.WARPED, 10)


@pytest.mark.parametrize(("blast", "faces"), [(None, [9]), ("2d6", [4, 5])])
def test_in_a_gravity_well_it_explodes_less_armour_past_shields_and_bracing(blast, faces):
    keys = {"rulings": {"gravity_well": True, "warp_blast": blast}, "allies": [BARE], "brace": 1}
    table = npc_turn(hulk(range="boarding", **DRIFTING), **keys).do("warp npc1", faces, 4)
    assert (table.npc().fate, table.ally().hull) == (Fate.DESTROYED, 46)
    assert (table.players.hull, table.players.shields, table.command.brace) == (3, 6, 1)


def test_the_blast_reaches_only_boarding_range():
    table = npc_turn(hulk(**DRIFTING), rulings={"gravity_well": True}).do("warp npc1")
    assert (table.npc().fate, table.players.hull) == (Fate.DESTROYED, 10)


def test_the_script_keeps_a_ship_astern_on_their_heels():
    """Turning its broadside to them would let the players draw out of reach."""
    position = load("ambush").with_settings(["turn.ship=Razor"]).start()
    action = ScriptedAgent(0).choose(position)
    assert position.action_name(action) == "npc-fire npc2 weapon2 players"
