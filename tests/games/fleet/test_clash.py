"""A clash of the players' element, fought out as a void combat."""

import pytest
import yaml
from support.linking import VIGIL, clash, edited, end, fought, linked, opened

from voidmind.scenarios import Game, VoidmindError, load
from voidmind.scenarios.links.returning import send_back

OVER = {"turn": {"ending": "enemy-held"}}


def after(data, changes):
    outside = load(data)
    return outside.with_result(edited(outside.played_out(), OVER | changes))


def test_units_become_ships_with_their_damage():
    file = (
        load(clash("1 disrupted cruiser, 1 broken cruiser", "1 heavy, 1 frigate")).played_out().file
    )
    assert (file.players.name, len(file.players.officers)) == ("Vigil", 2)
    assert [(each.ship_class, each.hull_left) for each in file.allies] == [("cruiser", 5)]
    assert [(n.ship_class, n.prow) for n in file.npc] == [
        ("battlecruiser", "lance"),
        ("frigate", None),
    ]


def test_too_many_units_are_cut_down_in_proportion():
    file = load(clash("7 cruisers", "10 frigates")).played_out().file
    assert (len(file.allies), len(file.npc)) == (3, 5) and "leaves out 9 units" in file.story


def test_losses_take_the_place_of_both_sides_rolls_and_bring_stress():
    changes = {"npc.0.fate": "destroyed", "npc.1.conditions": ["weapons"], "allies.0.hull_left": 5}
    battle, lines = after(clash(), changes)
    quiet, _ = after(clash(), {})
    data = battle.as_data()
    assert data["red"]["wing1"] == ["1 broken Frigate Flotilla"] and data["turn"]["round"] == 2
    assert "1 disrupted Cruiser Flotilla" in data["blue"]["wing1"]
    assert battle.file.red.stress > quiet.file.red.stress
    assert any("Collapse" in line for line in lines) and any("Stress" in line for line in lines)


def test_the_players_ship_keeps_her_damage_for_her_next_clash():
    battle, lines = after(clash(), {"players.hull_left": 4, "players.criticals": ["fire"]})
    assert "Vigil comes out of it with 4 of 10 Hull and 1 Critical." in lines
    assert battle.file.blue.line_officers[0].condition.name == "DISRUPTED"
    again = battle.survivors().as_data() | {"turn": clash()["turn"]}
    players = load(again).played_out().as_data()["players"]
    assert (players["hull_left"], players["criticals"]) == (4, ["fire"])


def test_a_lost_ship_takes_her_officer_with_her():
    battle, lines = after(clash(), {"turn": {"ending": "ship-lost"}})
    assert "Vigil is lost." in lines and battle.start().state.fleets[0].officers[1].lost
    assert battle.survivors().file.players_ship is None


def test_red_can_be_the_players_in_a_unit_type_of_their_own():
    data = clash(theirs="1 Wasp, 1 frigate", unit_types=[{"name": "Wasp", "like": "frigate"}])
    outside = load(data | {"players_ship": {"side": "red", "unit": "Wasp"}})
    file = outside.played_out().file
    assert (outside.handover().side, file.players.name, file.turn.phase.name) == (
        1,
        "Red Wasp",
        "NPC",
    )


def test_another_elements_clash_is_not_offered():
    assert load(clash(players_ship="Flag Officer")).handover() is None


@pytest.mark.parametrize(
    ("ship", "message"),
    [
        ("cruiser", "players_ship.unit: Blue has 3 such units"),
        ("Nobody", "'Nobody' isn't a unit type, or a Flag"),
        ({"unit": "Commodore", "ship": {"class": "crusier"}}, "players_ship.ship.class: 'crusier'"),
    ],
)
def test_mistakes_name_their_key(ship, message):
    with pytest.raises(VoidmindError, match=message):
        load(clash(players_ship=ship))


def test_she_can_come_from_a_library(tmp_path):
    void = {"classes": [{"name": "Lunar", "like": "cruiser", "hull": 13}]}
    void["ships"] = [VIGIL | {"class": "Lunar"}]
    (tmp_path / "navy.yaml").write_text(yaml.dump({"library": "Navy", "version": 2, "void": void}))
    own = {"unit": "Commodore", "ship": {"use": "Vigil"}}
    (path := tmp_path / "a.yaml").write_text(
        yaml.dump(clash(players_ship=own, libraries=["navy.yaml"]))
    )
    assert load(load(path).as_data()).played_out().start().setup.designs[0].hull == 13


def test_a_beachhead_inside_it_comes_all_the_way_back(tmp_path):
    battle, combat = linked(tmp_path, clash())
    due = {"step": "beachhead-roll", "target": "Red Frigate Flotilla 1"}
    end(combat, edited(combat.opening, {"turn.pending": [due]}))
    end(aboard := opened(combat), fought(aboard.opening))
    send_back(aboard)
    send_back(Game.load(combat.file.path))
    data = Game.load(battle.file.path).now().as_data()
    assert data["red"]["wing1"] == ["1 Frigate Flotilla"]
    assert data["players_ship"]["ship"]["players"]["officers"][0]["fallen"]
