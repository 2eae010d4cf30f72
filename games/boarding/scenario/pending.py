"""Pending steps, from a file's entries to tasks and back."""

import re
from collections.abc import Sequence

from ....rules.core.action_space import slug
from ....scenarios.files import documents
from ....scenarios.files.documents import FieldError
from ....scenarios.schema.naming import find_name
from ..rules.codes import (
    FIRST_ROLL,
    MAX_ATTACKS,
    MAX_DICE,
    MAX_GROUPS,
    MAX_GUNS,
    TOKENS,
    Aim,
    Cause,
    Phase,
    Place,
    Step,
)
from ..rules.combat.arms import GRENADES
from ..rules.records import Setup, State, Task
from ..rules.tokens import is_aboard, token_for, unit_of
from ..text.words import Names
from .deck_lookup import NumberedDeck
from .schema import TaskFile

_MOST = {
    Step.ROOM_ROLL: 9, Step.ENGINE_ROLL: 2, Step.VOLLEY: MAX_GROUPS * MAX_GUNS, Step.LENGTH_ROLL: 6,
    **dict.fromkeys(
        (Step.HIT_ROLL, Step.HOT_ROLL, Step.BLAST_ROLL, Step.MELEE_ROLL, Step.ARMOUR_ROLL,
         Step.MORALE_ROLL, Step.SWEEP_ROLL),
        MAX_ATTACKS,
    ),
}  # fmt: skip
_WITH_ANY_AIM = Step.VOLLEY, Step.HIT_ROLL, Step.HOT_ROLL, Step.ARMOUR_ROLL, Step.CONTACT
_WITH_A_VICTIM = (
    Step.VOLLEY, Step.HIT_ROLL, Step.HOT_ROLL, Step.BURST, Step.WOUND_ROLL, Step.SAVE_ROLL,
    Step.ARMOUR_ROLL, Step.WRECK_ROLL, Step.MELEE_ROLL, Step.REND_ROLL, Step.PAIN_ROLL,
)  # fmt: skip
# Steps whose unit must be standing on the ship, and those that must have been revealed as well.
_OF_A_TOKEN_ABOARD = Step.RUN, Step.FIRE, Step.CHARGE, Step.RUN_ROLL
_OF_A_UNIT_ABOARD = (
    Step.PINNING_ROLL, Step.MORALE_ROLL, Step.FALL_BACK_ROLL, Step.TRAPPED_ROLL, Step.SWEEP_ROLL,
)  # fmt: skip


def _token_name(token: int) -> str:
    return f"{'AD'[token // TOKENS]}{token % TOKENS + 1}"


