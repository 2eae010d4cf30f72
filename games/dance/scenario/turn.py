"""Where a fight stands, from a file's `turn` to the state and back."""

from ....rules.core import Log
from ....rules.core.action_space import slug
from ....scenarios.files.documents import FieldError
from ....scenarios.plugins.building import check_round
from ....scenarios.schema.model import given_or
from ....scenarios.schema.naming import find_name
from ..rules.codes import (
    MAX_ENGAGED,
    MAX_SHIPS,
    Arc,
    Ending,
    Extended,
    Period,
    Phase,
    Range,
    Surprise,
    VolleyForfeit,
)
from ..rules.combat.arcs import engagement_with
from ..rules.combat.gunnery import with_surprise
from ..rules.endings import finish
from ..rules.records import Setup, State
from ..rules.rounds import takes_a_turn
from ..rules.sets import has, listed, only, set_of, size
from ..rules.ships import enemies_of, is_grappled
from ..rules.tasks import reset_turn
from ..text.words import Names
from .naming import find_all, find_among, listed_ships
from .pending import build_pending, capture_aftermath, capture_task, usual_phase
from .schema import DanceFile, EngagementFile, TurnFile

_IN_A_TURN = Phase.HELM, Phase.PILOTING, Phase.PARTING_FIRE, Phase.LEAVING, Phase.CORNERED
# The phases in which each key means something.
_PHASES = {
    "used": (*_IN_A_TURN, Phase.WEAPONS, Phase.ENDING),
    "busy": (*_IN_A_TURN, Phase.WEAPONS, Phase.ENDING),
    "urged": (*_IN_A_TURN, Phase.WEAPONS, Phase.ENDING),
    "locked": (*_IN_A_TURN, Phase.WEAPONS, Phase.ENDING),
    "lock": (*_IN_A_TURN, Phase.WEAPONS, Phase.ENDING),
    "engaging": (Phase.PILOTING,),
    "waiting": (Phase.PILOTING, Phase.PARTING_FIRE),
    "pursuer": (Phase.PARTING_FIRE,),
    "engaged": (Phase.PILOTING, Phase.PARTING_FIRE, Phase.WEAPONS),
    "fired": (Phase.PARTING_FIRE, Phase.WEAPONS, Phase.ENDING),
}
_ENEMY = "an enemy that is in the fight"


def build_turn(file: DanceFile, setup: Setup, state: State, names: Names) -> None:
    turn = file.turn
    state.round_number = turn.round or 1
    check_round(state.round_number, setup.rulings.round_limit)
    if turn.ending != Ending.NONE:
        return finish(setup, state, turn.ending, Log())
    state.period = given_or(turn.period, _usual_period(file))
    _check_period(file, state.period)
    _build_forfeits(file, setup, state)
    if state.period == Period.COMBAT:
        _build_order(turn, state, names)
    actor = state.order[0]
    if turn.ship is not None:
        actor = find_name(turn.ship, names.ships, ("turn", "ship"), "a ship here")
        if state.order_count and actor not in state.order[: state.order_count]:
            raise FieldError(("turn", "ship"), "isn't in the 'order'. Add it there.")
    reset_turn(state, actor, given_or(turn.phase, usual_phase(turn)))
    _check_phase(turn, setup, state, names)
    _build_progress(turn, setup, state, names)
    build_pending(turn, setup, state, names)


def _usual_period(file: DanceFile) -> Period:
    turn = file.turn
    if turn.order or turn.ship or turn.pending or turn.aftermath:
        return Period.COMBAT
    if turn.round or any(ship.initiative for _, _, ship in listed_ships(file)):
        return Period.INITIATIVE
    return Period.SURPRISE if file.surprise else Period.VOLLEY


