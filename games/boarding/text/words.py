"""The game's own words for its codes, and the names in one scenario."""

from dataclasses import dataclass

from ..rules.codes import KNOWN, MAX_UNITS, TOKENS, Ending, Room

SIDE_NAMES = "attacker", "defender"
ROOM_NAMES = {
    Room.CONTROL: "Control Room",
    Room.ENGINE: "Engine Room",
    Room.MEDICAL: "Medical Bay",
    Room.SECURITY: "Security Center",
    Room.SHRINE: "Shrine",
    Room.TELEPORTER: "Teleporter",
    Room.VAULT: "Vault",
    Room.TOWER: "Weapon Tower",
    Room.REACTOR: "Plasma Reactor",
}


def outcome(ending: int, winner: int) -> str:
    why = "A side has no unit left." if ending == Ending.WIPED_OUT else "Victory points decide."
    return f"{why} {'It is a draw' if winner < 0 else f'The {SIDE_NAMES[winner]} wins'}."


def blip_name(token: int) -> str:
    return f"{SIDE_NAMES[token // TOKENS]}'s blip {token % TOKENS + 1}"


@dataclass(frozen=True)
class WeaponNames:
    name: str  # "" for bare hands
    rules: dict[str, str]  # the special rule that gives each effect, by the effect's key


@dataclass(frozen=True)
class GroupNames:
    profile: str
    weapons: tuple[str, ...]  # as in its `guns`, then its grenades and its blade; "" for none
    rules: dict[str, str]


@dataclass(frozen=True)
class Names:
    units: tuple[str, ...]  # in both armies' joint list, with "" for an unused place
    groups: tuple[tuple[GroupNames, ...], ...]  # by unit
    weapons: tuple[WeaponNames, ...]  # by number
    squares: tuple[str, ...]  # labels, such as "C7"
    areas: tuple[str, ...]  # of each square, such as "Control Room"
    doors: tuple[str, ...]  # such as "C7-C8"
    deck: object  # the deck plan, for pictures

    def unit(self, listing: int) -> str:
        return self.units[listing] or f"false blip {listing % TOKENS - MAX_UNITS + 1}"

    def who(self, who: int) -> str:
        return self.unit(who - KNOWN) if who >= KNOWN else f"the {blip_name(who)}"

    def rule(self, listing: int, effect: str) -> str:
        """What a unit's special rule with this effect is called."""
        found = (each.rules[effect] for each in self.groups[listing] if effect in each.rules)
        return next(found, effect.replace("_", " "))

    def special_rules(self, listing: int) -> list[str]:
        return list({name: 0 for each in self.groups[listing] for name in each.rules.values()})

    def place(self, square: int) -> str:
        return f"{self.squares[square]} ({self.areas[square]})"
