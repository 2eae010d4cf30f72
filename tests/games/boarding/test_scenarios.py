"""Files that can't be played are refused; those that can are saved, and leave survivors."""

import random

import pytest
from support.boarding import DOOR_AT, Table, fight, marked, plan, unit

from voidmind.rules.core.rolling import RandomDice
from voidmind.scenarios import VoidmindError, load

BLIPS = {"rulings": {"blips": True}}

ARSENAL = {
    "weapons": [{"name": f"gun {n}", "strength": 4} for n in range(64)],
    "attacker": [
        unit(None, [f"1 hero with gun {8 * each + n}" for n in range(8)]) for each in range(8)
    ],
}


def pending(*steps, **turn):
    return {"defender": "C2", "turn": {"pending": list(steps)} | turn}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"attacker": unit("A2", "5 marimes")}, "isn't a profile.*marine"),
        ({"attacker": unit("A2", "1 marine with plazma")}, "isn't a weapon.*plasma"),
        ({"attacker": unit("A2", "29 marines, 2 troopers")}, "has 31 models.*can have 30"),
        ({"attacker": unit("A2", ["1 marine"] * 9)}, "at most 8"),
        ({"attacker": [unit(None, ["1 marine"] * 5)] * 13}, "65 groups.*can have 64"),
        ({"attacker": unit("A2", "1 hero with melta and plasma and flamer")}, "3 guns.*most 2"),
        ({"attacker": unit("A2", rules=["flete"])}, "isn't a special rule.*fleet"),
        ({"attacker": unit("A2", [{"profile": "hero", "melee": "melta bombs"}])}, "'grenades'"),
        ({"melee_weapons": [{"name": "mine", "grenade": True}]}, "needed for a grenade"),
        ({"weapons": [{"name": "melta", "alternative": "ray"}]}, "alternative.*isn't a weapon"),
        (ARSENAL, "a fight can have 63 different"),
        ({"attacker": unit("A2", "2 walkers")}, "a unit by itself"),
        ({"attacker": ["waiting"] * 17}, "at most 16"),
        ({"attacker": "B1"}, "B1"),
        ({"attacker": ["A2", "A2"]}, "already has a unit"),
        ({"ship": {"burned": 3}}, "A2 is destroyed"),
        ({"attacker": unit("H4", "1 walker"), "deck": marked(plan(), H4="=")}, "too narrow"),
        ({"attacker": unit("A2", [{"profile": "marine", "left": 2}])}, "more models left"),
        ({"attacker": unit("A2", [{"profile": "hero", "wounds_taken": 3}])}, "more wounds"),
        ({"attacker": unit("A2", [{"profile": "hero", "left": 0}])}, "no model left"),
        ({"attacker": unit("A2", weapons_lost=1)}, "only for a walker"),
        ({"attacker": unit("A2", "1 walker", "falling-back")}, "walker pinned or falling"),
        ({"attacker": unit("reserve", "1 hero", "pinned")}, "only for a unit on the ship"),
        ({"attacker": unit("A2", combat={"number": 9, "at": "A2"})}, "isn't one that is being"),
        ({"attacker": [unit("A2", name="X"), unit("B2", name="X")]}, "X"),
        ({"attacker": {"units": ["1 hero"], "blips": ["A2"]}}, "'blips' on"),
        ({"attacker": {"units": ["1 hero"], "false_blips": ["A2"]}}, "more than the 0"),
        ({"attacker": {"units": ["1 hero"], "blips": ["waiting"] * 5}} | BLIPS, "only 4 units"),
        ({"attacker": {"units": ["1 hero"], "blips": ["gone"]}} | BLIPS, "has no identity"),
        ({"attacker": unit("A2", may_be=["false blip 1"])} | BLIPS, "include the unit itself"),
        ({"ship": {"doors": ["A2-B2"]}}, "isn't a door"),
        ({"attack_from": "none"}, "needs 'attack_from"),
        ({"turn": {"number": 8}}, "past the last turn"),
        ({"turn": {"number": 0}}, "1 or more"),
        ({"phase": "over"}, "needs an 'ending'"),
        ({"turn": {"posted": ["L2"]}}, "has no unit"),
        ({"phase": None, "defender": "waiting", "rulings": {"deployment_distance": 60}}, "60"),
        (pending({"step": "move", "token": "A9"}), "isn't in this game"),
        (pending({"step": "move", "token": "D1"}), "whose turn it is"),
        (pending({"step": "run-roll", "token": "D1"}), "whose turn it is"),
        (pending({"step": "nerve"}, {"step": "fall-back-roll"}), "must come first"),
        (pending({"step": "engine-roll", "amount": 3}), "at most 2"),
        (pending(*[{"step": "nerve"}] * 13), "at most 12"),
        (pending({"step": "length-roll"}), "can't be due"),
        (pending({"step": "scatter-roll"}), "can't be due"),
        (pending({"step": "nerve"}, phase="over", ending="points"), "can't be due"),
        (pending({"step": "move"}, number=0, phase="choose-edge"), "can't be due"),
        (pending({"step": "blast-roll", "aim": "door", "target": DOOR_AT}), "must be a unit"),
        (pending({"step": "volley", "target": "D9"}), "must be a revealed unit"),
        (pending({"step": "hit-roll", "target": "D1", "gun": 2}), "has that 'group' and 'gun'"),
        (pending({"step": "melee-roll", "target": "D1", "group": 2}), "has that 'group'"),
        (pending({"step": "melee-roll", "target": "D1", "gun": 3}), "2 for grenades"),
        (pending({"step": "wreck-roll", "target": "D1"}), "must be a walker"),
    ],
)
def test_a_bad_file_is_refused(keys, message):
    with pytest.raises(VoidmindError, match=message):
        load(fight(**keys))