def _check_period(file: DanceFile, period: Period) -> None:
    turn, now = file.turn, f"the {slug(period)} period"
    if period == Period.OVER:
        raise FieldError(("turn", "period"), "a fight that is over needs an 'ending'.")
    if file.surprise == Surprise.NONE and (period == Period.SURPRISE or turn.volley_lost):
        key = "volley_lost" if turn.volley_lost else "period"
        raise FieldError(
            ("turn", key), "needs a side with surprise. Add 'surprise: players' or npc."
        )
    unused = {
        Period.INITIATIVE: set(TurnFile.model_fields) - {"period", "round"},
        Period.COMBAT: {"volley_lost"},
    }.get(period, {"order", "round"})
    for key in sorted(unused):
        if getattr(turn, key):
            raise FieldError(("turn", key), f"isn't used in {now}. Remove it, or change 'period'.")
    for _, place, ship in listed_ships(file):
        if ship.initiative and period != Period.INITIATIVE:
            raise FieldError(
                (*place, "initiative"), f"isn't used in {now}. Give 'order' under 'turn'."
            )


def _build_forfeits(file: DanceFile, setup: Setup, state: State) -> None:
    state.volley_lost = with_surprise(setup) if file.turn.volley_lost else 0
    for index, place, ship in listed_ships(file):
        if ship.volley_lost:
            if not has(with_surprise(setup), index) or state.period > Period.VOLLEY:
                problem = "is only for a ship with surprise, before initiative. Remove it."
                raise FieldError((*place, "volley_lost"), problem)
            by_side = setup.rulings.volley_forfeit == VolleyForfeit.SIDE
            state.volley_lost |= with_surprise(setup) if by_side else only(index)


def side_lost_volley(setup: Setup, state: State) -> bool:
    return setup.rulings.volley_forfeit == VolleyForfeit.SIDE and state.volley_lost != 0


def _build_order(turn: TurnFile, state: State, names: Names) -> None:
    """As the ships are listed, if the file gives no order."""
    order = [
        find_name(name, names.ships, ("turn", "order", n), "a ship here")
        for n, name in enumerate(turn.order)
    ] or [index for index in range(MAX_SHIPS) if names.ships[index]]
    if len(set(order)) < len(order):
        raise FieldError(("turn", "order"), "names a ship twice. List each once.")
    if left_out := names.of_ships(state.fighting & ~set_of(order)):
        raise FieldError(
            ("turn", "order"), f"leaves out {left_out[0]!r}. List every ship in the fight."
        )
    state.order_count = len(order)
    for place, index in enumerate(order):
        state.order[place] = index


def _check_phase(turn: TurnFile, setup: Setup, state: State, names: Names) -> None:
    phase, actor = state.turn.phase, state.turn.actor
    for key, phases in _PHASES.items():
        if getattr(turn, key) and phase not in phases:
            wanted = " or ".join(map(slug, phases))
            raise FieldError(("turn", key), f"is only for the {wanted} phase. Change 'phase'.")
    has_begun = phase not in (Phase.HELM, Phase.ENDED) or turn.used or turn.lock or turn.pending
    if has_begun and not takes_a_turn(setup, state, actor):
        raise FieldError(
            ("turn", "ship"), f"{names.ships[actor]!r} has no turn now. Name another ship."
        )
    if is_grappled(state.ships[actor]) and phase not in (Phase.HELM, Phase.ENDING, Phase.ENDED):
        problem = f"can't be {slug(phase)}, since {names.ships[actor]!r} is in a boarding action."
        raise FieldError(("turn", "phase"), problem)
    if has_begun and state.period == Period.VOLLEY and phase != Phase.WEAPONS:
        raise FieldError(("turn", "phase"), "must be weapons: the opening volley has no other.")


