"""What events cost each side, and which orders are sly."""

from collections.abc import Iterator

from ....rules.core import Event
from ....rules.text.event_costs import Blow, CostModel, shares_of
from ....rules.text.wording import possessive
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import FLEET, EventKind, Fate, ShipType, SpecialOrder
from ..rules.geometry import is_within
from ..rules.records import Setup, State
from .words import Names

# Parts of a ship's worth. Its hits are counted partly as damage and partly as the blow that names
# the weapon, where gunfire counts for less because shields may yet stop it.
DAMAGE, TORPEDOED, GUNFIRE = 0.4, 0.45, 0.2
CRIPPLED, DESTROYED, CRITICAL, LEFT = 0.2, 0.3, 0.05, 0.1
SALVO = 0.02  # of a side's strength


class TorpedoCostModel(CostModel):
    """A ship is worth its share of its fleet's points."""

    def __init__(self, setup: Setup, names: Names) -> None:
        self.setup, self.names = setup, names
        self.shares = shares_of([design.points for design in setup.designs], FLEET)

    def _to(self, ship: int, dealt: str, suffered: str, part: float) -> Blow:
        name = self.names[ship]
        return ship // FLEET, dealt.format(name), suffered.format(name), part * self.shares[ship]

    def _part(self, ship: int, hits: int) -> float:
        return min(1.0, hits / max(1, self.setup.designs[ship].hits))

    def blows(self, event: Event) -> Iterator[Blow]:
        a, b, c, d, e = event.values
        match event.kind:
            case EventKind.SHOT:
                guns, name = f"{possessive(self.names[a])} guns", self.names[b]
                weight = GUNFIRE * self._part(b, e) * self.shares[b]
                yield b // FLEET, f"hit {name} with {guns}", f"have {name} hit by {guns}", weight
            case EventKind.PENETRATED:
                yield self._to(a, "torpedo {}", "have {} torpedoed", TORPEDOED * self._part(a, d))
            case EventKind.BOMBED:
                yield self._to(a, "bomb {}", "have {} bombed", TORPEDOED * self._part(a, d))
            case EventKind.RAMMED:
                yield self._to(b, "ram {}", "have {} rammed", TORPEDOED * self._part(b, e))
            case EventKind.SHELLED:
                yield self._to(a, "shell {}", "have {} shelled", GUNFIRE * self._part(a, b))
            case EventKind.BOARDED if c != d:
                loser, dealt = b if c > d else a, "beat {} in a boarding action"
                part = TORPEDOED * self._part(loser, abs(c - d))
                yield self._to(loser, dealt, "have {} lose a boarding action", part)
            case EventKind.DISENGAGE_TESTED if b <= c:
                yield self._to(a, "see {} disengage", "have {} disengage", LEFT)
            case EventKind.SALVO_DOWNED:
                yield a, "stop a salvo with fighters", "lose a salvo to fighters", SALVO
            case EventKind.DAMAGED if c:
                yield self._to(a, "damage {}", "have {} damaged", DAMAGE * self._part(a, b))
                yield self._to(a, "cripple {}", "have {} crippled", CRIPPLED * d)
            # A capital ship leaves a hulk, and has no event of its own for that.
            case EventKind.DAMAGED if self.setup.designs[a].type == ShipType.CAPITAL:
                yield self._destroyed(a, b)
            case EventKind.DESTROYED:
                yield self._destroyed(a, 1)
            case EventKind.CRITICAL:
                yield self._to(a, "inflict a critical on {}", "take a critical on {}", CRITICAL)
            case EventKind.LEFT if not b:
                yield self._to(a, "see {} leave the table", "have {} leave the table", LEFT)
            case EventKind.INTERCEPTED if c:
                guns = f"{possessive(self.names[a])} guns"
                what = "a wave" if d else "a salvo"
                dealt, suffered = f"shoot down {what} with {guns}", f"lose {what} to {guns}"
                yield 1 - a // FLEET, dealt, suffered, SALVO

    def _destroyed(self, ship: int, damage: int) -> Blow:
        part = DESTROYED + DAMAGE * self._part(ship, damage)
        return self._to(ship, "destroy {}", "lose {}", part)

    def is_ruse(self, state: State, action: int) -> bool:
        kind, _, option, _ = parts_of(action)
        match kind:
            case ActionKind.ORDER:
                return option in (SpecialOrder.NEW_HEADING, SpecialOrder.RETROS)
            case ActionKind.LAUNCH:
                return _is_long_shot(self.setup, state)
        return kind == ActionKind.DISENGAGE or (kind == ActionKind.STEER and option != 0)


def _is_long_shot(setup: Setup, state: State) -> bool:
    """Whether a salvo launched now would need more than one run to reach any enemy."""
    launcher = state.task.ship
    pose, first = state.ships[launcher].pose, FLEET * (1 - launcher // FLEET)
    return not any(
        enemy.fate == Fate.FIGHTING and is_within(pose, enemy.pose, setup.rulings.torpedo_speed)
        for enemy in state.ships[first : first + FLEET]
    )
