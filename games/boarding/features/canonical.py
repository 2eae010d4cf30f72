"""What the solver may clear, because no later rule reads it."""

from ....rules.core import compiled
from ..rules.codes import ROOMS, Phase, Place, Room, Step
from ..rules.moving.paths import rounded_to_squares
from ..rules.records import Setup, State, Token
from ..rules.tasks import top


@compiled
def canonicalise(setup: Setup, state: State) -> None:
    if state.phase <= Phase.ROOMS:
        return
    # The Weapon Tower is the only room that is used after the rooms phase.
    may_man_the_tower = state.phase <= Phase.SHOOT and setup.deck.has_room[Room.TOWER]
    for room in range(ROOMS):
        if room != Room.TOWER or not may_man_the_tower:
            state.uses[room] = 0
    for counter in state.tokens:
        if counter.place != Place.ABSENT:
            counter.posted &= may_man_the_tower
            _clear_its_turn(state, counter)
    if state.task_count > 0 and top(state).step == Step.RUN:
        run = top(state)  # rolls that reach the same squares are all one
        while run.amount > 1 and rounded_to_squares(run.amount - 1) == rounded_to_squares(
            run.amount
        ):
            run.amount -= 1


@compiled
def _clear_its_turn(state: State, counter: Token) -> None:
    """Having moved matters until a unit has shot, and the rest until it has charged."""
    is_idle = state.task_count == 0
    is_done = is_idle and counter.done
    if is_idle and counter.place == Place.GONE:
        counter.done = counter.moved = counter.no_charge = counter.anchored = False
        counter.ran = counter.boosted = counter.flat_out = False
    if state.phase > Phase.SHOOT or (state.phase == Phase.SHOOT and is_done):
        counter.moved = counter.boosted = False
    if state.phase > Phase.CHARGE or (state.phase == Phase.CHARGE and is_done):
        counter.no_charge = counter.anchored = False
    if state.phase > Phase.CHARGE:
        counter.ran = False