def _build_progress(file: TurnFile, setup: Setup, state: State, names: Names) -> None:
    turn, enemies = state.turn, enemies_of(state, state.turn.actor)
    turn.used, turn.lock, turn.urged = set_of(file.used), file.lock, file.urged
    actor = names.ships[turn.actor]
    turn.busy = find_all(
        file.busy, names.officers[turn.actor], -1, ("turn", "busy"), f"an officer of {actor}"
    )
    if file.locked is not None:
        guns, what = ~setup.designs[turn.actor].bays, f"a gun of {actor}"
        turn.locked = only(
            find_among(file.locked, names.weapons[turn.actor], guns, ("turn", "locked"), what)
        )
    if size(turn.used) > (most := setup.designs[turn.actor].actions):
        raise FieldError(("turn", "used"), f"is more than the ship's {most}. Name more 'officers'.")
    turn.waiting = find_all(file.waiting, names.ships, enemies, ("turn", "waiting"), _ENEMY)
    if file.pursuer is not None:
        turn.shooter = find_among(file.pursuer, names.ships, enemies, ("turn", "pursuer"), _ENEMY)
    if turn.phase == Phase.PILOTING:
        declared = len(file.engaged) + size(turn.waiting) + bool(file.pending)
        turn.engaging = given_or(file.engaging, min(declared, size(enemies), MAX_ENGAGED))
    for number, each in enumerate(file.engaged):
        _build_engagement(each, number, state, names)
    weapons, what = names.weapons[turn.shooter], f"a weapon of {names.ships[turn.shooter]}"
    turn.fired = find_all(file.fired, weapons, -1, ("turn", "fired"), what)


def _build_engagement(file: EngagementFile, number: int, state: State, names: Names) -> None:
    place, turn = ("turn", "engaged", number), state.turn
    among, what = enemies_of(state, turn.shooter), _ENEMY
    if turn.phase == Phase.PARTING_FIRE:
        among, what = among & only(turn.actor), "the ship that runs, engaged by a 'pursuer'"
    engagement = engagement_with(
        state, find_among(file.target, names.ships, among, (*place, "target"), what)
    )
    if engagement.range != Range.NONE:
        raise FieldError((*place, "target"), "is engaged twice. List it once.")
    if file.range == Range.NONE:
        raise FieldError((*place, "range"), "must be long, normal, short or standoff.")
    engagement.range, engagement.arcs = file.range, set_of(file.arcs)
    engagement.shields_spent = file.shields_spent
    state.ships[turn.shooter].took_short_range |= file.range == Range.SHORT


def capture_turn(setup: Setup, state: State, names: Names) -> TurnFile:
    turn, ships = state.turn, names.ships
    if state.period == Period.OVER:
        return TurnFile(round=state.round_number, ending=state.ending)
    if state.period == Period.INITIATIVE:
        return TurnFile(round=state.round_number)
    is_combat = state.period == Period.COMBAT
    engaged = [
        EngagementFile(
            target=ships[target],
            range=each.range,
            arcs=[arc for arc in Arc if has(each.arcs, arc)],
            shields_spent=each.shields_spent,
        )
        for target in listed(enemies_of(state, turn.shooter))
        if (each := engagement_with(state, target)).range != Range.NONE
    ]
    file = TurnFile(
        period=None if is_combat else state.period,
        round=state.round_number if is_combat else None,
        volley_lost=side_lost_volley(setup, state),
        order=[ships[index] for index in state.order[: state.order_count]],
        ship=ships[turn.actor],
        used=[Extended(each) for each in listed(turn.used)],
        busy=[names.officers[turn.actor][n] for n in listed(turn.busy)],
        lock=turn.lock,
        locked=next(iter(names.of_parts(turn.actor, turn.locked)), None),
        urged=turn.urged,
        engaging=turn.engaging if turn.phase == Phase.PILOTING else None,
        waiting=names.of_ships(turn.waiting),
        pursuer=ships[turn.shooter] if turn.shooter != turn.actor else None,
        engaged=engaged,
        fired=names.of_parts(turn.shooter, turn.fired),
        pending=capture_task(state, names),
        aftermath=capture_aftermath(state, names),
    )
    is_plain = turn.phase == Phase.HELM == usual_phase(file)
    return file if is_plain else file.model_copy(update={"phase": turn.phase})
