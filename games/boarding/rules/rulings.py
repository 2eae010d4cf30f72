"""The readings of the rules that a scenario can change."""

import re
from typing import Annotated, Any

from ....scenarios.schema.model import AlsoText
from ....scenarios.schema.quantities import Measure, whole
from ....scenarios.schema.rulings import Origin, RulingsRecord, ruling
from .codes import (
    FALSE_BLIPS,
    MAX_DOORS,
    MAX_MODELS,
    MAX_RANGE,
    MAX_TURNS,
    NO_SAVE,
    DecayStep,
    RoomChoice,
)

_DASH = "-|–|—|none"


def _dash_is_none(value: Any) -> Any:
    is_dash = isinstance(value, str) and re.fullmatch(_DASH, value.strip().lower())
    return NO_SAVE if is_dash else value


OR_NONE = AlsoText(_DASH, _dash_is_none)
SaveRoll = Annotated[int, whole(2, NO_SAVE), OR_NONE]


class Rulings(RulingsRecord):
    blips: bool = ruling(True)
    """Whether units move as blips until they are seen."""
    false_blips: int = ruling(3, whole(0, FALSE_BLIPS), tries=[0], origin=Origin.AUTHOR)
    """The false blips that each side has."""
    blips_keep_numbers: bool = ruling(True, origin=Origin.AUTHOR)
    """Whether a blip keeps its number off the ship. If not, like ones board in numerical order."""
    rooms_reveal: bool = ruling(True)
    """Whether scoring, using or contesting a room reveals a blip."""
    rooms: RoomChoice = ruling(RoomChoice.ALL)
    """With random, each special room is in use on a 4+."""
    deployment_distance: int = ruling(
        13, whole(0, MAX_RANGE, unit=Measure.INCHES), tries=[7], origin=Origin.AUTHOR
    )
    """How far from every entrance the defender deploys."""
    decay_step: DecayStep = ruling(DecayStep.EACH_SIDE, origin=Origin.AUTHOR)
    """How often orbital decay advances."""
    security_locks: bool = ruling(True)
    """Whether doors stay as the Security Center leaves them."""
    security_doors: int = ruling(MAX_DOORS, whole(0, MAX_DOORS), tries=[1, 3], origin=Origin.AUTHOR)
    """The doors that the Security Center can work in a turn. By default, all."""
    melee_on_doors: bool = ruling(True, origin=Origin.AUTHOR)
    """Whether a unit can charge a door to break it down."""
    reactor_kills_score: bool = ruling(True, origin=Origin.AUTHOR)
    """Whether units that die with the reactor score for their enemy."""
    stock_rules: bool = ruling(True, origin=Origin.BASE_GAME)
    """Whether stock marines, brutes, swarm hunters, missiles, long rifles and power weapons have
    their special rules, grenades and second profiles."""
    fists_strike_last: bool = ruling(False, origin=Origin.BASE_GAME)
    """Whether every fist, even a walker's, strikes after Initiative 1."""
    cover_slows_charges: bool = ruling(True, origin=Origin.BASE_GAME)
    """Whether a charge through cover strikes at Initiative 1, without assault grenades."""
    double_one_passes: bool = ruling(True, origin=Origin.BASE_GAME)
    """Whether a double 1 passes any morale test."""
    corridor_damage: bool = ruling(True)
    """Whether Strength 8 or a blast damages a corridor on a 6."""
    frontage: int = ruling(5, whole(1, MAX_MODELS), tries=[3, 10])
    """The models that can shoot or fight in a corridor."""
    room_cover: int = ruling(4, SaveRoll, tries=[5, 7])
    """The cover save on a marked square; 7 for none."""
    unit_cover: int = ruling(4, SaveRoll, tries=[7])
    """The cover save behind another unit; 7 for none."""
    blast_models: int = ruling(3, whole(0, MAX_MODELS), tries=[2, 5])
    """The most models under a blast."""
    large_blast_models: int = ruling(6, whole(0, MAX_MODELS), tries=[4, 10])
    """The most models under a large blast."""
    scoring_from_turn: int = ruling(1, whole(1, MAX_TURNS), tries=[2, 4], origin=Origin.AUTHOR)
    """The first turn in which rooms score."""
    turns: int = ruling(5, whole(1, MAX_TURNS), tries=[4, 7], origin=Origin.BASE_GAME)
    """The turns that are sure to be played."""
    extra_turns: bool = ruling(True, origin=Origin.BASE_GAME)
    """Whether one more turn follows on a 3+, and another on a 4+."""


class RulingsFile(Rulings.file_model()):
    """Readings of the rules, and house rules."""