def test_survivors_keep_their_losses_and_the_ship_its_damage():
    hero = unit("D5", [{"profile": "hero", "wounds_taken": 1}], "pinned")
    ship = {"destroyed": ["B3"], "doors": [{"at": DOOR_AT, "state": "destroyed"}]}
    table = Table(["A2", "gone", hero], unit("E2", "9 troopers"), "shoot", ship=ship).shoot(2, 2)
    table.scenario = table.saved().survivors()
    table.position = table.scenario.start()
    assert (table.now, table.at("a1"), table.at("d1")) == (("deploy", "defender"), *["waiting"] * 2)
    assert [table.models(each) for each in ("a1", "a2", "a3", "d1")] == [5, 1, 0, 7]
    assert (table.squad("a2").wounds_taken[0], table.squad("a2").pinned) == (1, False)
    assert (table.ground("B3"), table.door) == ("destroyed", "destroyed")


def test_a_side_with_no_survivors_cannot_carry_on():
    table = Table("A2", unit("C2", "1 trooper"), "shoot").shoot(1, 1)
    with pytest.raises(VoidmindError, match="defender has no unit left"):
        table.saved().survivors()


@pytest.mark.slow
@pytest.mark.parametrize("room", "CEMSTVW")
def test_every_position_of_a_random_game_survives_saving(room):
    gunners = (
        "3 troopers with feel no pain and long rifle, 1 marine with plasma and fist, "
        "1 marine with missile and linked rifle, 1 captain with lightning claws"
    )
    attacker = {
        "units": [
            unit("D5", gunners),
            unit(None, "1 walker", deep_strike=True),
            unit(None, "3 bikers"),
        ],
        "blips": ["H5", "H6"],
    }
    defender = [unit("F2", gunners), unit("C3", "1 walker"), unit("reserve", "5 swarm hunters")]
    ship = {"damaged": ["H3", "E2"], "shields_down": True}
    rulings = {"blips": True, "turns": 3}
    scenario = load(fight(attacker, defender, "start", room, rulings, ship=ship))
    position, dice, choices = scenario.start(), RandomDice(ord(room)), random.Random(room)
    while not position.is_over:
        if position.is_chance:
            position.roll(dice)
        else:
            legal = position.legal_actions()
            position.apply(choices.choice([each for each in legal if each] or legal))
        assert scenario.at(position).start().state == position.state
