"""What events cost each side, and which orders are sly."""

from collections.abc import Iterator

from ..core import Event
from ..core.upshots import Blow, Stakes
from ..core.wording import possessive
from .actions import Kind, parts_of
from .codes import PER_SIDE, Extended, Happened, Objective, Part, WeaponKind
from .records import Setup, State
from .words import Names

HULL, PART, PART_FOR_GOOD, GONE = 0.75, 0.06, 0.1, 0.3  # parts of a ship's worth
HIT = 2  # Hull. Only a hit's event names the weapon, so it shares the damage's weight
_LANDMARKS = {
    Happened.CRIPPLED: ("cripple {}", "have {} crippled", 0.35),
    Happened.CRITICAL: ("inflict a critical on {}", "take a critical on {}", 0.06),
    Happened.FIRE_SPREADS: ("see fire spread aboard {}", "have fire spread aboard {}", 0.03),
    Happened.WRECKED: ("destroy {}", "lose {}", GONE),
    Happened.SURRENDERED: ("force {} to surrender", "have {} surrender", GONE),
}
EDGE = 0.004  # of a side's strength, for an advantage that has done no harm yet
_EXTENDED = {
    Extended.LOCK_ON: ("lock on with {}", "let {} lock on"),
    Extended.AID: ("make {} handle better", "see {} handle better"),
    Extended.FLANK_SPEED: ("bring {} to flank speed", "let {} make flank speed"),
    Extended.FIGHT_FIRE: ("put out the fire aboard {}", "let {} put out its fire"),
    Extended.REPAIR: ("make repairs aboard {}", "let {} make repairs"),
}


class DanceStakes(Stakes):
    """A ship is worth its share of its side's Hull."""

    def __init__(self, setup: Setup, names: Names) -> None:
        self.setup, self.names = setup, names
        self.hulls = [design.hull for design in setup.designs]
        self.wholes = max(1, sum(self.hulls[:PER_SIDE])), max(1, sum(self.hulls[PER_SIDE:]))

    def blows(self, event: Event) -> Iterator[Blow]:
        yield from self._harm(event)
        yield from self._edges(event)

    def _to(self, ship: int, dealt: str, suffered: str, part: float) -> Blow:
        side, name = ship // PER_SIDE, self.names.ships[ship]
        weight = part * self.hulls[ship] / self.wholes[side]
        return side, dealt.format(name), suffered.format(name), weight

    def _harm(self, event: Event) -> Iterator[Blow]:
        a, b, c, d, e = event.values
        match event.kind:
            case Happened.DAMAGED:
                lost = d if e else d / 2  # the event doesn't say how much Hull there was to take
                part = HULL * min(1.0, lost / max(1, self.hulls[a]))
                yield self._to(a, "damage {}", "have {} damaged", part)
            case Happened.PART_LOST:
                side, _, _, weight = self._to(a, "", "", PART_FOR_GOOD if c else PART)
                what = f"{possessive(self.names.ships[a])} {self.names.parts(a)[b]}"
                yield side, f"knock out {what}", f"lose {what}", weight
            case Happened.CHASE_ENDED if b and not self._ends_the_fight(a):
                yield self._to(a, "drive off {}", "have {} quit the fight", GONE)
            case Happened.CHASE_ENDED if not b:
                yield self._to(a, "run down {}", "have {} run down", PART)
            case kind if kind in _LANDMARKS:
                yield self._to(a, *_LANDMARKS[Happened(kind)])

    def _ends_the_fight(self, leaver: int) -> bool:
        has_quarry = self.setup.objective in (Objective.ESCAPE, Objective.HUNT)
        return has_quarry and leaver == self.setup.quarry

    def _edges(self, event: Event) -> Iterator[Blow]:
        a, b, _, d, e = event.values
        ships, enemy = self.names.ships, 1 - a // PER_SIDE
        match event.kind:
            case Happened.SHOT:
                gun = f"{possessive(ships[a])} {self.names.weapons[a][b]}"
                weight = HIT * d / self.wholes[enemy]
                yield enemy, f"hit with {gun}", f"take a hit from {gun}", weight
            case Happened.PILOTED if e:
                dealt = f"outfly {ships[b]} with {ships[a]}"
                yield enemy, dealt, f"have {ships[b]} outflown by {ships[a]}", EDGE
            case Happened.EXTENDED if d:
                gained, allowed = _EXTENDED[Extended(b)]
                yield enemy, gained.format(ships[a]), allowed.format(ships[a]), EDGE


def is_ruse(setup: Setup, state: State, action: int) -> bool:
    kind, _, option, _ = parts_of(action)
    match kind:
        case Kind.BEAR:  # holding the range, with a benefit that could have closed it
            return state.task.count > 0
        case Kind.FIRE:
            return setup.designs[state.turn.shooter].weapons[option].kind == WeaponKind.TORPEDOES
        case Kind.KNOCK_OUT:
            return option in (Part.SENSORS, Part.ENGINES)
    return kind in (Kind.AID, Kind.FLANK_SPEED, Kind.SLIP_AWAY)
