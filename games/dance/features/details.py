"""Observation rows for what the other tables round off or leave implied."""

from typing import Annotated

from ....rules.core import Between, Length, Record, compiled
from ....rules.core.observations import Byte
from ..rules.codes import (
    MAX_HITS,
    MAX_MODIFIER,
    MAX_OFFICERS,
    MAX_SPEED,
    MAX_WEAPONS,
    Blast,
    CriticalEffect,
    Skill,
    Step,
)
from ..rules.records import (
    Count,
    CrewLeft,
    Modifier,
    OfficerNumber,
    Percent,
    Points,
    Setup,
    ShipIndex,
    State,
)
from ..rules.sets import has


class PendingRow(Record):
    """The roll that waits while a component is picked, and the officers who have acted."""

    step: Step
    target: ShipIndex
    weapons: Annotated[list[bool], Length(MAX_WEAPONS)]
    count: Annotated[int, Between(0, MAX_HITS)]  # of torpedoes, raids or extra hits
    armour: Modifier  # of the ship that was rammed
    effect: CriticalEffect  # of the critical that the component is picked for
    busy: Annotated[list[bool], Length(MAX_OFFICERS)]


class DetailRow(Record):
    """A ship as built, before damage and bonuses. One that has left shows only its Hull."""

    hull: Points
    speed: Annotated[int, Between(0, MAX_SPEED)]
    manoeuvrability: Byte  # plus 50
    detection: Byte  # plus 50
    shields: Count
    morale: CrewLeft
    crew_skills: Annotated[list[Percent], Length(len(Skill))]  # without its officers
    officers: OfficerNumber  # how many
    ram_d5s: Count
    ram_d10s: Count
    prow_armour: Modifier  # added to its Armour
    grappled_with: ShipIndex  # the row of the other ship, in a boarding action
    aid: Points  # gained this round
    flank: Annotated[int, Between(0, MAX_SPEED)]  # likewise
    blast: Blast  # of a wreck that is exploding
    threatens: Annotated[list[Byte], Length(2)]  # each side's ships that it may yet catch, as bits


@compiled
def observe_pending(state: State, row: PendingRow) -> None:
    task = state.task
    if task.step > Step.GIVE_CHASE:
        row.step, row.target, row.count = task.step, task.target, task.count
        row.armour = task.amount if task.step == Step.RECOIL_ROLL else 0
        for number in range(MAX_WEAPONS):
            row.weapons[number] = has(task.weapons, number)
    row.effect = state.aftermath.effect
    for officer in range(MAX_OFFICERS if state.turn.busy else 0):
        row.busy[officer] = has(state.turn.busy, officer)


@compiled
def observe_details(setup: Setup, state: State, index: int, row: DetailRow) -> None:
    design, ship = setup.designs[index], state.ships[index]
    row.hull, row.blast = design.hull, ship.blast
    row.threatens[0], row.threatens[1] = ship.threatens & 255, ship.threatens >> 8
    if not has(state.fighting, index):
        return
    row.speed, row.shields, row.morale = design.speed, design.shields, design.morale
    row.manoeuvrability = design.manoeuvrability + MAX_MODIFIER
    row.detection, row.officers = design.detection + MAX_MODIFIER, design.officer_count
    row.crew_skills, row.prow_armour = design.crew_skills, design.fittings.prow_armour
    row.ram_d5s, row.ram_d10s = design.fittings.ram_d5s, design.fittings.ram_d10s
    row.grappled_with, row.aid, row.flank = ship.grappled_with, ship.aid, ship.flank
