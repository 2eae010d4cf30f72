"""A step in the middle of an attack or a test, from a file and back.

Every other step follows from the position, so a file doesn't name it.
"""

from collections.abc import Sequence

from ....rules.core.action_space import slug
from ....scenarios.files.documents import FieldError, Place
from ....scenarios.plugins.building import check_facts
from ....scenarios.schema.naming import find_name
from ..rules.codes import (
    BAYS,
    MAX_SHIPS,
    Craft,
    Fate,
    MarkerProgress,
    Phase,
    Source,
    SpecialOrder,
    Step,
)
from ..rules.markers import spare
from ..rules.orders import is_of_use, may_take_orders, taking_orders
from ..rules.ramming import can_ram
from ..rules.records import Setup, State, Task
from ..rules.repairs import needs_repair
from ..rules.ships import bays_of, is_among, is_fighting, side_of
from ..rules.volleys import dice_at_marker, dice_at_wave, shot_at_ship
from ..text.words import GunLabels, Names
from .markers import aspect_bits, aspects_in, find_on_table
from .schema import SpareHitsFile, TaskFile, TurnFile

PLACE: Place = ("turn", "pending")

_BY_SOURCE = {
    Source.GUN: ("ship", "gun", "target"),
    Source.SALVO: ("marker", "target", "aspect"),
    Source.BLAST: ("target",),
    Source.WAVE: ("wave", "target"),
    Source.RAM: ("ship", "target", "aspect"),
    Source.RECOIL: ("ship", "target", "aspect"),
}
_BRACING = Step.BRACE, Step.BRACE_TEST
_STRADDLING = Step.STRADDLE, Step.TARGET_PICKS, Step.FIRER_PICKS
_HARM = Step.SAVES, Step.RAID_SAVES, Step.RAID, Step.CRITICAL_CHECK, Step.CRITICAL
_FACTS: dict[Step, tuple[str, ...]] = {
    Step.ORDER_TEST: ("ship", "order"),
    Step.GUNNERY: _BY_SOURCE[Source.GUN],
    Step.INTERCEPT: ("ship", "gun", "marker"),
    **dict.fromkeys(_STRADDLING, ("marker", "target", "aspects")),
    Step.TURRETS: _BY_SOURCE[Source.SALVO],
    Step.TO_HIT: _BY_SOURCE[Source.SALVO],
    Step.PENETRATION: (*_BY_SOURCE[Source.SALVO], "amount"),
    **dict.fromkeys(_HARM, ("target", "amount", "bonus")),
    Step.CRITICAL: ("target", "amount"),
    Step.WRECK: ("target",),
    Step.BLAST_RADIUS: ("target", "amount"),
    Step.BLAST: _BY_SOURCE[Source.BLAST],
    Step.REPAIR: ("ship", "amount"),
    Step.PRIORITY_TEST: _BY_SOURCE[Source.GUN],
    Step.INTERCEPT_WAVE: ("ship", "gun", "wave"),
    Step.SCRAMBLE: ("ship", "amount"),
    Step.RAM_TEST: ("ship", "target"),
    Step.THRUST: ("ship", "target"),
    Step.RAMMING: _BY_SOURCE[Source.RAM],
    Step.FLAK: _BY_SOURCE[Source.WAVE],
    Step.ATTACK_RUN: (*_BY_SOURCE[Source.WAVE], "amount"),
    Step.BOMBS: ("target", "amount"),
}
_OPTIONAL = {Step.THRUST: ("target",), Step.ATTACK_RUN: ("amount",)}
_PHASES = {
    **dict.fromkeys((Step.ORDER_TEST, Step.RAM_TEST, Step.THRUST), Phase.MOVEMENT),
    Step.REPAIR: Phase.END,
}


def _facts_of(task: Task) -> tuple[str, ...]:
    return _BY_SOURCE[task.source] if task.step in _BRACING else _FACTS.get(task.step, ())


def _require(holds: object, key: str, problem: str) -> None:
    if not holds:
        raise FieldError((*PLACE, key), problem)


