"""A pending decision or roll, from a file's entry to the state and back."""

from typing import NamedTuple

from ....rules.core.action_space import slug
from ....scenarios.files.documents import FieldError
from ....scenarios.plugins.building import check_facts
from ....scenarios.schema.model import given_or
from ..rules.codes import (
    MAX_BONUS,
    MAX_COUNT,
    MAX_HITS,
    MAX_MODIFIER,
    MAX_STEP,
    MAX_STRENGTH,
    Craft,
    CriticalEffect,
    Extended,
    Grapple,
    Harm,
    Part,
    Period,
    Phase,
    Range,
    Step,
    WeaponKind,
)
from ..rules.combat.arcs import engagement_with
from ..rules.combat.craft import BOMBER_HITS
from ..rules.combat.criticals import exposed_components
from ..rules.combat.ordnance import DIRECT_HITS
from ..rules.extended import action_for_step, step_for
from ..rules.helm import USEFUL_BENEFITS
from ..rules.records import Setup, State
from ..rules.sets import first, has, listed, only, set_of, size
from ..rules.ships import enemies_of, is_grappled
from ..rules.tasks import suffer, wait_for
from ..text.words import Names, spoken
from .naming import find_all, find_among
from .schema import AftermathFile, TaskFile, TurnFile

_PLACE = "turn", "pending"
_MAX_GUIDANCE = 15 * MAX_STEP


class _Shape(NamedTuple):
    """When a step can be pending, and the facts that it takes."""

    phases: tuple[Phase, ...]
    facts: tuple[str, ...] = ()
    kinds: tuple[WeaponKind, ...] = ()
    counts: tuple[int, int] = 0, 0


_CREW = _Shape((Phase.HELM, Phase.WEAPONS), ("officer",))
_CLOSING = _Shape((Phase.ENDING,), ("target",))
_FIRING, _AIMED = (Phase.WEAPONS, Phase.PARTING_FIRE), ("target", "weapons")
_GUNS, _BAYS = (WeaponKind.MACROBATTERY, WeaponKind.LANCE), (WeaponKind.LANDING_BAY,)
_GATHERED = "count", "amount", "critical", "effect", "penetration"
_WAVE = _Shape((Phase.WEAPONS,), (*_AIMED, "count"), _BAYS, (1, MAX_COUNT))
_CRAFT = {Step.BOMB_ROLL: Craft.BOMBERS, Step.RAID_ROLL: Craft.ASSAULT_BOATS}
_EXTENDED = {step_for(each) for each in Extended}
# Only these are left waiting by a blow, and only they are dropped if a ship is lost.
_CAN_WAIT = (
    Step.NONE,
    Step.WARHEAD_ROLL,
    Step.SHELL_ROLL,
    Step.RAID_ROLL,
    Step.RECOIL_ROLL,
    Step.BOARDING_ROLL,
    Step.SURRENDER_ROLL,
)
_HAVE_EFFECTS = Harm.CRITICAL_ROLL, Harm.PICK_COMPONENT, Harm.COMPONENT_ROLL, Harm.BREACH_ROLL
_TORPEDOES = _Shape(_FIRING, (*_AIMED, "count"), (WeaponKind.TORPEDOES,), (1, MAX_STRENGTH))
_GUIDED = _TORPEDOES._replace(facts=(*_TORPEDOES.facts, "amount"))
_SHAPES = {
    Step.BEAR: _Shape(
        (Phase.PILOTING, Phase.PARTING_FIRE), ("target", "count"), (), (0, USEFUL_BENEFITS)
    ),
    Step.GIVE_CHASE: _Shape((Phase.LEAVING,)),
    Step.LOCK_ROLL: _CREW,
    Step.AID_ROLL: _CREW,
    Step.FLANK_ROLL: _CREW,
    Step.FIREFIGHT_ROLL: _CREW,
    Step.REPAIR_ROLL: _CREW._replace(facts=("part", "officer")),
    Step.PILOT_ROLL: _Shape((Phase.PILOTING,), ("target", "count"), (), (0, USEFUL_BENEFITS)),
    Step.RUN_ROLL: _Shape((Phase.LEAVING,)),
    Step.SLIP_ROLL: _Shape((Phase.LEAVING,)),
    Step.CHASE_ROLL: _Shape((Phase.LEAVING,), ("target", "count", "amount"), (), (1, MAX_COUNT)),
    Step.HIT_ROLL: _Shape(_FIRING, (*_AIMED, *_GATHERED), _GUNS, (0, MAX_HITS)),
    Step.DAMAGE_ROLL: _Shape(_FIRING, (*_AIMED, *_GATHERED), _GUNS, (1, MAX_HITS)),
    Step.GUIDANCE_ROLL: _TORPEDOES,
    Step.TURRET_ROLL: _GUIDED._replace(kinds=(WeaponKind.TORPEDOES, *_BAYS)),
    Step.TORPEDO_ROLL: _GUIDED,
    Step.WARHEAD_ROLL: _TORPEDOES,
    Step.NOVA_ROLL: _Shape(_FIRING, _AIMED, (WeaponKind.NOVA_CANNON,)),
    Step.SHELL_ROLL: _Shape(
        _FIRING, (*_AIMED, "count"), (WeaponKind.NOVA_CANNON,), (0, DIRECT_HITS)
    ),
    Step.BACKS_ROLL: _CREW,
    Step.TRIAGE_ROLL: _CREW,
    Step.HOLD_FAST_ROLL: _CREW,
    Step.DISINFORMATION_ROLL: _CREW,
    Step.REPEL_ROLL: _CREW,
    Step.APPROACH_ROLL: _Shape((Phase.WEAPONS,), ("target", "officer")),
    Step.RAID_ROLL: _WAVE._replace(facts=(*_WAVE.facts, "officer")),
    Step.EVASION_ROLL: _Shape((Phase.CORNERED,)),
    Step.RAM_ROLL: _CLOSING,
    Step.IMPACT_ROLL: _CLOSING,
    Step.RECOIL_ROLL: _CLOSING._replace(facts=("amount",)),
    Step.GRAPPLE_ROLL: _CLOSING,
    Step.BREAK_ROLL: _Shape((Phase.HELM,)),
    Step.BOARDING_ROLL: _Shape((Phase.ENDED,), ("target",)),
    Step.SURRENDER_ROLL: _Shape((Phase.ENDED,), ("target",)),
    Step.STRIKE_ROLL: _WAVE,
    Step.BOMB_ROLL: _WAVE._replace(
        facts=(*_WAVE.facts, "critical"), counts=(1, MAX_COUNT + BOMBER_HITS)
    ),
}


