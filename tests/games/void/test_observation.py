"""The observation says what the game's page says that it does."""

from support.void import PARTIAL, Table, gunship, hulk

from voidmind.games.void.game import RULES
from voidmind.rules.core.observations import tables_of

COLUMNS = {table.name: table.columns for table in tables_of(RULES.observation)}


def set_in(table, name, row=..., side="players"):
    """The columns of a row that aren't zero."""
    values = table.position.observe(side)[name][row]
    return {column: value for column, value in zip(COLUMNS[name], values, strict=True) if value}


def test_the_fight_differs_by_side_only_in_is_npc():
    table = Table(criticals=["bridge"], brace=2, turn={"round": 3})
    assert set_in(table, "fight") == {
        "rounds_left": 12, "objective_0": 1, "phase_0": 1, "moves_left": 2, "wide_turn_0": 1,
        "criticals_3": 1, "criticals_left": 3, "brace": 2,
    }  # fmt: skip
    assert set_in(table, "fight", side="npc") == set_in(table, "fight") | {"is_npc": 1}


def test_a_ship_its_weapons_and_the_crew():
    ship = gunship(name="Tithe", prow="torpedo", bearing="port", hull_left=7, armour=1)
    table = Table(ship, lock={"target": "Tithe", "holds": 2}, crew={"weapon_skill": -3})
    assert set_in(table, "ships", 4) == {
        "fate": 1, "fighting": 1, "is_npc": 1, "yet_to_act": 1, "ship_class": 1, "hull": 7,
        "max_hull": 50, "armour": 1, "damage": 11, "range_1": 1, "bearing_3": 1, "aspect_0": 1,
        "lock": 2, "dice": 1, "sides": 10, "bonus": 20,
    }  # fmt: skip
    torpedo = {"kind_2": 1, "reach": 3, "damage": 11, "shots": 1, "can_fire": 1}
    torpedo |= {"dice": 1, "sides": 10, "bonus": 20}
    assert set_in(table, "weapons", 6 * 4 + 1) == torpedo
    assert set_in(table, "officers", 6)["stats_0"] == 7
    assert not set_in(table, "ships", 1) | set_in(table, "officers", 0)


def test_a_pending_decision_shows_its_step_weapon_and_target():
    table = Table(hulk(name="Tithe"), lock="Tithe").do("fire weapon1 npc1", PARTIAL)
    assert set_in(table, "pending") == {"step_1": 1}
    assert "in_use" in set_in(table, "weapons", 0)
    assert "targeted" in set_in(table, "ships", 4)


def test_the_crew_keep_row_6_among_twelve_officers():
    officers = [{"name": f"Post {n}", "weapon_skill": n - 6} for n in range(1, 13)]
    table = Table(officers=officers, crew={"weapon_skill": 9}).do("sweep")
    skills = [int(set_in(table, "officers", row)["stats_0"]) - 10 for row in range(13)]
    assert skills == [-5, -4, -3, -2, -1, 0, 9, 1, 2, 3, 4, 5, 6]
    rows = {each.name: each.entities for each in RULES.actions}
    assert [
        rows[f"officer {each}"][0][1] for each in ("officer6", "crew", "officer7", "officer12")
    ] == [5, 6, 7, 12]
    assert table.do("officer officer12", PARTIAL).story[0].startswith("Post 12 rolls")
    assert "available" not in set_in(table, "officers", 12)
    assert table.do("sweep").legal == {f"officer officer{n}" for n in range(1, 12)}


def test_dice_of_one_mean_and_the_steps_that_wait_are_told_apart():
    def seen(**keys):
        tables = Table(gunship(name="Tithe"), gunship(name="Razor"), **keys).position.observe(0)
        return b"".join(each.tobytes() for each in tables.values())

    assert len({seen(damage=dice) for dice in ("1d10", "1d6+2", "2d5-1", "1d10h-2")}) == 4
    replies = [["critical", {"step": "return-fire", "ship": each}] for each in ("Tithe", "Razor")]
    assert len({seen(turn={"pending": each}) for each in replies}) == 2
