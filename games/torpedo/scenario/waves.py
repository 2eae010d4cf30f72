"""Attack craft in flight, from a file and back."""

from collections.abc import Sequence

from ....scenarios.files.documents import FieldError, Place
from ..rules.codes import CM, Craft, Phase
from ..rules.records import Setup, State, Wave
from ..rules.ships import is_fighting
from ..rules.waves import can_fight, can_strike
from ..text.words import Names
from .classes import CRAFT_SPEEDS
from .markers import find_of_side, name_of
from .schema import WaveFile
from .ships import build_pose, spot_of

_COPIED = "side", "craft", "strength", "escorts", "raid_bonus", "moved", "tested", "saved", "downed"


def _ship_named(name: str | None, side: int, state: State, names: Names, place: Place) -> int:
    """One that is out of the fight counts as none, so that a GM need only add its fate."""
    ship = find_of_side(name, side, names, place)
    return ship if ship and is_fighting(state, ship - 1) else 0


def build_waves(files: Sequence[WaveFile], setup: Setup, state: State, names: Names) -> None:
    state.wave_count = len(files)
    for number, file in enumerate(files):
        _check(file, state, place := ("waves", number))
        wave = Wave(**{key: getattr(file, key) for key in _COPIED})
        wave.speed = CM * (file.speed or CRAFT_SPEEDS[file.craft])
        wave.guarding = _ship_named(file.guarding, file.side, state, names, (*place, "guarding"))
        wave.launcher = find_of_side(file.launched_by, file.side, names, (*place, "launched_by"))
        enemy = 1 - file.side
        wave.attacking = _ship_named(file.attacking, enemy, state, names, (*place, "attacking"))
        at = spot_of(state.ships[wave.guarding - 1].pose) if wave.guarding else file.at
        if at is None:
            raise FieldError((*place, "at"), "is missing. Add it.")
        wave.pose = build_pose(at, 180 * file.side, setup.rulings, place)
        state.waves[number] = wave


def _check(file: WaveFile, state: State, place: Place) -> None:
    problems = {
        "escorts": (can_fight(file.craft), "are only for bombers and assault boats."),
        "guarding": (not can_fight(file.craft), "is only for fighters and gunships."),
        "attacking": (
            not can_strike(file.craft) or state.phase not in (Phase.MOVEMENT, Phase.ORDNANCE),
            "isn't for fighters, and is only for the movement and ordnance phases.",
        ),
        "moved": (state.phase != Phase.ORDNANCE, "is only for the ordnance phase."),
        "downed": (
            file.craft != Craft.GUNSHIPS or file.downed > file.strength or not state.phase,
            "is only for gunships in a turn, and can't be above their strength.",
        ),
    }
    for key, (is_wrong, problem) in problems.items():
        if getattr(file, key) and is_wrong:
            raise FieldError((*place, key), problem)


def capture_waves(state: State, names: Names) -> list[WaveFile]:
    return [
        WaveFile(
            **{key: getattr(wave, key) for key in _COPIED},
            at=spot_of(wave.pose),
            speed=None if wave.speed == CM * CRAFT_SPEEDS[wave.craft] else wave.speed // CM,
            guarding=name_of(wave.guarding, names),
            attacking=name_of(wave.attacking, names),
            launched_by=name_of(wave.launcher, names),
        )
        for wave in state.waves[: state.wave_count]
    ]
