import json
import math
from pathlib import Path

import pytest

from voidmind.app.cli import main
from voidmind.scenarios import load
from voidmind.scenarios.decks import DeckError, check_deployment, import_map, read_deck, vtt
from voidmind.scenarios.documents import read_document


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


# Two rooms and a corridor, with an outer door, and a pocket of walled rock beside the corridor.
WALLS = [
    [(7, 4), (7, 2), (2, 2), (2, 4)],
    [(2, 5), (2, 8), (7, 8), (7, 5), (11, 5), (11, 7), (15, 7), (15, 3), (11, 3), (11, 4), (7, 4)],
    [(7, 2), (11, 2), (11, 3)],
]
DOORS = [((2, 4), (2, 5)), ((7, 4), (7, 5)), ((11, 4), (11, 5))]
FLOOR = 30 + 4 + 16


def a_map(walls=WALLS, doors=DOORS, size=(18, 10), origin=(0, 0), move=lambda x, y: (x, y), **more):
    def points(line):
        return [dict(zip("xy", move(*point), strict=True)) for point in line]

    size, origin = (dict(zip("xy", each, strict=True)) for each in (size, origin))
    return {
        "format": 0.2,
        "resolution": {"map_origin": origin, "map_size": size},
        "line_of_sight": [points(wall) for wall in walls],
        "portals": [{"bounds": points(door), "closed": True} for door in doors],
        "image": "",
    } | {key: [points(line) for line in lines] for key, lines in more.items()}


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def saved(data, name="map.dd2vtt"):
        Path(name).write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        return name

    return saved


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(["import-map", *map(str, arguments)])
        out, err = capsys.readouterr()
        return stopped.value.code, out + err

    return run


def doors_of(deck):
    return sum(door for *_, door in deck.graph.edges(data="door"))


def test_the_interior_is_found_and_rock_left_out(saved):
    imported = import_map(saved(a_map()))
    deck = imported.deck
    assert (deck.width, deck.height, len(deck.graph), doors_of(deck)) == (13, 6, FLOOR, 2)
    assert deck.area_names == ("Control Room", "Engine Room", "Corridor 1")
    assert deck.reactor
    assert (imported.turned, imported.notes) == (False, ())


@pytest.mark.parametrize(
    "same",
    [
        a_map(origin=(20, -7), move=lambda x, y: (x + 20, y - 7)),
        a_map(move=lambda x, y: (x + 0.3 * math.sin(x + y), y + 0.3 * math.cos(x * y))),
        a_map(move=lambda x, y: (x + 0.5, y + 0.5)),
        a_map(size=(13, 6), move=lambda x, y: (x - 2, y - 2)),
        a_map([*WALLS, box(30, 0, 60, 30)], [*DOORS, ((30, 4), (30, 5))]),
        a_map(
            [*WALLS, [(7, 4), (7, 4.6)], [(7, 4.9), (7, 5)]],
            [DOORS[0], ((7, 4.6), (7, 4.9)), DOORS[2]],
        ),
        a_map() | {"image": "QUJD" * 2_000_000, "objects_line_of_sight": None},
        json.dumps(a_map(), indent=2).encode("utf-16"),
        json.dumps(a_map()).encode("utf-8-sig"),
    ],
    ids=["origin", "wobbly", "mid-square", "tight", "crop", "slit", "picture", "utf-16", "bom"],
)
def test_the_same_map_however_it_is_exported(saved, same):
    assert import_map(saved(same)).deck.text == import_map(saved(a_map())).deck.text


def test_keys_may_be_in_any_case(saved):
    shouted = json.dumps(a_map()).upper().replace("TRUE", "true").replace("_", " ")
    assert import_map(saved(shouted.encode())) == import_map(saved(a_map()))


def test_a_crop_cuts_through_a_room(saved):
    assert len(import_map(saved(a_map(size=(13, 10)))).deck.graph) == FLOOR - 8


def test_a_corridor_may_run_off_the_edge(saved):
    walls = [[(4, 0), (4, 2), (1, 2), (1, 7), (12, 7), (12, 2), (5, 2), (5, 0)]]
    assert len(import_map(saved(a_map(walls, []))).deck.graph) == 57


def test_a_crack_in_a_joint_is_closed_and_a_doorway_is_not(saved):
    outer = [(1, 4.6), (1, 9), (12, 9), (12, 1), (1, 1), (1, 4.4)]
    inner = [[(6.5, 1), (6.5, 4.5)], [(6.5, 5.5), (6.5, 9)]]
    deck = import_map(saved(a_map([outer, *inner], []))).deck
    assert (len(deck.graph), len(deck.area_names)) == (88, 2)


def test_a_tall_map_is_turned_and_not_mirrored(saved):
    tall = import_map(saved(a_map(size=(10, 18), move=lambda x, y: (10 - y, x))))
    assert tall.turned
    assert tall.deck.text == import_map(saved(a_map())).deck.text


def test_a_corridor_is_dug_to_an_edge_that_the_floor_misses(saved):
    imported = import_map(saved(a_map(size=(36, 10), move=lambda x, y: (2 * x, y))))
    assert any("corridor is dug" in note for note in imported.notes)
    assert len(imported.deck.graph) > 2 * FLOOR


