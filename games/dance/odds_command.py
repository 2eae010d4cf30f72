"""`voidmind odds dance`: the benefits of a piloting test, or what an attack or an order does."""

from typing import Annotated, Any

from typer import Option

from ...evaluation.odds import Odds, read_rulings
from ...rules.core import Event, Position, VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.text.wording import in_words, with_article
from ...scenarios.files.documents import FieldError
from ...scenarios.schema.model import parse
from .rules.actions import ActionKind, action_for
from .rules.codes import MAX_ENGAGED, MAX_WEAPONS, PER_SIDE, EventKind, Part, Range
from .rules.combat.arcs import bearing_on
from .rules.combat.boarding import boarding_test
from .rules.helm import defence_bonus
from .rules.odds import attack_odds, benefit_odds, damage_through, lead_odds, order_odds
from .rules.rulings import Rulings, RulingsFile
from .rules.sets import only
from .scenario.build import build
from .scenario.naming import names_in
from .scenario.schema import DanceFile
from .text import words

_FLAGS = {
    "kind": "--weapon",
    "class": "--target",
    "ballistic_skill": "--skill",
    "command": "--skill",
    "crew": "--skill",
}
_PANEL = "An attack or another order, in place of the piloting test"
_ORDERS = {
    "ram": action_for(ActionKind.RAM, 0, 0, PER_SIDE),
    "board": action_for(ActionKind.BOARD, 0, 0, PER_SIDE),
    "hit-and-run": action_for(ActionKind.HIT_AND_RUN, 0, 0, PER_SIDE),
    "evade": action_for(ActionKind.EVADE),
    "repair": action_for(ActionKind.REPAIR, 0, Part.SENSORS),
}


def command(
    pilot: Annotated[
        int, Option(min=0, max=160, help="The attacker's Pilot + Manoeuvrability.")
    ] = 60,
    opponent: Annotated[int, Option(min=0, max=160, help="The defender's.")] = 60,
    enemies: Annotated[
        int, Option(min=1, max=MAX_ENGAGED, help="How many ships the attacker engages.")
    ] = 1,
    faster: Annotated[bool, Option("--faster", help="The defender is the faster ship.")] = False,
    weapon: Annotated[
        list[str] | None,
        Option(
            help="Such as broadside, lance or bomber-bay. Repeat it to merge batteries.",
            metavar="KIND",
            rich_help_panel=_PANEL,
        ),
    ] = None,
    order: Annotated[
        str | None,
        Option(help=f"One of {', '.join(_ORDERS)}.", metavar="NAME", rich_help_panel=_PANEL),
    ] = None,
    ship: Annotated[
        str,
        Option(
            help="The class of the ship that has the order.",
            metavar="CLASS",
            rich_help_panel=_PANEL,
        ),
    ] = "cruiser",
    skill: Annotated[
        int, Option(help="The skill tested, with any bonus but range.", rich_help_panel=_PANEL)
    ] = 40,
    distance: Annotated[
        str,
        Option("--range", help="short, normal or long.", metavar="BAND", rich_help_panel=_PANEL),
    ] = "normal",
    target: Annotated[
        str, Option(help="The class of the ship fired at.", metavar="CLASS", rich_help_panel=_PANEL)
    ] = "frigate",
    shields: Annotated[
        int | None, Option(help="Its shields left, if not its class's.", rich_help_panel=_PANEL)
    ] = None,
    armour: Annotated[
        int | None, Option(help="Its Armour, if not its class's.", rich_help_panel=_PANEL)
    ] = None,
    ruling: Annotated[
        list[str] | None,
        Option("--set", help="Change a ruling, such as degrees=own.", metavar="NAME=VALUE"),
    ] = None,
) -> Odds:
    """Benefits won by piloting, or what a --weapon or an --order does.

    A lost test wins 0. The lead in a round of boarding is 1 more than the degrees that it is won
    by, and below 0 if it is lost.

    Example: voidmind odds dance --pilot 70 --opponent 55 --enemies 2 --faster
    """
    try:
        rulings = parse(RulingsFile, read_rulings(ruling or []))
    except FieldError as error:
        raise VoidmindError(f"--set {error.place[-1]}: {error}") from None
    struck = {"name": "Target", "class": target, "shields": shields, "armour": armour}
    if weapon and order:
        raise VoidmindError("--order: can't stand beside --weapon. Give one of them.")
    if order:
        return _order(rulings, order, ship, skill, struck)
    if weapon:
        return _attack(rulings, weapon, skill, distance, struck)
    built = Rulings.of(rulings)
    rival = opponent + defence_bonus(built, enemies, faster)
    bonus = f" ({opponent} + {rival - opponent})" if rival != opponent else ""
    title = f"Piloting at {pilot} against {rival}{bonus}"
    return Odds(title, "Benefits", benefit_odds(built, pilot, rival))


