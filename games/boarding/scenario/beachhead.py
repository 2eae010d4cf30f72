"""A beachhead in void combat, as a boarding scenario, and what comes of it."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from ....rules.core import Position
from ....rules.text.wording import in_words
from ....scenarios.decks import ROOMS, Deck, Square, generate_deck
from ....scenarios.plugins.handover import BeachheadFacts, BeachheadOutcome, TakeOver, Vessel
from ....scenarios.schema.model import MAX_NAME
from .forces import Forces
from .schema import BoardingFile
from .troops import check_troops


class Size(NamedTuple):
    width: int
    height: int
    scoring_from_turn: int  # later on a large deck, where the boarders have further to go
    rooms: tuple[str, ...] = tuple(ROOMS)


# Even the smallest deck needs the rooms that Criticals fall on.
_CORE = "control", "engine", "shrine", "reactor", "tower"
SIZES = {
    "raider": Size(14, 11, 2, _CORE),
    "frigate": Size(16, 12, 2, (*_CORE, "vault")),
    "light-cruiser": Size(20, 14, 3),
    "cruiser": Size(24, 16, 3),
    "battlecruiser": Size(26, 16, 3),
    "battleship": Size(28, 18, 4),
}
_WRECKED_CORRIDORS = 0.4  # the share of them damaged on a ship with no Hull left


def aboard(boarded: Vessel, random: Random) -> dict[str, Any]:
    """The keys of a fight aboard a ship, with her damage, but for the armies."""
    size = SIZES[boarded.ship_class]
    deck = generate_deck(random.getrandbits(40), size.width, size.height, size.rooms)
    damaged = _hull_damage(deck, boarded.hull_lost, random)
    if boarded.weapons_offline:
        damaged |= _room(deck, "tower")
    if boarded.enginarium_damaged:
        damaged |= _engine_damage(deck, random)
    return {
        "rulings": {"scoring_from_turn": size.scoring_from_turn},
        "deck": deck.text,
        "ship": {
            "shields_down": boarded.shields_down,
            "unused": ["tower"] if boarded.weapons_offline else [],
            "damaged": [deck.label(square) for square in deck.graph if square in damaged],
        },
    }


def _scenario(beachhead: BeachheadFacts, without: Sequence[str], random: Random) -> dict[str, Any]:
    boarder, boarded = beachhead.boarder, beachhead.boarded
    forces = Forces(beachhead)
    boarders, officers = forces.boarders(without)
    lists = {"attacker": boarders, "defender": forces.boarded.fielded.values()} | forces.definitions
    data = {key: [each.as_data() for each in listed] for key, listed in lists.items()}
    return data | {
        "game": "boarding",
        "name": f"Aboard {boarded.name}"[:MAX_NAME].strip(),
        "story": _story(beachhead, officers),
        **aboard(boarded, random),
        "attacker": {"name": boarder.name, "units": data["attacker"]},
        "defender": {"name": boarded.name, "units": data["defender"]},
    }


def _outcome(beachhead: BeachheadFacts, file: BoardingFile, ended: Position) -> BeachheadOutcome:
    forces = Forces(beachhead)
    return BeachheadOutcome(
        ended.score(0),
        forces.boarder.casualties(file.attacker),
        forces.boarded.casualties(file.defender),
        forces.fallen(file.attacker),
    )


def _room(deck: Deck, kind: str) -> set[Square]:
    return {square for square, room in deck.graph.nodes(data="room") if room == kind}


def _hull_damage(deck: Deck, lost: float, random: Random) -> set[Square]:
    corridors = [
        square
        for square, facts in deck.graph.nodes(data=True)
        if facts["corridor"] and not facts["entrance"] and not facts["damaged"]
    ]
    random.shuffle(corridors)
    return set(corridors[: round(len(corridors) * lost * _WRECKED_CORRIDORS)])


def _engine_damage(deck: Deck, random: Random) -> set[Square]:
    """Half the room, so that it can still be held, and the squares at its ways in."""
    room = _room(deck, "engine")
    outside = {other for square in room for other in deck.graph[square]} - room
    return outside | set(random.sample(sorted(room), len(room) // 2))


def _story(beachhead: BeachheadFacts, officers: Sequence[str]) -> str:
    boarder, boarded = beachhead.boarder, beachhead.boarded
    during = f", during {beachhead.fight}" if beachhead.fight else ""
    staying = [name for name in beachhead.officers if name not in officers]
    damage = (
        (boarded.shields_down, "Its shields are down."),
        (boarded.weapons_offline, "Its Weapon Tower is wrecked."),
        (boarded.enginarium_damaged, "Its Engine Room is burning."),
        (boarded.hull_lost > 0, "Its corridors are holed."),
        (officers, f"The boarders are led by {in_words(officers)}."),
        (staying, f"Still aboard {boarder.name}: {in_words(staying)}."),
    )
    opening = (
        f"Boarders from {boarder.name} have gained a beachhead aboard {boarded.name}, "
        f"a {boarded.ship_class.replace('-', ' ')}{during}."
    )
    return " ".join([opening, *(line for is_so, line in damage if is_so)])


TAKE_OVER = TakeOver(_scenario, _outcome, check_troops)
