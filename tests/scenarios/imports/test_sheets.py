"""Importing ships and units from spreadsheets, as people save them."""

import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook
from support.playing import GAMES

from voidmind.scenarios import VoidmindError
from voidmind.scenarios.imports.batch import ImportBatch, Upload
from voidmind.scenarios.imports.importing import read_upload
from voidmind.scenarios.imports.sheets import template
from voidmind.scenarios.plugins.register import game_entry

CLEAN = """Name,Class,Hits,Speed,Armour,Guns
Wren,cruiser,9,22.5,5,"port battery 6@30, prow lance 2@45"
Épée,frigate,1,30,4,dorsal battery 3@30
"""


def imported(content, game=None, name=""):
    raw = content.encode() if isinstance(content, str) else content
    upload = Upload(name or ("navy.xlsx" if raw.startswith(b"PK") else "navy.csv"), raw)
    return read_upload(upload, ImportBatch([upload], game))


def told(library):
    return " ".join(library["notes"])


def workbook(change=None, **sheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    book.save(saved)
    return saved.getvalue()


def edited(raw, old, new):
    """With a change to the XML of its first sheet."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as source, zipfile.ZipFile(saved, "w", 8) as copy:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith("sheet1.xml"):
                assert old in content
                content = content.replace(old, new)
            copy.writestr(name, content)
    return saved.getvalue()


def test_a_clean_sheet_finds_its_game():
    library = imported(CLEAN)
    assert library["notes"] == []
    assert library["torpedo"]["ships"][0] == {
        "name": "Wren", "class": "cruiser", "hits": 9, "speed": 22.5, "armour": 5,
        "guns": ["port battery 6@30", "prow lance 2@45"],
    }  # fmt: skip


SAVED = {
    "bom": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "semicolons": "sep=;\nSHIP;class;HITS;Spd (cm);Armor;Weapons\n"
    "Wren;cruiser;9,0;22,5;5+;port battery 6@30, prow lance 2@45\n"
    "Épée;frigate;1;30cm;4+;dorsal battery 3@30\n",
    "titles and totals": "Our navy,,\nUpdated in May\n\n"
    + CLEAN.replace("\nÉ", "\n,,,\nEscorts\nÉ")
    + "Total,,10\nNote: ask first\n",
    "numbered columns": ",Name,,Class,Hits,Speed,Armour,Gun 1,Gun 2\n"
    ",Wren,,cruiser,9.0,22.5,5,port battery 6@30,prow lance 2@45\n"
    ",Épée,,frigate,1,30,4,dorsal battery 3@30,-\n",
    "a column for each mount": "Name,Class,Hits,Speed,Armour,Port,Prow,Dorsal weapons\n"
    "Wren,cruiser,9,22.5,5,battery 6@30,lance 2@45,\nÉpée,frigate,1,30,4,,,battery 3@30\n",
    "a row for each weapon": "Name,Class,Hits,Speed,Armour,Weapon,Mount,Str,Range\n"
    "Wren,cruiser,9,22.5,5,battery,port,6,30\n,,,,,lance,prow,2,45cm\n"
    "Épée,frigate,1,30,4,battery,dorsal,3,30\n",
    "on its side": "Our navy\nName,Wren,Épée\nClass,cruiser,frigate\nHits,9,1\nSpeed,22.5,30\n"
    'Armour,5,4\nGuns,"port battery 6@30\nprow lance 2@45",dorsal battery 3@30\n',
    "weapons on their own sheet": workbook(
        Guns=[
            ["Ship", "Weapon", "Mount", "Strength", "Range"],
            ["Wren", "battery", "Port", 6, 30],
            ["Épée", "battery", "Dorsal", 3.0, 30],
            ["Wren", "lance", "Prow", 2, 45],
        ],
        Fleet=[
            ["Name", "Class", "Hits", "Speed", "Armour"],
            ["Wren", "cruiser", 9, 22.5, "5+"],
            ["Épée", "frigate", 1, 30, 4],
        ],
        Diary=[["We met at noon."]],
    ),
    "merged cells": workbook(
        lambda sheet: (
            [sheet.merge_cells(f"{each}3:{each}4") for each in "ABCDE"]
            + [sheet.merge_cells("A1:F1")]
        ),
        Fleet=[
            ["Our navy"],
            ["Name", "Class", "Hits", "Speed", "Armour", "Guns"],
            ["Wren", "cruiser", 9, 22.5, 5, "port battery 6@30"],
            [None] * 5 + ["prow lance 2@45"],
            ["Épée", "frigate", 1, 30, 4, "dorsal battery 3@30"],
        ],
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_reads_the_same_however_it_is_saved(way):
    assert imported(SAVED[way])["torpedo"] == imported(CLEAN)["torpedo"]


def test_unicode_text_is_read():
    text = CLEAN.replace(", ", ";").replace(",", "\t").encode("utf-16")
    assert imported(text, name="navy.txt")["torpedo"] == imported(CLEAN)["torpedo"]


def test_what_is_left_out_is_named():
    library = imported(CLEAN.replace("Guns", "Guns,Paint").replace('45"', '45",red') + "Lost?\n")
    assert "'Paint'" in told(library) and "row 4 ('Lost?')" in told(library)


def test_a_new_class_is_defined_by_its_first_ship_and_a_count_makes_copies():
    section = imported(
        "Name,Class,Qty,Hull,Damage,Weapons,BS\n"
        "Wren,Heron-class frigate,1,4/6,1d5+1,2x dorsal Ember lance,3\n"
        "Picket,Heron-class frigate,2,7,,,\n"
    )["void"]
    lance = {"kind": "lance", "mount": "dorsal", "name": "Ember lance"}
    assert section["classes"] == [
        {"name": "Heron-class frigate", "like": "frigate", "hull": 6, "damage": "1d5+1"}
        | {"weapons": [lance, lance]}
    ]
    assert [(each["name"], each.get("hull")) for each in section["ships"]] == [
        ("Wren", None), ("Picket 1", 7), ("Picket 2", 7),
    ]  # fmt: skip
    assert section["ships"][0]["hull_left"] == 4
    assert section["ships"][0]["crew"] == {"ballistic_skill": 3}


def test_other_tables_give_weapons_and_officers():
    section = imported(
        "Name,Type,Speed,Man,Det,Hull Integrity,Crew rating,Weapon 1,Components\n"
        'Wren,Light Cruiser,7 VU,+15,+20,60,40%,Hailer (prow),"barracks, garden"\n\n'
        "Weapon,Type,Str,Damage,Crit,Range\nHailer,macrobattery,4,1d10+3,4,9\n\n"
        "Ship,Officer,Pilot\nWren,Helm,55\n"
    )["dance"]
    assert section["weapons"][0]["strength"] == 4
    assert section["classes"][0]["weapons"] == ["prow Hailer"]
    assert section["classes"][0]["components"] == ["barracks"]
    assert section["ships"] == [
        {"name": "Wren", "class": "Wren", "crew": 40}
        | {"officers": [{"name": "Helm", "skills": {"pilot": 55}}]}
    ]


def test_a_unit_has_a_row_for_each_kind_of_model():
    library = imported(
        "Unit,Model,Qty,WS,BS,S,T,W,I,A,Ld,Sv,Wargear\n"
        "First,Rating,9,3,3,3,3,1,3,1,7,-,Scattergun\n"
        ",Bosun,1,4,3,3,3,1,3,2,8,4+/5++,pistol; fist; whistle\n"
        "Second,Bosun,1,4,4,3,3,1,3,2,8,4+,\n"
        "Second,marines,5,,,,,,,,,,\n\n"
        'Weapon,Range,S,AP,Type\nScattergun,12",3,-,Assault 2\n'
    )
    section = library["boarding"]
    assert [each["name"] for each in section["profiles"]] == ["Rating", "Bosun", "Bosun (Second)"]
    assert [section["profiles"][1][key] for key in ("save", "invulnerable")] == [4, 5]
    assert [section["weapons"][0][key] for key in ("range", "shots", "ap")] == [12, 2, 7]
    assert [each["models"] for each in section["units"]] == [
        [
            {"count": 9, "profile": "Rating", "weapons": ["Scattergun"]},
            {"profile": "Bosun", "weapons": ["pistol", "fist"]},
        ],
        [{"profile": "Bosun (Second)"}, {"count": 5, "profile": "marines"}],
    ]
    assert "'whistle' at row 3, column M" in told(library)


def test_units_can_be_a_line_each():
    stats = imported("Name,Models,WS,BS,S,T\nRatings,10,2,2,3,3\n")["boarding"]
    assert stats["units"] == [{"name": "Ratings", "models": [{"count": 10, "profile": "Ratings"}]}]
    listed = imported('Unit,Models\nFirst,"9 marines, 1 marine with plasma"\n', "boarding")
    assert len(listed["boarding"]["units"][0]["models"]) == 2


def test_a_fleet_is_its_rows():
    section = imported(
        "Name,Qty,Wing,Mobility,Firepower,Defence,EW\n"
        "Monitor,2,1st wing,1,3,2,0\nfrigate,6,Screen,,,,\nMonitor,1,3,,,,\n"
    )["fleet"]
    assert section["unit_types"][0]["firepower"] == 3
    assert section["fleets"] == [
        {"name": "navy", "screen": ["6 frigate"], "wing1": ["2 Monitor"], "wing3": ["1 Monitor"]}
    ]


def test_the_rows_of_a_fleet_can_be_apart():
    rows = "Home,cruiser,4,Wing 1\n,frigate,3,screen\nAway,heavy,2,reserve\nHome,heavy,1,wing 2"
    assert imported(f"Fleet,Unit,Count,Element\n{rows}")["fleet"]["fleets"] == [
        {"name": "Home", "screen": ["3 frigate"], "wing1": ["4 cruiser"], "wing2": ["1 heavy"]},
        {"name": "Away", "reserve": ["2 heavy"]},
    ]


def test_a_ship_may_have_any_name():
    for game, name in ("void", "Frigate 1"), ("dance", "Raider 1"), ("void", "=1+1"):
        assert imported(f"Name,Class\n{name},frigate", game)[game]["ships"][0]["name"] == name


@pytest.mark.parametrize("is_workbook", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_a_template_imports_as_its_own_game(game, is_workbook):
    library = imported(template(game_entry(game), is_workbook))
    assert library[game][game_entry(game).library.pieces[-1].key][0]["name"] == "Example"
    assert "Left out" not in told(library)


def one_ship(hull, change=None):
    return workbook(change, Ships=[["Name", "Class", "Hull"], ["Wren", "frigate", hull]])


def hull_in(raw):
    return imported(raw, "void")["void"]["ships"][0]["hull"]


def test_a_formula_gives_its_saved_value_and_a_number_shown_as_a_date_is_kept():
    raw = one_ship("=3+4")
    empty = b"<v></v>" if b"<v></v>" in zipfile.ZipFile(io.BytesIO(raw)).read(SHEET) else b"<v/>"
    assert hull_in(edited(raw, empty, b"<v>7</v>")) == 7
    assert hull_in(one_ship(8, lambda sheet: setattr(sheet["C2"], "number_format", "d-mmm"))) == 8


SHEET = "xl/worksheets/sheet1.xml"


def test_the_size_that_a_sheet_claims_is_ignored():
    for size in b"A1:XFD1048576", b"A1:A1":
        assert hull_in(edited(one_ship(6), b"A1:C2", size)) == 6


END = b"</sheetData>"
WIDE_ROWS = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 200))
BAD = {
    r"sheet 'Ships', row 2, column C: hull: must be a whole number": one_ship("lots"),
    r"row 2, column C: has been turned into a date": one_ship(datetime(2020, 4, 6)),
    r"row 2, column C: is a formula with no saved value": one_ship("=3+4"),
    r"row 2, column C: holds the error #REF!": one_ship("#REF!"),
    r"row 2, column C: .*made it a date": "Name,Class,Hull\nWren,frigate,04-Jun",
    r"row 2, column B: .*Did you mean 'frigate'": "Name,Class\nWren,frigte",
    r"row 2, column C: .*needs a mount": "Name,Class,Weapons\nWren,frigate,lance",
    r"row 2, column D: gives 'hull' as '6'": "Name,Class,Hull,HP\nWren,frigate,5,6",
    r"row 2, column D: is past the last heading": "Name,Class,Guns\nA,raider,hangar, prow lance",
    r"row 2: a quote": 'Name,Class\n"Wren,frigate\nHeron,raider',
    r"line 2: .*Save it as UTF-8": "Name,Class\nÉpée,frigate".encode("cp1252"),
    r"has no table of ships or units": "Date,Paid\n1,2",
    r"is an old Excel file.*Save As": b"\xd0\xcf\x11\xe0" + bytes(99),
    r"limit of 1,000 filled rows": "Name,Class\n" + "Wren,frigate\n" * 1000,
    r"limit of 30,000 filled cells": ("x," * 100 + "\n") * 301,
    r"limit of 500 entries": "Class,Count\n" + "frigate,60\n" * 9,
    r"has too many blank cells": edited(one_ship(6), END, WIDE_ROWS + END),
    r"over the limit of 4 MB": edited(one_ship(6), END, b" " * 5_000_000 + END),
    r"over 150,000 filled or formatted": edited(one_ship(6), END, b"<row/>" * 150_000 + END),
    r"over 400,000 XML tags": edited(one_ship(6), END, b"<a/>" * 400_000 + END),
    r"is damaged, or": edited(one_ship(6), END, b"<a>" * 300 + b"</a>" * 300 + END),
    r"is damaged": edited(one_ship(6), END, b""),
}


@pytest.mark.parametrize("message", BAD)
def test_a_mistake_is_named_with_its_cell(message):
    with pytest.raises(VoidmindError, match=f"^navy.*{message}"):
        imported(BAD[message], "void")


def test_it_asks_for_the_game_if_the_columns_fit_several():
    with pytest.raises(VoidmindError, match=r"would fit void or dance.*--game void"):
        imported("Name,Class,Hull,Shields,Armour\nWren,frigate,5,2,1")


def test_a_unit_in_a_heading_is_checked():
    with pytest.raises(VoidmindError, match="is in inches"):
        imported(CLEAN.replace("Speed", "Speed (in)"))
