"""What events cost each side, and which orders are sly. Nothing here looks under a blip."""

from collections.abc import Iterator

from ....rules.core import Event
from ....rules.text.event_costs import Blow, CostModel, shares_of
from ....rules.text.wording import possessive
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import (
    KNOWN,
    MAX_UNITS,
    TOKENS,
    EventKind,
    Fate,
    Phase,
    Room,
    RoomJob,
    Step,
    Wreck,
)
from ..rules.records import Setup, State
from ..rules.tasks import top
from ..rules.tokens import is_real
from .words import ROOM_NAMES, Names, blip_name

# Parts of a unit's worth.
CASUALTIES, LAST_MODEL, SURVIVORS, MISHAP = 0.8, 0.1, 0.6, 0.1
_FAILED_TESTS = {
    Step.PINNING_ROLL: ("pin {}", "have {} pinned", 0.1),
    Step.MORALE_ROLL: ("break {}", "have {} break", 0.25),
}
_WRECKS = {
    Wreck.SHAKEN: ("shake {}", "have {} shaken", 0.05),
    Wreck.STUNNED: ("stun {}", "have {} stunned", 0.1),
    Wreck.WEAPON_LOST: ("tear a weapon off {}", "lose a weapon from {}", 0.2),
    Wreck.IMMOBILISED: ("immobilise {}", "have {} immobilised", 0.25),
}
_FATES = {
    Fate.FLED: ("drive {} off the ship", "have {} flee the ship"),
    Fate.SWEPT: ("run down {}", "have {} run down"),
    Fate.MISHAP: ("see {} lost in the deep strike", "lose {} in the deep strike"),
    Fate.BOOBY_TRAP: ("see {} die in the Vault", "lose {} in the Vault"),
    Fate.BURNT_UP: ("see {} burn up with the ship", "lose {} to orbital decay"),
    Fate.REACTOR: ("catch {} in the reactor's blast", "lose {} to the reactor's blast"),
}
# Parts of a side's strength.
VICTORY_POINT, CHARGE, HIT, UNMASKED = 0.04, 0.005, 0.001, 0.002
_RUSES = (
    ActionKind.RESERVE, ActionKind.DEEP_STRIKE, ActionKind.TELEPORT, ActionKind.TOWER,
    ActionKind.CONTROL,
    ActionKind.LOCK_OPEN, ActionKind.LOCK_SHUT,
)  # fmt: skip


class BoardingCostModel(CostModel):
    """A unit is worth its share of its army's points. Both army lists are public."""

    def __init__(self, setup: Setup, names: Names) -> None:
        self.setup, self.names = setup, names
        armies = [unit.groups[: unit.group_count] for unit in setup.units]
        points = [sum(each.count * max(1, each.points) for each in groups) for groups in armies]
        self.shares = shares_of(points, TOKENS)
        self.wounds = [sum(each.count * each.wounds for each in groups) for groups in armies]

    def blows(self, event: Event) -> Iterator[Blow]:
        yield from self._of_a_unit(event)
        yield from self._of_a_side(event)

    def _to(self, unit: int, dealt: str, suffered: str, part: float, more: float = 0.0) -> Blow:
        name, weight = self.names.unit(unit), part * self.shares[unit] + more
        return unit // TOKENS, dealt.format(name), suffered.format(name), weight

    def _of_a_unit(self, event: Event) -> Iterator[Blow]:
        who, b, c, d, e = event.values
        if (unit := who - KNOWN) < 0:
            return
        match event.kind:
            case EventKind.LOST:
                part = CASUALTIES * min(1.0, d / max(1, self.wounds[unit]))
                if b:
                    yield self._to(unit, "inflict casualties on {}", "take casualties in {}", part)
                else:
                    yield self._to(unit, "wound {}", "have {} wounded", part)
            case EventKind.REMOVED:
                yield self._removed(unit, Fate(b))
            case EventKind.PART_LOST:
                part = "the leader of {}" if c else "all but the leader of {}"
                yield self._to(unit, f"kill {part}", f"lose {part}", 0.0, VICTORY_POINT)
            case EventKind.TESTED if not e and b in _FAILED_TESTS:
                yield self._to(unit, *_FAILED_TESTS[Step(b)])
            case EventKind.WRECK if c in _WRECKS:
                yield self._to(unit, *_WRECKS[Wreck(c)])
            case EventKind.MISHAP:
                yield self._to(unit, "see {} land astray", "have {} land astray", MISHAP)
            case EventKind.CHARGED:
                name = self.names.unit(unit)
                yield 1 - unit // TOKENS, f"charge in with {name}", f"be charged by {name}", CHARGE
            case EventKind.HITS if c >= 0:
                gun = f"{possessive(self.names.unit(unit))} {self.names.groups[unit][b].weapons[c]}"
                yield 1 - unit // TOKENS, f"hit with {gun}", f"take hits from {gun}", HIT * e

    def _removed(self, unit: int, fate: Fate) -> Blow:
        """Models that were killed have been counted as they fell, but a walker has none to lose."""
        is_walker = self.setup.units[unit].armour > 0
        part = LAST_MODEL if fate == Fate.KILLED and not is_walker else SURVIVORS
        point = 0.0 if fate in (Fate.BURNT_UP, Fate.REACTOR) else VICTORY_POINT
        dealt, suffered = _FATES.get(fate, ("wreck {}" if is_walker else "wipe out {}", "lose {}"))
        return self._to(unit, dealt, suffered, part, point)

    def _of_a_side(self, event: Event) -> Iterator[Blow]:
        a, b, _, d, _ = event.values
        match event.kind:
            case EventKind.REVEALED:
                blip = f"the {blip_name(a)}"
                yield a // TOKENS, f"unmask {blip}", f"give away blip {a % TOKENS + 1}", UNMASKED
            case EventKind.POINTS if d:
                room, weight = f"the {ROOM_NAMES[Room(d)]}", VICTORY_POINT * abs(b)
                if b > 0:
                    yield 1 - a, f"score for {room}", f"let the enemy score for {room}", weight
                else:
                    yield a, f"see the enemy pay for {room}", f"lose points for {room}", weight

    def is_ruse(self, state: State, action: int) -> bool:
        kind, unit, option, _ = parts_of(action)
        match kind:
            case ActionKind.UNIT:
                return unit >= MAX_UNITS or state.phase == Phase.SCOUT
            # A feint, with one of the side's own blips.
            case ActionKind.ZONE | ActionKind.SQUARE | ActionKind.RUN:
                task = top(state)
                is_moving = task.step in (Step.MOVE, Step.RUN, Step.FIRE)
                return is_moving and not is_real(state, task.token)
            case ActionKind.ENGINE:
                return option != RoomJob.DETONATE
        return kind in _RUSES
