"""Classes and weapons that a scenario defines and names."""

import pytest
from support.playing import steps
from support.void import PARTIAL, Table, fight, hulk

from voidmind.app.common.position_text import picture
from voidmind.games.void.render.board import VoidRenderer
from voidmind.games.void.rules.codes import FIRST_NPC, PLAYER, EventKind, ShipClass
from voidmind.games.void.rules.throws import write_throw
from voidmind.rules.core import Event
from voidmind.scenarios import Game, VoidmindError, load

SUNLANCE = {"name": "Sunlance", "like": "lance", "damage": "1d10+2", "reach": "augury"}
GRAND = {
    "name": "Grand cruiser",
    "like": "battlecruiser",
    "hull": 14,
    "weapons": ["dorsal Sunlance"],
}
OWN = {"weapons": [SUNLANCE], "classes": [GRAND]}


def built(ship, **defines):
    position = Table(ship, defines=OWN | defines).position
    return position.setup.designs[FIRST_NPC], position.narrator.names


def numbers(design):
    return design.hull, design.shields, design.armour, design.turrets, write_throw(design.damage)


def test_a_class_starts_from_what_it_is_like_and_a_ship_from_its_class():
    design, names = built({"class": "grand-cruiser", "armour": 5})
    assert numbers(design) == (14, 8, 5, 3, "1d10h")
    assert design.ship_class == ShipClass.BATTLECRUISER
    assert names.ships[FIRST_NPC] == "Grand cruiser 1"
    assert names.weapon_labels(FIRST_NPC) == ["dorsal Sunlance"]
    assert write_throw(design.weapons[0].damage) == "1d10+2"


def test_a_class_from_nothing_has_no_defences_and_the_usual_weapons():
    design, names = built("barge", classes=[{"name": "Barge", "hull": 7, "damage": "1d3"}])
    assert (*numbers(design), design.ship_class) == (7, 0, 0, 0, "1d3", ShipClass.FRIGATE)
    assert names.weapon_labels(FIRST_NPC) == ["broadside macrobattery", "prow macrobattery"]


def test_a_stock_name_changes_the_stock_one():
    own = {"classes": [{"name": "destroyer", "hull": 6}]}
    design, _ = built("frigate", weapons=[{"name": "macrobatteries", "damage": "1d10+1"}], **own)
    assert numbers(design) == (6, 2, 1, 2, "1d5")
    assert write_throw(design.weapons[1].damage) == "1d10+1"


def test_prow_takes_the_place_of_the_classs_prow_weapon():
    for name, rest in ("cruiser", "broadside macrobattery"), ("grand cruiser", "dorsal Sunlance"):
        _, names = built({"class": name, "prow": "sunlance"})
        assert names.weapon_labels(FIRST_NPC) == [rest, "prow Sunlance"]


def test_a_weapon_may_have_a_mount_in_its_name():
    own = [
        {"name": "Broadside cannon", "kind": "macrobattery"},
        {"name": "Hangar bay", "like": "hangar"},
    ]
    _, names = built(hulk(weapons=["Broadside cannon", "hangar bay"]), weapons=own, classes=[])
    assert names.weapon_labels(FIRST_NPC) == ["Broadside cannon", "Hangar bay"]


def test_names_are_kept_in_the_log_the_advice_and_the_pictures():
    tube = {
        "kind": "torpedo",
        "mount": "prow",
        "name": "Old torpedo",
        "special": ["ignores armour"],
    }
    keys = {"weapons": ["prow Sunlance", tube], "officers": [{"name": "Ibsen"}], "defines": OWN}
    table = Table({"name": "Tithe", "class": "Grand cruiser", "aspect": "away"}, **keys)
    position, fire = table.position, table.position.legal_action("fire weapon1 npc1")
    assert position.describe(fire) == "Lantern fires its prow Sunlance at Tithe"
    assert position.describe("fire weapon2 npc1") == "Lantern launches its Old torpedo at Tithe"
    assert "if Ibsen rolls" in position.narrator.odds(position.state, fire)
    shot = Event(EventKind.SHOT, (PLAYER, 0, FIRST_NPC, 5, 2))
    assert "Lantern's prow Sunlance" in str(position.narrator.event_costs(shot, 0))
    for shown in " ".join(picture(position, None).split()), str([*VoidRenderer(position).cards()]):
        assert all(
            each in shown for each in ("Sunlance 1d10+2", "Old torpedo", "Grand cruiser", "Ibsen")
        )
    assert table.do("fire weapon2 npc1").do("officer officer1", PARTIAL, 5).story[:2] == [
        "Ibsen rolls 10 + 2 = 12 to bring fire into the void: a partial success.",
        "Lantern rolls 5 + 1 = 6 damage against Tithe with its Old torpedo (ignores armour).",
    ]


def test_the_longest_names_survive_saving_in_mid_fight():
    long = "Long " * 11 + "named"
    own = {"weapons": [SUNLANCE | {"name": long, "special": ["must reload"]}]}
    own["classes"] = [GRAND | {"name": long, "weapons": [f"dorsal {long}"] * 2}]
    scenario = load({"game": "void", "players": long, "allies": [long], "npc": [long] * 2} | own)
    for position in steps(Game(scenario, 1)):
        assert load(scenario.at(position).as_data()).start() == position


@pytest.mark.parametrize(
    ("defines", "message"),
    [
        ({"classes": [{"name": "Barge", "hull": 4}]}, r"classes\[1\].damage: is missing"),
        ({"classes": [GRAND]}, r"classes\[1\].weapons\[1\].kind: 'Sunlance' isn't a weapon"),
        ({"classes": [{"name": "Barge", "like": "crusier"}]}, r"like: .*Did you mean 'cruiser'"),
        ({"weapons": [{"name": "Pike"}]}, r"weapons\[1\].kind: is missing"),
        ({"weapons": [SUNLANCE] * 2}, r"weapons\[2\].name: .* is used twice"),
        ({"weapons": [SUNLANCE | {"special": ["run on"]}]}, r"special\[1\]: .*mean 'runs on'"),
        (
            {"special_rules": [{"name": "Melta", "ignores_armour": True}]},
            "For all of them, write 99",
        ),
        ({"weapons": [SUNLANCE] * 101}, "at most 100, not 101"),
    ],
)
def test_a_mistake_in_a_definition_names_its_place(defines, message):
    with pytest.raises(VoidmindError, match=message):
        load(fight(defines=defines))


def test_a_misspelt_change_to_a_stock_class_draws_a_warning(tmp_path, caplog):
    path = tmp_path / "fight.yaml"
    own = "classes: [{name: crusier, hull: 12, damage: 1d10}]"
    path.write_text(f"game: void\nplayers: cruiser\nnpc: [frigate]\n{own}\n")
    load(path)
    assert "To change the stock one, name it 'cruiser'" in caplog.text
