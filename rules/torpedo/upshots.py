"""What events cost each side, and which orders are sly."""

from collections.abc import Iterator

from ..core import Event
from ..core.upshots import Blow, Stakes, shares_of
from ..core.wording import possessive
from .actions import Kind, parts_of
from .codes import FLEET, Fate, Happened, Order, ShipType
from .geometry import is_within
from .records import Setup, State
from .words import Names

# Parts of a ship's worth. Its hits are counted partly as damage and partly as the blow that names
# the weapon, where gunfire counts for less because shields may yet stop it.
DAMAGE, TORPEDOED, GUNFIRE = 0.4, 0.45, 0.2
CRIPPLED, DESTROYED, CRITICAL, LEFT = 0.2, 0.3, 0.05, 0.3
SALVO = 0.02  # of a side's strength


class TorpedoStakes(Stakes):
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
            case Happened.SHOT:
                guns, name = f"{possessive(self.names[a])} guns", self.names[b]
                weight = GUNFIRE * self._part(b, e) * self.shares[b]
                yield b // FLEET, f"hit {name} with {guns}", f"have {name} hit by {guns}", weight
            case Happened.PENETRATED:
                yield self._to(a, "torpedo {}", "have {} torpedoed", TORPEDOED * self._part(a, d))
            case Happened.DAMAGED if c:
                yield self._to(a, "damage {}", "have {} damaged", DAMAGE * self._part(a, b))
                yield self._to(a, "cripple {}", "have {} crippled", CRIPPLED * d)
            # A capital ship leaves a hulk, and has no event of its own for that.
            case Happened.DAMAGED if self.setup.designs[a].type == ShipType.CAPITAL:
                yield self._destroyed(a, b)
            case Happened.DESTROYED:
                yield self._destroyed(a, 1)
            case Happened.CRITICAL:
                yield self._to(a, "inflict a critical on {}", "take a critical on {}", CRITICAL)
            case Happened.LEFT if not b:
                yield self._to(a, "see {} leave the table", "have {} leave the table", LEFT)
            case Happened.INTERCEPTED if c:
                guns = f"{possessive(self.names[a])} guns"
                dealt, suffered = f"shoot down a salvo with {guns}", f"lose a salvo to {guns}"
                yield 1 - a // FLEET, dealt, suffered, SALVO

    def _destroyed(self, ship: int, damage: int) -> Blow:
        part = DESTROYED + DAMAGE * self._part(ship, damage)
        return self._to(ship, "destroy {}", "lose {}", part)


def _is_long_shot(setup: Setup, state: State) -> bool:
    """Whether a salvo launched now would need more than one run to reach any enemy."""
    launcher = state.task.ship
    pose, first = state.ships[launcher].pose, FLEET * (1 - launcher // FLEET)
    return not any(
        enemy.fate == Fate.FIGHTING and is_within(pose, enemy.pose, setup.rulings.torpedo_speed)
        for enemy in state.ships[first : first + FLEET]
    )


def is_ruse(setup: Setup, state: State, action: int) -> bool:
    kind, _, option, _ = parts_of(action)
    match kind:
        case Kind.ORDER:
            return option in (Order.NEW_HEADING, Order.RETROS)
        case Kind.LAUNCH:
            return _is_long_shot(setup, state)
    return kind == Kind.STEER and option != 0
