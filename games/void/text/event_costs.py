"""What events cost each side, and which orders are sly."""

from collections.abc import Iterator

from ....rules.core import Event
from ....rules.text.event_costs import Blow, CostModel, shares_of
from ....rules.text.wording import possessive
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import (
    FIRST_NPC,
    PLAYER,
    Aspect,
    Condition,
    Cover,
    Critical,
    EventKind,
    Objective,
    Side,
)
from ..rules.damage import criticals_to_lose
from ..rules.records import Setup, State
from ..rules.weapons import hull_damage
from .words import SHOTS, Names

# Parts of a ship's worth. Only a shot's event names the weapon, so it shares the Hull's part.
SHOT, HULL, SHIELDS, CRITICALS, GONE = 0.25, 0.15, 0.05, 0.6, 0.3
GRAZE = 0.1  # Hull, for a hit too weak to take any
EDGE = 0.01  # of a side's strength, for an advantage that has done no harm yet
_CONDITIONS = {
    Condition.SHIELDS: ("drop {owner} Shields", "lose {owner} Shields", 0.15),
    Condition.WEAPONS: ("knock out {owner} weapons", "lose {owner} weapons", 0.3),
    Condition.ENGINARIUM: ("set {ship} adrift", "have {ship} set adrift", 0.2),
    Condition.MELTDOWN: ("destroy {ship}", "lose {ship}", GONE),
}
_RUSES = (
    ActionKind.LOCK, ActionKind.HEADING, ActionKind.BOARD, ActionKind.STOP, ActionKind.POWER_PAST,
    ActionKind.CIRCLE, ActionKind.SEND_BOARDERS, ActionKind.RUN_SILENT,
)  # fmt: skip
_SABOTAGE = Critical.ENGINARIUM, Critical.THRUSTERS, Critical.AUGURY


def _side_of(ship: int) -> Side:
    return Side.NPC if ship >= FIRST_NPC else Side.PLAYERS


class VoidCostModel(CostModel):
    """A ship is worth its share of its side's Hull."""

    def __init__(self, setup: Setup, names: Names) -> None:
        self.setup, self.ships, self.weapons = setup, names.ships, names.weapons
        self.shares = shares_of([design.hull for design in setup.designs], FIRST_NPC)

    def blows(self, event: Event) -> Iterator[Blow]:
        yield from self._harm(event)
        yield from self._edges(event)

    def _to(self, ship: int, dealt: str, suffered: str, part: float) -> Blow:
        return _side_of(ship), dealt, suffered, part * self.shares[ship]

    def _harm(self, event: Event) -> Iterator[Blow]:
        a, b, c, d, e = event.values
        match event.kind:
            case EventKind.SHOT:
                yield self._shot(a, b, c, d + e)
            case EventKind.DAMAGED:
                yield from self._damage(a, b, c, d)
            case EventKind.CONDITION:
                yield self._condition(a, Condition(b))
            case EventKind.CRITICAL | EventKind.WEAPON_OFFLINE:
                dealt = f"inflict a Critical on {self.ships[PLAYER]}"
                part = CRITICALS / max(1, criticals_to_lose(self.setup))
                yield Side.PLAYERS, dealt, "take a Critical", part
            case EventKind.WARPED if b:
                name = self.ships[a]
                yield self._to(a, f"see {name} torn apart", f"lose {name} to the warp", GONE)
            case EventKind.FLED | EventKind.WARPED if not self._is_quarry(a):
                name = self.ships[a]
                yield self._to(a, f"drive off {name}", f"have {name} quit the fight", GONE)

    def _is_quarry(self, ship: int) -> bool:
        return self.setup.objective == Objective.HUNT and ship == self.setup.quarry

    def _shot(self, ship: int, weapon: int, target: int, damage: int) -> Blow:
        fired, design = self.setup.designs[ship].weapons[weapon], self.setup.designs[target]
        through = max(GRAZE, hull_damage(fired, design, 0, damage))
        part = SHOT * min(1.0, through / max(1, design.hull))
        called = self.weapons[ship][weapon]
        what = SHOTS[fired.kind] if called.is_stock else called.label
        source, name = f"{possessive(self.ships[ship])} {what}", self.ships[target]
        suffered = "take a hit from" if target == PLAYER else f"have {name} hit by"
        return self._to(target, f"hit {name} with {source}", f"{suffered} {source}", part)

    def _damage(self, ship: int, shields: int, hull: int, shields_left: int) -> Iterator[Blow]:
        design, name = self.setup.designs[ship], self.ships[ship]
        part = HULL * min(1.0, hull / max(1, design.hull))
        owner = possessive(name)
        yield self._to(ship, f"damage {owner} Hull", f"have {owner} Hull damaged", part)
        part = SHIELDS * min(1.0, shields / max(1, design.shields))
        if shields_left:
            yield self._to(ship, f"weaken {owner} Shields", f"have {owner} Shields weakened", part)
        elif shields and ship == PLAYER:  # any other ship marks a condition
            yield self._condition(ship, Condition.SHIELDS)

    def _condition(self, ship: int, condition: Condition) -> Blow:
        dealt, suffered, part = _CONDITIONS[condition]
        names = {"ship": self.ships[ship], "owner": possessive(self.ships[ship])}
        return self._to(ship, dealt.format(**names), suffered.format(**names), part)

    def _edges(self, event: Event) -> Iterator[Blow]:
        a, b, c, *_ = event.values
        players = self.ships[PLAYER]
        match event.kind:
            case EventKind.LOCK_HELD:
                name = self.ships[a]
                yield Side.NPC, f"lock on to {name}", f"let {players} lock on to {name}", EDGE * b
            case EventKind.BRACED:
                yield Side.NPC, "ride out a hit", f"see {players} ride out a hit", 3 * EDGE
            case EventKind.TURNED if not b:
                dealt = "surprise the enemy with a new heading"
                yield Side.NPC, dealt, f"be surprised by {possessive(players)} new heading", EDGE
            case EventKind.BOARDERS_REPELLED:
                yield Side.NPC, "repel the boarders", "have the boarders thrown back", 3 * EDGE
            case EventKind.REVEALED:
                yield Side.NPC, f"flush out {self.ships[a]}", f"give away {self.ships[a]}", EDGE
            case EventKind.FUEL_BURNED:
                yield Side.PLAYERS, f"see {players} run low on fuel", "run low on fuel", EDGE
            case EventKind.SHIELDS_RESTORED:
                yield self._repair(a, "Shields", SHIELDS)
            case EventKind.NPC_REPAIR if c:
                yield self._repair(a, "weapons", _CONDITIONS[Condition.WEAPONS][2])

    def _repair(self, ship: int, what: str, part: float) -> Blow:
        name, weight = self.ships[ship], part * self.shares[ship]
        restored = f"restore {possessive(name)} {what}"
        return 1 - _side_of(ship), restored, f"let {name} restore its {what}", weight

    def is_ruse(self, state: State, action: int) -> bool:
        kind, ship, option, _ = parts_of(action)
        match kind:
            case ActionKind.PASS:  # lying in wait
                return not state.task_count and state.ships[state.round.actor].cover != Cover.NONE
            case ActionKind.NPC_FIRE:
                return state.ships[ship].cover != Cover.NONE
            case ActionKind.TURN:  # from where it can circle
                return option == Aspect.PARALLEL
            case ActionKind.MARK_CRITICAL:
                return option in _SABOTAGE
        return kind in _RUSES
