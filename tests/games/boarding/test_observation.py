"""The observation shows the walls, and every group with its weapons."""

from support.boarding import Table, unit

from voidmind.rules.core.observations import tables_of


def rows(table, name, viewer=0):
    rules = table.position.rules
    (columns,) = [each.columns for each in tables_of(rules.observation) if each.name == name]
    return [dict(zip(columns, row, strict=True)) for row in table.position.observe(viewer)[name]]


def test_the_deck_has_each_square_with_its_walls_and_ground():
    table = Table(ship={"damaged": ["H4"]})
    deck = rows(table, "deck")

    def square(label):
        run, place = divmod(table.layout.square(label, ()), 16)
        return [deck[run][f"{key}_{place}"] for key in ("x", "y", "walls", "marks")]

    assert square("F3")[:3] == [5, 2, 4]
    assert square("F3")[3] & 7 == 4
    assert square("H4")[:3] == [7, 3, 2 + 8]
    assert square("H4")[3] & 15 == 1 + 8


def test_every_group_is_there_with_its_weapons():
    table = Table("A2", unit("L2", "1 captain, 9 troopers, 1 trooper with missile"))
    groups, weapons = (
        [each for each in rows(table, "groups") if each["unit"]],
        rows(table, "weapons"),
    )
    facts = [(each["unit"], each["left"], each["wounds"], each["invulnerable"]) for each in groups]
    assert facts == [(1, 5, 1, 7), (20, 9, 1, 7), (20, 1, 1, 7), (20, 1, 3, 4)]
    profiles = [weapons[groups[2][key]] for key in ("guns_0", "guns_2")]
    assert [(each["strength"], each["ap"]) for each in profiles] == [(4, 6), (8, 3)]
    assert weapons[groups[0]["grenades"]]["strength"] == 6
