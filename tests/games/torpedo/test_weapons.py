"""Nova and bombardment cannons, and what a scenario can define."""

import pytest
from support.torpedo import gunship, in_full, mark, ship, wave

from voidmind.games.torpedo.rules.odds import shell_odds
from voidmind.scenarios import VoidmindError, load


def nova(*red, y=10, keys=None, **more):
    firer = gunship("prow nova cannon", y=y, **keys or {})
    return in_full([firer], red or [mark()], phase="shooting", **more)


@pytest.mark.parametrize(
    "keys",
    [{"y": 31}, {"keys": {"hits_left": 4}}, {"keys": {"braced": 1}}, {"keys": {"order": "retros"}}],
)
def test_when_a_nova_cannon_cant_fire(keys):
    assert nova().step == "fire" != nova(**keys).step


@pytest.mark.parametrize(("gap", "dice"), [(45, 1), (46, 2), (60, 2), (61, 3)])
def test_it_scatters_further_at_long_range(gap, dice):
    table = nova(mark(y=10 + gap)).do("fire enemy1").unbraced(0, 3, 6)
    assert table.rolls[2] == (dice, 0)


def test_its_centre_does_a_die_of_hits_and_its_edge_one():
    table = nova(mark(shields=2, armour=6)).do("fire enemy1").unbraced(1, 5, 0)
    assert table.red().hits == 5
    table = nova(mark(), mark(name="Beyond", y=68), waves=[wave(y=65, side="red")])
    table.do("fire enemy1").unbraced(0, 12, 4, 0, 0)
    assert (table.red(1).hits, table.red(2).hits, table.waves) == (7, 7, [])


def test_a_miss_leaves_a_blast_marker():
    blast = nova().do("fire enemy1").unbraced(0, 3, 10).state.blast_markers[0]
    assert (blast.x, blast.y) == (10_000, 6000)


def test_its_odds():
    table = nova(y=20)  # a die's scatter of 1 or 2 still strikes, and one of 3 or 4 grazes
    odds = shell_odds(table.position.setup, table.state, 0, 20)
    assert (odds[0], odds[6]) == pytest.approx((2 / 9, 5 / 9 / 6))


def test_a_bombardment_cannon_hits_and_scores_criticals_on_four():
    firer = gunship("prow bombardment cannon 6")
    table = in_full([firer], [mark(aspect="closing")], phase="shooting").do("fire enemy1")
    assert table.unbraced().due == ("gunnery", 4, 4)
    assert table.roll(2).due == ("critical-check", 2, 4)


OWN = {
    "weapons": [{"name": "Sun Spear", "like": "lance", "strength": 2, "range": 45, "arcs": "left"}],
    "special_rules": [{"name": "Keen eyes", "gunnery": 1}],
    "classes": [
        {"name": "Reaver", "like": "cruiser", "armour": 4, "special": ["keen eyes"]}
        | {
            "guns": [
                "prow sun spear",
                {"mount": "keel", "kind": "battery", "strength": 10, "name": "Grief"},
            ]
        }
    ],
}


def test_a_scenario_defines_and_names_its_own():
    table = in_full([ship("reavers", 110, 60)], [mark()], phase="shooting", more=OWN)
    assert (
        table.position.describe("fire enemy1") == "Blue Reaver 1 fires its prow Sun Spear at Mark"
    )
    assert table.do("pass").position.describe("fire enemy1").endswith("its keel Grief at Mark")
    assert table.do("fire enemy1").unbraced().wanted == (9, 6)  # closing, and a column better
    design = table.position.setup.designs[0]
    assert (design.hits, design.prow_armour, design.rear_armour) == (8, 4, 4)
    assert load(table.scenario.as_data()).start() == table.scenario.start()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"blue": [{"class": "cruiser", "guns": ["port lance"]}]}, r"guns\[1\]: needs a strength"),
        ({"classes": [{"name": "A", "guns": ["port lnace 2"]}]}, r"classes\[1\].guns.*'lance'"),
        ({"blue": [{"class": "cruiser", "special": "pondrous"}]}, "Did you mean 'ponderous'"),
        ({"blue": [ship(squadron="A"), ship("frigate", squadron="a")]}, "would mix types"),
        ({"waves": [wave("fighters", escorts=1)]}, "only for bombers"),
        ({"rulings": {"table_width": 301}}, "30 to 300"),
        ({"blue": ["frigate"] * 21}, "at most 20"),
    ],
)
def test_mistakes_are_named(keys, message):
    with pytest.raises(VoidmindError, match=message):
        load({"game": "torpedo", "blue": ["cruiser"], "red": ["cruiser"]} | keys)
