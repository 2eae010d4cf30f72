"""The plain-text picture of a fight."""

from support.torpedo import Table, fight, mark, marker, ship

from voidmind.games.torpedo.render.text import picture
from voidmind.scenarios import load


def drawn(*parts, **keys):
    text = picture(load(fight(*parts, **keys)).start(), None)
    assert all(len(line) <= 100 and line.isprintable() for line in text.splitlines()), text
    return text


def chart(text):
    return [line for line in text.splitlines() if line.endswith("|")]


def find(text, token):
    return next((n, line.index(token)) for n, line in enumerate(chart(text)) if token in line)


def test_ships_and_markers_are_plotted_where_they_are_and_point_the_way_they_move():
    red = [ship(y=100, heading=180), ship(x=140, fate="hulk")]
    text = drawn([ship(heading=45)], red, [marker(x=40, y=60, heading=270)])
    row, column = find(text, "A↗")
    assert find(text, "a↓")[0] < row and find(text, "a↓")[1] == column
    assert find(text, "1←") < (row, column) < find(text, "bx")
    assert find(text, "1←")[0] == find(text, "bx")[0] == row


def test_a_crowd_in_the_far_corner_is_all_shown():
    fleet = [ship(x=180, y=120)] * 10
    text = drawn(fleet, fleet, [marker(x=180, y=120)] * 80, tenders=False)
    assert "".join(chart(text)).count("↑") == 100


def test_the_smallest_and_largest_tables_fit():
    for size in (30, 240):
        rulings = {"table_width": size, "table_depth": size}
        text = drawn([ship(x=0, y=0)], [ship(x=size, y=size)], rulings=rulings, tenders=False)
        assert (find(text, "a↑")[0], find(text, "A↑")[0]) == (0, len(chart(text)) - 1)


def test_the_roster():
    worn = {"hits_left": 4, "criticals": ["fire", "fire"], "loaded": False, "braced": True}
    red = [mark(fate="left"), ship(name="Tithe", fate="destroyed")]
    text = drawn([ship(name="Vigil", **worn)], red, [marker(side="red", torpedo="guided")], round=3)
    for fact in (
        "Round 3 of 8, Blue's movement phase", "Blue 309.5 (holding the field), Red 45", "4/8",
        "torpedoes 6 (empty)", "crippled", "braced", "fire x2", "Mark: has left the fight",
        "Tithe: destroyed", "Red's guided salvo of 6 at (90, 40)",
    ):  # fmt: skip
        assert fact in text


def test_a_finished_fight_says_so():
    table = Table([ship(y=115)], [mark()], tenders=False).do("move least")
    assert "the fight is over" in picture(table.position, None)
