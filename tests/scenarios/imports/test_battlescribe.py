"""Reading BattleScribe's files: their forms, links, modifiers, neighbours and limits."""

import json
import zipfile
from xml.etree import ElementTree

import oversized_files
import pytest
from list_samples import (
    ARMY,
    FLEET,
    SHIPS,
    SYSTEM,
    UNITS,
    catalogue,
    entry,
    group,
    link,
    profile,
    roster,
    selection,
    tag,
    zipped,
)
from support.importing import by_name, imported, upload

from voidmind.scenarios import VoidmindError
from voidmind.scenarios.imports.batch import Upload
from voidmind.scenarios.imports.importing import import_files

HULL = profile("Hull", "Ship", "Cruiser|6|20|45|1|5+|2")


def gun(strength):
    return profile("Prow Lance", "Armament", f"30|{strength}|Front")


def as_json(node):
    """New Recruit's form, in which a number is a number."""
    found = {k: int(v) if v.isdecimal() else v for k, v in node.attrib.items()}
    text = (node.text or "").strip()
    found |= {"$text": int(text) if text.isdecimal() else text} if text else {}
    return found | {each.tag: list(map(as_json, each)) for each in node}


FORMS = {
    "zipped": lambda text: zipped({"a.ros": text.encode()}),
    "zipped on a Mac": lambda text: zipped({"__MACOSX/._a.ros": b"\0", "a.ros": text.encode()}),
    "UTF-16": lambda text: f'<?xml version="1.0" encoding="UTF-8"?>{text}'.encode("utf-16"),
    "with a mark and a comment": lambda text: f"\ufeff\r\n<!-- a -->{text}".encode(),
    "in a namespace": lambda text: text.replace("<roster ", '<roster xmlns="urn:a" '),
    "with its costs spelt otherwise": lambda text: text.replace('"pts"', '" Pts."'),
    "JSON": lambda text: json.dumps({"roster": as_json(ElementTree.fromstring(text))}),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("text", [FLEET, ARMY], ids=["fleet", "army"])
def test_a_roster_is_the_same_in_every_form(form, text):
    assert imported(FORMS[form](text)) == imported(text)


def guns_of(*inner):
    return imported(catalogue("A", entry("Ship", HULL, *inner)))["torpedo"]["classes"][0]["guns"]


@pytest.mark.parametrize(
    ("names", "default", "strength"),
    [(("A", "B", "C"), "C", 3), (("A", "B", "Standard"), "gone", 3), (("A", "B", "C"), "gone", 2)],
)
def test_a_choice_takes_its_default_or_its_standard_or_what_is_free(names, default, strength):
    options = [entry(name, gun(n), cost=-5 * (n == 1)) for n, name in enumerate(names, 1)]
    assert guns_of(group("G", *options, least=1, default=default)) == [f"prow lance {strength}@30"]


@pytest.mark.parametrize(("least", "strength"), [(0, 1), (1, 3), (2, 5)])
def test_a_modifier_counts_only_what_is_standard(least, strength):
    repeat = tag("repeat", field="selections", scope="Ship", childId="Lens", value=1, repeats=1)
    more = tag("modifier", repeat, type="increment", field="Firepower/Str", value=2)
    lance = profile("Prow Lance", "Armament", "30|1|Front", more)
    assert guns_of(lance, entry("Lens", least=least)) == [f"prow lance {strength}@30"]


def test_a_condition_on_the_army_does_not_hold():
    condition = tag("condition", type="equalTo", field="selections", scope="force", value=0)
    more = tag("modifier", condition, type="set", field="Firepower/Str", value=9)
    assert guns_of(profile("Prow Lance", "Armament", "30|1|Front", more)) == ["prow lance 1@30"]


def test_a_circle_of_links_is_followed_once():
    assert guns_of(entry("Mount", gun(2), link("Ship", 1), least=1)) == ["prow lance 2@30"]


def test_neighbours_are_found_by_id_and_the_latest_wins(tmp_path):
    (tmp_path / "ships.cat").write_text(SHIPS, "utf-8")
    newer = SYSTEM.replace('id="system"', 'id="system" revision="10"').replace(">5<", ">8<")
    (tmp_path / "a.gstz").write_bytes(zipped({"x.gst": newer.encode()}))
    (tmp_path / "b.gst").write_text(SYSTEM.replace('id="system"', 'id="system" revision="9"'))
    (tmp_path / "broken.catz").write_bytes(b"PK\x03\x04")
    library = import_files([Upload.read(tmp_path / "ships.cat")]).library
    assert library.as_data()["torpedo"]["classes"][0]["torpedoes"] == 8


def test_what_needs_a_missing_file_is_left_out_and_the_file_is_named():
    found = import_files([upload(SHIPS)])
    assert found.contents["torpedo"]["classes"] == ["Wren"]
    assert "needs its game system (a .gst file, id system)" in found.library.notes[0]
    assert "left out 'Heron' (partly in a missing file)" in found.library.notes[1]


def test_a_list_takes_its_entries_from_a_linked_catalogue():
    text = catalogue(
        "List", link("Heron"), tag("catalogueLink", name="Stores", targetId="Marsh Fleet")
    )
    assert list(by_name(imported(text, SHIPS)["torpedo"]["classes"])) == ["Heron"]
    with pytest.raises(VoidmindError, match="needs the catalogue 'Stores'"):
        imported(text)


def test_files_for_two_games_make_one_library():
    found = import_files([upload(each) for each in (SYSTEM, UNITS, FLEET)])
    assert found.library.name == "Wardens and Marsh Patrol"
    assert set(found.contents) == {"boarding", "torpedo"}


def test_a_long_note_is_split_and_loses_no_name():
    names = [f"Extra thing number {n} of many" for n in range(150)]
    found = import_files([upload(roster("A", selection("S", HULL, *map(selection, names))))])
    said = " ".join(each.removeprefix("... ") for each in found.library.notes)
    assert all(f"'{each}'" in said for each in names)


LATER = roster("A", selection("B", profile("B", "Later", '6"|3+|3+|4|4|1|1|7|3+')), system="Ninth")
PACKED = zipped({"a.ros": FLEET.encode()})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LATER, "is for another edition or game, Ninth. Its stats are M, WS"),
        (roster("A"), "holds no stats of any ship or unit"),
        (FLEET[:-40], r"file, line \d+: is damaged or cut short"),
        (PACKED[:-30], "is a zip that is damaged or cut short"),
        (zipped({"a.ros": b"", "b.ros": b""}), "is a zip of 2 files"),
        (zipped({f"{n}.ros": b"" for n in range(1001)}), "over 1,000 files"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>' + FLEET, "has a DOCTYPE"),
        ("<roster >" + "<a>" * 70 + "</a>" * 70 + "</roster>", "nested over 64 deep"),
        ("Dear diary", "isn't a file that can be imported"),
        ("", "is empty"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(VoidmindError, match=message):
        import_files([upload(content)])


def test_a_zip_that_understates_its_size_is_refused():
    size = len(FLEET.encode()).to_bytes(4, "little")
    with pytest.raises(VoidmindError, match="damaged"):
        import_files([upload(PACKED.replace(size, (9).to_bytes(4, "little")))])


def test_a_zip_is_not_unpacked_past_the_limit(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.rosz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.ros", bytes(33 * 2**20))
    with pytest.raises(VoidmindError, match="32 MB when unzipped"):
        import_files([Upload.read(path)])


@pytest.mark.parametrize(
    ("name", "message"),
    [("link-bomb.cat", "once its links are followed"), ("link-chain.cat", "over 24 links deep")],
)
def test_links_are_followed_only_so_far(name, message, tmp_path):
    with pytest.raises(VoidmindError, match=message):
        import_files([Upload.read(oversized_files.write(tmp_path / name))])


def test_the_wrong_game_is_refused():
    with pytest.raises(VoidmindError, match="Gothic ships, which are for torpedo run, not void"):
        import_files([upload(FLEET)], "void")


@pytest.mark.parametrize(
    ("name", "game", "key", "count"),
    [
        ("gothic-imperium.catz", "torpedo", "classes", 44),
        ("gothic-chaos.catz", "torpedo", "classes", 26),
        ("fifth-marines.catz", "boarding", "units", 24),
        ("heresy-roster.rosz", "boarding", "units", 10),
    ],
)
def test_real_files_import(shared, name, game, key, count):
    assert len(import_files([Upload.read(shared / "lists" / name)]).contents[game][key]) == count
