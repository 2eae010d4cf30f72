"""The setup and state of a void fight."""

from typing import Annotated

from ....rules.core import Between, Length, Record
from .codes import (
    CREW,
    CRITICALS,
    MAX_AMOUNT,
    MAX_COUNT,
    MAX_OFFICERS,
    MAX_POINTS,
    MAX_ROUNDS,
    MAX_SHIPS,
    MAX_STAT,
    MAX_TASKS,
    MAX_WEAPONS,
    STATS,
    Aspect,
    Bearing,
    Cause,
    Cover,
    Ending,
    Fate,
    HeadingChange,
    Mount,
    Move,
    Objective,
    Phase,
    Range,
    ShipClass,
    Step,
    WeaponKind,
)
from .rulings import Rulings
from .throws import Throw

Points = Annotated[int, Between(0, MAX_POINTS)]
Count = Annotated[int, Between(0, MAX_COUNT)]
Percent = Annotated[int, Between(0, 100)]
ShipIndex = Annotated[int, Between(0, MAX_SHIPS - 1)]
Holds = Annotated[int, Between(0, 2)]
Amount = Annotated[int, "u1", Between(0, MAX_AMOUNT)]
Stat = Annotated[int, Between(-MAX_STAT, MAX_STAT)]


class Special(Record):
    """What a weapon's special rules add to the rules of its kind."""

    ignores_shields: Points
    ignores_armour: Points
    ignores_turrets: Points
    drains_shields: Points
    interceptable: bool
    runs_on: bool
    must_reload: bool


class Weapon(Record):
    kind: WeaponKind
    mount: Mount
    reach: Range
    damage: Throw
    special: Special


class Design(Record):
    """A ship as built."""

    ship_class: ShipClass  # whose size it has
    hull: Points
    shields: Points
    armour: Points
    turrets: Points
    damage: Throw
    weapon_count: Annotated[int, Between(0, MAX_WEAPONS)]
    weapons: Annotated[list[Weapon], Length(MAX_WEAPONS)]


class Setup(Record):
    rulings: Rulings
    objective: Objective
    quarry: ShipIndex
    npc_end: Annotated[int, Between(0, MAX_SHIPS)]  # one past the last NPC ship
    officer_count: Annotated[int, Between(0, MAX_OFFICERS)]
    stats: Annotated[list[Annotated[list[Stat], Length(STATS)]], Length(CREW + 1)]
    designs: Annotated[list[Design], Length(MAX_SHIPS)]


class Ship(Record):
    fate: Fate
    hull: Points
    shields: Points
    shots: Annotated[list[Count], Length(MAX_WEAPONS)]  # torpedoes and squadrons ready
    # The NPC track, which allies use too.
    shields_down: bool
    disarmed: bool
    drifting: bool
    # NPC ships only.
    range: Range
    bearing: Bearing
    aspect: Aspect
    cover: Cover
    has_run_silent: bool
    seen_to_hide: bool  # for what the players are shown; no rule reads it
    surprised: bool
    rounds_fleeing: Count


class Command(Record):
    """What only the players' ship has."""

    criticals: Annotated[list[bool], Length(CRITICALS)]
    offline: Annotated[list[bool], Length(MAX_WEAPONS)]
    brace: Holds
    lock: Holds
    lock_target: ShipIndex
    fuel_penalty: Points
    sweep_bonus: bool
    boarders_from: ShipIndex
    boarders_due: Annotated[int, Between(0, MAX_COUNT + 1)]  # round ends until they strike
    rounds_clear: Count  # for the escape objective


class Round(Record):
    """What lasts one round."""

    phase: Phase
    moves_left: Count
    actor: ShipIndex  # whose turn it is, or will be once nothing is pending
    has_rolled: bool
    has_acted: Annotated[list[bool], Length(MAX_OFFICERS)]
    wide_turn: HeadingChange
    stopped: bool


class Task(Record):
    """A pending step, with those of these facts that it needs."""

    step: Step
    move: Move
    officer: Annotated[int, Between(0, CREW)]
    ship: ShipIndex
    weapon: Annotated[int, Between(0, MAX_WEAPONS - 1)]
    target: ShipIndex
    full: bool  # the move rolled 15+
    cause: Cause
    amount: Amount  # a damage bonus, a first roll, or Hull at stake
    shield_loss: Points


class State(Record):
    round_number: Annotated[int, Between(0, MAX_ROUNDS)]
    round: Round
    command: Command
    ending: Ending
    boarded: ShipIndex  # the ship with a beachhead on it
    task_count: Annotated[int, Between(0, MAX_TASKS)]
    tasks: Annotated[list[Task], Length(MAX_TASKS)]  # a stack: the last is settled first
    ships: Annotated[list[Ship], Length(MAX_SHIPS)]
