"""Attack craft in flight, from a file and back."""

from collections.abc import Sequence

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.schema.naming import find_name
from ..rules.codes import CM, Craft, Phase
from ..rules.records import Setup, State, Wave
from ..rules.ships import is_fighting, side_of
from ..rules.waves import can_fight, can_strike
from ..text.words import Names
from .classes import CRAFT_SPEEDS
from .schema import WaveFile
from .ships import build_pose, spot_of

_COPIED = "side", "craft", "strength", "escorts", "raid_bonus", "moved", "tested", "saved", "downed"


def _ship_named(name: str | None, side: int, state: State, names: Names, place: Place) -> int:
    """One that is out of the fight counts as none, so that a GM need only add its fate."""
    if name is None:
        return 0
    fleet = [each if side_of(index) == side else "" for index, each in enumerate(names)]
    index = find_name(name, fleet, place, "a ship of that side")
    return (index + 1) * is_fighting(state, index)


def build_waves(files: Sequence[WaveFile], setup: Setup, state: State, names: Names) -> None:
    state.wave_count = len(files)
    for number, file in enumerate(files):
        _check(file, state, place := ("waves", number))
        wave = Wave(**{key: getattr(file, key) for key in _COPIED})
        wave.speed = CM * (file.speed or CRAFT_SPEEDS[file.craft])
        wave.guarding = _ship_named(file.guarding, file.side, state, names, (*place, "guarding"))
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
            guarding=names[wave.guarding - 1] if wave.guarding else None,
            attacking=names[wave.attacking - 1] if wave.attacking else None,
        )
        for wave in state.waves[: state.wave_count]
    ]
