"""The setup and state of a void dance."""

from typing import Annotated

from ....rules.core import Between, Length, Record
from .codes import (
    ALL_ARCS,
    ARCS,
    EXTENDED_ACTIONS,
    MAX_BONUS,
    MAX_COUNT,
    MAX_CREW,
    MAX_DEGREES,
    MAX_DICE,
    MAX_ENGAGED,
    MAX_HITS,
    MAX_MODIFIER,
    MAX_OFFICERS,
    MAX_POINTS,
    MAX_REPAIR_TURNS,
    MAX_ROUNDS,
    MAX_SHIPS,
    MAX_SPEED,
    MAX_STEP,
    MAX_STRENGTH,
    MAX_WEAPONS,
    PARTS,
    PER_SIDE,
    Blast,
    ComponentPick,
    Craft,
    CrewLosses,
    CriticalEffect,
    CriticalTable,
    Degrees,
    Discount,
    Ending,
    Fate,
    FreeArc,
    Grapple,
    Harm,
    LockHelps,
    Objective,
    Outranges,
    Period,
    Phase,
    Range,
    SeveralTests,
    ShipClass,
    Skill,
    Step,
    Surprise,
    SurpriseLasts,
    VolleyForfeit,
    WeaponKind,
)
from .rulings import Rulings

Points = Annotated[int, Between(0, MAX_POINTS)]
Percent = Annotated[int, Between(0, 100)]
CrewLeft = Annotated[int, "u1", Between(0, MAX_CREW)]
Actions = Annotated[int, Between(0, EXTENDED_ACTIONS)]
Count = Annotated[int, Between(0, MAX_COUNT)]
Modifier = Annotated[int, Between(0, MAX_MODIFIER)]
Signed = Annotated[int, Between(-MAX_MODIFIER, MAX_MODIFIER)]
PerDegree = Annotated[int, Between(0, MAX_STEP)]
RoundNumber = Annotated[int, Between(0, MAX_ROUNDS)]
ShipIndex = Annotated[int, Between(0, MAX_SHIPS - 1)]
OfficerNumber = Annotated[int, Between(0, MAX_OFFICERS)]  # from 1; 0 is the crew
# Sets, as `sets` reads them.
Ships = Annotated[int, Between(0, (1 << MAX_SHIPS) - 1)]
Weapons = Annotated[int, Between(0, (1 << MAX_WEAPONS) - 1)]
PartSet = Annotated[int, Between(0, (1 << PARTS) - 1)]


class Weapon(Record):
    kind: WeaponKind
    strength: Annotated[int, Between(0, MAX_STRENGTH)]
    dice: Annotated[int, Between(0, MAX_DICE)]
    sides: Annotated[int, Between(0, 10)]
    bonus: Annotated[int, Between(0, MAX_BONUS)]
    # In degrees, or for torpedoes the face of a damage die. With 0 it scores no critical.
    crit: Annotated[int, Between(0, 11)]
    range: Points
    # Torpedoes and landing bays only.
    rating: Modifier
    guided: bool
    salvoes: Count  # or squadrons
    craft: Craft
    # From its qualities.
    accuracy: Signed
    penetration: Modifier
    hit_degrees: Count  # for each further hit; 0 for the usual
    effect: CriticalEffect
    slow: bool


class Officer(Record):
    expertise: Annotated[int, Between(0, len(Skill))]  # how many skills are above the crew's
    skills: Annotated[list[Percent], Length(len(Skill))]  # 0 for the rest


class Fittings(Record):
    """What a ship's components give, beyond changing its numbers."""

    boarding: Signed
    raiding: Signed
    repelling: Signed
    repairing: Signed
    population_loss: Signed
    morale_loss: Signed
    prow_armour: Modifier  # added to its Armour
    ram_d5s: Count  # with its hull's own
    ram_d10s: Count
    teleports: bool


class Design(Record):
    """A ship as built and crewed."""

    ship_class: ShipClass
    speed: Annotated[int, Between(0, MAX_SPEED)]
    manoeuvrability: Signed
    detection: Signed
    armour: Modifier
    hull: Points
    morale: CrewLeft
    turrets: Count
    shields: Count
    fittings: Fittings
    crew_skills: Annotated[list[Percent], Length(len(Skill))]
    officer_count: OfficerNumber
    officers: Annotated[list[Officer], Length(MAX_OFFICERS)]
    actions: Actions  # extended actions in a turn
    weapon_count: Annotated[int, Between(0, MAX_WEAPONS)]
    weapons: Annotated[list[Weapon], Length(MAX_WEAPONS)]
    # Worked out once from the above.
    skills: Annotated[list[Percent], Length(len(Skill))]  # the best aboard
    in_arc: Annotated[list[Weapons], Length(ARCS)]
    batteries: Weapons
    tubes: Weapons
    novas: Weapons
    bays: Weapons
    patrols: Weapons  # the bays of fighters
    slow: Weapons  # guns that miss a turn to reload
    components: PartSet


