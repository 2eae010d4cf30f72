"""Events as sentences. A test's target number is given in brackets, after any officer's name."""

from ....rules.core import Event
from ....rules.text.wording import counted, possessive, spoken
from ..rules.codes import Blast, Craft, Ending, EventKind, Period, Range, Skill, WeaponKind
from ..rules.combat.criticals import CATASTROPHE, is_full_table
from ..rules.records import Setup
from ..rules.sets import first, has, only
from . import words
from .crew_text import by_expert, tell_of_crew
from .words import Names

_CRITICALS = {
    1: "a component is struck",
    2: "a component is struck",
    3: "the sensors are hit",
    4: "the thrusters are hit",
    5: "fire breaks out",
    6: "the engines are hit",
    7: "power fails all over the ship",
    8: "the bridge is hit",
    9: "the hull is torn open",
    10: "the hull is torn open",
    CATASTROPHE: "catastrophe",
}
_PERIODS = {
    Period.VOLLEY: "The surprise round is over.",
    Period.INITIATIVE: "The ships close, and roll initiative.",
}
_WRECKS = {
    Blast.NONE: "is left a drifting hulk",
    Blast.PLASMA: "is destroyed as its plasma drive explodes",
    Blast.WARP: "is destroyed as its warp drive explodes",
}


def _shot(setup: Setup, names: Names, event: Event) -> str:
    ship, number, test, hits, critical = event.values
    weapon, label = setup.designs[ship].weapons[number], names.its(ship, only(number), "The")
    skill, outcome = Skill.BALLISTIC_SKILL, counted(hits, "hit") if hits else "a miss"
    if weapon.kind == WeaponKind.NOVA_CANNON:
        outcome = ("a miss", "on target", "dead on target")[hits]
    elif weapon.kind == WeaponKind.LANDING_BAY:
        skill, label = Skill.COMMAND, f"The {spoken(weapon.craft)}"
        if weapon.craft == Craft.ASSAULT_BOATS:
            outcome = f"{counted(hits, 'squadron')} aboard" if hits else "none gets aboard"
    odds = by_expert(setup, names, ship, skill, test)
    return f"{label} {odds}: {outcome}{', and a critical' if critical else ''}."


def attack(setup: Setup, names: Names, ship: int, weapons: int, target: int) -> str:
    design, own = setup.designs[ship], names.its(ship, weapons)
    if has(design.bays, first(weapons)):
        craft = spoken(design.weapons[first(weapons)].craft)
        return f"{names.ships[ship]} launches {craft} from {own} at {names.ships[target]}"
    return f"{names.ships[ship]} fires {own} at {names.ships[target]}"


def _damage(name: str, damage: int, armour: int, through: int, hull: int) -> str:
    if not through:
        return f"{damage} damage fails to pierce {possessive(name)} Armour of {armour}."
    how = f"{damage} less {armour} Armour" if armour else ""
    if through > damage - armour:
        how = "the least that a critical does"
    return f"{name} takes {through} damage{f' ({how})' if how else ''}: {hull} Hull left."


def _of_the_helm(setup: Setup, names: Names, event: Event) -> str:
    """Or "" for an event of another sort."""
    a, b, c, d, e = event.values
    ship, ships = names.ships[a], names.ships

    def odds(test: int | str) -> str:
        return by_expert(setup, names, a, Skill.PILOT, test)

    match event.kind:
        case EventKind.PILOTED if e:
            return (
                f"{ship} outflies {ships[b]} {odds(f'{c} against {d}')}: {counted(e, 'benefit')}."
            )
        case EventKind.PILOTED:
            return f"{ship} fails to outfly {ships[b]} {odds(f'{c} against {d}')}."
        case EventKind.DISENGAGED:
            against = f" against {possessive(ships[d])} {e}" if d >= 0 else ""
            return (
                f"{ship} {'breaks away' if c else 'fails to break away'} {odds(f'{b}{against}')}."
            )
        case EventKind.EVASION if c:
            return f"{ship} takes evasive action {odds(b)}: -{c} to shots at it, and to its own."
        case EventKind.EVASION:
            return f"{ship} fails to take evasive action {odds(b)}."
        case EventKind.RAMMED:
            return f"{ship} {'rams' if d else 'fails to ram'} {ships[b]} {odds(c)}."
        case EventKind.GRAPPLED:
            return f"{ship} {'grapples' if d else 'fails to grapple'} {ships[b]} {odds(c)}."
        case EventKind.BROKE_FREE:
            return f"{ship} {'breaks' if d else 'fails to break'} free of {ships[b]} {odds(c)}."
    return ""