def test_objects_give_cover_and_other_levels_are_reported(saved):
    hut = box(16, 1, 18, 9), [(16, 4), (18, 4)]
    source = a_map([*WALLS, hut[0]], [*DOORS, hut[1]], objects_line_of_sight=[box(3, 3, 4, 4)])
    imported = import_map(saved(source))
    squares = imported.deck.graph.nodes(data=True)
    assert [at for at, data in squares if data["cover"] and data["room"] == "control"] == [(1, 1)]
    assert "left out (1)" in imported.notes[0]


@pytest.mark.parametrize("scale", [0.5, 0.6, 0.75, 1.5, 2])
def test_a_scale_keeps_both_rooms_and_the_way_between(saved, scale):
    deck = import_map(saved(a_map()), scale).deck
    assert abs(deck.width - 13 * scale) <= 1.5
    assert {"Control Room", "Engine Room"} <= set(deck.area_names)


def test_doors_past_the_limit_become_gaps(saved):
    doors = [((x, 0), (x, 10)) for x in range(2, 24, 2)]
    imported = import_map(saved(a_map([box(0, 0, 24, 10)], doors, (24, 10))))
    assert doors_of(imported.deck) == 96
    assert "now gaps (14)" in imported.notes[-1]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (a_map([], []), "no interior"),
        (a_map([[(1, 1), (9, 1), (9, 8)]], []), "Close the gaps"),
        (a_map([box(1, 1, 3, 3)], []), "only 4 squares.*Raise --scale"),
        (a_map([box(1, 1, 41, 31)], [], (42, 32)), "1,200 floor squares.*--scale 0.75"),
        (a_map(size=(9000, 9000)), "too large.*only a part"),
        (a_map(size=(0, 10)), "map_size: must be more than 0"),
        (a_map([[(1, 1), (math.nan, 2)]]), r"line_of_sight\[1\]\[2\]: must hold x and y"),
        (a_map() | {"line_of_sight": 3}, "line_of_sight: must be a list"),
        (a_map() | {"portals": [{}]}, r"portals\[1\].bounds"),
        ({"name": "x"}, "isn't a Universal VTT map"),
        (b"\x89PNG\r\n\x1a\n\0\0", "isn't a Universal VTT map"),
        (b"", "is empty"),
        (json.dumps(a_map()).encode()[:-3], "line 1: .*end of the file is missing"),
        (b'{"a":' + b"[" * 200_000 + b"}", "nested over 16"),
        (b'{"portals": [],\n"portals": []}', "line 2: 'portals' is already given on line 1"),
        (a_map([[(0, n / 9), (400, n / 9)] for n in range(999)], [], (400, 400)), "too many walls"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_map_that_cannot_be_used_says_why(saved, source, message):
    with pytest.raises(DeckError, match=rf"^map\.dd2vtt.*{message}"):
        import_map(saved(source))


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_TEXT_BYTES", "MAX_POINTS"])
def test_limits(saved, monkeypatch, limit):
    monkeypatch.setattr(vtt, limit, 10)
    with pytest.raises(DeckError, match=r"over .*Export"):
        import_map(saved(a_map()))


def check(file):
    with pytest.raises(SystemExit) as stopped:
        main(["check", file])
    return stopped.value.code


@pytest.mark.parametrize("out", ["ship.yaml", "ship.json"])
def test_the_command_writes_a_scenario(saved, run, out):
    status, printed = run(saved(a_map(), "no: #1.uvtt"), "--out", out, "--json")
    found, scenario = json.loads(printed), read_document(Path(out)).data
    assert (status, found["squares"], found["doors"], found["rooms"]) == (0, FLOOR, 2, 2)
    assert (scenario["game"], scenario["name"], load(out).file.front.name) == (
        "boarding",
        "no: #1",
        "LEFT",
    )
    deck, units = read_deck(scenario["deck"]), scenario["defender"]["units"]
    assert deck == import_map("no: #1.uvtt").deck
    check_deployment(
        deck, int(scenario.get("rulings", {}).get("deployment_distance", 13)), len(units)
    )
    assert check(out) == 0


def test_a_small_map_lowers_the_deployment_distance(saved, run):
    assert run(saved(a_map([box(1, 1, 6, 5)], [])), "--out", "ship.yaml")[0] == 0
    assert 0 < int(read_document(Path("ship.yaml")).data["rulings"]["deployment_distance"]) < 13
    assert check("ship.yaml") == 0


def test_the_command_overwrites_only_when_forced_and_never_the_map(saved, run):
    source, out = saved(a_map()), saved(b"mine", "ship.yaml")
    assert "--force" in run(source, "--out", out)[1]
    assert "is the map itself" in run(source, "--out", source, "--force")[1]
    assert run(source, "--out", out, "--force", "--scale", "nan")[0] == 2
    assert Path(out).read_text() == "mine"
    assert "50 floor squares, 2 doors and 2 rooms" in run(source, "--out", out, "--force")[1]


@pytest.mark.parametrize(
    ("name", "expected"), [("tomb", (39, 15, 384, 4, False)), ("red-tower", (12, 10, 82, 4, True))]
)
def test_real_maps(shared, name, expected):
    imported = import_map(shared / "maps" / f"{name}.dd2vtt")
    deck = imported.deck
    assert (deck.width, deck.height, len(deck.graph), doors_of(deck), imported.turned) == expected


def test_a_real_map_without_walls(shared):
    with pytest.raises(DeckError, match="no interior"):
        import_map(shared / "maps" / "no-walls.dd2vtt")
