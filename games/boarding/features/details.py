"""The observation's tables that leave nothing out: the deck, and every group, counter and step."""

from typing import Annotated

from ....rules.core import Between, Length, Record, compiled, overwrite
from ....rules.core.observations import Byte
from ..rules.codes import (
    MAX_ARMY_GROUPS,
    MAX_GUNS,
    TOKENS,
    Aim,
    Cause,
    Place,
    Step,
)
from ..rules.records import (
    PLAN_RUN,
    Coordinate,
    Group,
    Models,
    PlanRow,
    Save,
    Setup,
    Stat,
    State,
    WeaponIndex,
)
from ..rules.tokens import side_of

_MASK_BYTES = 3


class GroupRow(Record):
    unit: Annotated[int, Between(0, 2 * TOKENS)]  # one more than its row in `units`
    count: Models  # at full strength
    left: Models
    wounds_taken: Stat  # by the next model to fall
    strikers: Models  # yet to strike at this Initiative
    ws: Stat
    bs: Stat
    strength: Stat
    toughness: Stat
    wounds: Stat
    initiative: Stat
    attacks: Stat  # with those that its weapons add
    leadership: Stat
    save: Save  # 7 for none
    invulnerable: Save  # likewise
    feel_no_pain: Save  # 0 for none
    #: a bit each, from the lowest, in the order of the columns of `units` from `steadfast` on
    abilities: Annotated[list[Byte], Length(2)]
    blade: WeaponIndex  # this and the rest are rows of `weapons`, with 0 for none
    grenades: WeaponIndex
    guns: Annotated[list[WeaponIndex], Length(2 * MAX_GUNS)]  # two, then their second profiles


class CounterRow(Record):
    """Flags are the statuses of a scenario file."""

    place: Place
    unit: Annotated[int, Between(0, TOKENS)]  # one more than its place in its army, if known
    #: a bit for each place in its army that its history allows, from the lowest
    may_be: Annotated[list[Byte], Length(_MASK_BYTES)]
    undeclared: bool  # it has no identity
    exposed: bool
    doom: Byte  # one more than how it has died, if it must still be declared
    unnumbered: bool
    done: bool
    moved: bool
    no_charge: bool
    ran: bool
    boosted: bool
    flat_out: bool
    posted: bool
    anchored: bool
    marked: bool
    rattled: bool


class TaskRow(Record):
    """Columns are the keys of a pending step in a scenario file."""

    pending: bool  # the row is in use
    step: Step
    token: Byte  # the attacker's counters count from 0, and the defender's from 19
    target: Byte  # likewise, or a door
    aim: Aim
    cause: Cause
    group: Byte
    gun: Byte
    x: Coordinate
    y: Coordinate
    amount: Annotated[list[Byte], Length(2)]  # the lower byte first
    spent: Byte
    flag: bool
    zone: Byte


@compiled
def observe_deck(setup: Setup, state: State, rows: list[PlanRow]) -> None:
    for run in range((setup.deck.square_count + PLAN_RUN - 1) // PLAN_RUN):
        row = rows[run]
        overwrite(row, setup.deck.plan[run])
        for place in range(PLAN_RUN):
            row.marks[place] |= state.ground[run * PLAN_RUN + place]


@compiled
def observe_groups(setup: Setup, state: State, viewer: int, rows: list[GroupRow]) -> None:
    for is_enemy in range(2):
        side, count = viewer ^ is_enemy, is_enemy * MAX_ARMY_GROUPS
        for place in range(setup.unit_counts[side]):
            unit, squad = setup.units[side * TOKENS + place], state.squads[side * TOKENS + place]
            for number in range(unit.group_count):
                row, count = rows[count], count + 1
                row.unit, row.left = is_enemy * TOKENS + place + 1, squad.models[number]
                row.wounds_taken, row.strikers = squad.wounds_taken[number], squad.strikers[number]
                _describe(unit.groups[number], row)


@compiled
def _describe(group: Group, row: GroupRow) -> None:
    row.count, row.ws, row.bs, row.strength = group.count, group.ws, group.bs, group.strength
    row.toughness, row.wounds, row.initiative = group.toughness, group.wounds, group.initiative
    row.attacks, row.leadership, row.save = group.attacks, group.leadership, group.save
    row.invulnerable, row.feel_no_pain = group.invulnerable, group.feel_no_pain
    row.abilities[0], row.abilities[1] = group.abilities & 255, group.abilities >> 8
    row.blade, row.grenades = group.blade.number, group.grenades.number
    for gun in range(2 * MAX_GUNS):
        row.guns[gun] = group.guns[gun].number


@compiled
def observe_counters(state: State, viewer: int, rows: list[CounterRow]) -> None:
    for token, counter in enumerate(state.tokens):
        if counter.place == Place.ABSENT:
            continue
        is_enemy = side_of(token) != viewer
        row = rows[is_enemy * TOKENS + token % TOKENS]
        row.place, row.unit = counter.place, (counter.unit + 1) * (counter.revealed or not is_enemy)
        for place in range(_MASK_BYTES):
            row.may_be[place] = counter.may_be >> 8 * place & 255
        row.undeclared, row.exposed, row.doom = counter.undeclared, counter.exposed, counter.doom
        row.unnumbered, row.done, row.moved = counter.unnumbered, counter.done, counter.moved
        row.no_charge, row.ran, row.boosted = counter.no_charge, counter.ran, counter.boosted
        row.flat_out, row.posted, row.anchored = counter.flat_out, counter.posted, counter.anchored
        row.marked, row.rattled = counter.marked, counter.rattled


@compiled
def observe_tasks(setup: Setup, state: State, rows: list[TaskRow]) -> None:
    for depth in range(state.task_count):
        task, row = state.tasks[state.task_count - 1 - depth], rows[depth]
        row.pending, row.step, row.token, row.target = True, task.step, task.token, task.target
        row.aim, row.cause, row.group, row.gun = task.aim, task.cause, task.group, task.gun
        row.x, row.y = setup.deck.squares[task.square].x, setup.deck.squares[task.square].y
        row.amount[0], row.amount[1] = task.amount & 255, task.amount >> 8
        row.spent, row.flag, row.zone = min(255, task.spent), task.flag, task.zone
