"""A side is told nothing of the enemy's arrivals, by any command."""

import json

import pytest

from voidmind.scenarios import Game, load

TRAP = {"name": "the tripwire", "at": [90, 35], "radius": 12}
AMBUSHES = {
    "ambush": ("players", "Razor", {}),
    "pursuit": ("players", None, {}),
    "screen": ("blue", "Fulmar", {"once": "blue", "in": TRAP["name"]}),
    "derelict": ("attacker", "Watchmen", {}),
}


@pytest.mark.parametrize("name", AMBUSHES)
def test_the_late_ship_and_its_trap_are_never_named(run, tmp_path, name):
    (side, late, trigger), data = AMBUSHES[name], load(name).as_data()
    if late is None:
        data["npc"] = [*data["npc"], {"name": (late := "Garrotte"), "class": "frigate"}]
    data |= {"arrivals": [{"who": late, "round": 3} | trigger], "zones": [TRAP] * bool(trigger)}
    data["story"] = f"{late} lies in wait."
    (tmp_path / "fight.json").write_text(json.dumps(data), encoding="utf-8")
    Game(load(data)).save(tmp_path / "saved.json")
    assert late in run("show", "fight.json").out
    run("show", "fight.json", "--as", side, "--out", "view.svg")
    shown = [
        run("show", "fight.json", "--as", side).out,
        run("show", "fight.json", "--as", side, "--json").out,
        run("replay", "saved.json", "--as", side).out,
        (tmp_path / "view.svg").read_text(encoding="utf-8"),
    ]
    assert not [each for each in shown if late in each or "tripwire" in each]


def test_dice_prompts_do_not_name_it(run, tmp_path):
    data = {
        "game": "dance",
        "players": [{"class": "frigate"}],
        "npc": [{"class": "raider"}, {"name": "Garrotte", "class": "frigate"}],
        "arrivals": [{"who": "Garrotte", "round": 3}],
    }
    (tmp_path / "fight.json").write_text(json.dumps(data), encoding="utf-8")
    typed = ["5", "5", "5", "quit"]
    arguments = "play", "fight.json", "--as", "players", "--vs", "scripted", "--dice", "manual"
    out = run(*arguments, typed=typed).out
    assert "initiative for" in out
    assert "Garrotte" not in out
