"""What a side sees, as entity tables. Nothing is hidden, so only `is_npc` in `fight` and `is_enemy`
in `ships` differ. Forecasts of damage are averages past Shields and Armour, in quarter points."""

from typing import Annotated

from ....rules.core import Between, Length, Record, compiled, overwrite
from ....rules.core.observations import Byte, as_byte
from ..rules.actions import SHOTS_AT_A_SHIP
from ..rules.codes import (
    ALL_ARCS,
    ARCS,
    EXTENDED_ACTIONS,
    MAX_BONUS,
    MAX_DICE,
    MAX_MODIFIER,
    MAX_OFFICERS,
    MAX_REPAIR_TURNS,
    MAX_SHIPS,
    MAX_STRENGTH,
    MAX_WEAPONS,
    PARTS,
    PER_SIDE,
    Craft,
    CriticalEffect,
    Fate,
    Grapple,
    Harm,
    Objective,
    Part,
    Period,
    Phase,
    Range,
    ShipClass,
    Side,
    Skill,
    Step,
    WeaponKind,
)
from ..rules.combat.arcs import bearing_on, engagement_with
from ..rules.combat.boarding import boarding_test
from ..rules.combat.gunnery import has_surprise, weapons_to_aim
from ..rules.combat.ordnance import turret_test
from ..rules.combat.ramming import within_reach
from ..rules.endings import hull_kept
from ..rules.officers import actions_left
from ..rules.records import (
    Actions,
    Count,
    CrewLeft,
    Modifier,
    Officer,
    Percent,
    Points,
    RulingsRow,
    Setup,
    ShipIndex,
    State,
)
from ..rules.rounds import place_of
from ..rules.sets import first, has, only, rest, size
from ..rules.ships import (
    detection,
    enemies_of,
    is_crippled,
    is_fighting,
    is_grappled,
    is_quarry,
    on_side,
    piloting,
    ready_weapons,
    shields,
    side_of,
    skill,
    speed,
    strength,
)
from .averages import chance_to_outrun, chance_to_slip, chance_to_win, mean_ram, weight_of
from .details import DetailRow, PendingRow, observe_details, observe_pending
from .previews import ShotRow, TargetRow, observe_bearings, observe_shots, observe_target

SKILLS = len(Skill)
OTHER_PARTS = PARTS - MAX_WEAPONS
LEAST_PLACES = 4  # that the players take, before there is an order
RepairTurns = Annotated[int, Between(0, MAX_REPAIR_TURNS)]


class FightRow(Record):
    is_npc: bool  # the observer is the NPC side
    rounds_left: Points  # after this one
    objective: Annotated[list[bool], Length(len(Objective))]  # one-hot
    period: Annotated[list[bool], Length(len(Period))]  # one-hot
    phase: Annotated[list[bool], Length(len(Phase))]  # one-hot, of the acting ship's turn
    #: in the surprise period, the acting ship has forfeited its volley; in the volley, any ship has
    volley_lost: bool
    #: the percentage of its Hull that each side keeps
    hull_share: Annotated[list[Percent], Length(len(Side))]
    actions_left: Actions  # extended actions that the acting ship may still take
    used: Annotated[list[bool], Length(EXTENDED_ACTIONS)]  # those that it has taken
    lock: Points  # its bonus to hit
    engaging: Count  # the enemies that it has declared, while piloting tests remain
    bearing: bool  # arcs are being chosen
    benefits: Count  # to spend on those arcs and the range
    giving_chase: bool  # a pursuer is being chosen
    picking_component: bool  # a component is being chosen for a critical
    slips_away: Percent  # at the helm, the acting ship's percentage chance to slip away
    outruns: Percent  # likewise, to win a stern chase
    aiming: bool  # the weapon for a lock is being chosen
    urged: Count  # the coming tests that gain from backs into it


