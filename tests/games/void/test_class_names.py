"""A class that has two names keeps the one that the GM used."""

from voidmind.envs.render.text import text_picture
from voidmind.scenarios import Game, load

FIGHT = {
    "game": "void",
    "players": "Destroyer",
    "npc": [{"name": "Mule", "class": "transport"}, "transport"],
}


def test_in_pictures_names_and_saves(tmp_path):
    Game(load(FIGHT)).save(tmp_path / "saved.json")
    game = Game.load(tmp_path / "saved.json")
    shown = text_picture(game.position, None)
    assert all(each in shown for each in ("Players' destroyer", "Mule, transport", "Transport 2"))
    assert "raider" not in (shown + (tmp_path / "saved.json").read_text("utf-8")).lower()
    assert game.position == load(FIGHT | {"players": "frigate", "npc": ["raider"] * 2}).start()


def test_a_file_of_version_1_still_refers_to_an_unnamed_ship_by_the_stock_class():
    old = load(FIGHT | {"version": 1, "objective": "hunt", "quarry": "Raider 2"})
    assert "hunt Raider 2" in text_picture(load(old.as_data()).start(), None)
