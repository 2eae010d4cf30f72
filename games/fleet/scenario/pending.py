"""The pending step, from a file's entry to a task and back."""

from ....rules.core import Moves
from ....rules.core.action_space import slug
from ....scenarios.files.documents import FieldError
from ....scenarios.plugins.building import check_facts
from ....scenarios.schema.model import given_or
from ....scenarios.schema.naming import find_name
from ..rules.actions import ACTIONS, ActionKind, parts_of
from ..rules.codes import FIRST_STAFF, Element, ElementOrder, Phase, Presence, Side, Step
from ..rules.officers import may_take
from ..rules.planning import offer_plans
from ..rules.records import Setup, State, Task
from ..rules.staff import duty_of
from ..text.words import Names
from .fleets import in_line
from .schema import TaskFile

PLACE = "turn", "pending"
MAX_POOL = 1000  # more than any battle rolls at once
_STRIKE = "element", "target", "order"
# The phases in which each step can wait, and its facts beside `side`.
_STEPS: dict[Step, tuple[tuple[Phase, ...], tuple[str, ...]]] = {
    Step.INITIATIVE_ROLL: ((Phase.INITIATIVE,), ("amount",)),
    Step.TIE_ROLL: ((Phase.INITIATIVE,), ()),
    Step.MOVE_UNITS: ((Phase.PLANNING,), ("element", "target", "amount")),
    Step.RESTORE: ((Phase.PLANNING,), ("amount",)),
    Step.ASSIGN_STAFF: ((Phase.PLANNING,), ("action",)),
    Step.STAFF_ROLL: ((Phase.PLANNING,), ("action", "officer")),
    Step.TACTIC_ROLL: ((Phase.PLANNING,), ("action",)),
    Step.AIM: ((Phase.RESULTS,), ("element", "order")),
    Step.ORDER_ROLL: ((Phase.RESULTS,), _STRIKE),
    Step.DEFEND_ROLL: ((Phase.RESULTS,), (*_STRIKE, "amount")),
    Step.DAMAGE: ((Phase.RESULTS, Phase.RIPOSTE), ("element",)),
    Step.LOCK_CHARGER: ((Phase.RESULTS,), ("element", "target", "amount")),
    Step.LOCK_DEFENDER: ((Phase.RESULTS,), ("element", "target", "amount")),
    Step.FREE: ((Phase.RESULTS,), ("element", "amount")),
    Step.DUEL_ROLL: ((Phase.RESULTS,), ("officer",)),
    Step.MELEE_DAMAGE: ((Phase.MELEE,), ("element", "target", "amount")),
    Step.MELEE_ROLL: ((Phase.MELEE,), ("element", "target")),
}
_REROLLED = (
    Step.INITIATIVE_ROLL,
    Step.TACTIC_ROLL,
    Step.STAFF_ROLL,
    Step.ORDER_ROLL,
    Step.DEFEND_ROLL,
)
_OF_A_REROLL = "rerolls", "scored"
_ORDERS = {
    Step.AIM: (ElementOrder.ATTACK, ElementOrder.CHARGE),
    Step.ORDER_ROLL: (
        ElementOrder.BREAK_CONTACT,
        ElementOrder.BARRAGE,
        ElementOrder.ATTACK,
        ElementOrder.CHARGE,
    ),
    Step.DEFEND_ROLL: (ElementOrder.BARRAGE, ElementOrder.ATTACK, ElementOrder.CHARGE),
}


def phase_of(file: TaskFile) -> Phase:
    if file.step not in _STEPS:
        raise FieldError((*PLACE, "step"), "can't be 'none'. Leave 'pending' out instead.")
    return _STEPS[file.step][0][0]


def _facts_of(step: Step, order: ElementOrder | None) -> tuple[str, ...]:
    facts = _STEPS[step][1]
    aimless = step == Step.ORDER_ROLL and order == ElementOrder.BREAK_CONTACT
    return tuple(fact for fact in facts if not (aimless and fact == "target"))


