"""Salvos and blast markers, from a file and back."""

from collections.abc import Iterable, Sequence

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.schema.naming import find_name
from ..rules.blast_markers import count_touching
from ..rules.codes import CM, MAX_SHIPS, Aspect, MarkerProgress, Phase
from ..rules.geometry import touches
from ..rules.markers import half_width, is_spared, spare
from ..rules.records import Marker, Setup, State
from ..rules.ships import is_on_the_table
from ..text.words import Names
from .classes import in_units
from .schema import BlastMarkerFile, MarkerFile
from .ships import build_pose, spot_of


def find_on_table(name: str, state: State, names: Names, place: Place) -> int:
    present = [each if is_on_the_table(state.ships[n]) else "" for n, each in enumerate(names)]
    return find_name(name, present, place, "a ship on the table")


def aspect_bits(aspects: Iterable[Aspect]) -> int:
    return sum(1 << aspect for aspect in set(aspects))


def aspects_in(bits: int) -> list[Aspect]:
    return [aspect for aspect in Aspect if bits >> aspect & 1]


def _touching(setup: Setup, state: State, marker: Marker) -> list[int]:
    half = half_width(setup.rulings, marker)
    return [
        index
        for index, ship in enumerate(state.ships)
        if is_on_the_table(ship)
        and touches(marker.pose, half, ship.pose, setup.designs[index].radius)
    ]


def build_markers(files: Sequence[MarkerFile], setup: Setup, state: State, names: Names) -> None:
    state.marker_count = len(files)
    for number, file in enumerate(files):
        marker, place = state.markers[number], ("markers", number)
        marker.pose = build_pose(file.at, file.heading, setup.rulings, place)
        marker.side, marker.torpedo, marker.strength = file.side, file.torpedo, file.strength
        marker.phases_left, marker.raid_bonus = file.phases_left, file.raid_bonus
        # Unless told otherwise, a marker has launched from or already faced what it touches.
        spared = _touching(setup, state, marker)
        if file.spares is not None:
            spared = [find_on_table(each, state, names, (*place, "spares")) for each in file.spares]
        for index in spared:
            spare(marker, index, True)
        _build_progress(file, marker, setup, state, place)
        if (file.crossed_by is None) != (not file.crossed):
            raise FieldError(place, "needs both crossed_by and crossed, or neither.")
        if file.crossed_by is not None:
            if state.phase != Phase.MOVEMENT:
                raise FieldError((*place, "crossed_by"), "is only for the movement phase.")
            marker.crossed = aspect_bits(file.crossed)
            marker.crossed_by = find_on_table(file.crossed_by, state, names, (*place, "crossed_by"))


def _build_progress(
    file: MarkerFile, marker: Marker, setup: Setup, state: State, place: Place
) -> None:
    if file.progress and state.phase != Phase.ORDNANCE:
        raise FieldError((*place, "progress"), "is only for the ordnance phase.")
    if (file.travelled or file.turned or file.tested) and file.progress != MarkerProgress.RUNNING:
        raise FieldError(
            place, "travelled, turned and tested are only for a marker with 'progress: running'."
        )
    marker.progress, marker.turned, marker.tested = file.progress, file.turned, file.tested
    marker.travelled = in_units(file.travelled)
    if marker.travelled > setup.rulings.torpedo_speed:
        raise FieldError((*place, "travelled"), "is further than the torpedo_speed.")


def capture_markers(setup: Setup, state: State, names: Names) -> list[MarkerFile]:
    files = []
    for marker in state.markers[: state.marker_count]:
        spared = [index for index in range(MAX_SHIPS) if is_spared(marker, index)]
        is_usual = spared == _touching(setup, state, marker)
        file = MarkerFile(
            side=marker.side,
            strength=marker.strength,
            at=spot_of(marker.pose),
            heading=marker.pose.heading,
            torpedo=marker.torpedo,
            phases_left=marker.phases_left,
            spares=None if is_usual else [names[index] for index in spared],
            progress=marker.progress,
            travelled=marker.travelled / CM,
            turned=marker.turned,
            tested=marker.tested,
            raid_bonus=marker.raid_bonus,
            crossed_by=names[marker.crossed_by] if marker.crossed else None,
            crossed=aspects_in(marker.crossed),
        )
        files.append(file)
    return files


def build_blast_markers(files: Sequence[BlastMarkerFile], setup: Setup, state: State) -> None:
    if files and not setup.rulings.blast_markers:
        raise FieldError(("blast_markers",), "can't be listed while that ruling is off.")
    state.blast_count = len(files)
    for number, file in enumerate(files):
        pose = build_pose(file.at, 0, setup.rulings, ("blast_markers", number))
        state.blast_markers[number].x, state.blast_markers[number].y = pose.x, pose.y
    for index in range(MAX_SHIPS if files else 0):
        count_touching(setup, state, index)


def capture_blast_markers(state: State) -> list[BlastMarkerFile]:
    markers = state.blast_markers[: state.blast_count]
    return [BlastMarkerFile(at=[each.x / CM, each.y / CM]) for each in markers]