def build_progress(file: TurnFile, state: State, names: Names) -> None:
    if file.fresh_blasts and state.phase == Phase.SHOOTING:
        state.fresh_blasts = min(file.fresh_blasts, state.blast_count)
    if file.chosen is not None:
        index = find_name(file.chosen, names, ("turn", "chosen"), "a ship")
        is_waiting = is_fighting(state, index) and not state.ships[index].acted
        is_its_turn = side_of(index) == state.side and state.phase in (
            Phase.MOVEMENT,
            Phase.SHOOTING,
        )
        state.chosen = (index + 1) * (is_waiting and is_its_turn)
    if (given := file.spare_hits) and state.phase == Phase.SHOOTING:
        spare, place = state.spare_hits, ("turn", "spare_hits")
        among = {find_name(each, names, (*place, "among"), "a ship") for each in given.among}
        if ships := sum(1 << each for each in among if is_fighting(state, each)):
            spare.ship = find_name(given.ship, names, (*place, "ship"), "a ship")
            spare.among, spare.count, spare.bonus = ships, given.count, given.bonus


def capture_spare_hits(state: State, names: Names) -> SpareHitsFile | None:
    if not (spare := state.spare_hits).count:
        return None
    among = [names[each] for each in range(MAX_SHIPS) if is_among(spare.among, each)]
    return SpareHitsFile(count=spare.count, ship=names[spare.ship], among=among, bonus=spare.bonus)


def _source_of(file: TaskFile, state: State, names: Names) -> Source:
    """Of the attack that a ship may brace against."""
    if file.gun is not None or (file.ship is not None and file.aspect is None):
        return Source.GUN
    if file.ship is not None:
        is_rammer = side_of(find_on_table(file.ship, state, names, (*PLACE, "ship"))) == state.side
        return Source.RAM if is_rammer else Source.RECOIL
    if file.wave is not None:
        return Source.WAVE
    return Source.BLAST if file.marker is None else Source.SALVO


def build_pending(
    file: TaskFile, setup: Setup, state: State, names: Names, guns: GunLabels
) -> None:
    task = state.task
    task.step = file.step
    if file.step in _BRACING:
        task.source = _source_of(file, state, names)
    facts, step = _facts_of(task), slug(file.step)
    _require(facts, "step", f"{step} follows from the rest of the position. Remove 'pending'.")
    _require(Phase.ROLL_OFF < state.phase < Phase.OVER, "step", "needs a turn in progress.")
    check_facts(file, facts, ("bonus", *_OPTIONAL.get(file.step, ())), PLACE)
    task.order, task.amount = file.order or SpecialOrder.NONE, file.amount or 0
    task.bonus, task.rams = file.bonus or 0, file.step == Step.THRUST and file.target is not None
    if file.aspect is not None:
        task.aspect = file.aspect
    if file.aspects is not None:
        task.aspects = aspect_bits(file.aspects)
        _require(len(set(file.aspects)) > 1, "aspects", "must be two or more, to pick from.")
    if file.marker is not None:
        _require(file.marker <= state.marker_count, "marker", "isn't in the list of markers.")
        task.marker = file.marker - 1
    if file.wave is not None:
        _require(file.wave <= state.wave_count, "wave", "isn't in the list of waves.")
        task.wave = file.wave - 1
    if file.target is not None:
        task.target = find_on_table(file.target, state, names, (*PLACE, "target"))
        _check_target(state)
    if file.ship is not None:
        task.ship = find_on_table(file.ship, state, names, (*PLACE, "ship"))
        if file.aspect is None:
            _build_actor(file, setup, state, guns[task.ship])
        else:
            _check_crash(state)
    elif file.marker is not None:
        _build_contact(state)
    elif file.wave is not None:
        _check_strike(state)


def _check_target(state: State) -> None:
    task, target = state.task, state.ships[state.task.target]
    if task.step in (Step.WRECK, Step.BLAST_RADIUS):
        _require(target.fate == Fate.HULK, "target", "must be a ship with 'fate: hulk'.")
    if task.step in (*_BRACING, *_HARM, Step.BOMBS):
        _require(target.fate == Fate.FIGHTING, "target", "is a hulk, which can only roll a wreck.")
    if task.step == Step.BLAST or task.source == Source.BLAST:
        _require(target.due.blast, "target", "has no 'blast' due. Or name the gun or the marker.")


def _check_crash(state: State) -> None:
    task = state.task
    _require(state.phase == Phase.MOVEMENT, "step", "belongs to the movement phase. Set 'phase'.")
    are_fighting = is_fighting(state, task.ship) and is_fighting(state, task.target)
    are_enemies = side_of(task.ship) != side_of(task.target)
    _require(are_fighting and are_enemies, "target", "must be a fighting enemy of a fighting ship.")


