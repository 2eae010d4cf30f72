"""The setup and state of a torpedo run."""

from typing import Annotated

from ....rules.core import Between, Length, Record
from .codes import (
    CM,
    FLEET,
    LASTING,
    MARKER_PHASES,
    MAX_BLAST,
    MAX_BLAST_MARKERS,
    MAX_BONUS,
    MAX_COUNT,
    MAX_GUNS,
    MAX_HITS,
    MAX_MARKERS,
    MAX_POINTS,
    MAX_ROUNDS,
    MAX_SHIPS,
    MAX_STRENGTH,
    MAX_TABLE,
    MAX_TURN,
    MAX_WAVE,
    MAX_WAVES,
    WEAPONS,
    Arc,
    Aspect,
    Craft,
    Fate,
    GunKind,
    MarkerProgress,
    Mount,
    Ordnance,
    Phase,
    Priority,
    Shell,
    ShipType,
    Side,
    Source,
    SpecialOrder,
    Step,
    Torpedo,
)
from .rulings import Rulings

Coordinate = Annotated[int, Between(-80 * CM, (MAX_TABLE + 80) * CM)]
Distance = Annotated[int, Between(0, MAX_TABLE * CM)]
Hits = Annotated[int, Between(0, MAX_HITS)]
Strength = Annotated[int, Between(0, MAX_STRENGTH)]
Count = Annotated[int, Between(0, MAX_COUNT)]
Needed = Annotated[int, Between(0, 7)]  # on a d6
Percent = Annotated[int, Between(0, 100)]
ShipIndex = Annotated[int, Between(0, MAX_SHIPS - 1)]
AnyShip = Annotated[int, Between(0, MAX_SHIPS)]  # 0 for none, or else 1 more than its index
Ships = Annotated[int, Between(0, (1 << MAX_SHIPS) - 1)]  # a bit for each
Amount = Annotated[int, Between(0, MAX_BLAST)]
Bonus = Annotated[int, Between(0, MAX_BONUS)]
Squadrons = Annotated[int, Between(0, MAX_WAVE)]
Aspects = Annotated[int, Between(0, (1 << len(Aspect)) - 1)]  # a bit for each


class Pose(Record):
    """x runs along Blue's table edge and y towards Red's. Heading 0 is up y, and 90 along x."""

    x: Coordinate
    y: Coordinate
    heading: Annotated[int, Between(0, 359)]


class Gun(Record):
    kind: GunKind
    mount: Mount
    arcs: Annotated[int, Between(0, (1 << len(Arc)) - 1)]  # a bit for each
    strength: Strength
    range: Distance


class Special(Record):
    """What a ship's special rules add up to."""

    boarding: Bonus
    raids: Bonus
    gunnery: Bonus  # columns
    surge_dice: Bonus  # beyond the usual
    ponderous: bool
    ignores_prow_criticals: bool


class Design(Record):
    """A ship as built."""

    squadron: Ships  # itself among them; none if it has no squadron
    type: ShipType
    battleship: bool
    points: Annotated[int, Between(0, MAX_POINTS)]
    hits: Hits
    speed: Distance
    turn: Annotated[int, Between(0, MAX_TURN)]
    run: Distance  # before it may turn
    radius: Distance
    shields: Count
    armour: Needed
    prow_armour: Needed
    rear_armour: Needed
    turrets: Count
    leadership: Annotated[int, Between(0, 12)]
    torpedoes: Strength
    torpedo: Torpedo
    special: Special
    has_bays: bool
    craft: Annotated[list[Distance], Length(len(Craft))]  # the speed of each that it carries
    gun_range: Distance  # the longest
    gun_count: Annotated[int, Between(0, MAX_GUNS)]
    guns: Annotated[list[Gun], Length(MAX_GUNS)]


class Setup(Record):
    rulings: Rulings
    counts: Annotated[list[Annotated[int, Between(0, FLEET)]], Length(2)]
    designs: Annotated[list[Design], Length(MAX_SHIPS)]


class Due(Record):
    """What a ship has coming to it, once the step in hand is over."""

    blast: Amount  # lance dice from explosions
    damage: Amount  # from a ram
    shell: Shell
    critical_roll: Needed  # after a boarding action
    hazard: bool  # it has crossed blast markers without shields


