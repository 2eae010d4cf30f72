"""The names of things in void dancing."""

from dataclasses import dataclass

from ....rules.text.wording import in_words, spoken
from ..rules.codes import MAX_WEAPONS, Arc, Ending, Part, Range, Skill
from ..rules.records import Design, Weapon
from ..rules.sets import listed

RANGES = {
    Range.LONG: "at long range",
    Range.NORMAL: "at normal range",
    Range.SHORT: "at short range",
    Range.STANDOFF: "from beyond its reach",
}
ENDINGS = {
    Ending.NPC_BEATEN: "No NPC ship is left in fighting order. The players win.",
    Ending.PLAYERS_AHEAD: "Time is up. The players have kept more of their Hull, and win.",
    Ending.ESCAPED: "The escape is made. The players win.",
    Ending.SURVIVED: "The players have held out, and win.",
    Ending.QUARRY_CAUGHT: "The quarry is brought to heel. The players win.",
    Ending.BOTH_BEATEN: "Neither side can fight on. It is a draw.",
    Ending.LEVEL: "Time is up, with both sides equally hurt. It is a draw.",
    Ending.PLAYERS_BEATEN: "The players have no ship left in fighting order. The NPC side wins.",
    Ending.NPC_AHEAD: "Time is up. The NPC side has kept more of its Hull, and wins.",
    Ending.NO_ESCAPE: "There will be no escape. The NPC side wins.",
    Ending.QUARRY_LOST: "The quarry can no longer be caught. The NPC side wins.",
}


def arc_names(arcs: int) -> str:
    names = [spoken(Arc(arc)) for arc in listed(arcs)]
    return f"{in_words(names)} arc{'s' if len(names) > 1 else ''}"


def damage_dice(weapon: Weapon) -> str:
    return f"{weapon.dice}d{weapon.sides}" + (f"+{weapon.bonus}" if weapon.bonus else "")


def expert(design: Design, skill: Skill) -> int:
    """The officer, from 1, whose skill is the ship's best, or 0 if none is above the crew's."""
    skills = [each.skills[skill] for each in design.officers]
    return skills.index(max(skills)) + 1 if any(skills) else 0


@dataclass(frozen=True)
class Names:
    """By each ship's place in the list; an unused place has an empty name."""

    ships: tuple[str, ...]
    weapons: tuple[tuple[str, ...], ...]
    named: tuple[int, ...]  # the set of its weapons that have names of their own
    officers: tuple[tuple[str, ...], ...]
    classes: tuple[str, ...]

    def officer(self, ship: int, number: int) -> str:
        """They count from 1. The crew, 0, has no name."""
        return self.officers[ship][number - 1] if number else ""

    def its(self, ship: int, parts: int, article: str = "its") -> str:
        """Such as "Old Spark and its prow lance"."""
        plain = self.of_parts(ship, parts & ~self.named[ship])
        plain[:1] = [f"{article} {each}" for each in plain[:1]]
        return in_words([*self.of_parts(ship, parts & self.named[ship]), *plain])

    def parts(self, ship: int) -> tuple[str, ...]:
        unused = [""] * (MAX_WEAPONS - len(self.weapons[ship]))
        return (*self.weapons[ship], *unused, *map(spoken, Part))

    def of_parts(self, ship: int, parts: int) -> list[str]:
        return [self.parts(ship)[part] for part in listed(parts)]

    def of_ships(self, ships: int) -> list[str]:
        return [self.ships[ship] for ship in listed(ships)]
