"""A fleet scenario file as a position."""

from collections.abc import Iterator

from ....rules.core import Log, Position
from ....scenarios.files.documents import FieldError
from ....scenarios.missions.building import has_mission
from ....scenarios.plugins.building import check_round
from ....scenarios.schema.model import given_or
from ..game import RULES
from ..rules.choices import is_open
from ..rules.codes import IN_LINE, Element, Ending, Phase, Side, Step
from ..rules.endings import ending_now
from ..rules.execution import open_wings
from ..rules.records import Setup, State, Tactic, Task
from ..rules.rounds import proceed
from ..rules.rulings import Rulings
from ..text.narrator import FleetNarrator
from ..text.words import SIDE_NAMES, Names, element_of
from .fleets import FleetBuilder, flagship_types
from .menus import UnitTypes, tactics
from .mission import build_its_mission
from .muster import ELEMENT_KEYS, musters_in
from .pending import build_task, phase_of
from .players_ship import find_ship
from .schema import BattleFile, TurnFile


def names_in(file: BattleFile) -> Names:
    musters, types = musters_in(file), UnitTypes(file)
    return Names(
        fleets=tuple(
            each.file.name or f"{name} fleet"
            for each, name in zip(musters, SIDE_NAMES, strict=True)
        ),
        types=types.names,
        tactics=tuple(each.name for each in tactics(file)),
        officers=tuple(each.officer_names for each in musters),
        flagships=tuple(flagship_types(each, types) for each in musters),
    )


def build(file: BattleFile) -> Position:
    names, state, menu = names_in(file), State(), tactics(file)
    rulings = Rulings.of(file.rulings)
    setup = Setup(rulings=rulings, tactic_count=len(menu))
    for number, tactic in enumerate(menu):
        setup.tactics[number] = Tactic(
            effect=tactic.effect, amount=tactic.amount, difficulty=tactic.difficulty
        )
    setup.mission.is_set = has_mission(file)
    _build_turn(_with_initiative(file), rulings, state)
    for side, muster in enumerate(musters_in(file)):
        builder = FleetBuilder(muster, UnitTypes(file), file.rulings, setup, state, side)
        builder.build(names.officers[1 - side])
    narrator = FleetNarrator(setup, names)
    narrator.mission = build_its_mission(file, setup, state)
    if file.turn.pending:
        state.task = build_task(file.turn.pending, setup, state, names)
    find_ship(file, state, names)
    _check_barrages(state)
    _check_melees(state)
    _check_damage(setup, state)
    is_by_goals = state.ending == Ending.GOALS_SETTLED and bool(file.goals)
    if state.phase == Phase.OVER and not is_by_goals and ending_now(setup, state) != state.ending:
        raise FieldError(
            ("turn", "ending"), "doesn't fit the fleets' Stress and units, or the round."
        )
    proceed(setup, state, Log())
    if state.phase == Phase.OVER:
        RULES.missions.close(setup, state)
    return Position(RULES, setup, state, narrator)


def _with_initiative(file: BattleFile) -> TurnFile:
    """If the other side has given its orders already, the side to move won the Initiative."""
    turn = file.turn
    if turn.initiative is None and turn.side is not None and turn.phase == Phase.EXECUTION:
        other = musters_in(file)[1 - turn.side]
        if any(other.status(Element(element)).orders for element in range(IN_LINE)):
            return turn.model_copy(update={"initiative": turn.side})
    return turn


def _check_damage(setup: Setup, state: State) -> None:
    """Damage that could drop a unit must be what is being settled, or it would be lost."""
    if state.progress.item:  # what is left over may wait while a house rule is rolled for
        return
    for side in Side:
        for element in map(Element, range(IN_LINE)):
            trial = state.copy()
            trial.task = Task(step=Step.DAMAGE, side=side, element=element)
            is_next = (
                state.task.step != Step.NONE or not state.fleets[side].elements[element].damage
            )
            if not is_next and is_open(setup, trial):
                key = ELEMENT_KEYS[element]
                raise FieldError(
                    (RULES.sides[side], key, "damage"),
                    "has yet to be taken. Add under 'turn': "
                    f"pending: {{step: damage, side: {RULES.sides[side]}, element: {key}}}",
                )