def usual_phase(turn: TurnFile) -> Phase:
    """The phase that the rest of a `turn` implies."""
    if turn.pursuer:
        return Phase.PARTING_FIRE
    phases = _SHAPES[turn.pending.step].phases if turn.pending and turn.pending.step else ()
    if phases and phases != _CREW.phases:
        return phases[0]
    if turn.waiting:
        return Phase.PILOTING
    return Phase.WEAPONS if turn.engaged or turn.fired else Phase.HELM


def build_pending(turn: TurnFile, setup: Setup, state: State, names: Names) -> None:
    if turn.pending and turn.pending.step != Step.NONE:
        _build_task(turn.pending, setup, state, names)
    if turn.aftermath and turn.aftermath.step != Harm.NONE:
        _build_aftermath(turn.aftermath, setup, state, names)
    is_exploding = any(ship.threatens for ship in state.ships)
    if is_exploding and state.period == Period.INITIATIVE:
        raise FieldError(("turn",), "needs a 'ship' whose turn it is, since a wreck is exploding.")
    if (state.aftermath.step or is_exploding) and state.task.step not in _CAN_WAIT:
        raise FieldError(
            _PLACE, "can't wait behind a critical or an explosion. Remove one of them."
        )


def _check_shape(file: TaskFile, state: State) -> _Shape:
    shape, step = _SHAPES[file.step], slug(file.step)
    if state.turn.phase not in shape.phases:
        raise FieldError(
            _PLACE, f"{step} is only for the {' or '.join(map(slug, shape.phases))} phase."
        )
    optional = *_GATHERED, "officer", *["weapons"] * (file.step == Step.RAID_ROLL)
    check_facts(file, shape.facts, optional, _PLACE)
    low, high = (
        (0, 0)
        if file.step == Step.BEAR and state.turn.phase == Phase.PARTING_FIRE
        else shape.counts
    )
    if not low <= (file.count or 0) <= high:
        raise FieldError(
            (*_PLACE, "count"), f"must be given, from {low} to {high}, for this {step}."
        )
    return shape


