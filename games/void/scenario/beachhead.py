"""A beachhead: the facts that a boarding action is made from, and what its outcome changes."""

from collections.abc import Iterator
from typing import Any

from ....rules.core import GivenDice, Position
from ....rules.core.action_space import slug
from ....rules.text.wording import counted, in_words
from ....scenarios.plugins.handover import (
    BeachheadFacts,
    BeachheadOutcome,
    Casualties,
    Handover,
    Vessel,
    told_to_all,
)
from ..rules.codes import FIRST_NPC, PLAYER, Critical, Ending, Step
from ..rules.records import State
from ..rules.tasks import top
from .build import build, names_in
from .capture import capture
from .schema import StatsFile, VoidFile
from .ships import listed_ships


def hand_over(file: VoidFile, position: Position) -> Handover | None:
    state = position.state
    if (target := _boarded_ship(state)) is None:
        return None
    names, ship = names_in(file), state.ships[target]
    troops = {index: each.troops for index, _, each in listed_ships(file)}

    def vessel(index: int, **marks: bool) -> Vessel:
        design = position.setup.designs[index]
        lost = 1 - state.ships[index].hull / design.hull
        return Vessel(names.ships[index], slug(design.ship_class), lost, troops[index], **marks)

    boarder = vessel(PLAYER, crew_disordered=bool(state.command.criticals[Critical.CREW]))
    boarded = vessel(
        target,
        shields_down=bool(ship.shields_down or ship.shields == 0),
        weapons_offline=bool(ship.disarmed),
        enginarium_damaged=bool(ship.drifting),
    )
    officers = {
        name: dict(zip(StatsFile.model_fields, position.setup.stats[number], strict=True))
        for number, name in enumerate(names.officers)
    }
    facts = BeachheadFacts(file.name, boarder, boarded, officers)
    what = f"the beachhead aboard {boarded.name}"
    return Handover("boarding", what, facts, optional=names.officers)


def _boarded_ship(state: State) -> int | None:
    if state.ending in (Ending.BEACHHEAD_WON, Ending.BEACHHEAD_LOST):
        return state.boarded or FIRST_NPC  # a typed file need not name the ship
    if state.ending == Ending.NONE and state.task_count:
        due = top(state)
        if due.step == Step.BEACHHEAD_ROLL:
            return due.target
    return None


def take_back(
    file: VoidFile, position: Position, outcome: BeachheadOutcome
) -> tuple[VoidFile, list[str]]:
    """A win or a loss is the roll's. After a draw the fight goes on, as if it had not been due."""
    file = capture(file, position)
    target, names = top(position.state).target, names_in(file).ships
    lines = [
        f"The beachhead aboard {names[target]} was fought out on foot.",
        *_losses(names[PLAYER], outcome.boarder),
        *_losses(names[target], outcome.boarded),
        *(f"{name} has fallen, and makes no more moves." for name in outcome.fallen),
    ]
    if outcome.score == 0.5:
        lines.append(f"Neither side gives way, and the boarders return to {names[PLAYER]}.")
        file = _changed(file, turn=_changed(file.turn, pending=file.turn.pending[1:]))
    else:
        # At odds of 0 or 1 the roll would have only one result.
        rolled = build(_changed(file, rulings=_changed(file.rulings, beachhead_odds=0.5)))
        lines += told_to_all(position, rolled.roll(GivenDice([int(outcome.score)])).events)
        file = capture(file, rolled)
    npc = list(file.npc)
    npc[target - FIRST_NPC] = _changed(npc[target - FIRST_NPC], troops=outcome.boarded.troops)
    fallen, turn = outcome.fallen, file.turn
    officers = [_changed(n, fallen=n.fallen or n.name in fallen) for n in file.players.officers]
    pending = [_changed(n, officer=None) if n.officer in fallen else n for n in turn.pending]
    turn = _changed(turn, pending=pending, acted=[n for n in turn.acted if n not in fallen])
    players = _changed(file.players, troops=outcome.boarder.troops, officers=officers)
    return _changed(file, players=players, npc=npc, turn=turn), lines


def _changed(model: Any, **changes: Any) -> Any:
    return model.model_copy(update=changes)


def _losses(ship: str, casualties: Casualties) -> Iterator[str]:
    units = in_words(f"{count} from {unit}" for unit, count in casualties.lost.items())
    total = sum(casualties.lost.values())
    yield (
        f"{ship} has {counted(total, 'casualty', 'casualties')}: {units}."
        if total
        else (f"{ship} loses none of its troops.")
    )
