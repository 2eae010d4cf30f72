"""What the torpedo script cares about, and how much. Ratings are in victory points."""

from typing import Annotated

from ....rules.core import Length, Record
from ..rules.codes import Aspect, SpecialOrder

ByAspect = Annotated[list[float], Length(len(Aspect))]


class Stance(Record):
    """How one size of ship likes to lie. Capital ships have one, and the rest another."""

    guns: float  # damage that it can do from there now
    torpedoes: float
    feared_guns: ByAspect  # by the aspect that the enemy will be showing it
    feared_torpedoes: float
    markers: float  # damage from those in flight
    screening: float
    # These are for each point of its own, or of the nearest enemy's.
    range: float  # in cm: where it wants the nearest enemy
    too_far: float
    too_near: float
    facing: float
    facing_loaded: float
    abeam: float
    behind: float
    centre: float
    field: float
    edge: float
    together: float
    orders: Annotated[list[float], Length(len(SpecialOrder))]
    brace: float


class Weights(Record):
    escort: Stance
    capital: Stance
    # How a ship's worth is spread over its hits.
    per_hit: float
    late_per_hit: float
    crippling: float
    killing: float
    shield: float  # of a hit that a shield stops
    shield_share: float  # of a target's shields that one ship expects to face
    explosion: float
    caution: float  # added to all fears when well ahead, and taken off when behind
    later_marker: float  # a second phase, before which something can intervene
    threat_reach: float
    threat_fade: float
    lock_on: float
    failure: float  # for each ship that an order's failure would leave without one
    reloading: float
    holding: float  # torpedoes, for each point of strength
    long_shot: float
    leading: float  # the share of its speed by which a target is led
    own_harm: float
    intercept: float
    stray_intercept: float
    follow_up: float  # further attacks that bracing also saves against
    homing: float
    straggling: float  # of its points, for ending out of formation
    daring: float  # what harm dealt in a ram or a boarding action is worth, against harm taken
    flight: float  # how soon a damaged ship expects to be lost
    later_strike: float  # what a wave's attack keeps of its worth, for each move that it waits
    patrolling: float  # the share of a threat to a ship that a patrol expects to meet
    sortie: float  # for each squadron launched