class ShipRow(Record):
    fate: Fate
    fighting: bool
    is_npc: bool
    is_enemy: bool  # of the observer
    acting: bool  # it is this ship's turn
    firing: bool  # its guns are in use; this differs from `acting` in parting fire
    targeted: bool  # arcs are being chosen against it, or its component is being picked
    waiting: bool  # an enemy declared that has no arcs and range yet, or a pursuer yet to fire
    yet_to_act: bool  # it comes later in this round
    #: in the order of the round, from 0. Before initiative, the NPC side's start at 4 or later
    place: ShipIndex
    quarry: bool  # it is hunted, or must escape
    has_surprise: bool
    ship_class: ShipClass
    hull: Points
    max_hull: Points
    crippled: bool
    population: CrewLeft
    morale: CrewLeft
    armour: Modifier
    shields: Count
    turrets: Count
    firepower: Byte  # of its ready weapons; a macrocannon comes to about 10
    speed: Points  # now
    piloting: Byte  # Pilot plus Manoeuvrability, now
    detection: Byte  # now, plus 50
    skills: Annotated[list[Percent], Length(SKILLS)]  # the best aboard, after penalties
    actions: Actions  # extended actions in a turn
    out: Annotated[list[bool], Length(OTHER_PARTS)]  # parts that don't work
    destroyed: Annotated[list[bool], Length(OTHER_PARTS)]  # parts that are beyond repair
    burning: bool
    took_short_range: bool  # in this round
    fired_at_long_range: bool  # in this round
    # For the firing ship's enemies: how it has engaged this one.
    range: Annotated[list[bool], Length(len(Range))]  # one-hot
    arcs: Annotated[list[bool], Length(ARCS)]  # the firing ship's arcs that bear on it
    shields_spent: Count  # against the firing ship
    # For the enemies of a ship at the helm, were it to engage this one alone.
    wins: Percent  # that ship's percentage chance of a benefit
    wins_twice: Percent  # of two or more
    #: that ship's forecast: 0 after a lost test, 1 with two arcs, 2 at short range, 3 with both
    damage: Annotated[list[Byte], Length(4)]
    hull_share: Percent  # `damage_2` as a percentage of this ship's Hull
    # For every ship again.
    volley_lost: bool
    population_lost: CrewLeft  # since its last turn
    morale_lost: CrewLeft  # likewise
    thrusters_disabled: bool  # it can't turn
    engines_disabled: bool  # its Speed is 1
    repair_turns: Annotated[list[RepairTurns], Length(OTHER_PARTS)]  # left, for each part
    evasion: Points  # the penalty to shots at it and by it
    repelling: Points  # its bonus against boarders, until its next turn
    boarding: bool  # it has grappled an enemy
    boarded: bool  # an enemy has grappled it
    faltered: bool  # it has failed to break free
    #: its percentage chance to win a round of its boarding action; or if the acting ship could
    #: board it, that ship's chance
    wins_boarding: Percent
    ram: Byte  # its ram's mean damage, before Armour
    point_defence: Byte  # its test against torpedoes and craft
    teleports: bool
    # What its components add, plus 50.
    boarding_bonus: Percent
    raiding_bonus: Percent
    repelling_bonus: Percent
    repairing_bonus: Percent
    population_loss: Percent
    morale_loss: Percent


