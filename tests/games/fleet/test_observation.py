"""The observation says what the game's page says that it does."""

from support.fleet import Table, commodore, execution, locked, planning

from voidmind.games.fleet.game import RULES
from voidmind.rules.core.observations import tables_of
from voidmind.scenarios import RandomDice, generate

COLUMNS = {table.name: table.columns for table in tables_of(RULES.observation)}


def set_in(table, side, name, row=...):
    """The columns of a row that aren't zero."""
    values = table.position.observe(side)[name][row]
    return {column: value for column, value in zip(COLUMNS[name], values, strict=True) if value}


def test_orders_are_given_in_the_open_and_each_side_sees_its_own_rows_first():
    red, blue = {"wing1": "2 heavies, 1 broken cruiser"}, {"wing1": "1 heavy"}
    table = execution(red=red, blue=blue).do("barrage wing1 wing3")
    wing = {
        "place_1": 1, "active": 2, "broken": 1, "stamina": 8, "pool_1": 4, "pool_2": 4, "pool_3": 2,
        "pool_4": 4, "ordered_1": 1, "barrage_at_3": 1, "facing_stamina": 4, "facing_attack": 2,
    }  # fmt: skip
    assert set_in(table, "red", "elements", 1) == wing
    assert set_in(table, "blue", "elements", 6) == wing | {"is_enemy": 1}
    heavies = {"free_0": 2, "firepower": 2, "defense": 2, "mobility": 1, "barrage": 1}
    assert set_in(table, "blue", "units", 13 * 6 + 2) == heavies
    assert set_in(table, "red", "fleets", 0)["cohesion"] == 4


def test_a_choice_of_unit_shows_the_element_that_it_is_picked_from():
    table = execution(red={"wing1": "1 heavy, 1 cruiser"}).fight(["attack wing1"], dice=[2])
    assert set_in(table, "red", "battle") == {"rounds_left": 19, "phase_3": 1, "step_5": 1}
    assert {"acting": 1, "damage": 2}.items() <= set_in(table, "red", "elements", 1).items()
    assert set_in(table, "red", "choice", 2) == {
        "mobility": 1, "firepower": 2, "defense": 2, "barrage": 1, "free_0": 1,
    }  # fmt: skip


def seen(position):
    return b"".join(each.tobytes() for each in position.observe(0).values())


def test_each_staff_order_is_seen_while_it_is_assigned():
    start = generate("fleet", 9, "test").start()
    start.settle(RandomDice(0))
    worn = planning(
        {"wing1": "1 cruiser, 1 broken cruiser, 1 broken heavy", "wing2": [], "wing3": []}
    )
    for position in start, worn.position:
        afters = [position.copy() for _ in position.legal_actions()]
        for after, action in zip(afters, position.legal_actions(), strict=True):
            after.apply(action)
        assigning = [each for each in afters if each.state.task.step.name == "ASSIGN_STAFF"]
        assert len(set(map(seen, assigning))) == len(assigning) > 10


def test_which_units_are_in_which_melee():
    def melees(first, second):
        blue = {"wing1": [locked(1, melee=first), locked(1, melee=second, condition="disrupted")]}
        return planning(blue, {"wing1": [locked(1)], "wing2": [locked(1)]})

    assert seen(melees("wing1", "wing2").position) != seen(melees("wing2", "wing1").position)
    assert set_in(melees("wing1", "wing2"), "blue", "melees", 1) == {
        "element": 1,
        "slot": 1,
        "enemy": 2,
        "locked_1": 1,
    }


def test_who_duels_whom():
    def duels(*rivals):
        red = {
            "line_officers": [
                commodore(name=name, duel=rival) for name, rival in zip("XY", rivals, strict=True)
            ]
        }
        return execution({"line_officers": [commodore(name=name) for name in "AB"]}, red).position

    assert seen(duels("A", "B")) != seen(duels("B", "A"))


def test_sums_over_255_are_told_apart():
    turn = {"initiative": "blue", "pending": {"step": "damage", "side": "blue", "element": "wing1"}}
    for key in "damage", "guard":
        wing = {"units": "2 cruisers", "damage": 1, "guard": 1, "struck_by": "wing1"}
        tables = [Table({"wing1": wing | {key: n}}, turn=turn) for n in (255, 256, 511, 512)]
        assert len({seen(each.position) for each in tables}) == 4
