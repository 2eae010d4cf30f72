"""`voidmind odds void`: what one hit does to the Hull."""

from collections import defaultdict
from typing import Annotated, Any

from typer import Option

from ...evaluation.odds import Odds, read_rulings
from ...rules.core import Position, VoidmindError
from ...rules.text.wording import with_article
from ...scenarios import load
from ...scenarios.files.documents import FieldError
from ...scenarios.schema.model import parse
from .rules.codes import FIRST_NPC, PLAYER, WeaponKind
from .rules.odds import shot_odds
from .rules.records import Task
from .rules.void_moves import LOCK_DAMAGE
from .scenario.build import build, names_in
from .scenario.designs import Shipyard
from .scenario.schema import VoidFile
from .text import words

_CLASSES = "raider, frigate, light-cruiser, cruiser, battlecruiser or battleship"
_FLAGS = {
    ("players", "class"): "--attacker",
    ("players", "weapons", 0, "kind"): "--weapon",
    ("players", "weapons", 0, "damage"): "--damage",
    ("players", "weapons", 0, "special"): "--special",
    ("npc", 0, "class"): "--target",
}


def command(
    weapon: Annotated[
        str, Option(help="macrobattery, lance, torpedo or hangar.", metavar="KIND")
    ] = "macrobattery",
    attacker: Annotated[str, Option(help=f"{_CLASSES}.", metavar="CLASS")] = "cruiser",
    target: Annotated[str, Option(help="The class of the ship hit.", metavar="CLASS")] = "cruiser",
    distance: Annotated[
        str, Option("--range", help="boarding, artillery, augury or beyond.", metavar="BAND")
    ] = "artillery",
    aspect: Annotated[
        str, Option(help="How the target moves: closing, parallel or away.", metavar="WAY")
    ] = "closing",
    shields: Annotated[
        int | None, Option(help="The target's Shields now; its class's if left out.")
    ] = None,
    armour: Annotated[int | None, Option(help="The target's Armour, if not its class's.")] = None,
    turrets: Annotated[int | None, Option(help="The target's Turrets, if not its class's.")] = None,
    damage: Annotated[
        str | None, Option(help="The weapon's own dice, such as 1d10+2.", metavar="DICE")
    ] = None,
    lock: Annotated[
        bool, Option("--lock", help=f"Spend a lock on a 15+, for +{LOCK_DAMAGE} damage.")
    ] = False,
    ruling: Annotated[
        list[str] | None,
        Option(
            "--set", help="Change a ruling, such as cruiser_bonus=named-only.", metavar="NAME=VALUE"
        ),
    ] = None,
    special: Annotated[
        list[str] | None,
        Option(help="Give the weapon a special rule, such as ignores-armour.", metavar="RULE"),
    ] = None,
    scenario: Annotated[
        str | None,
        Option(help="Use its classes, weapons, special rules and rulings.", metavar="NAME_OR_FILE"),
    ] = None,
) -> Odds:
    """The damage that one hit brings to a ship's Hull.

    It isn't capped by the Hull that the ship has left.

    Example: voidmind odds void --weapon lance --attacker battleship --target cruiser --shields 2
    """
    defences = {"shields": shields, "armour": armour, "turrets": turrets}
    fired = {"kind": weapon, "damage": damage, "special": special}
    duel = _definitions(scenario, read_rulings(ruling or [])) | {
        "players": {"class": attacker, "weapons": [fired]},
        "npc": [{"class": target, "range": distance, "aspect": aspect} | defences],
    }
    file, position = _read_duel(duel)
    shot = Task(ship=PLAYER, target=FIRST_NPC, amount=LOCK_DAMAGE if lock else 0)
    found: dict[int, float] = defaultdict(float)
    for (_, hull), chance in shot_odds(position.setup, position.state, shot).items():
        found[hull] += chance
    title = _title(file, position, lock)
    return Odds(title, "Hull damage", dict(sorted(found.items())))


def _definitions(scenario: str | None, rulings: dict[str, Any]) -> dict[str, Any]:
    if scenario is None:
        return {"game": "void", "rulings": rulings}
    if (found := load(scenario, rulings)).game != "void":
        raise VoidmindError(f"--scenario: {found.name} isn't a scenario of void combat.")
    kept = "game", "rulings", "classes", "weapons", "special_rules"
    return {key: each for key, each in found.as_data().items() if key in kept}


def _read_duel(duel: dict[str, Any]) -> tuple[VoidFile, Position]:
    """Check the flags as a scenario, so that they take the same spellings and limits."""
    try:
        weapon, yard = duel["players"]["weapons"][0], Shipyard(parse(VoidFile, duel))
        # The mount doesn't alter damage, but every weapon other than a hangar must have one.
        found = yard.weapons.find(weapon["kind"], ("players", "weapons", 0, "kind"))
        if found.kind != WeaponKind.HANGAR:
            weapon["mount"] = "dorsal"
        return (file := parse(VoidFile, duel)), build(file)
    except FieldError as error:
        key = error.place[-1]
        flag = f"--set {key}" if error.place[0] == "rulings" else f"--{key}"
        raise VoidmindError(f"{_FLAGS.get(error.place[:4], flag)}: {error}") from None


def _title(file: VoidFile, position: Position, lock: bool) -> str:
    names, ship = names_in(file), position.state.ships[FIRST_NPC]
    (fitting,), (name,) = Shipyard(file).fittings(file.players), names.weapons[PLAYER]
    built = position.setup.designs[PLAYER].weapons[0]
    weapon = words.SHOTS[built.kind] if name.is_stock else fitting.type.name
    notes = ", ".join(filter(None, [fitting.file.damage or fitting.type.damage, *name.special]))
    attacker, target = (with_article(names.classes[each]) for each in (PLAYER, FIRST_NPC))
    shot = f"A{attacker[1:]}'s {weapon}" + (f" ({notes})" if notes else "")
    where = f"{words.RANGES[ship.range]}, {words.ASPECTS[ship.aspect]}"
    bonus = f", with +{LOCK_DAMAGE} from a lock" if lock else ""
    return f"{shot} against {target} (Shields {ship.shields}) {where}{bonus}"