class WeaponRow(Record):
    kind: Annotated[list[bool], Length(len(WeaponKind))]  # one-hot
    arcs: Annotated[list[bool], Length(ARCS)]  # those that it covers
    strength: Annotated[int, Between(0, MAX_STRENGTH)]  # now
    damage: Annotated[int, Between(0, 2 * MAX_BONUS + 33)]  # one hit's mean, in half points
    #: the degrees that make a critical; for torpedoes, the face of a damage die
    crit: Annotated[int, Between(0, 11)]
    range: Points
    rating: Modifier  # of torpedoes or craft
    guided: bool
    salvoes: Count  # of torpedoes left, or squadrons
    out: bool  # it doesn't work
    destroyed: bool  # it is beyond repair
    reloading: bool
    can_fire: bool  # it is the firing ship's, is ready and bears on an enemy
    fired: bool  # in this turn
    locked: bool  # it has the turn's lock
    repair_turns: RepairTurns  # left
    full_strength: Annotated[int, Between(0, MAX_STRENGTH)]
    dice: Annotated[int, Between(0, MAX_DICE)]  # of one hit's damage
    d5s: bool  # those dice aren't d10s
    craft: Annotated[list[bool], Length(len(Craft))]  # one-hot, for a landing bay
    accuracy: Percent  # plus 50
    penetration: Modifier
    hit_degrees: Count  # for each further hit, if not the usual
    effect: CriticalEffect
    slow: bool


class Observation(Record):
    fight: FightRow
    rulings: RulingsRow
    #: Rows 0 to 7 are the players' ships and 8 to 15 the NPC side's. A ship that has left the fight
    #: shows only its fate.
    ships: Annotated[list[ShipRow], Length(MAX_SHIPS)]
    weapons: Annotated[list[WeaponRow], Length(MAX_SHIPS * MAX_WEAPONS)]  # row `6 * ship + weapon`
    #: The `weapons` rows of the firing ship, or of the one whose component is being picked.
    guns: Annotated[list[WeaponRow], Length(MAX_WEAPONS)]
    #: A row for each `bear` action, and then for each `bear-short`: all the weapons of those arcs
    #: against the target.
    bearings: Annotated[list[ShotRow], Length(2 * ALL_ARCS)]
    #: Row `7 * enemy + weapon`, for each weapon that bears. The enemy is counted within its side,
    #: and weapon 6 is the salvo.
    shots: Annotated[list[ShotRow], Length(PER_SIDE * SHOTS_AT_A_SHIP)]
    pending: PendingRow
    details: Annotated[list[DetailRow], Length(MAX_SHIPS)]  # in the order of `ships`
    #: Row `12 * ship + officer`. It is empty for one who is no better than the crew at anything.
    officers: Annotated[list[Officer], Length(MAX_SHIPS * MAX_OFFICERS)]


@compiled
def observe(setup: Setup, state: State, side: int, seen: Observation) -> None:
    _observe_fight(setup, state, side, seen.fight)
    overwrite(seen.rulings, setup.rulings_row)
    observe_pending(state, seen.pending)
    ships = setup.ships
    while ships:
        index, ships = first(ships), rest(ships)
        design, seen.ships[index].fate = setup.designs[index], state.ships[index].fate
        observe_details(setup, state, index, seen.details[index])
        if is_fighting(state.ships[index]):
            _observe_ship(setup, state, index, seen.ships[index])
            _observe_crew(setup, state, index, seen.ships[index])
            seen.ships[index].is_enemy = side_of(index) != side
            for number in range(design.weapon_count):
                row = seen.weapons[index * MAX_WEAPONS + number]
                _observe_weapon(setup, state, index, number, row)
            for number in range(design.officer_count):
                overwrite(seen.officers[index * MAX_OFFICERS + number], design.officers[number])
    if state.period != Period.OVER and state.period != Period.INITIATIVE:
        _observe_turn(setup, state, seen)


@compiled
def _observe_fight(setup: Setup, state: State, side: int, row: FightRow) -> None:
    at_stake = only(state.turn.actor) if state.period == Period.SURPRISE else state.volley_lost
    row.is_npc, row.volley_lost = side == Side.NPC, state.volley_lost & at_stake != 0
    row.rounds_left = setup.rulings.round_limit - state.round_number
    row.objective[setup.objective] = row.period[state.period] = True
    for each in range(2):
        kept, whole = hull_kept(setup, state, each)
        row.hull_share[each] = 100 * kept // whole


