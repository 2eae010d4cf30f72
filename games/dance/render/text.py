"""A void dance as plain text: the order of play, how the turn stands, then each ship's tracks."""

from collections.abc import Iterator

from ....envs.render.text import gauge, joined, listed, wrap
from ....rules.core import Position
from ....rules.missions.secrets import expected
from ....rules.text.wording import counted, in_words, spoken, those_true
from ..rules.codes import (
    ALL_ARCS,
    MAX_WEAPONS,
    PER_SIDE,
    CrewLosses,
    CriticalEffect,
    Grapple,
    Objective,
    Period,
    Phase,
    Range,
    Side,
    Skill,
    Surprise,
    WeaponKind,
)
from ..rules.combat.arcs import engagement_with
from ..rules.endings import hull_kept
from ..rules.facts import is_in_close_quarters
from ..rules.records import Setup, Ship, State
from ..rules.sets import has
from ..rules.sets import listed as members
from ..rules.ships import (
    armour_of,
    enemies_of,
    is_awaited,
    is_crippled,
    is_fighting,
    on_side,
    piloting,
    shields,
    skill,
    speed,
    strength,
    turrets_of,
)
from ..rules.thresholds import threshold_reached
from ..text import words
from ..text.narrator import DanceNarrator, when
from ..text.words import Names

_INDENT = " " * 5
_EFFECTS = {
    CriticalEffect.HEAVY: "criticals +1",
    CriticalEffect.FIRE: "starts fires",
    CriticalEffect.TWO_COMPONENTS: "1 or 2 strikes twice",
}
_SIDES = {Side.PLAYERS: "Players", Side.NPC: "NPC side"}


def picture(position: Position, viewer: int | None = None) -> str:
    """At most `WIDTH` columns. Only an enemy that is yet to arrive is kept from a viewer."""
    narrator = DanceNarrator.of(position)
    setup, state, names = position.setup, position.state, narrator.names
    heading = [*wrap(heading_of(setup, state, narrator)), *_turn(state, names)]
    coming = expected(position, viewer)
    return joined([heading, *(list(_side(setup, state, names, side, coming)) for side in Side)])


def heading_of(setup: Setup, state: State, narrator: DanceNarrator) -> str:
    if state.period == Period.OVER:
        return f"Round {state.round_number}. {narrator.ending(state)}"
    quarry, limit = narrator.names.ships[setup.quarry], setup.rulings.round_limit
    aim = {
        Objective.DEFEAT: "Each side must beat the other, or keep more of its Hull.",
        Objective.ESCAPE: f"The players must get {quarry} away.",
        Objective.SURVIVE: "The players must hold out.",
        Objective.HUNT: f"The players must cripple {quarry}.",
    }[setup.objective]
    aim = "" if setup.mission.goal_count else f" {aim}"
    if state.period >= Period.INITIATIVE:
        return f"{when(state)} of {limit}.{aim}"
    surprise = {Surprise.PLAYERS: " The players have", Surprise.NPC: " The NPC side has"}
    held = f"{surprise[setup.surprise]} surprise." if setup.surprise else ""
    return f"{when(state)}, before {counted(limit, 'round')}.{held}{aim}"


def _turn(state: State, names: Names) -> list[str]:
    if state.period in (Period.OVER, Period.INITIATIVE):
        return ["Initiative is to be rolled."] if state.period == Period.INITIATIVE else []
    turn, ships = state.turn, names.ships
    order = [each for each in state.order[: state.order_count] if is_fighting(state.ships[each])]
    lines = listed("Order    ", (f"[{ships[n]}]" if n == turn.actor else ships[n] for n in order))
    facts = [f"{ships[turn.actor]}, {spoken(turn.phase)} phase"]
    aimed = f" with {names.its(turn.actor, turn.locked)}" if turn.locked else ""
    facts += [f"locked on for +{turn.lock}{aimed}"] if turn.lock else []
    facts += [f"backs into {counted(turn.urged, 'more test')}"] if turn.urged else []
    facts += [f"{ships[turn.shooter]} is firing"] if turn.shooter != turn.actor else []
    if turn.waiting:
        waiting = in_words(names.of_ships(turn.waiting))
        owed = "also engaging" if turn.phase == Phase.PILOTING else "yet to fire:"
        facts.append(f"{owed} {waiting}")
    for target in members(enemies_of(state, turn.shooter)):
        if (each := engagement_with(state, target)).range != Range.NONE:
            spent = f", {counted(each.shields_spent, 'shield')} spent" if each.shields_spent else ""
            arcs = "any arc" if each.arcs == ALL_ARCS else words.arc_names(each.arcs)
            facts.append(f"{arcs} on {ships[target]} {words.RANGES[each.range]}{spent}")
    return lines + listed("Turn     ", facts)


def _side(setup: Setup, state: State, names: Names, side: Side, coming: int) -> Iterator[str]:
    own = members(on_side(setup.ships, side))
    if all(is_awaited(state.ships[each]) for each in own):
        yield f"{_SIDES[side]}: no ship in the fight"
    else:
        kept, whole = hull_kept(setup, state, side)
        yield f"{_SIDES[side]}: {kept} of {whole} Hull ({kept / whole:.0%})"
    for index in own:
        ship, title = state.ships[index], f"{names.ships[index]}, {names.classes[index]}"
        if has(coming, index) or not is_awaited(ship):
            title += "" if is_fighting(ship) else f": {fate_of(ship)}"
            yield from wrap(title, f"  {index % PER_SIDE + 1}  ", _INDENT)
        if is_fighting(ship):
            yield from _tracks(setup, state, names, index)


