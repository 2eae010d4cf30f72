"""The game's own words for its codes, and the names in one scenario."""

from dataclasses import dataclass

from ....rules.text.wording import counted_dice, possessive, with_article
from ..rules.codes import (
    MAX_TYPES,
    NAMELESS,
    WHOLE_FLEET,
    Condition,
    Effect,
    Element,
    ElementOrder,
    Ending,
    Span,
)
from ..rules.records import Tactic

ELEMENT_NAMES = {
    Element.SCREEN: "Screen",
    Element.WING1: "First Wing",
    Element.WING2: "Second Wing",
    Element.WING3: "Third Wing",
    Element.TRAIN: "Fleet Train",
}
ORDER_NAMES = {
    ElementOrder.BREAK_CONTACT: "Break Contact",
    ElementOrder.BARRAGE: "Barrage",
    ElementOrder.ATTACK: "Attack",
    ElementOrder.CHARGE: "Charge",
    ElementOrder.DEFEND: "Defend",
}
SPANS = {Span.ROUND: "this round", Span.BATTLE: "for the rest of the battle"}
SIDE_NAMES = "Blue", "Red"
_ENDINGS = {
    Ending.STRESS: "{loser}'s Stress is over its gauge, and the fleet can fight no more.",
    Ending.NO_UNITS: "{loser} has no active unit left in the line.",
    Ending.BOTH_SPENT: "Both fleets are spent at once.",
    Ending.ROUND_LIMIT: "The last round is over.",
}


def element_name(element: int) -> str:
    return ELEMENT_NAMES[Element(element)]


def element_of(side: int, element: int) -> str:
    """Such as "Blue's First Wing"."""
    return f"{SIDE_NAMES[side]}'s {element_name(element)}"


def scope_of(side: int, scope: int) -> str:
    return f"{SIDE_NAMES[side]}'s whole fleet" if scope == WHOLE_FLEET else element_of(side, scope)


def effect_of(tactic: Tactic, element: int) -> str:
    if tactic.effect == Effect.STRESS:
        return f"+{tactic.amount} enemy Stress"
    order = ORDER_NAMES[ElementOrder(tactic.effect)]
    return f"+{counted_dice(tactic.amount)} to the {element_name(element)}'s {order}"


def outcome(ending: Ending, winner: int) -> str:
    """How a battle ended. `winner` is -1 for a draw."""
    if winner < 0:
        return f"{_ENDINGS[ending]} It is a draw."
    why = _ENDINGS[ending].format(loser=SIDE_NAMES[1 - winner])
    how = ", being in the better state" * (ending >= Ending.BOTH_SPENT)
    return f"{why} {SIDE_NAMES[winner]} wins{how}."


@dataclass(frozen=True)
class Names:
    fleets: tuple[str, ...]  # by side
    types: tuple[str, ...]
    tactics: tuple[str, ...]
    officers: tuple[tuple[str, ...], ...]  # by side and index, with "" for an unused place
    flagships: tuple[tuple[int, ...], ...]  # the type of each officer's flagship, likewise

    def officer(self, side: int, index: int) -> str:
        return "a nameless officer" if index == NAMELESS else self.officers[side][index]

    def officer_of(self, side: int, index: int) -> str:
        """Such as "Blue's Admiral"."""
        name = "nameless officer" if index == NAMELESS else self.officers[side][index]
        return f"{SIDE_NAMES[side]}'s {name}"

    def unit(self, side: int, slot: int, condition: int | None = None) -> str:
        """Such as "a Ready Cruiser Flotilla", or "Admiral's flagship (Ready Heavy Squadron)"."""
        state = "" if condition is None else Condition(condition).name.capitalize()
        if slot >= MAX_TYPES:
            facts = filter(None, [state, self.types[self.flagships[side][slot - MAX_TYPES]]])
            return (
                f"{possessive(self.officers[side][slot - MAX_TYPES])} flagship ({' '.join(facts)})"
            )
        return with_article(f"{state} {self.types[slot]}".strip())