@compiled
def _observe_turn(setup: Setup, state: State, seen: Observation) -> None:
    turn, task, row = state.turn, state.task, seen.fight
    row.phase[turn.phase], row.lock, row.engaging = True, turn.lock, turn.engaging
    row.actions_left = max(0, actions_left(setup, state))
    for action in range(EXTENDED_ACTIONS):
        row.used[action] = has(turn.used, action)
    row.aiming, row.urged = weapons_to_aim(setup, state) != 0, turn.urged
    row.bearing, row.giving_chase = task.step == Step.BEAR, task.step == Step.GIVE_CHASE
    row.picking_component = state.aftermath.step == Harm.PICK_COMPONENT
    seen.ships[turn.actor].acting = seen.ships[turn.shooter].firing = True
    if row.bearing:
        row.benefits, seen.ships[task.target].targeted = task.count, True
        observe_bearings(setup, state, seen.bearings)
    is_at_helm = turn.phase == Phase.HELM or turn.phase == Phase.CORNERED
    enemies, can_fire, near = enemies_of(state, turn.shooter), 0, within_reach(setup, state)
    while enemies:
        target, enemies = first(enemies), rest(enemies)
        can_fire |= bearing_on(setup, state, target)
        _observe_engagement(state, target, seen.ships[target])
        observe_shots(setup, state, target, seen.shots)
        if has(near, target) and not is_grappled(state.ships[target]):
            seen.ships[target].wins_boarding = _wins_boarding(setup, state, turn.actor, target)
        if is_at_helm:
            _observe_target(setup, state, target, seen.ships[target])
    if is_at_helm and enemies_of(state, turn.actor):
        row.slips_away = as_byte(100 * chance_to_slip(setup, state, turn.actor))
        row.outruns = as_byte(100 * chance_to_outrun(setup, state, turn.actor))
    subject = state.aftermath.ship if row.picking_component else turn.shooter
    if row.picking_component:
        seen.ships[subject].targeted = True
    for number in range(MAX_WEAPONS):
        gun = seen.weapons[turn.shooter * MAX_WEAPONS + number]
        gun.can_fire, gun.fired = has(can_fire, number), has(turn.fired, number)
        seen.weapons[turn.actor * MAX_WEAPONS + number].locked = has(turn.locked, number)
        overwrite(seen.guns[number], seen.weapons[subject * MAX_WEAPONS + number])


@compiled
def _wins_boarding(setup: Setup, state: State, index: int, rival: int) -> int:
    defends = state.ships[index].grapple == Grapple.BOARDED
    own = boarding_test(setup, state, index, rival, defends)
    return as_byte(
        100 * chance_to_win(setup, own, boarding_test(setup, state, rival, index, not defends), 1)
    )


@compiled
def _observe_target(setup: Setup, state: State, target: int, row: ShipRow) -> None:
    found = TargetRow()
    observe_target(setup, state, target, found)
    row.wins, row.wins_twice = found.wins, found.wins_twice
    row.damage, row.hull_share = found.damage, found.hull_share


@compiled
def _observe_engagement(state: State, target: int, row: ShipRow) -> None:
    engagement = engagement_with(state, target)
    row.range[engagement.range], row.shields_spent = True, engagement.shields_spent
    for arc in range(ARCS):
        row.arcs[arc] = has(engagement.arcs, arc)