def _build_turn(file: TurnFile, rulings: Rulings, state: State) -> None:
    """What is left out is taken to be the earliest moment that fits the rest."""
    check_round(file.round, rulings.round_limit)
    if file.ending != Ending.NONE:
        implied = Phase.OVER
    elif file.pending:
        implied = phase_of(file.pending)
    else:
        implied = (
            Phase.INITIATIVE if file.side is None and file.initiative is None else Phase.PLANNING
        )
    state.round_number, state.phase, state.ending = (
        file.round,
        given_or(file.phase, implied),
        file.ending,
    )
    if (state.phase == Phase.OVER) != (file.ending != Ending.NONE):
        raise FieldError(
            ("turn",), "a battle that is over needs an 'ending', and no other 'phase'."
        )
    if not Phase.PLANNING <= state.phase <= Phase.RESULTS:
        if file.side is not None:
            raise FieldError(("turn", "side"), "is only for Planning, Execution and Results.")
        state.winner = file.initiative or Side.BLUE
        return
    loser_first = state.phase != Phase.RESULTS or rulings.loser_strikes_first
    side = file.side
    if side is None and file.pending and state.phase == Phase.PLANNING:
        side = file.pending.side
    if side is None and file.initiative is None:
        raise FieldError(
            ("turn",),
            "needs 'initiative:' with the side that won it, or 'side:' with the side to move.",
        )
    state.winner = given_or(file.initiative, Side((side or 0) ^ loser_first))
    state.side = given_or(side, Side(state.winner ^ loser_first))


def _check_barrages(state: State) -> None:
    for side, fleet in enumerate(state.fleets):
        for key, formation in zip(ELEMENT_KEYS, fleet.elements, strict=True):
            if formation.barrage_target == Element.TRAIN and not open_wings(state.fleets[1 - side]):
                raise FieldError(
                    (RULES.sides[side], key, "barrage_target"),
                    "can be the enemy's Train only while one of their Wings is Collapsed.",
                )


def _check_melees(state: State) -> None:
    """Both parties have locked units, but while units are being locked or melee damage is dealt."""
    if state.phase == Phase.MELEE:
        return
    task = state.task
    for side in Side:
        for element in range(IN_LINE):
            for enemy in range(IN_LINE):
                ours = state.fleets[side].elements[element].totals.locked_with[enemy]
                theirs = state.fleets[1 - side].elements[enemy].totals.locked_with[element]
                locking = (task.step, task.side, task.element, task.target) == (
                    Step.LOCK_DEFENDER,
                    side,
                    element,
                    enemy,
                )
                if locking and not (
                    ours and task.amount and state.fleets[1 - side].elements[enemy].totals.active
                ):
                    raise FieldError(
                        ("turn", "pending"),
                        "needs an 'amount', a charging unit locked and a free defender.",
                    )
                if ours and not theirs and not locking:
                    other = element_of(1 - side, enemy)
                    raise FieldError(
                        (RULES.sides[side], ELEMENT_KEYS[element]),
                        f"has units in melee with {other}, which has none locked with it. "
                        f"Give some of those 'melee: {ELEMENT_KEYS[element]}'.",
                    )


def doubts(file: BattleFile) -> Iterator[FieldError]:
    types, used = UnitTypes(file), set()
    for muster in musters_in(file):
        stacks = (stack for element in Element for _, stack in muster.stacks(element))
        used |= {*flagship_types(muster, types), *(types.number_of(s.type) for s in stacks)}
    yield from types.catalogue.doubts(types.listed[number] for number in used)
