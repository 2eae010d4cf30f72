"""Events as sentences. What an order's own description already says isn't repeated."""

from ....rules.core import Event
from ....rules.text.wording import counted
from ..rules.codes import (
    PLAYER,
    Band,
    Condition,
    Critical,
    Ending,
    EventKind,
    HeadingChange,
    Move,
    Range,
    WeaponKind,
)
from ..rules.damage import criticals_to_lose
from ..rules.records import Setup
from . import words
from .words import Names

_BANDS = {Band.MISS: "a miss", Band.PARTIAL: "a partial success", Band.FULL: "a full success"}


def _sum(rolled: int, modifier: int) -> str:
    sign = "+" if modifier > 0 else "-"
    return f"{rolled} {sign} {abs(modifier)} = {rolled + modifier}" if modifier else str(rolled)


def _damage(name: str, lost: int, hull: int, shields_left: int, hull_left: int) -> str:
    losses = [f"loses {counted(lost, 'Shield')} ({shields_left} left)"] if lost else []
    losses += [f"takes {hull} Hull damage ({hull_left} left)"] if hull else []
    return f"{name} {' and '.join(losses) or 'is unharmed'}."


def tell(setup: Setup, names: Names, event: Event) -> str:
    a, b, c, d, e = event.values
    ships, players = names.ships, names.ships[PLAYER]
    match event.kind:
        case EventKind.ROUND:
            return f"Round {a} begins."
        case EventKind.MOVE_ROLLED:
            rolled = f"{names.officer(b)} rolls {_sum(c, d)}"
            return f"{rolled} to {words.MOVES[Move(a)]}: {_BANDS[Band(e)]}."
        case EventKind.SHOT:
            special = ", ".join(names.weapons[a][b].special)
            weapon = words.shot_from(setup, names, a, b) + (f" ({special})" if special else "")
            return f"{ships[a]} rolls {_sum(d, e)} damage against {ships[c]} with {weapon}."
        case EventKind.RETURNED_FIRE:
            reply = f"{ships[a]} {words.firing(setup, names, a, b)} at {players} in reply"
            return f"{reply}, before it falls silent." if c else f"{reply}."
        case EventKind.SPLASH if setup.designs[d].weapons[e].kind != WeaponKind.TORPEDO:
            return (
                f"The shot runs on, rolls {b} and {'strikes' if c else 'fails to harm'} {ships[a]}."
            )
        case EventKind.SPLASH:
            return f"Stray torpedoes roll {b} and {'strike' if c else 'fail to harm'} {ships[a]}."
        case EventKind.RAMMED:
            return f"{ships[a]} rolls {_sum(c, d)} ramming damage against {ships[b]}."
        case EventKind.BURNED:
            return f"The fire burns for {a} damage."
        case EventKind.BLAST:
            return f"The blast rolls {_sum(b, c)} damage against {ships[a]}."
        case EventKind.DAMAGED:
            return _damage(ships[a], b, c, d, e)
        case EventKind.BRACED:
            return f"{players} rides out the hit."
        case EventKind.CONDITION if b == Condition.MELTDOWN:
            return f"Critical on {ships[a]}: core meltdown. The ship explodes."
        case EventKind.CONDITION if c:
            return f"With no Shields left, {ships[a]} marks {words.CONDITION_NAMES[Condition(b)]}."
        case EventKind.CONDITION:
            return f"Critical on {ships[a]}: {words.CONDITION_NAMES[Condition(b)]}."
        case EventKind.CRITICAL:
            name = words.CRITICAL_NAMES[Critical(a)]
            return f"Critical {b} of {criticals_to_lose(setup)} on {players}: {name}."
        case EventKind.WEAPON_OFFLINE:
            name = names.weapon_labels(PLAYER)[a]
            return f"Critical {b} of {criticals_to_lose(setup)} on {players}: {name} offline."
        case EventKind.BRACE_HELD:
            return f"The players are braced for {counted(a, 'hit')}, at -1 to other moves."
        case EventKind.LOCK_HELD:
            return f"The players hold {counted(b, 'lock')} on {ships[a]}."
        case EventKind.FUEL_BURNED:
            return f"Fuel runs low: -{a} to thrusters and new headings."
        case EventKind.SWEPT:
            found = f"The sweep finds {'something' if a else 'nothing'} hidden within augury range."
            found = "" if a and setup.rulings.sweep_reveals else found  # the ships have been named
            return f"{found} {'The data is worth +1 forward.' if b else ''}".strip()
        case EventKind.REVEALED:
            return f"{ships[a]} is revealed."
        case EventKind.TURNED:
            turned = f"{players} comes {words.TURNS[HeadingChange(a)]}"
            return f"{turned}, ending its wide turn." if b else f"{turned}, surprising the enemy."
        case EventKind.RANGE:
            return f"{ships[a]} is now {words.RANGES[Range(b)]}."
        case EventKind.SHIELDS_RESTORED:
            return f"{ships[a]} is back to {counted(b, 'Shield')}."
        case EventKind.NPC_REPAIR:
            weapons = "are back" if c else "stay offline"
            return f"{ships[a]} rolls {b} for repairs: its weapons {weapons}."
        case EventKind.BOARDERS_REPELLED:
            return "The boarders are driven off."
        case EventKind.BOARDERS_STRIKE:
            return "The boarders do their damage and leave."
        case EventKind.FLED:
            return f"{ships[a]} has fled."
        case EventKind.WARPED:
            fate = "tears itself apart in the gravity well" if b else "vanishes into the warp"
            return f"{ships[a]} {fate}."
        case EventKind.HARD_MOVE:
            return "The players rolled nothing this round, so the GM has a hard move." if a else ""
        case _:
            return words.ENDINGS[Ending(a)]