def fate_of(ship: Ship) -> str:
    return "yet to arrive" if is_awaited(ship) else spoken(ship.fate)


def _tracks(setup: Setup, state: State, names: Names, index: int) -> Iterator[str]:
    ship, design = state.ships[index], setup.designs[index]
    defences = "  ".join(defences_of(setup, state, index))
    yield f"{_INDENT}{gauge('Hull', ship.hull, design.hull)}  {defences}  Morale {ship.morale}"
    gunnery = skill(setup, state, index, Skill.BALLISTIC_SKILL)
    yield (
        f"{_INDENT}Piloting {piloting(setup, state, index)}  Speed {speed(setup, state, index)}  "
        f"Gunnery {gunnery}  Crew {design.skills[Skill.CREW]}  Population {ship.population}  "
        f"Extended actions {design.actions}"
    )
    weapons = (weapon_facts(setup, state, names, index, n) for n in range(design.weapon_count))
    yield from listed(f"{_INDENT}Weapons  ", weapons)
    yield from listed(f"{_INDENT}Officers ", officer_facts(setup, names, index))
    yield from listed(f"{_INDENT}State    ", conditions_of(setup, state, names, index))


def defences_of(setup: Setup, state: State, index: int) -> list[str]:
    stats = {"Armour": armour_of, "Shields": shields, "Turrets": turrets_of}
    return [f"{label} {stat(setup, state, index)}" for label, stat in stats.items()]


def officer_facts(setup: Setup, names: Names, index: int) -> Iterator[str]:
    for name, officer in zip(names.officers[index], setup.designs[index].officers, strict=False):
        skills = [
            f"{spoken(each)} {officer.skills[each]}" for each in Skill if officer.skills[each]
        ]
        yield f"{name} ({', '.join(skills)})" if skills else name


def _damage_to(state: State, index: int, part: int) -> str:
    ship = state.ships[index]
    if has(ship.destroyed, part):
        return "destroyed"
    damage = "disabled" if has(ship.disabled, part) else "out" if has(ship.out, part) else ""
    turns = ship.repair_turns[part]
    return f"{damage} for {counted(turns, 'more turn')}" if turns else damage


def weapon_facts(setup: Setup, state: State, names: Names, index: int, number: int) -> str:
    ship, design = state.ships[index], setup.designs[index]
    weapon, most = design.weapons[number], strength(setup, state, index, number)
    hits = "" if weapon.kind == WeaponKind.NOVA_CANNON else f"{most} x "
    facts = [f"{hits}{words.damage_dice(weapon)}", f"range {weapon.range}"]
    if has(design.bays, number):
        facts = [
            f"{counted(ship.salvoes[number], 'squadron')} of {spoken(weapon.craft)}",
            f"{most} at a time",
        ]
    facts += [
        f"{weapon.accuracy:+} to hit" if weapon.accuracy else "",
        f"pierces {weapon.penetration}" if weapon.penetration else "",
        _EFFECTS.get(weapon.effect, ""),
        counted(ship.salvoes[number], "salvo", "salvoes") if has(design.tubes, number) else "",
        "reloading" if has(ship.reloading, number) else "",
        "fired" if index == state.turn.shooter and has(state.turn.fired, number) else "",
        _damage_to(state, index, number).upper(),
    ]
    return f"{names.weapons[index][number]} ({', '.join(filter(None, facts))})"


def conditions_of(setup: Setup, state: State, names: Names, index: int) -> list[str]:
    ship, parts = state.ships[index], names.parts(index)
    is_shaken, other = (
        setup.rulings.crew_losses == CrewLosses.SHAKEN,
        names.ships[ship.grappled_with],
    )
    flags = {
        "crippled": is_crippled(ship),
        "on fire": ship.burning,
        "shaken": is_shaken and ship.morale < setup.rulings.shaken_below,
        "low Morale": not is_shaken and threshold_reached(True, ship.morale),
        "short-handed": not is_shaken and threshold_reached(False, ship.population),
        f"boarding {other}": ship.grapple == Grapple.BOARDING,
        f"boarded by {other}": ship.grapple == Grapple.BOARDED,
        "failed to break free": ship.faltered,
        f"evading for -{ship.evasion}": ship.evasion,
        f"+{ship.repelling} against boarders": ship.repelling,
        f"+{ship.aid} Manoeuvrability": ship.aid,
        f"+{ship.flank} Speed": ship.flank,
        "took short range": ship.took_short_range,
        "in close quarters": setup.mission.zone_count and is_in_close_quarters(ship),
        f"last attacked by {names.ships[ship.attacker - 1]}": ship.attacker,
        "fired at long range": ship.fired_at_long_range,
        f"initiative {ship.initiative}": ship.initiative,
    }
    damaged = [
        f"{parts[n]} {_damage_to(state, index, n)}" for n in members(ship.out) if n >= MAX_WEAPONS
    ]
    return those_true(flags) + damaged