def _duel(
    rulings: RulingsFile, ship: dict[str, Any], target: dict[str, Any], distance: str | None
) -> tuple[DanceFile, Position]:
    """The flags are checked as a scenario, so that they take the same spellings and limits."""
    engaged = [{"target": "Target", "range": distance, "arcs": ["fore"]}] if distance else []
    duel = {
        "game": "dance",
        "rulings": rulings.as_data(),
        "players": [ship],
        "npc": [target],
        "turn": {"period": "combat", "engaged": engaged},
    }
    try:
        return (file := parse(DanceFile, duel)), build(file)
    except FieldError as error:
        key = str(error.place[-1])
        flag = "--ship" if error.place == ("players", 0, "class") else _FLAGS.get(key, f"--{key}")
        raise VoidmindError(f"{flag}: {error}") from None


def _gain(event: Event) -> int:
    return event.values[2 if event.kind == EventKind.EVASION else 3]


def _order(
    rulings: RulingsFile, order: str, ship_class: str, skill: int, target: dict[str, Any]
) -> Odds:
    if order not in _ORDERS:
        raise VoidmindError(
            f"--order: {order[:60]!r} isn't an order. {did_you_mean(order, _ORDERS)}"
        )
    ship = {"class": ship_class, "crew": skill, "out": ["sensors"]}
    file, position = _duel(rulings, ship, target, None if order == "evade" else "short")
    setup, state, action = position.setup, position.state, _ORDERS[order]
    if action not in position.legal_actions():
        raise VoidmindError(f"--set: these rulings don't allow {order}.")
    own, other = (with_article(names_in(file).classes[each]) for each in (0, PER_SIDE))
    who = f"{own.capitalize()} at skill {skill}"
    if order == "board":
        tests = (
            boarding_test(setup, state, 0, PER_SIDE, False),
            boarding_test(setup, state, PER_SIDE, 0, True),
        )
        return Odds(
            f"{who} fights aboard {other}: {tests[0]} against {tests[1]}", "Lead", lead_odds(*tests)
        )
    deed, unit, amount = {
        "ram": (f"tries to ram {other}", "Damage", damage_through),
        "hit-and-run": (f"raids {other}", "Damage", damage_through),
        "evade": ("evades", "Penalty", _gain),
        "repair": ("makes a repair, and 0 is a failure", "Turns", _gain),
    }[order]
    return Odds(f"{who} {deed}", unit, order_odds(setup, state, action, amount, PER_SIDE))


def _attack(
    rulings: RulingsFile, kinds: list[str], skill: int, distance: str, target: dict[str, Any]
) -> Odds:
    if len(kinds) > MAX_WEAPONS:
        raise VoidmindError(f"--weapon: a ship has at most {MAX_WEAPONS}.")
    weapons = [{"kind": kind, "mount": "keel"} for kind in kinds]
    ship = {
        "class": "cruiser",
        "skills": {"ballistic_skill": skill, "command": skill},
        "weapons": weapons,
    }
    file, position = _duel(rulings, ship, target, distance)
    setup, state, fired = position.setup, position.state, only(len(kinds)) - 1
    if len(kinds) > 1 and fired != setup.designs[0].batteries:
        raise VoidmindError("--weapon: only macrobatteries merge. Give any other weapon alone.")
    said = [each.kind.replace("-", " ") for each in file.players[0].weapons or []]
    band = file.turn.engaged[0].range
    if band == Range.STANDOFF:
        raise VoidmindError("--range: must be short, normal or long.")
    if bearing_on(setup, state, PER_SIDE) != fired:
        if setup.designs[0].patrols:
            raise VoidmindError("--weapon: fighters only defend their own ship.")
        if band == Range.SHORT:
            raise VoidmindError(f"--range: {said[0]} can't be fired at short range.")
        raise VoidmindError("--set: torpedoes can't be fired with no salvoes.")
    names = in_words(said)
    struck = f"{with_article(names_in(file).classes[PER_SIDE])} {words.RANGES[band]}"
    title = f"{names.capitalize()} at skill {skill} against {struck}"
    return Odds(title, "Damage", attack_odds(setup, state, fired, PER_SIDE))