def _find_token(name: str | None, state: State, names: Names, place: documents.Place) -> int:
    if name is None:
        return 0
    if found := re.fullmatch(r"([AD])(\d{1,2})", name.upper()):
        if not 1 <= int(found[2]) <= TOKENS:
            raise FieldError(place, f"{name!r} isn't a blip's number.")
        return "AD".index(found[1]) * TOKENS + int(found[2]) - 1
    listing = find_name(name, names.units, place, "a unit, or a blip such as A3")
    return token_for(state, listing // TOKENS, listing % TOKENS)


def build_pending(
    files: Sequence[TaskFile], setup: Setup, state: State, layout: NumberedDeck, names: Names
) -> None:
    """The file lists steps in the order that they are settled."""
    for depth, file in enumerate(reversed(files)):
        place = ("turn", "pending", len(files) - 1 - depth)
        task = Task(
            step=file.step, aim=file.aim, cause=file.cause, group=file.group - 1, gun=file.gun - 1,
            amount=file.amount, spent=file.spent, flag=file.flag, zone=file.zone,
        )  # fmt: skip
        task.token = _find_token(file.token, state, names, (*place, "token"))
        if file.aim == Aim.DOOR:
            task.target = layout.door(file.target or "", (*place, "target"))
        else:
            task.target = _find_token(file.target, state, names, (*place, "target"))
        task.square = 0 if file.square is None else layout.square(file.square, (*place, "square"))
        _check(task, depth == len(files) - 1, setup, state, place)
        state.tasks[depth] = task
    state.task_count = len(files)


def _check(task: Task, is_next: bool, setup: Setup, state: State, place: documents.Place) -> None:
    """Refuse whatever would take the compiled rules outside their tables."""
    token, step = state.tokens[task.token], slug(task.step)
    if token.place == Place.ABSENT and task.step not in (Step.RESERVE_ROLL, Step.RALLY):
        raise FieldError((*place, "token"), "isn't in this game.")
    needs_unit = task.step in _OF_A_UNIT_ABOARD
    # A blip that is declared false leaves behind the order that it was in the middle of.
    is_moot = task.step < FIRST_ROLL and token.place == Place.GONE
    is_placed = is_next and (is_moot or is_aboard(state, task.token))
    if (needs_unit or task.step in _OF_A_TOKEN_ABOARD) and not is_placed:
        raise FieldError(place, f"{step} must come first, and needs a 'token' that is on the ship.")
    if needs_unit and not token.revealed:
        raise FieldError((*place, "token"), f"must be revealed for {step}.")
    is_order = (task.step < FIRST_ROLL and task.step != Step.MISPLACE) or task.step == Step.RUN_ROLL
    if is_order and task.token // TOKENS != state.side:
        raise FieldError((*place, "token"), "must belong to the side whose turn it is.")
    most = 6 if task.step < FIRST_ROLL else _MOST.get(task.step, MAX_DICE)
    if task.amount > most:
        raise FieldError((*place, "amount"), f"can be at most {most} for {step}.")
    if task.step == Step.MELEE_ROLL:
        _check_striker(task, setup, state, place)
    if task.step >= FIRST_ROLL and task.spent > MAX_DICE:
        raise FieldError((*place, "spent"), f"can be at most {MAX_DICE} for {step}.")
    if not _can_be_due(task, is_next, setup, state):
        raise FieldError(place, f"{step} can't be due at this point in the game.")
    if task.aim != Aim.UNIT and task.step not in _WITH_ANY_AIM:
        raise FieldError((*place, "aim"), f"must be a unit for {step}.")
    if task.aim == Aim.UNIT and task.step in _WITH_A_VICTIM:
        _check_victim(task, setup, state, place)
    if task.step in (Step.HIT_ROLL, Step.HOT_ROLL):
        model = unit_of(setup, state, task.token).groups[task.group]
        if not token.revealed or not model.guns[task.gun].shots:
            raise FieldError(
                place, f"{step} needs a revealed 'token' that has that 'group' and 'gun'."
            )


def _can_be_due(task: Task, is_next: bool, setup: Setup, state: State) -> bool:
    token = state.tokens[task.token]
    match task.step:
        case _ if state.phase == Phase.OVER:
            return False
        case Step.LENGTH_ROLL:
            return is_next and state.phase == Phase.END and state.turn < setup.rulings.turns + 2
        case Step.SCATTER_ROLL:
            return is_next and token.place == Place.ARRIVED
        case Step.DEBRIS_ROLL if task.flag:
            return is_next and token.place == Place.ABOARD
        case Step.MOVE | Step.DEBRIS_ROLL:
            return state.phase >= Phase.SCOUT
        case Step.CONTACT | Step.REGROUP_ROLL | Step.DANGER_ROLL:
            return token.revealed or token.exposed
        case _:
            return True


def _check_striker(task: Task, setup: Setup, state: State, place: documents.Place) -> None:
    has_group = task.group < unit_of(setup, state, task.token).group_count
    if not (state.tokens[task.token].revealed and has_group):
        raise FieldError(place, "melee-roll needs a revealed 'token' that has that 'group'.")
    if task.gun > GRENADES:
        raise FieldError((*place, "gun"), "must be 1, or 2 for grenades, for melee-roll.")


def _check_victim(task: Task, setup: Setup, state: State, place: documents.Place) -> None:
    victim, unit = state.tokens[task.target], unit_of(setup, state, task.target)
    if not (victim.revealed or victim.exposed):
        raise FieldError((*place, "target"), f"must be a revealed unit for {slug(task.step)}.")
    if task.step == Step.WRECK_ROLL and not (victim.revealed and unit.armour):
        raise FieldError((*place, "target"), "must be a walker for wreck-roll.")
    if task.cause == Cause.OVERHEAT and task.group >= unit.group_count:
        raise FieldError((*place, "group"), "isn't one of the unit's.")


def capture_pending(state: State, layout: NumberedDeck) -> list[TaskFile]:
    return [
        TaskFile(
            step=task.step,
            token=_token_name(task.token) if task.token or task.step < FIRST_ROLL else None,
            target=layout.door_label(task.target)
            if task.aim == Aim.DOOR
            else _token_name(task.target)
            if task.target
            else None,
            aim=task.aim,
            cause=task.cause,
            group=task.group + 1,
            gun=task.gun + 1,
            square=layout.label(task.square) if task.square else None,
            amount=task.amount,
            spent=task.spent,
            flag=task.flag,
            zone=task.zone,
        )
        for task in reversed(state.tasks[: state.task_count])
    ]
