"""What events cost each side, and which orders are sly."""

from collections.abc import Iterator

from ....rules.core import Event
from ....rules.text.event_costs import Blow, CostModel
from ....rules.text.wording import with_article
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import Condition, Element, ElementOrder, EventKind, Impact
from ..rules.records import Setup, State
from .words import ORDER_NAMES, Names, element_name

# Parts of a unit's worth. Two steps break it, and each is counted half as damage, which names the
# order, and half as the unit's new condition.
DAMAGE = 0.25
_DROPS = {
    Condition.DISRUPTED: ("disrupt", 0.2),
    Condition.BROKEN: ("break", 0.3),
    Condition.OVERRUN: ("overrun", 0.15),
}
# Parts of a side's strength.
COLLAPSE, FULL_GAUGE, TRAIN, EDGE = 0.08, 0.2, 0.02, 0.004
OFFICER, FLAG_OFFICER, DUEL = 0.04, 0.1, 0.02
_RUSES = (
    ActionKind.TACTIC,
    ActionKind.IDENTIFY,
    ActionKind.NEUTRALISE,
    ActionKind.BREAK_CONTACT,
    ActionKind.DEFEND,
    ActionKind.DUEL,
)


def _theirs(element: int) -> str:
    return f"the enemy's {element_name(element)}"


def _ours(element: int) -> str:
    return f"the {element_name(element)}"


class FleetCostModel(CostModel):
    """A unit is worth its share of its fleet's Defense."""

    def __init__(self, setup: Setup, names: Names) -> None:
        self.setup, self.names = setup, names
        self.strengths = [max(1, roster.strength) for roster in setup.rosters]

    def blows(self, event: Event) -> Iterator[Blow]:
        yield from self._to_units(event)
        yield from self._to_command(event)

    def _to_units(self, event: Event) -> Iterator[Blow]:
        a, b, c, d, e = event.values
        match event.kind:
            case EventKind.STRUCK if b == Impact.HARMS:
                order = with_article(ORDER_NAMES[ElementOrder(d)])
                dealt, suffered = f"land {order} on {_theirs(c)}", f"take {order} on {_ours(c)}"
                points = e / 2 if d == ElementOrder.CHARGE else e  # which only locks units
                yield self._damage(1 - a, dealt, suffered, points)
            case EventKind.RIPOSTE if e == Impact.HARMS:
                suffered = f"have the enemy strike back at {_ours(c)}"
                yield self._damage(1 - a, f"strike back at {_theirs(c)}", suffered, d)
            case EventKind.MELEE if e == Impact.HARMS:
                suffered = f"have {_ours(c)} mauled in melee"
                yield self._damage(1 - a, f"maul {_theirs(c)} in melee", suffered, d)
            case EventKind.UNIT if d in _DROPS:
                yield self._drop(a, b, c, Condition(d))
            case EventKind.COLLAPSED:
                yield a, f"make {_theirs(b)} Collapse", f"have {_ours(b)} Collapse", COLLAPSE
            case EventKind.TRAIN_HIT if c:
                train = Element.TRAIN
                yield a, f"shell {_theirs(train)}", f"have {_ours(train)} shelled", TRAIN

    def _damage(self, side: int, dealt: str, suffered: str, points: float) -> Blow:
        return side, dealt, suffered, DAMAGE * points / self.strengths[side]

    def _drop(self, side: int, element: int, slot: int, condition: Condition) -> Blow:
        (verb, part), unit = _DROPS[condition], self.names.unit(side, slot).partition(" (")[0]
        share = max(1, self.setup.rosters[side].types[slot].defense) / self.strengths[side]
        suffered = f"have {unit} {condition.name.capitalize()} in {_ours(element)}"
        return side, f"{verb} {unit} in {_theirs(element)}", suffered, part * share

    def _to_command(self, event: Event) -> Iterator[Blow]:
        a, b, c, d, e = event.values
        match event.kind:
            case EventKind.STRESS:
                weight = FULL_GAUGE * abs(b) / max(1, self.setup.rosters[a].stress_gauge)
                if b > 0:
                    yield a, "add to the enemy's Stress", "take Stress", weight
                else:
                    yield 1 - a, "clear Stress", "let the enemy clear Stress", weight
            case EventKind.OFFICER_LOST:
                name, weight = self.names.officer(a, b), FLAG_OFFICER if c else OFFICER
                yield a, f"bring down the enemy's {name}", f"lose {name}", weight
            case EventKind.DUEL if d != e:
                side, loser = (a, b) if d < e else (1 - a, c)
                name = self.names.officer(side, loser)
                yield side, f"outduel the enemy's {name}", f"have {name} lose a duel", DUEL
            case EventKind.TACTIC if d >= self.setup.tactics[b].difficulty:
                tactic = self.names.tactics[b]
                yield 1 - a, f"bring off {tactic}", f"face the enemy's {tactic}", EDGE

    def is_ruse(self, state: State, action: int) -> bool:
        kind, element, _, target = parts_of(action)
        enemy = state.fleets[1 - state.side]
        match kind:
            case ActionKind.TRANSFER:  # reserves, or a move to an open flank
                return element == Element.TRAIN or enemy.elements[target].collapsed
            case ActionKind.ATTACK | ActionKind.CHARGE:  # round an open flank
                return enemy.elements[element].collapsed
            case ActionKind.BARRAGE:
                return target != element
        return kind in _RUSES