def _build_task(file: TaskFile, setup: Setup, state: State, names: Names) -> None:
    shape, ship = _check_shape(file, state), state.turn.shooter
    if state.turn.phase == Phase.LEAVING and not enemies_of(state, ship):
        raise FieldError(_PLACE, "needs an enemy in the fight to get away from.")
    task = wait_for(state, file.step, count=file.count or 0)
    task.critical, task.amount = bool(file.critical), file.amount or 0
    task.effect, task.penetration = file.effect or CriticalEffect.PLAIN, file.penetration or 0
    if file.officer is not None:
        what = f"an officer of {names.ships[ship]}"
        task.officer = 1 + find_among(
            file.officer, names.officers[ship], -1, (*_PLACE, "officer"), what
        )
    if file.target is not None:
        task.target = _find_target(file.target, shape, state, names)
    if file.part is not None:
        damaged = state.ships[ship]
        what = f"a part of {names.ships[ship]} that is out"
        mendable = damaged.out & ~damaged.destroyed
        task.part = find_among(file.part, names.parts(ship), mendable, (*_PLACE, "part"), what)
    _check_grapple(state)
    if file.weapons:
        _build_attack(file, shape, setup, state, names)
    elif file.step == Step.CHASE_ROLL and task.amount > 2 * MAX_COUNT:
        raise FieldError((*_PLACE, "amount"), f"is the degrees so far, at most {2 * MAX_COUNT}.")
    elif file.step == Step.RECOIL_ROLL and task.amount > MAX_MODIFIER:
        raise FieldError((*_PLACE, "amount"), f"is the Armour rammed, at most {MAX_MODIFIER}.")
    elif file.step == Step.RAID_ROLL and task.count > 1:
        raise FieldError((*_PLACE, "count"), "must be 1, unless 'weapons' names a landing bay.")
    if file.step in _EXTENDED:
        state.turn.used |= only(action_for_step(file.step))
        state.turn.busy |= only(task.officer) >> 1
        if size(state.turn.used) > setup.designs[ship].actions or state.period == Period.VOLLEY:
            raise FieldError(_PLACE, "is an extended action, and the ship has none left.")


def _check_grapple(state: State) -> None:
    task, ship = state.task, state.ships[state.turn.actor]
    if task.step == Step.BREAK_ROLL and not is_grappled(ship):
        raise FieldError(_PLACE, "needs a boarding action to break free of. Add 'boarding'.")
    if task.step == Step.BOARDING_ROLL and (ship.grapple, ship.grappled_with) != (
        Grapple.BOARDING,
        task.target,
    ):
        raise FieldError(_PLACE, "needs the ship whose turn it is to be 'boarding' the target.")
    is_held = task.step == Step.GRAPPLE_ROLL and is_grappled(state.ships[task.target])
    if is_held or (_SHAPES[task.step].phases == _CLOSING.phases and is_grappled(ship)):
        raise FieldError(_PLACE, "can't be made by or on a ship that is in a boarding action.")


def _find_target(name: str, shape: _Shape, state: State, names: Names) -> int:
    turn, step = state.turn, state.task.step
    among, what = enemies_of(state, turn.shooter), "an enemy that is in the fight"
    if turn.phase == Phase.PARTING_FIRE:
        among, what = among & only(turn.actor), "the ship that runs, fired on by a 'pursuer'"
    if step == Step.SURRENDER_ROLL:
        among, what = among | only(turn.actor), "the ship whose turn it is, or an enemy"
    if shape.kinds:
        among = set_of(n for n in listed(among) if engagement_with(state, n).range != Range.NONE)
        among |= only(turn.shooter) if step == Step.SHELL_ROLL else 0
        what = "an enemy listed under 'engaged'"
    return find_among(name, names.ships, among, (*_PLACE, "target"), what)