def tell(setup: Setup, names: Names, event: Event) -> str:
    a, b, c, d, e = event.values
    match event.kind:
        case EventKind.ROUND:
            return f"Round {a} begins."
        case EventKind.PERIOD_BEGINS:
            return _PERIODS[Period(a)]
        case EventKind.ENDED:
            return words.ENDINGS[Ending(a)]
    if told := tell_of_crew(setup, names, event) or _of_the_helm(setup, names, event):
        return told
    ship = names.ships[a]
    match event.kind:
        case EventKind.VOLLEY_LOST:
            cause = "has closed with" if d else "has used a weapon that doesn't outrange"
            why = f"{ship} {cause} {names.ships[b]}"
            return f"{why}, so {'its side' if c else 'it'} loses the opening volley."
        case EventKind.INITIATIVE:
            return f"{ship} has initiative {b}."
        case EventKind.BORE:
            where = f"{names.ships[b]} {words.RANGES[Range(d)]}"
            return f"{ship} brings its {words.arc_names(c)} to bear on {where}."
        case EventKind.FIRED:
            return f"{attack(setup, names, a, c, b)}."
        case EventKind.SHOT:
            return _shot(setup, names, event)
        case EventKind.SHIELDED:
            return f"{possessive(ship)} shields stop {counted(b, 'hit')}."
        case EventKind.GUIDED:
            return f"Guiding the torpedoes ({b}) adds {c or 'nothing'} to their rating."
        case EventKind.TURRETS:
            killed = counted(c, "squadron") if d else counted(c, "torpedo", "torpedoes")
            guards = ["turrets"] * bool(setup.designs[a].turrets) + ["fighters"] * e
            who = f"{possessive(ship)} {' and '.join(guards)}"
            return f"{who} ({b}) shoot down {killed if c else 'nothing'}."
        case EventKind.SHELL:
            return f"{'Its own' if c else 'The'} shell's blast hits {ship} {counted(b, 'time')}."
        case EventKind.DAMAGED:
            return _damage(ship, b, c, d, e)
        case EventKind.CRIPPLED:
            return f"{ship} is crippled."
        case EventKind.CRITICAL if b == 1 and is_full_table(setup):
            return f"Critical 1 on {ship}: a compartment is holed, and loses its air."
        case EventKind.CRITICAL:
            return f"Critical {b} on {ship}: {_CRITICALS[min(b, CATASTROPHE)]}."
        case EventKind.PART_LOST:
            return f"{ship} loses {names.its(a, only(b))} {'for good' if c else 'until repaired'}."
        case EventKind.FIRE_SPREADS:
            return f"The fire aboard {ship} spreads."
        case EventKind.WRECKED:
            return f"{ship} {_WRECKS[Blast(b)]}."
        case EventKind.SURRENDERED:
            return f"{possessive(ship)} crew can fight no more, and the ship surrenders."
        case EventKind.CAUGHT:
            return f"{ship} is {'caught in' if c else 'clear of'} the blast ({b / 10:g}%)."
        case EventKind.EVADED:
            return f"{ship} {'steers' if c else 'fails to steer'} out of it ({b})."
        case EventKind.CHASED:
            return f"{ship} presses the chase ({b}): {c} of {counted(d, 'degree')}."
        case _:
            return f"{ship} gets away." if b else f"{ship} is run down, and the fight goes on."
