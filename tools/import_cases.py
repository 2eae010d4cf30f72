"""The fuzzer's cases for `voidmind import`: a damaged file, with a sound force to fight."""

# pyright: reportMissingImports=false
import copy
import csv
import io
import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import list_samples
from mutations import ODD_VALUES, mutate_bytes, mutate_data, written
from openpyxl import Workbook

from voidmind.scenarios import Scenario, VoidmindError
from voidmind.scenarios.imports.batch import Upload
from voidmind.scenarios.imports.fights import fight_between
from voidmind.scenarios.imports.importing import import_files

Reading = Callable[[], Scenario]

_GUN = {"strength": 3, "damage": "1d10+2", "crit": 5, "range": 6}
_ITEMS = [
    {"name": name, "type": kind, "system": system}
    for name, kind, system in (
        ("Hailer", "shipWeapon", _GUN | {"type": "Macrocannon", "location": "Port"}),
        ("Needle", "shipWeapon", _GUN | {"class": "lance", "side": "prow", "condition": "damaged"}),
        ("Tubes", "shipWeapon", {"type": "Torpedo Tubes", "strength": 2, "location": "Keel"}),
        ("Hot Torpedo", "shipWeapon", {"type": "Warhead", "damage": "2d10+9", "range": 40}),
        ("Plates", "shipComponent", {"effect": "+3 Morale", "modifiers": {"armour": 1}}),
        ("Void Shield", "shipComponent", {"modifiers": {"voidShields": 2}}),
    )
]
_NUMBERS = {"speed": 8, "detection": 15, "armour": 18, "turretRating": 2}
_HULL, _MORALE = {"max": 40, "value": 31}, {"max": 98, "value": 70}
_FLAT = _NUMBERS | {
    "hullType": "frigate", "manoeuvrability": 20, "hullIntegrity": _HULL,
    "crew": {"population": 88, "crewRating": 40, "morale": _MORALE},
}  # fmt: skip
_NESTED = {
    "hull": {"class": "lightCruiser", "integrity": _HULL},
    "engineering": _NUMBERS | {"maneuverability": 15, "shields": 1},
    "crew": {"count": {"max": 100, "value": 90}, "morale": _MORALE, "skill": "veteran"},
}
_ACTORS = [
    {"name": "Wren", "type": "starship", "system": _FLAT, "items": _ITEMS},
    {"name": "Heron", "type": "ship", "system": _NESTED, "items": _ITEMS},
]
_SHEETS = {
    "void": "Name;Class;Qty;Hull;Damage;Weapons\nWren;Heron-class frigate;1;4/6;1d5+1;"
    "2x dorsal Ember lance\nPicket;raider;2;;;",
    "fleet": "Name;Qty;Wing;Mobility;Firepower;Defence\nMonitor;2;1st wing;1;3;2\n"
    "frigate;6;Screen;;;",
    "boarding": "Unit;Model;Qty;WS;S;T;Sv;Wargear\nFirst;Rating;4;3;3;4(5);-;Scattergun\n"
    ";Bosun;1;4;3;3;4+/5++;bolter, bolt pistol, fist\n\nWeapon;Range;S;AP;Type\n"
    "Scattergun;12;3;-;Assault 2",
    "dance": "Name;Type;Speed;Hull Integrity;Crew rating;Weapon 1;Components\n"
    "Wren;Light Cruiser;7 VU;50/60;Crack (40);lance (prow);barracks\n\n"
    "Ship;Officer;Pilot\nWren;Helm;55",
    "torpedo": "Name;Type/Hits;Speed;Armour;Armament;Range/Speed;Firepower/Str;Fire Arc\n"
    "Heron;Cruiser/7;25cm;6+/5+;Port lance battery;30cm;3;Left\n;;;;Prow torpedoes;30cm;5;Front\n"
    ";;;;Keel bays;Fighters: 25cm;2;-",
}


def _fight(uploads: list[Upload], game: str | None, folder: Path) -> Scenario:
    try:
        imported = import_files(uploads, game)
    except VoidmindError as error:
        is_ours = re.search(rf": ({'|'.join(_SHEETS)}|library|notes)\b[\w.\[\]]*: ", str(error))
        assert not is_ours, f"it made a library that isn't valid: {error}"
        raise
    imported.as_file(folder / "library.yaml")
    return fight_between(imported)


def _with_a_value_changed(text: str, random: Random) -> str:
    """An attribute or a characteristic, to an odd value or to another of the file's."""
    values = list(re.finditer(r'(?<==")[^"]*(?=")|(?<=>)[^<]+(?=</)', text))
    found, odd = random.choice(values), re.sub('[<&"]', "", str(random.choice(ODD_VALUES)))
    new = random.choice([odd, random.choice(values)[0]])
    return text[: found.start()] + new + text[found.end() :]


def list_case(samples: int, random: Random, folder: Path) -> Reading:
    """A damaged roster or catalogue is imported along with two sound forces."""
    name, text, roster = random.choice(list_samples.SAMPLES)
    for _ in range(random.choice([1, 2, 4, 8])):
        text = _with_a_value_changed(text, random)
    path = written(folder / name, text, random, random.random() < 0.2)
    if random.random() < 0.25:
        zipped = list_samples.zipped({name: path.read_bytes()})
        path.write_bytes(mutate_bytes(zipped, random) if random.random() < 0.5 else zipped)
    uploads = [Upload(name, path.read_bytes()), Upload("sound.ros", roster.encode())]
    if name.endswith(".cat"):
        uploads += [uploads[1], Upload("system.gst", list_samples.SYSTEM.encode())]
    return partial(_fight, uploads, None, folder)


def actor_case(samples: int, random: Random, folder: Path) -> Reading:
    data, is_bytes = copy.deepcopy(random.choice(_ACTORS)), random.random() < 0.2
    for _ in range(0 if is_bytes else random.choice([1, 2, 4])):
        mutate_data(data, random)
    path = written(folder / "case.json", json.dumps(data, indent=1), random, is_bytes)
    uploads = [Upload.read(path), Upload("sound.json", json.dumps(_ACTORS[0]).encode())]
    return partial(_fight, uploads, random.choice(["void", "dance"]), folder)


def _workbook(rows: list[list[str]]) -> bytes:
    book, saved = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(["".join(filter(str.isprintable, each)) for each in row])
    book.save(saved)
    return saved.getvalue()


def sheet_case(samples: int, random: Random, folder: Path) -> Reading:
    """Some cells get an odd value, or another cell's."""
    game, sound = random.choice(list(_SHEETS.items()))
    rows = [line.split(";") for line in sound.splitlines()]
    cells = [cell for row in rows for cell in row]
    for row in random.choices(rows, k=random.choice([1, 1, 2, 4])):
        odd = random.choice([str(random.choice(ODD_VALUES)), random.choice(cells), ""])
        row[random.randrange(len(row))] = odd
    if random.random() < 0.25:
        path, raw = folder / "case.xlsx", _workbook(rows)
        path.write_bytes(mutate_bytes(raw, random) if random.random() < 0.3 else raw)
    else:
        csv.writer(text := io.StringIO(), delimiter=random.choice(",;\t")).writerows(rows)
        path = written(folder / "case.csv", text.getvalue(), random, random.random() < 0.2)
    return partial(_fight, [Upload.read(path), Upload("sound.csv", sound.encode())], game, folder)
