import pytest
from support.libraries import NAVY, write

from voidmind.scenarios import VoidmindError, all_games
from voidmind.scenarios.files.documents import Document, read_document
from voidmind.scenarios.library import UserLibrary, read_library
from voidmind.scenarios.library.checking import check_library, check_rule_set
from voidmind.scenarios.missions.rule_sets import shipped_sets


def test_a_sound_library_passes_and_reads_back(tmp_path):
    check_library(library := read_library(write(tmp_path / "navy.yaml", NAVY)))
    data = library.as_data()
    assert list(data) == ["library", "version", "void", "fleet", "boarding", "dance", "torpedo"]
    assert read_library(write(tmp_path / "again.yaml", data)).as_data() == data


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 2", "version: 3", "reads up to 2"),
        ("dance:", "danse:", "Did you mean 'dance'"),
        ("special: [Searing]", "special: [Seering]", "Did you mean 'Searing'"),
        ("like: Old Lunar, armour: 3", "like: Barge", "must come earlier"),
        ("name: Barge, hull: 4,", "name: Barge,", r"classes\[3\].hull: is missing"),
        ("name: Spare", "name: searing", "is used twice"),
        ("crew: {strength: 2}", "hull_left: 50", r"ships\[1\].hull_left: is above"),
        ("name: Helm, agility", "agility", "name: is missing"),
        ("then: {damage: 2}", "then: {forbid: [dancing]}", "isn't a kind of move"),
        ("Lunar, like: Old Lunar, armour: 4", "Lunar, like: Old Lunar, type: defence", "must be 0"),
        ("8 Armsman", "8 Armsmun", "Did you mean 'Armsman'"),
        ("range: 6, strength: 2,", "range: 6,", r"weapons\[2\].strength: is missing"),
        ("use: Admiral", "use: Amiral", "Did you mean 'Admiral'"),
        ("effect: attack, ", "", r"tactics\[1\].effect: is missing"),
    ],
)
def test_a_mistake_is_traced_to_its_line(tmp_path, old, new, message):
    line = NAVY[: NAVY.index(old)].count("\n") + 1
    with pytest.raises(VoidmindError, match=rf"navy.yaml, line {line}: .*{message}"):
        check_library(read_library(write(tmp_path / "navy.yaml", NAVY.replace(old, new, 1))))


def test_a_library_may_hold_more_than_a_scenario():
    types = [{"name": f"Type {n}", "ew": n % 4} for n in range(14)]
    guns = [{"name": f"Gun {n}", "strength": 3} for n in range(150)]
    data = {"library": "Big", "fleet": {"unit_types": types}, "boarding": {"weapons": guns}}
    check_library(UserLibrary.read(Document(data, "big")))
    del guns[-1]["strength"]
    with pytest.raises(VoidmindError, match=r"weapons\[150\].strength"):
        check_library(UserLibrary.read(Document(data, "big")))


def test_a_librarys_limits_are_higher_but_hold(tmp_path):
    text = "library: Big\n" + "# a long comment\n" * 20_000
    assert read_library(write(tmp_path / "big.yaml", text)).name == "Big"
    with pytest.raises(VoidmindError, match="over the limit of 1024 kB"):
        read_library(write(tmp_path / "big.yaml", text * 4))


def test_every_shipped_set_of_house_rules_passes():
    for entry in all_games():
        for path in shipped_sets(entry).values():
            assert entry in check_rule_set(read_document(path))


def test_a_set_of_house_rules_is_checked_in_its_game(tmp_path):
    text = "game: void\nhouse_rules:\n  - then: {forbid: [dancing]}\n"
    with pytest.raises(VoidmindError, match=r"line 3: house_rules\[1\].then.forbid"):
        check_rule_set(read_document(write(tmp_path / "set.yaml", text)))
