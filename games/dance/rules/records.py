"""The setup and state of a void dance."""

from typing import Annotated

from ....rules.core import Between, Length, Record
from .codes import (
    ALL_ARCS,
    ARCS,
    EXTENDED_ACTIONS,
    MAX_BONUS,
    MAX_COUNT,
    MAX_DEGREES,
    MAX_DICE,
    MAX_HITS,
    MAX_MODIFIER,
    MAX_POINTS,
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
    Degrees,
    Discount,
    Ending,
    Fate,
    FreeArc,
    Harm,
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
Count = Annotated[int, Between(0, MAX_COUNT)]
Modifier = Annotated[int, Between(0, MAX_MODIFIER)]
Signed = Annotated[int, Between(-MAX_MODIFIER, MAX_MODIFIER)]
PerDegree = Annotated[int, Between(0, MAX_STEP)]
RoundNumber = Annotated[int, Between(0, MAX_ROUNDS)]
ShipIndex = Annotated[int, Between(0, MAX_SHIPS - 1)]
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
    crit: Annotated[int, Between(0, 11)]  # in degrees; for torpedoes, the face of a damage die
    range: Points
    # Torpedoes only.
    rating: Modifier
    guided: bool
    salvoes: Count


class Design(Record):
    """A ship as built and crewed."""

    ship_class: ShipClass
    speed: Annotated[int, Between(0, MAX_SPEED)]
    manoeuvrability: Signed
    detection: Signed
    armour: Modifier
    hull: Points
    turrets: Count
    shields: Count
    skills: Annotated[list[Percent], Length(len(Skill))]
    actions: Annotated[int, Between(0, EXTENDED_ACTIONS)]  # extended actions in a turn
    weapon_count: Annotated[int, Between(0, MAX_WEAPONS)]
    weapons: Annotated[list[Weapon], Length(MAX_WEAPONS)]
    # Worked out once from the above.
    in_arc: Annotated[list[Weapons], Length(ARCS)]
    batteries: Weapons
    tubes: Weapons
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


class Setup(Record):
    rulings: Rulings
    rulings_row: RulingsRow
    objective: Objective
    quarry: ShipIndex  # the ship that is hunted, or that must escape
    surprise: Surprise
    designs: Annotated[list[Design], Length(MAX_SHIPS)]


class Ship(Record):
    out: PartSet  # all that doesn't work, destroyed or not
    destroyed: PartSet
    fate: Fate
    hull: Points
    population: Percent
    morale: Percent
    burning: bool
    reloading: Weapons
    salvoes: Annotated[list[Count], Length(MAX_WEAPONS)]
    initiative: Annotated[int, Between(0, MAX_DEGREES)]  # only until the order is settled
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
    lock: Points
    engaging: Annotated[int, Between(0, PER_SIDE)]  # enemies declared, while tests remain
    waiting: Ships  # other enemies declared that have no bearing yet, or pursuers yet to fire
    fired: Weapons
    engagements: Annotated[list[Engagement], Length(PER_SIDE)]  # by the enemy's place in its side


class Task(Record):
    """The turn's pending step, with those of these facts that it needs."""

    step: Step
    target: ShipIndex  # in a stern chase, the pursuer
    weapons: Weapons
    part: Annotated[int, Between(0, PARTS - 1)]
    count: Annotated[int, Between(0, MAX_HITS)]  # benefits, hits, torpedoes, or tests left
    critical: bool
    amount: Annotated[int, Between(0, MAX_HITS * MAX_BONUS)]  # a bonus, or degrees so far


class Aftermath(Record):
    step: Harm
    ship: ShipIndex
    count: Count  # components still to be destroyed
    blast: Blast


class State(Record):
    period: Period
    round_number: RoundNumber
    ending: Ending
    volley_lost: Ships  # of those with surprise
    order_count: Annotated[int, Between(0, MAX_SHIPS)]
    order: Annotated[list[ShipIndex], Length(MAX_SHIPS)]
    turn: Turn
    task: Task
    aftermath: Aftermath
    ships: Annotated[list[Ship], Length(MAX_SHIPS)]
