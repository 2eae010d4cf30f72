"""What events cost each side, and which orders are sly."""

from collections.abc import Iterator

from ....rules.core import Event
from ....rules.text.event_costs import Blow, CostModel
from ....rules.text.wording import possessive
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import PER_SIDE, EventKind, Extended, Objective, Part, WeaponKind
from ..rules.records import Setup, State
from .words import Names

HULL, PART, PART_FOR_GOOD, GONE = 0.75, 0.06, 0.1, 0.3  # parts of a ship's worth
HIT = 2  # Hull. Only a hit's event names the weapon, so it shares the damage's weight
_LANDMARKS = {
    EventKind.CRIPPLED: ("cripple {}", "have {} crippled", 0.35),
    EventKind.CRITICAL: ("inflict a critical on {}", "take a critical on {}", 0.06),
    EventKind.FIRE_SPREADS: ("see fire spread aboard {}", "have fire spread aboard {}", 0.03),
    EventKind.WRECKED: ("destroy {}", "lose {}", GONE),
    EventKind.SURRENDERED: ("force {} to surrender", "have {} surrender", GONE),
    EventKind.STRAINED: ("see {} strain its engines", "strain the engines of {}", 0.01),
}
CREW = 0.002  # of a ship's worth, for a point of Population or Morale
EDGE = 0.004  # of a side's strength, for an advantage that has done no harm yet
_EXTENDED = {
    Extended.LOCK_ON: ("lock on with {}", "let {} lock on"),
    Extended.AID: ("make {} handle better", "see {} handle better"),
    Extended.FLANK_SPEED: ("bring {} to flank speed", "let {} make flank speed"),
    Extended.FIGHT_FIRE: ("put out the fire aboard {}", "let {} put out its fire"),
    Extended.REPAIR: ("make repairs aboard {}", "let {} make repairs"),
    Extended.BACKS_INTO_IT: ("urge on the crew of {}", "let {} urge its crew on"),
    Extended.TRIAGE: ("save the wounded aboard {}", "let {} save its wounded"),
    Extended.HOLD_FAST: ("steady the crew of {}", "let {} steady its crew"),
    Extended.DISINFORMATION: ("hearten the crew of {}", "let {} hearten its crew"),
    Extended.REPEL_BOARDERS: ("ready {} for boarders", "let {} prepare for boarders"),
}
_RUSES = (
    ActionKind.AID,
    ActionKind.FLANK_SPEED,
    ActionKind.SLIP_AWAY,
    ActionKind.EVADE,
    ActionKind.HIT_AND_RUN,
    ActionKind.DISINFORMATION,
)


class DanceCostModel(CostModel):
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
            case EventKind.DAMAGED:
                lost = d if e else d / 2  # the event doesn't say how much Hull there was to take
                part = HULL * min(1.0, lost / max(1, self.hulls[a]))
                yield self._to(a, "damage {}", "have {} damaged", part)
            case EventKind.PART_LOST:
                side, _, _, weight = self._to(a, "", "", PART_FOR_GOOD if c else PART)
                what = f"{possessive(self.names.ships[a])} {self.names.parts(a)[b]}"
                yield side, f"knock out {what}", f"lose {what}", weight
            case EventKind.CASUALTIES:
                yield self._to(a, "thin the crew of {}", "lose crew aboard {}", CREW * (b + c))
            case EventKind.DISABLED:
                what = "steer" if b == Part.THRUSTERS else "make way"
                yield self._to(
                    a, f"leave {{}} unable to {what}", f"have {{}} unable to {what}", PART
                )
            case EventKind.CHASE_ENDED if b and not self._ends_the_fight(a):
                yield self._to(a, "drive off {}", "have {} quit the fight", GONE)
            case EventKind.CHASE_ENDED if not b:
                yield self._to(a, "run down {}", "have {} run down", PART)
            case kind if kind in _LANDMARKS:
                yield self._to(a, *_LANDMARKS[EventKind(kind)])

    def _ends_the_fight(self, leaver: int) -> bool:
        has_quarry = self.setup.objective in (Objective.ESCAPE, Objective.HUNT)
        return has_quarry and leaver == self.setup.quarry

    def _edges(self, event: Event) -> Iterator[Blow]:
        a, b, c, d, e = event.values
        ships, enemy = self.names.ships, 1 - a // PER_SIDE
        match event.kind:
            case EventKind.SHOT:
                gun = f"{possessive(ships[a])} {self.names.weapons[a][b]}"
                weight = HIT * d / self.wholes[enemy]
                yield enemy, f"hit with {gun}", f"take a hit from {gun}", weight
            case EventKind.PILOTED if e:
                dealt = f"outfly {ships[b]} with {ships[a]}"
                yield enemy, dealt, f"have {ships[b]} outflown by {ships[a]}", EDGE
            case EventKind.RAMMED | EventKind.GRAPPLED if d:
                verb, done = (
                    ("ram", "rammed") if event.kind == EventKind.RAMMED else ("board", "boarded")
                )
                yield (
                    enemy,
                    f"{verb} {ships[b]} with {ships[a]}",
                    f"have {ships[b]} {done} by {ships[a]}",
                    EDGE,
                )
            case EventKind.RAIDED if e:
                yield enemy, f"raid {ships[b]}", f"have {ships[b]} raided", EDGE
            case EventKind.BROKE_FREE if d:
                yield enemy, f"break {ships[a]} free", f"let {ships[a]} break free", EDGE
            case EventKind.EVASION if c:
                yield enemy, f"make {ships[a]} hard to hit", f"find {ships[a]} hard to hit", EDGE
            case EventKind.EXTENDED if d:
                gained, allowed = _EXTENDED[Extended(b)]
                yield enemy, gained.format(ships[a]), allowed.format(ships[a]), EDGE

    def is_ruse(self, state: State, action: int) -> bool:
        kind, _, option, _ = parts_of(action)
        match kind:
            case ActionKind.BEAR:  # holding the range, with a benefit that could have closed it
                return state.task.count > 0
            case ActionKind.FIRE:
                weapon = self.setup.designs[state.turn.shooter].weapons[option]
                return weapon.kind == WeaponKind.TORPEDOES
            case ActionKind.KNOCK_OUT:
                return option in (Part.SENSORS, Part.ENGINES)
        return kind in _RUSES
