"""Exact odds, from the rules' own steps under enumerated dice."""

from collections import defaultdict
from functools import partial

from ....rules.core import Dice, Log, overwrite
from ....rules.core.rolling import total_over_steps
from .codes import TOKENS, Aim, Cause, Step
from .combat.shooting import roll_hits
from .combat.wounding import roll_pain, roll_rending, roll_saves, roll_wounds
from .records import Group, Setup, State, Task, Weapon
from .tasks import pop, push
from .tokens import model_count, put, squad_of

_FIRER, _TARGET = 0, TOKENS
_ROLLS = {
    Step.HIT_ROLL: roll_hits,
    Step.WOUND_ROLL: roll_wounds,
    Step.REND_ROLL: roll_rending,
    Step.SAVE_ROLL: roll_saves,
    Step.PAIN_ROLL: roll_pain,
}


def unsaved_wound_odds(
    shots: int, bs: int, gun: Weapon, target: Group, cover: int
) -> dict[int, float]:
    """The chance of each number of unsaved wounds, however few models the target has."""
    setup, state = _one_shot(bs, gun, target, cover)
    each, odds = total_over_steps(partial(_step, setup), bytes(state)), {0: 1.0}
    for _ in range(shots):
        following: dict[int, float] = defaultdict(float)
        for wounds, chance in odds.items():
            for more, share in each.items():
                following[wounds + more] += chance * share
        odds = dict(following)
    return odds


def _one_shot(bs: int, gun: Weapon, target: Group, cover: int) -> tuple[Setup, State]:
    """A shot about to be rolled, at a lone model of one Wound, on a deck of one square."""
    setup, state = Setup(), State()
    firer, victim = setup.units[_FIRER].groups[0], setup.units[_TARGET].groups[0]
    overwrite(firer.guns[0], gun)
    overwrite(victim, target)
    firer.bs, victim.wounds = bs, 1
    setup.rulings.room_cover, setup.deck.squares[0].cover = cover, True
    put(state, _TARGET, 0)
    squad_of(state, _TARGET).models[0] = 1
    shot = push(state, Step.HIT_ROLL, _FIRER, _TARGET, 1)
    shot.aim, shot.cause = Aim.UNIT, Cause.GUN
    return setup, state


def _step(setup: Setup, before: bytes, dice: Dice) -> tuple[bytes, int]:
    state, task = State.from_buffer_copy(before), Task()
    pop(state, task)
    _ROLLS[task.step](setup, state, task, dice, Log())
    return bytes(state) if state.task_count else b"", 1 - model_count(squad_of(state, _TARGET))
