"""Pending decisions and rolls, from a file's entries to tasks and back."""

from collections.abc import Sequence

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.plugins.building import check_facts
from ....scenarios.schema.naming import find_name
from ..rules.codes import CREW, FIRST_NPC, MAX_SHIPS, MAX_TASKS, PLAYER, Cause, Move, Phase, Step
from ..rules.records import State, Task
from ..rules.tasks import PEAK_DEPTH
from ..text.words import Names
from .schema import TaskFile

ANY_SHIP, FRIENDS, ENEMIES = range(MAX_SHIPS), range(FIRST_NPC), range(FIRST_NPC, MAX_SHIPS)
MAX_DAMAGE_BONUS = 10

_SHOT = "ship", "weapon", "target", "amount"
_FACTS: dict[Step, tuple[str, ...]] = {
    Step.OFFICER: ("move",),
    Step.MOVE_ROLL: ("move", "officer"),
    Step.SPEND_LOCK: ("weapon", "target", "full"),
    Step.ENEMY_CRITICAL: ("target", "full"),
    Step.SPEND_BRACE: ("cause", "amount", "shield_loss"),
    Step.RAM_BROADSIDE: ("target",),
    Step.PUSH_ONWARD: ("target",),
    Step.HARRY: ("target",),
    Step.RETURN_FIRE: ("ship",),
    Step.DAMAGE_ROLL: _SHOT,
    Step.SPLASH_ROLL: _SHOT,
    Step.RAM_ROLL: ("ship", "target"),
    Step.BLAST_ROLL: ("target",),
    Step.SHIELD_ROLL: ("ship",),
    Step.REPAIR_ROLL: ("ship",),
    Step.BEACHHEAD_ROLL: ("target",),
}
_MOVE_FACTS = {Move.FIRE: ("weapon", "target"), Move.BOARD: ("target",), Move.LOCK: ("target",)}
_OPTIONAL = "officer", "full", "cause", "amount", "shield_loss"


def _facts_of(step: Step, move: Move | None) -> tuple[str, ...]:
    facts = _FACTS.get(step, ())
    return facts + _MOVE_FACTS.get(move, ()) if "move" in facts and move is not None else facts


def find_ship(name: str, names: Names, among: range, place: Place) -> int:
    what = {ENEMIES: "an NPC ship", FRIENDS: "on the players' side"}.get(among, "a ship here")
    allowed = [each if index in among else "" for index, each in enumerate(names.ships)]
    return find_name(name, allowed, place, what)


def _possible_targets(task: Task) -> range:
    if task.step == Step.BLAST_ROLL or task.ship >= FIRST_NPC:
        return FRIENDS
    # A boarding action aboard the players' own ship repels boarders.
    repelling = task.step in (Step.OFFICER, Step.MOVE_ROLL) and task.move == Move.BOARD
    return ANY_SHIP if repelling else ENEMIES


def _build_task(file: TaskFile, names: Names, place: Place) -> Task:
    facts = _facts_of(file.step, file.move)
    check_facts(file, facts, _OPTIONAL, place)
    task = Task(step=file.step, move=file.move or 0, full=bool(file.full), cause=file.cause or 0)
    task.amount, task.shield_loss = file.amount or 0, file.shield_loss or 0
    if file.step == Step.DAMAGE_ROLL and task.amount > MAX_DAMAGE_BONUS:
        raise FieldError(
            (*place, "amount"), f"is a bonus to damage, of at most {MAX_DAMAGE_BONUS}."
        )
    if "move" in facts:
        task.officer = CREW
    if file.officer is not None:
        task.officer = find_name(file.officer, names.officers, (*place, "officer"), "an officer")
    if file.ship is not None:
        among = ENEMIES if file.step in (Step.RETURN_FIRE, Step.REPAIR_ROLL) else ANY_SHIP
        task.ship = find_ship(file.ship, names, among, (*place, "ship"))
    if file.weapon is not None:
        labels, what = (
            names.weapon_labels(task.ship),
            f"a weapon of {names.ships[task.ship]}",
        )
        task.weapon = find_name(file.weapon, labels, (*place, "weapon"), what)
    if file.target is not None:
        task.target = find_ship(file.target, names, _possible_targets(task), (*place, "target"))
        if PLAYER < task.target < FIRST_NPC and "move" in facts:
            raise FieldError((*place, "target"), "is an ally. Name an NPC ship.")
    return task


def build_pending(files: Sequence[TaskFile], state: State, names: Names) -> None:
    """The file lists steps in the order that they are settled."""
    for depth, file in enumerate(reversed(files)):
        place = ("turn", "pending", len(files) - 1 - depth)
        if depth + PEAK_DEPTH.get(file.step, 1) > MAX_TASKS:
            raise FieldError(place, "has too many steps waiting behind it. Remove some.")
        if file.step == Step.OFFICER and state.round.phase != Phase.PLAYERS:
            raise FieldError(place, "an officer is chosen only in the players' phase.")
        state.tasks[depth] = _build_task(file, names, place)
    state.task_count = len(files)


def capture_pending(state: State, names: Names) -> list[TaskFile]:
    return [_capture_task(task, names) for task in state.tasks[: state.task_count]][::-1]


def _capture_task(task: Task, names: Names) -> TaskFile:
    facts = _facts_of(task.step, task.move)
    values = {
        "move": task.move,
        "officer": names.officers[task.officer]
        if "officer" in facts and task.officer < CREW
        else None,
        "ship": names.ships[task.ship],
        "weapon": "weapon" in facts and names.weapon_labels(task.ship)[task.weapon],
        "target": names.ships[task.target],
        "full": task.full or None,
        "cause": None if task.cause == Cause.WEAPON else task.cause,
        "amount": task.amount or None,
        "shield_loss": task.shield_loss or None,
    }
    return TaskFile(step=task.step, **{fact: values[fact] for fact in facts})