def _build_attack(file: TaskFile, shape: _Shape, setup: Setup, state: State, names: Names) -> None:
    task, ship = state.task, state.turn.shooter
    design, place = setup.designs[ship], (*_PLACE, "weapons")
    fitting = set_of(n for n, weapon in enumerate(design.weapons) if weapon.kind in shape.kinds)
    fitting &= ~(design.bays if state.turn.phase == Phase.PARTING_FIRE else design.patrols)
    if task.step in _CRAFT:
        fitting = set_of(n for n in listed(fitting) if design.weapons[n].craft == _CRAFT[task.step])
    what = f"a weapon of {names.ships[ship]} of the kind: {' or '.join(map(spoken, shape.kinds))}"
    task.weapons = find_all(file.weapons or [], names.weapons[ship], fitting, place, what)
    if size(task.weapons) > 1 and (task.step != Step.HIT_ROLL or task.weapons & ~design.batteries):
        raise FieldError(
            place, "must be one weapon. Only a salvo's hit-roll has several batteries."
        )
    state.turn.fired |= task.weapons
    number = first(task.weapons)
    most = 0 if has(design.bays, number) else _MAX_GUIDANCE
    is_launch = has(design.bays, number) and task.step == Step.TURRET_ROLL
    if is_launch and task.count > state.ships[ship].salvoes[number]:
        raise FieldError((*_PLACE, "count"), "is more squadrons than the bay has left.")
    if shape.kinds == _GUNS:
        to_come = MAX_STRENGTH * size(task.weapons) if task.step == Step.HIT_ROLL else 0
        is_lance = not task.weapons & design.batteries
        if task.count + to_come > (MAX_STRENGTH if is_lance else MAX_HITS):
            raise FieldError((*_PLACE, "count"), "is more hits than the weapons could have scored.")
        most, usual = task.count * MAX_BONUS, task.count * design.weapons[first(task.weapons)].bonus
        task.amount = given_or(file.amount, usual)
    if task.amount > most:
        raise FieldError((*_PLACE, "amount"), f"is a bonus of at most {most} here.")


def _build_aftermath(file: AftermathFile, setup: Setup, state: State, names: Names) -> None:
    place, step = ("turn", "aftermath"), slug(file.step)
    ship = find_among(
        file.ship, names.ships, state.fighting, (*place, "ship"), "a ship in the fight"
    )
    needs = {
        "count": file.step in (Harm.DESTRUCTION_ROLL, Harm.CASUALTY_ROLL),
        "blast": file.step >= Harm.CAUGHT_ROLL,
    }
    for key, is_needed in needs.items():
        if is_needed != bool(getattr(file, key)):
            error = f"is missing, and {step} needs it." if is_needed else f"isn't used by {step}."
            raise FieldError((*place, key), error)
    if file.step == Harm.PICK_COMPONENT and not exposed_components(setup, state, ship):
        raise FieldError((*place, "ship"), "has no working component to pick. Remove 'aftermath'.")
    if file.effect and file.step not in _HAVE_EFFECTS:
        raise FieldError((*place, "effect"), f"isn't used by {step}.")
    part = {Harm.THRUSTERS_ROLL: Part.THRUSTERS, Harm.ENGINES_ROLL: Part.ENGINES}.get(file.step)
    if part is not None:
        state.ships[ship].out |= only(part)
    due = suffer(state, file.step, ship, file.count or 0)
    due.blast, due.effect = file.blast, file.effect


def capture_task(state: State, names: Names) -> TaskFile | None:
    task, ship = state.task, state.turn.shooter
    if task.step == Step.NONE:
        return None
    values = {
        "target": names.ships[task.target],
        "weapons": names.of_parts(ship, task.weapons) or None,
        "part": names.parts(ship)[task.part],
        "count": task.count or None,
        "amount": task.amount if task.amount or task.count else None,
        "critical": task.critical or None,
        "effect": task.effect or None,
        "penetration": task.penetration or None,
        "officer": names.officer(ship, task.officer) or None,
    }
    return TaskFile(step=task.step, **{fact: values[fact] for fact in _SHAPES[task.step].facts})


def capture_aftermath(state: State, names: Names) -> AftermathFile | None:
    due = state.aftermath
    if due.step == Harm.NONE:
        return None
    return AftermathFile(
        step=due.step,
        ship=names.ships[due.ship],
        count=due.count or None,
        blast=due.blast,
        effect=due.effect,
    )