class Ship(Record):
    pose: Pose
    fate: Fate
    hits: Hits  # left
    criticals: Annotated[list[Count], Length(LASTING)]
    loaded: bool
    craft_ready: bool
    stationary: bool
    braced: Annotated[int, Between(0, 2)]  # ends of its own turns until it stands down
    on_orders: bool  # until its next turn
    blazing: bool
    blast_markers: Annotated[int, Between(0, MAX_BLAST_MARKERS)]  # that touch it
    boarding: AnyShip
    grappled: bool  # with the ship that it is boarding, after a draw
    due: Due
    # These last a turn at most.
    order: SpecialOrder
    shields_used: Count  # where there are no blast markers to show it
    failed_brace: bool
    silent: bool  # it may neither fire nor launch
    # And these a phase.
    acted: bool
    follows: bool  # its squadron's chance of an order has gone
    surge: Amount  # the cm that its squadron rolled at Full Ahead
    disengaging: bool
    alongside: bool  # an enemy, and is yet to say whether it boards
    priority: Priority
    turrets_on: Ordnance
    fought: bool  # its boarding action
    fired: Annotated[list[bool], Length(WEAPONS)]


class Marker(Record):
    """A salvo in flight. While it runs, `pose` stays where it started the phase."""

    spared: Ships  # that launched it or have faced it, until the two have parted
    pose: Pose
    travelled: Distance
    side: Side
    torpedo: Torpedo
    strength: Strength
    raid_bonus: Bonus
    phases_left: Annotated[int, Between(0, MARKER_PHASES)]
    progress: MarkerProgress
    turned: bool
    tested: bool  # for blast markers, on this run
    crossed: Aspects  # that a ship showed as it ran into the marker
    crossed_by: ShipIndex


class Wave(Record):
    """Squadrons of attack craft that fly together. It has no heading, and faces as its side."""

    pose: Pose
    speed: Distance
    side: Side
    craft: Craft
    strength: Squadrons
    escorts: Squadrons  # fighters
    raid_bonus: Bonus
    guarding: AnyShip
    attacking: AnyShip
    downed: Squadrons  # gunships that are yet to roll their saves
    # These last a phase.
    moved: bool
    tested: bool  # for blast markers
    saved: bool


class BlastMarker(Record):
    x: Distance
    y: Distance


class Task(Record):
    """The step that is due, with those of these facts that it needs."""

    step: Step
    source: Source
    order: SpecialOrder
    ship: ShipIndex
    gun: Annotated[int, Between(0, MAX_GUNS)]
    marker: Annotated[int, Between(0, MAX_MARKERS - 1)]
    wave: Annotated[int, Between(0, MAX_WAVES - 1)]
    target: ShipIndex
    aspects: Aspects  # to pick from
    aspect: Aspect
    amount: Amount  # hits, damage, raids, criticals, repairs, squadrons or attacks
    bonus: Bonus  # on the rolls for criticals, or for raids
    rams: bool


class SpareHits(Record):
    """Those on a squadron that are yet to be given to a ship."""

    among: Ships
    count: Amount
    ship: ShipIndex  # that fired
    bonus: Bonus


class State(Record):
    round_number: Annotated[int, Between(0, MAX_ROUNDS)]
    first: Side
    side: Side
    phase: Phase
    orders_over: bool
    chosen: AnyShip  # to act next
    marker_count: Annotated[int, Between(0, MAX_MARKERS)]
    wave_count: Annotated[int, Between(0, MAX_WAVES)]
    blast_count: Annotated[int, Between(0, MAX_BLAST_MARKERS)]
    # The last few, which were made by the ship or squadron that is still firing.
    fresh_blasts: Annotated[int, Between(0, MAX_BLAST_MARKERS)]
    task: Task
    spare_hits: SpareHits
    ships: Annotated[list[Ship], Length(MAX_SHIPS)]
    blast_markers: Annotated[list[BlastMarker], Length(MAX_BLAST_MARKERS)]
    waves: Annotated[list[Wave], Length(MAX_WAVES)]
    markers: Annotated[list[Marker], Length(MAX_MARKERS)]
