"""Small made-up BattleScribe files, and the means to write more, for the tests and the fuzzer."""

import io
import zipfile
from collections.abc import Mapping
from xml.sax.saxutils import escape, quoteattr

_STATS = {
    "Ship": ("Type", "Hits", "Speed", "Turns", "Shields", "Armour", "Turrets"),
    "Armament": ("Range/Speed", "Firepower/Str", "Fire Arc"),
    "Unit": ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv"),
    "Walker": ("WS", "BS", "S", "Front", "Side", "Rear", "I", "A"),
    "Vehicle": ("BS", "Front", "Side", "Rear"),
    "Later": ("M", "WS", "BS", "S", "T", "W", "A", "Ld", "Save"),
    "Weapon": ("Range", "Strength", "AP", "Type"),
    "Wargear": ("Description",),
}


def tag(kind: str, /, *inner: str, **values: object) -> str:
    """Each inner tag goes in the list for its kind, as `rule` does in `rules`."""
    lists: dict[str, str] = {}
    for each in inner:
        key = each[1:].partition(" ")[0].replace("Entry", "Entrie").replace("EntrieG", "EntryG")
        lists[f"{key}s"] = lists.get(f"{key}s", "") + each
    body = "".join(f"<{key}>{each}</{key}>\n" for key, each in lists.items())
    attributes = " ".join(f"{key}={quoteattr(str(each))}" for key, each in values.items())
    return f"<{kind} {attributes}>{body}</{kind}>"


def profile(name: str, kind: str, stats: str, *inner: str) -> str:
    pairs = zip(_STATS[kind], stats.split("|"), strict=True)
    found = (
        f'<characteristic name="{k}" typeId="{k}">{escape(v)}</characteristic>' for k, v in pairs
    )
    return tag("profile", *found, *inner, name=name, typeName=kind, id=f"p:{name}")


def rule(name: str) -> str:
    return tag("rule", name=name)


def _limits(least: int, most: int) -> list[str]:
    given = {kind: each for kind, each in {"min": least, "max": most}.items() if each}
    return [
        tag("constraint", type=k, value=n, scope="parent", field="selections")
        for k, n in given.items()
    ]


def entry(name: str, *inner: str, cost: int = 0, least: int = 0, type: str = "upgrade") -> str:
    price = tag("cost", name="pts", typeId="points", value=cost)
    return tag("selectionEntry", *inner, price, *_limits(least, 0), name=name, id=name, type=type)


def group(name: str, *inner: str, least: int = 0, most: int = 0, default: str = "") -> str:
    limits = _limits(least, most)
    return tag(
        "selectionEntryGroup", *inner, *limits, name=name, id=name, defaultSelectionEntryId=default
    )


def link(name: str, least: int = 0) -> str:
    return tag("entryLink", *_limits(least, 0), name=name, id=f"l:{name}", targetId=name)


def catalogue(name: str, *inner: str, system: str = "system") -> str:
    return tag("catalogue", *inner, id=name, name=name, gameSystemId=system)


def selection(name: str, *inner: str, number: int = 1, cost: int = 0, **more: str) -> str:
    price = tag("cost", name="pts", value=cost)
    return tag("selection", *inner, price, name=name, number=number, **{"type": "upgrade"} | more)


def roster(name: str, *selections: str, system: str = "Some Game") -> str:
    return tag("roster", tag("force", *selections, name="Main"), name=name, gameSystemName=system)


def zipped(members: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(raw := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return raw.getvalue()


_HULL = profile("Heron Profile", "Ship", "Cruiser|7|25 cm|45°|2|6+Front/ 5+|3")
_BROADSIDES = (
    profile("Heron Port Weapons Battery", "Armament", "45cm|7|Left"),
    profile("Heron Starbord Lances", "Armament", "30 cm|3|Right"),
)
_TUBES = profile("Prow Torpedos", "Armament", "30cm|5|Front")
_NOVA = profile("Prow Nova Cannon", "Armament", "30-150 cm|1|Front")
_WREN = (
    profile("Wren", "Ship", "Escort/1|☐|30|90|1|4+|1"),
    profile("Weapons Battery", "Armament", "30|3|Front/Left/Fight"),
)
_CARBINE = profile("Carbine", "Weapon", '18"|4|5|Rapid Fire')
_SIDEARM = profile("Sidearm", "Weapon", "12|3|-|Pistol")
_TORCH = profile("Torch", "Weapon", "Template|5|4|Assaut 1")
_WARDEN = profile("Warden", "Unit", "3|4|3|4|1|3|1|8|4+")
_CHIEF = profile("Warden Sergeant", "Unit", "4|4|3|4|2|3|2|9|4+ 5++")

SYSTEM = tag(
    "gameSystem",
    entry("Tubes", _TUBES),
    entry("Carbine", _CARBINE),
    id="system",
    name="Some Game",
).replace("selectionEntries", "sharedSelectionEntries")
SHIPS = catalogue(
    "Marsh Fleet",
    entry(
        "Heron",
        _HULL,
        *_BROADSIDES,
        rule("May not use the Come to New Heading order"),
        rule("Lucky Bell"),
        group("Prow", entry("Nova", _NOVA, cost=20), link("Tubes"), least=1, most=1),
        entry("Spiked Keel", cost=5),
        cost=170,
    ),
    entry("Squadron", group("Escorts", entry("Wren", *_WREN, cost=30), least=2), type="unit"),
    entry("Commodore", cost=50),
)
FLEET = roster(
    "Marsh Patrol",
    selection("Heron", _HULL, *_BROADSIDES, selection("Tubes", _TUBES), cost=170),
    selection(
        "Heron",
        _HULL,
        *_BROADSIDES,
        selection("Nova", _NOVA, cost=20),
        selection("Ldr 9"),
        cost=170,
        customName="Long Patience",
    ),
    selection("Squadron", selection("Wren", *_WREN, number=3, cost=90), customName="Reeds"),
)
UNITS = catalogue(
    "Wardens",
    entry(
        "Warden Squad",
        rule("Stubborn"),
        rule("Night Drill"),
        group(
            "Wardens",
            entry("Warden", _WARDEN, _SIDEARM, link("Carbine", 1), cost=9, type="model"),
            least=4,
        ),
        entry(
            "Warden Sergeant",
            _CHIEF,
            group(
                "Arms",
                entry("Power Fist", cost=15),
                entry("Sidearm", _SIDEARM),
                entry("Chainsword"),
            ),
            cost=19,
            least=1,
            type="model",
        ),
        group("Special", entry("Torch", _TORCH, cost=5), most=1),
        entry("Wagon", profile("Wagon", "Vehicle", "3|11|10|10"), cost=40),
        type="unit",
    ),
    entry("Strider", profile("Strider", "Walker", "3|3|6(10)|11|10|10|3|2"), _TORCH, cost=60),
)
ARMY = roster(
    "Night Watch",
    selection(
        "Warden Squad",
        selection("Warden", _WARDEN, _CARBINE, _SIDEARM, number=7, cost=63, type="model"),
        selection("Warden Sergeant", _CHIEF, selection("Power Fist"), cost=19, type="model"),
        selection("Torch", _TORCH, cost=5),
        selection("Frag Grenades"),
        customName="First Watch",
        type="unit",
    ),
)
# Each file's name and text, with a roster of the same game.
SAMPLES = [
    ("ships.cat", SHIPS, FLEET),
    ("fleet.ros", FLEET, FLEET),
    ("units.cat", UNITS, ARMY),
    ("army.ros", ARMY, ARMY),
]
