"""Spreadsheets that are typed as the base games' books print their tables."""

import pytest
from support.importing import by_name, told, upload

from voidmind.scenarios import VoidmindError
from voidmind.scenarios.imports.fights import fight_between
from voidmind.scenarios.imports.importing import import_files


def imported(text, game=None):
    return import_files([upload(text, "navy.csv")], game).library.as_data()


def test_a_gothic_table_gives_mounts_torpedoes_and_craft():
    data = imported(
        "Name;Type/Hits;Speed;Armour;Armament;Range/Speed;Firepower/Str;Fire Arc\n"
        "Heron;Cruiser/7;25cm;6+ front/5+;Port lance battery;30cm;3;Left\n"
        ";;;;Prow torpedoes;Speed: 30cm;5;Front\n"
        "Egret;Cruiser/8;20cm;5+;Keel launch bays;Fighters: 25cm;2 Squadrons;-\n"
        ";;;;Prow gunz;45cm;D6+2;Front\n"
        "Wren;Escort/1;30cm;4+;Weapons battery;30cm;3;Left/front/right\n"
    )
    heron, egret, wren = data["torpedo"]["classes"]
    assert (heron["hits"], heron["guns"], heron["torpedoes"]) == (7, ["port lance 3@30"], 5)
    assert (egret["guns"], egret["craft"]) == (
        ["prow battery 5@45", "keel bays 2"],
        ["fighters@25"],
    )
    assert egret["torpedoes"] == 0, "it has none of the stock cruiser's"
    assert (wren["type"], wren["guns"]) == ("escort", ["dorsal battery 3@30"])
    assert "Egret: " in told(data) and "dice for 'Prow gunz'" in told(data)


def test_a_sheets_own_gun_keeps_its_stats_beside_a_column_of_arcs():
    data = imported(
        "Name,Class,Weapon,Mount,Str,Arc\nHeron,cruiser,Sun lance,prow,2,front\n\n"
        "Weapon,Like,Range\nSun lance,lance,55\n",
        "torpedo",
    )
    assert data["torpedo"]["ships"][0]["guns"][0]["kind"] == "Sun lance"


ARMY = "Unit,Model,Qty,WS,BS,S,T,W,I,A,Ld,Sv,Wargear\nFirst,Rider,3,4,4,{},1,4,1,8,3+,{}\n"


def test_a_stat_in_brackets_is_read_as_in_a_roster():
    data = imported(ARMY.format("4(8),4 (5)", "pistol"))
    (rider,) = data["boarding"]["profiles"]
    assert (rider["s"], rider["t"]) == (4, 5) and "T '4 (5)' became 5" in told(data)


@pytest.mark.parametrize(
    ("wargear", "weapons", "note"),
    [
        ("Bolt pistol; chainsword", ["pistol", "blade"], "'chainsword' to be the stock blade"),
        ("Bolters; bolt pistol", ["heavy rifle"], "left out 'bolt pistol'"),
    ],
)
def test_a_common_weapon_is_its_stock_equivalent(wargear, weapons, note):
    data = imported(ARMY.format("4,4", wargear))
    assert data["boarding"]["units"][0]["models"][0]["weapons"] == weapons and note in told(data)


def test_a_sheets_own_weapon_comes_before_a_stock_equivalent():
    data = imported(ARMY.format("4,4", "Bolter") + "\nWeapon,Range,S,AP\nBolter,18,5,4\n")
    assert data["boarding"]["units"][0]["models"][0]["weapons"] == ["Bolter"]


def test_a_crew_can_be_rated_in_words():
    data = imported("Name,Class,Crew rating\nA,frigate,Crack\nB,raider,Veteran (55)\n", "dance")
    assert {name: each["crew"] for name, each in by_name(data["dance"]["ships"]).items()} == {
        "A": 40, "B": 55,
    }  # fmt: skip


def test_two_fleets_make_a_fight():
    home, away = (f"Fleet,Unit,Count,Element\n{each},cruiser,4,Wing 1\n" for each in ("H", "A"))
    file = fight_between(import_files([upload(home, "a.csv"), upload(away, "b.csv")])).file
    assert (file.blue.name, file.red.name, file.red.flag_officer.flagship) == ("H", "A", "heavy")
    both = upload(f"{home}Spare,heavy,1,Wing 1\n", "a.csv")
    with pytest.raises(VoidmindError, match="a has 2 fleets, and a side is one"):
        fight_between(import_files([both, upload(away, "b.csv")]))