@compiled
def _observe_ship(setup: Setup, state: State, index: int, row: ShipRow) -> None:
    ship, design = state.ships[index], setup.designs[index]
    row.fighting, row.is_npc = True, side_of(index) == Side.NPC
    row.waiting, row.place = has(state.turn.waiting, index), place_of(state, index)
    row.yet_to_act = row.place > place_of(state, state.turn.actor)
    if state.order_count == 0 and row.is_npc:
        row.place += max(LEAST_PLACES, size(on_side(setup.ships, Side.PLAYERS))) - PER_SIDE
    row.quarry, row.has_surprise = is_quarry(setup, index), has_surprise(setup, index)
    row.ship_class, row.hull, row.max_hull = design.ship_class, ship.hull, design.hull
    row.crippled, row.population, row.morale = is_crippled(ship), ship.population, ship.morale
    row.armour, row.shields, row.turrets = design.armour, shields(design, ship), design.turrets
    row.speed, row.actions = speed(setup, state, index), design.actions
    row.firepower = as_byte(10 * weight_of(setup, index, ready_weapons(design, ship)))
    row.piloting = max(0, min(255, piloting(setup, state, index)))
    row.detection = max(0, detection(setup, state, index) + MAX_MODIFIER)
    for each in range(SKILLS):
        row.skills[each] = max(0, skill(setup, state, index, each))
    for part in range(OTHER_PARTS):
        row.out[part] = has(ship.out, MAX_WEAPONS + part)
        row.destroyed[part] = has(ship.destroyed, MAX_WEAPONS + part)
        row.repair_turns[part] = ship.repair_turns[MAX_WEAPONS + part]
    row.burning, row.took_short_range = ship.burning, ship.took_short_range
    row.fired_at_long_range = ship.fired_at_long_range
    row.volley_lost, row.evasion = has(state.volley_lost, index), ship.evasion
    row.thrusters_disabled = has(ship.disabled, Part.THRUSTERS)
    row.engines_disabled = has(ship.disabled, Part.ENGINES)
    row.ram, row.point_defence = (
        as_byte(mean_ram(design)),
        as_byte(turret_test(setup, state, index)),
    )


@compiled
def _observe_crew(setup: Setup, state: State, index: int, row: ShipRow) -> None:
    ship, fittings = state.ships[index], setup.designs[index].fittings
    row.population_lost, row.morale_lost = ship.population_lost, ship.morale_lost
    row.repelling, row.teleports = ship.repelling, fittings.teleports
    if is_grappled(ship):
        row.boarding, row.boarded = (
            ship.grapple == Grapple.BOARDING,
            ship.grapple == Grapple.BOARDED,
        )
        row.faltered = ship.faltered
        row.wins_boarding = _wins_boarding(setup, state, index, ship.grappled_with)
    row.boarding_bonus = fittings.boarding + MAX_MODIFIER
    row.raiding_bonus = fittings.raiding + MAX_MODIFIER
    row.repelling_bonus = fittings.repelling + MAX_MODIFIER
    row.repairing_bonus = fittings.repairing + MAX_MODIFIER
    row.population_loss = fittings.population_loss + MAX_MODIFIER
    row.morale_loss = fittings.morale_loss + MAX_MODIFIER


@compiled
def _observe_weapon(setup: Setup, state: State, index: int, number: int, row: WeaponRow) -> None:
    ship, design = state.ships[index], setup.designs[index]
    weapon = design.weapons[number]
    row.kind[weapon.kind], row.strength = True, strength(setup, state, index, number)
    for arc in range(ARCS):
        row.arcs[arc] = has(design.in_arc[arc], number)
    row.damage = weapon.dice * (weapon.sides + 1) + 2 * weapon.bonus
    row.crit, row.range, row.rating = weapon.crit, weapon.range, weapon.rating
    row.guided, row.salvoes = weapon.guided, ship.salvoes[number]
    row.out, row.destroyed = has(ship.out, number), has(ship.destroyed, number)
    row.reloading, row.repair_turns = has(ship.reloading, number), ship.repair_turns[number]
    row.full_strength, row.dice, row.d5s = weapon.strength, weapon.dice, weapon.sides == 5
    row.craft[weapon.craft] = weapon.kind == WeaponKind.LANDING_BAY
    row.accuracy, row.penetration = weapon.accuracy + MAX_MODIFIER, weapon.penetration
    row.hit_degrees, row.effect, row.slow = weapon.hit_degrees, weapon.effect, weapon.slow
