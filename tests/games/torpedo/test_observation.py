"""The observation says what the game's page says that it does."""

from random import Random

import numpy as np
import pytest
from support.torpedo import Table, gunship, mark, marker, salvo_at

from voidmind.games.torpedo.game import RULES
from voidmind.rules.core.observations import tables_of
from voidmind.scenarios import RandomDice, load

COLUMNS = {table.name: table.columns for table in tables_of(RULES.observation)}
OTHER = {"blue": "red", "red": "blue"}


def set_in(table, name, row=..., side="blue"):
    """The columns of a row that aren't zero."""
    values = table.position.observe(side)[name][row]
    return {column: value for column, value in zip(COLUMNS[name], values, strict=True) if value}


def mirrored(data):
    """The same fight with the colours swapped and the table turned round."""

    def turned(thing):
        x, y = thing["at"]
        side = {"side": OTHER[thing["side"]]} if "side" in thing else {}
        return thing | side | {"at": [180 - x, 120 - y], "heading": (thing["heading"] + 180) % 360}

    fleets = {OTHER[side]: list(map(turned, data[side])) for side in OTHER}
    turn = data["turn"] | {"side": OTHER[data["turn"]["side"]]}
    return data | fleets | {"markers": list(map(turned, data.get("markers", []))), "turn": turn}


@pytest.mark.parametrize("seed", range(3))
def test_red_sees_in_a_mirrored_fight_what_blue_sees_in_the_original(seed):
    blue = [gunship("dorsal lance 3@60", torpedoes=6, criticals=["fire"])]
    red = [mark(y=85, aspect="closing", torpedo="boarding"), mark("frigate", 70.25, name="Tithe")]
    data = Table(blue, red, [marker(x=110.5, heading=315, side="red")]).scenario.as_data()
    one, other, random = load(data).start(), load(mirrored(data)).start(), Random(seed)
    dice, same_dice = RandomDice(seed), RandomDice(seed)
    for _ in range(40):
        if one.is_over:
            break
        assert (other.to_move, other.legal_actions()) == (OTHER[one.to_move], one.legal_actions())
        for side in OTHER:
            seen, twin = one.observe(side), other.observe(OTHER[side])
            twin["fight"][COLUMNS["fight"].index("is_red")] ^= 1
            for name in seen:
                np.testing.assert_array_equal(seen[name], twin[name], name)
        action = random.choice(one.legal_actions())
        one.play(action, dice)
        other.play(action, same_dice)


def test_the_fight():
    table = Table([gunship(hits_left=4)], [mark(fate="destroyed")], round=3, orders_over=True)
    assert set_in(table, "fight") == {
        "own_turn": 1, "goes_first": 1, "rounds_left": 5, "phase_1": 1, "orders_over": 1,
        "points": 94, "enemy_points": 21, "leads": 1, "holds_field": 1,
    }  # fmt: skip


def test_a_gun_shows_what_it_rolls_against_each_target():
    firer, target = gunship("prow battery 10@30"), mark(x=95.5, hits_left=4, turrets=3)
    table = Table([firer], [target], [marker(y=50, side="red")], phase="shooting")
    assert set_in(table, "pending") == {"step_2": 1, "mount_3": 1, "strength": 10}
    assert "acting" in set_in(table, "ships", 0)
    row = set_in(table, "ships", 20)
    standing = [row.pop(f"standing_{number}", 0) for number in range(10)]
    # Once it has moved 15 cm, the firer is 5.5 cm astern and 5 cm to one side.
    assert standing[:6] == pytest.approx([5.5, 84.5, 7.4, 34, 85.4, 213.4], abs=0.6)
    assert standing[6] > 0 == standing[7] < standing[8]  # its prow bears only if it turns
    assert row == {
        "place_0": 95, "place_1": 60, "place_2": 5, "place_4": 255, "place_5": 128,
        "place_6": 148, "place_7": 134, "place_8": 255, "place_9": 128, "fate": 1, "on_table": 1,
        "type_1": 1, "points": 36, "hits": 4, "max_hits": 8, "crippled": 1, "speed": 15, "turn": 1,
        "run": 10, "radius": 16, "armour": 5, "prow_armour": 6, "turrets": 2, "leadership": 8,
        "batteries_1": 3, "batteries_2": 3, "gun_range_1": 30, "gun_range_2": 30, "torpedoes": 3,
        "loaded": 1, "order_0": 1, "in_field": 1, "aspect_1": 1, "dice": 4, "needed": 5,
        "mean_hits": 13, "rear_armour": 5,
    }  # fmt: skip
    assert set_in(table, "markers", 0)["dice"] == 4
    assert not set_in(table, "ships", 2) | set_in(table, "markers", 1)


def test_bracing_shows_the_salvo_and_its_target():
    table = salvo_at(mark(), torpedo="guided")
    pending = set_in(table, "pending", side="red")
    prow, abeam, stern = (pending.pop(f"harm_{aspect}") for aspect in range(3))
    assert pending == {"step_7": 1, "source_1": 1, "aspect_1": 1, "command": 8}
    assert 0 < prow < stern < abeam
    assert {"own", "targeted"} <= set_in(table, "ships", 0, "red").keys()
    row = set_in(table, "markers", 0, "red")
    assert {key: value for key, value in row.items() if not key.startswith("place")} == {
        "strength": 6, "guided": 1, "phases_left": 8, "travelled": 18, "acting": 1, "spares_0": 1,
    }  # fmt: skip