class RulingsRow(Record):
    """The rulings that an observation shows. Penalties are positive."""

    degrees: Degrees
    free_arc: FreeArc
    routine: Modifier
    long_range_discount: Discount
    outranges: Outranges
    surprise_bonus: Modifier
    surprise_lasts: SurpriseLasts
    short_range_bonus: Modifier
    long_range_penalty: Modifier
    gang_up_two: Modifier
    gang_up_three: Modifier
    lance_degrees: Count
    turret_bonus: PerDegree
    guidance_bonus: PerDegree
    nova_penalty: Modifier
    shielded_critical: bool
    overkill: bool
    component_pick: ComponentPick
    fire_destroys: bool
    systems_fail_on: Annotated[int, Between(0, 11)]
    sensors_penalty: Modifier
    thrusters_penalty: Modifier
    bridge_penalty: Modifier
    crippled_penalty: Modifier
    blast_penalty: Modifier
    shaken_below: Percent
    shaken_penalty: Modifier
    lock_bonus: PerDegree
    aid_bonus: PerDegree
    repair_penalty: Modifier
    firefight_penalty: Modifier
    chase_tests: Count
    chase_heavy: Count
    chase_escort: Count
    chase_raider: Count
    chase_speed: Count
    several_tests: SeveralTests
    volley_forfeit: VolleyForfeit
    round_limit: RoundNumber
    nova_least_range: bool
    critical_table: CriticalTable
    crew_losses: CrewLosses
    lock_helps: LockHelps
    flank_strain: bool
    timed_repairs: bool
    crew_orders: bool
    close_actions: bool
    close_penalty: Modifier
    evasion_step: PerDegree


class Setup(Record):
    rulings: Rulings
    rulings_row: RulingsRow
    objective: Objective
    quarry: ShipIndex  # the ship that is hunted, or that must escape
    surprise: Surprise
    ships: Ships  # the places in use
    designs: Annotated[list[Design], Length(MAX_SHIPS)]


class Ship(Record):
    out: PartSet  # all that doesn't work, destroyed or not
    destroyed: PartSet
    disabled: PartSet  # thrusters or engines that are out, with the worse result
    repairing: PartSet
    repair_turns: Annotated[list[Annotated[int, Between(0, MAX_REPAIR_TURNS)]], Length(PARTS)]
    fate: Fate
    hull: Points
    population: CrewLeft
    morale: CrewLeft
    # Since its last turn ended.
    population_lost: CrewLeft
    morale_lost: CrewLeft
    burning: bool
    reloading: Weapons
    salvoes: Annotated[list[Count], Length(MAX_WEAPONS)]
    initiative: Annotated[int, Between(0, MAX_DEGREES)]  # only until the order is settled
    grapple: Grapple
    grappled_with: ShipIndex
    faltered: bool  # it failed to break free, and the boarders have yet to fight again
    # These last until its next turn.
    evasion: Points
    repelling: Points
    # These last until the round ends.
    aid: Points
    flank: Annotated[int, Between(0, MAX_SPEED)]
    took_short_range: bool
    fired_at_long_range: bool
    # A wreck's explosion, while there are ships that it may yet catch.
    blast: Blast
    threatens: Ships


class Engagement(Record):
    """How the firing ship stands to one enemy."""

    range: Range
    arcs: Annotated[int, Between(0, ALL_ARCS)]
    shields_spent: Count


class Turn(Record):
    actor: ShipIndex
    shooter: ShipIndex  # the actor, or a pursuer during parting fire
    phase: Phase
    used: Annotated[int, Between(0, (1 << EXTENDED_ACTIONS) - 1)]
    busy: Annotated[int, Between(0, (1 << MAX_OFFICERS) - 1)]  # officers who have acted
    lock: Points
    locked: Weapons  # the one that the lock is given to
    urged: Count  # the coming tests that the crew will put their backs into
    engaging: Annotated[int, Between(0, MAX_ENGAGED)]  # enemies declared, while tests remain
    waiting: Ships  # other enemies declared that have no bearing yet, or pursuers yet to fire
    fired: Weapons
    engagements: Annotated[list[Engagement], Length(PER_SIDE)]  # by the enemy's place in its side


class Task(Record):
    """The turn's pending step, with those of these facts that it needs."""

    step: Step
    target: ShipIndex  # in a stern chase, the pursuer
    weapons: Weapons
    part: Annotated[int, Between(0, PARTS - 1)]
    count: Annotated[int, Between(0, MAX_HITS)]  # benefits, hits, torpedoes, raids or tests
    officer: OfficerNumber
    critical: bool
    effect: CriticalEffect
    penetration: Modifier
    amount: Annotated[int, Between(0, MAX_HITS * MAX_BONUS)]  # a bonus, or degrees so far


class Aftermath(Record):
    step: Harm
    ship: ShipIndex
    count: Count  # components still to be destroyed, or dice of casualties
    effect: CriticalEffect
    blast: Blast


class State(Record):
    period: Period
    round_number: RoundNumber
    ending: Ending
    fighting: Ships  # those whose fate it is
    volley_lost: Ships  # of those with surprise
    order_count: Annotated[int, Between(0, MAX_SHIPS)]
    order: Annotated[list[ShipIndex], Length(MAX_SHIPS)]
    turn: Turn
    task: Task
    aftermath: Aftermath
    ships: Annotated[list[Ship], Length(MAX_SHIPS)]