def build_task(file: TaskFile, setup: Setup, state: State, names: Names) -> Task:
    name, usual = slug(file.step), phase_of(file)
    # A house rule can deal damage in any phase.
    fits_any_phase = file.step == Step.DAMAGE and setup.mission.is_set and state.phase != Phase.OVER
    if state.phase not in _STEPS[file.step][0] and not fits_any_phase:
        raise FieldError(PLACE, f"{name} belongs in the {slug(usual)} phase. Remove 'phase'.")
    reroll = _OF_A_REROLL if file.step in _REROLLED and file.rerolls else ()
    facts = "side", *_facts_of(file.step, file.order), *reroll
    check_facts(file, facts, ("side", "amount", "scored"), PLACE)
    task = Task(step=file.step, side=given_or(file.side, state.side), amount=file.amount or 0)
    task.element, task.target = file.element or Element.SCREEN, file.target or Element.SCREEN
    task.order = file.order or ElementOrder.BREAK_CONTACT
    task.rerolls, task.scored = file.rerolls or 0, file.scored or 0
    if task.rerolls + task.scored > MAX_POOL:
        raise FieldError((*PLACE, "rerolls"), f"and 'scored' can come to at most {MAX_POOL}.")
    if state.phase == Phase.PLANNING and task.side != state.side and not fits_any_phase:
        raise FieldError((*PLACE, "side"), "must be the side that is planning.")
    _check_elements(task, state)
    if file.action is not None:
        task.action = _find_action(file.action, task, setup, state)
    if file.officer is not None:
        task.officer = _find_officer(file.officer, task, setup, state, names)
    return task


def _check_elements(task: Task, state: State) -> None:
    own = state.fleets[task.side].elements[task.element]
    if "element" in _STEPS[task.step][1] and own.presence != Presence.HERE:
        raise FieldError((*PLACE, "element"), "isn't in the battle.")
    if task.step == Step.MOVE_UNITS:
        if task.element == task.target or state.fleets[task.side].elements[task.target].collapsed:
            raise FieldError(
                (*PLACE, "target"), "must be another element, and 'reformed: true' if empty."
            )
        return
    in_line(task.element, (*PLACE, "element"))
    if task.step != Step.ORDER_ROLL or task.order != ElementOrder.BARRAGE:
        in_line(task.target, (*PLACE, "target"))
    if task.step == Step.MELEE_ROLL and not own.totals.locked_with[task.target]:
        raise FieldError((*PLACE, "target"), "must be in melee with the element.")
    if task.step in _ORDERS and task.order not in _ORDERS[task.step]:
        raise FieldError(
            (*PLACE, "order"), f"must be one of: {', '.join(map(slug, _ORDERS[task.step]))}."
        )


def _find_action(name: str, task: Task, setup: Setup, state: State) -> int:
    """A Tactic or a Staff action is paid for when it is rolled, so it must still be legal."""
    moves = Moves()
    offer_plans(setup, state, moves)
    first = ActionKind.ADVISE if task.step == Step.ASSIGN_STAFF else ActionKind.ORGANISE
    kinds = (
        [ActionKind.TACTIC]
        if task.step == Step.TACTIC_ROLL
        else range(first, ActionKind.REGROUP + 1)
    )
    legal = {
        ACTIONS[each].name: each
        for each in moves.actions[: moves.count]
        if parts_of(each)[0] in kinds
    }
    found = find_name(name, list(legal), (*PLACE, "action"), "open to this side")
    return list(legal.values())[found]


def _find_officer(name: str, task: Task, setup: Setup, state: State, names: Names) -> int:
    fleet, roster = state.fleets[task.side], setup.rosters[task.side]

    def fits(index: int) -> bool:
        if task.step == Step.DUEL_ROLL:
            return fleet.officers[index].duelling
        return index >= FIRST_STAFF and may_take(
            setup, fleet, roster, index, duty_of(parts_of(task.action)[0])
        )

    what = "in a duel" if task.step == Step.DUEL_ROLL else "a Staff Officer who is free for that"
    able = [each * fits(index) for index, each in enumerate(names.officers[task.side])]
    return find_name(name, able, (*PLACE, "officer"), what)


def capture_task(task: Task, names: Names) -> TaskFile | None:
    """A round's first roll goes without saying."""
    if task.step == Step.NONE or task == Task(step=Step.INITIATIVE_ROLL, side=Side.BLUE):
        return None
    values = {
        "element": task.element,
        "target": task.target,
        "order": task.order,
        "officer": names.officers[task.side][task.officer],
        "action": ACTIONS[task.action].name,
        "amount": task.amount,
    }
    facts = {fact: values[fact] for fact in _facts_of(task.step, task.order)}
    facts |= {fact: getattr(task, fact) for fact in _OF_A_REROLL if task.rerolls}
    return TaskFile(step=task.step, side=task.side, **facts)