def _check_strike(state: State) -> None:
    task, wave = state.task, state.waves[state.task.wave]
    _require(wave.attacking == task.target + 1, "wave", "must have that ship as its 'attacking'.")
    _require(not wave.downed, "wave", "must first roll its saves. Remove 'pending'.")
    are_bombers = wave.craft == Craft.BOMBERS and not wave.escorts
    _require(
        are_bombers or task.step != Step.ATTACK_RUN, "wave", "must be bombers, without escorts."
    )


def _build_actor(file: TaskFile, setup: Setup, state: State, guns: Sequence[str]) -> None:
    task = state.task
    design, ship = setup.designs[task.ship], state.ships[task.ship]
    phase = _PHASES.get(task.step, Phase.SHOOTING)
    _require(state.phase == phase, "step", f"belongs to the {slug(phase)} phase. Set 'phase'.")
    is_due = is_fighting(state, task.ship) and (
        side_of(task.ship) == state.side or phase == Phase.END
    )
    _require(is_due, "ship", "must be a fighting ship of the side whose turn it is.")
    if task.step == Step.REPAIR:
        _require(needs_repair(ship), "ship", "has no critical that can be repaired.")
        ship.acted = True
        return
    _require(not ship.acted, "ship", "has already acted in this phase.")
    if task.step == Step.ORDER_TEST:
        ships = taking_orders(setup, state, task.ship)
        is_open = may_take_orders(state, ship) and is_of_use(setup, state, ships, task.order)
        _require(task.order and is_open, "order", "isn't open to that ship now.")
        return
    if task.step in (Step.RAM_TEST, Step.THRUST):
        _require(ship.order == SpecialOrder.FULL_AHEAD, "ship", "must have 'order: full-ahead'.")
        is_open = side_of(task.target) != state.side and can_ram(
            setup, state, task.ship, task.target
        )
        _require(file.target is None or is_open, "target", "must be an enemy that it can ram.")
        return
    if task.step == Step.SCRAMBLE:
        _require(task.amount <= bays_of(design, ship), "amount", "is more than it has bays for.")
        ship.fired[BAYS] = True
        return
    task.gun = find_name(file.gun or "", guns, (*PLACE, "gun"), "one of its guns")
    ship.fired[task.gun] = True
    if task.step == Step.INTERCEPT:
        count = dice_at_marker(setup, state, task.ship, task.gun, task.marker)
        _require(count, "marker", "must be an enemy's, which that gun has dice against.")
    elif task.step == Step.INTERCEPT_WAVE:
        count = dice_at_wave(setup, state, task.ship, task.gun, task.wave)
        _require(count, "wave", "must be an enemy's, which that gun has dice against.")
    else:
        count, _ = shot_at_ship(setup, state, task.ship, task.gun, task.target)
        is_enemy = side_of(task.target) != state.side
        _require(count and is_enemy, "target", "must be an enemy that the gun has dice against.")


def _build_contact(state: State) -> None:
    task, marker = state.task, state.markers[state.task.marker]
    in_phase = state.phase in (Phase.MOVEMENT, Phase.ORDNANCE)
    _require(in_phase, "step", "belongs to the movement or ordnance phase. Set 'phase'.")
    _require(task.amount <= marker.strength, "amount", "is more hits than the marker's strength.")
    if state.phase == Phase.ORDNANCE:
        _require(
            marker.progress != MarkerProgress.DONE, "marker", "has finished its run this phase."
        )
        marker.progress = MarkerProgress.RUNNING
        spare(marker, task.target, True)


def capture_pending(state: State, names: Names, guns: GunLabels) -> TaskFile | None:
    task = state.task
    is_opening = task.step == Step.SCRAMBLE and not state.ships[task.ship].fired[BAYS]
    facts = () if is_opening else _facts_of(task)
    values = {
        "order": task.order,
        "ship": names[task.ship],
        "gun": "gun" in facts and guns[task.ship][task.gun],
        "marker": task.marker + 1,
        "wave": task.wave + 1,
        "target": names[task.target] if task.step != Step.THRUST or task.rams else None,
        "aspects": aspects_in(task.aspects),
        "aspect": task.aspect,
        "amount": task.amount or None,
        "bonus": task.bonus or None,
    }
    return TaskFile(step=task.step, **{fact: values[fact] for fact in facts}) if facts else None
