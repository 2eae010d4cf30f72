"""Varied boarding actions. The defenders are mustered to match the boarders."""

from random import Random
from typing import Any

from ....scenarios.decks import Deck, generate_deck
from ....scenarios.plugins.sampling import draw_even, pick

Force = list[tuple[int, dict[str, Any]]]  # units, each after what it is worth in a fight aboard
_ASSAULT_SQUAD = (
    "3 heavy-armoured marines with lightning claws, 1 heavy-armoured marine with rotary cannon"
)
FORCES: dict[str, Force] = {
    "marines": [
        (160, {"models": "8 marines, 1 marine with melta, 1 marine with flamer"}),
        (130, {"models": "6 marines, 1 marine with plasma, 1 marine with fist"}),
        (80, {"models": "4 marines, 1 marine with machine gun"}),
        (110, {"models": "4 marines, 1 marine with power weapon", "move": 12, "deep_strike": True}),
        (300, {"models": "5 heavy-armoured marines", "deep_strike": True}),
        (260, {"models": "8 marines, 1 marine with missile, 1 captain with power weapon"}),
        (280, {"models": _ASSAULT_SQUAD, "deep_strike": True}),
        (130, {"models": "3 bikers, 1 biker with melta and melta bombs"}),
        (70, {"models": "5 scouts with long rifle", "scout": True}),
        (240, {"models": "walker"}),
    ],
    "troopers": [
        (35, {"models": "8 troopers, 1 trooper with flamer, 1 trooper with machine gun"}),
        (35, {"models": "8 troopers, 2 troopers with plasma"}),
        (35, {"models": "8 troopers, 1 trooper with melta, 1 trooper with missile"}),
        (20, {"models": "4 troopers, 2 troopers with cannon"}),
        (70, {"models": "18 troopers, 2 troopers with plasma", "rules": ["stubborn"]}),
        (25, {"models": "5 troopers with long rifle", "scout": True}),
        (240, {"models": "walker"}),
    ],
    "swarm": [
        (200, {"models": "10 swarm hunters"}),
        (125, {"models": "6 swarm hunters", "scout": True}),
        (125, {"models": "6 swarm hunters", "move": 12}),
        (55, {"models": "10 brutes"}),
        (130, {"models": "15 brutes", "rules": ["feel no pain"]}),
    ],
    "raiders": [
        (70, {"models": "9 brutes, 1 brute with fist"}),
        (70, {"models": "8 brutes with twin rifle, 2 brutes with flamer"}),
        (220, {"models": "24 brutes with pistol and blade, 1 brute with fist"}),
        (35, {"models": "9 troopers, 1 trooper with missile"}),
        (240, {"models": "walker"}),
    ],
}
# A deck's size, the boarders' worth that suits it, and the share of that which can hold it. The
# further the boarders have to go, the fewer defenders are needed.
SIZES = [((16, 12), 500, 0.6), ((20, 14), 750, 0.47), ((24, 16), 1100, 0.37)]
_DEFENDERS_NEEDED = {"troopers": 0.8, "swarm": 1.1}  # guns hold a room better than claws do
RESERVE_WORTH = 0.3  # it comes late, and far from the rooms
_WALKER = 240, {"models": "walker"}


def _worth(force: Force) -> int:
    return sum(worth for worth, _ in force)


def _muster(random: Random, kind: str, worth: float, most: int) -> Force:
    force = [random.choice(FORCES[kind])]
    while len(force) < most and worth - _worth(force) > 40:
        force.append(random.choice(FORCES[kind]))
    return force


def _fight(random: Random, defence: float) -> dict[str, Any]:
    """`defence` is how strong the defenders are, where 1 makes an even fight."""
    (width, height), worth, share = random.choice(SIZES)
    deck = generate_deck(random.getrandbits(40), width, height)
    attacker, defender = random.choices(list(FORCES), k=2)
    scoring_from = pick(random, {2: 1, 3: 3, 4: 4, 5: 2})
    turns = pick(random, {5: 4, 6: 2, 7: 2})
    blips = random.random() < 0.85
    boarders = _muster(random, attacker, worth * random.uniform(0.8, 1.2), 12)
    # The defenders start in the scoring rooms, so time is on the boarders' side.
    share *= 1 + 0.15 * (turns - 5) + 0.05 * (scoring_from - 3)
    share *= _DEFENDERS_NEEDED.get(defender, 1) * (1 if blips else 1.25)
    needed, most = _worth(boarders) * share * defence, min(10, len(deck.deployable()) - 3)
    defenders = draw_even(
        lambda: _muster(random, defender, needed, most),
        lambda force: (_worth(force), needed),
        margin=0.15,
    )
    return {
        "game": "boarding",
        "rulings": {"blips": blips, "scoring_from_turn": scoring_from, "turns": turns},
        "deck": deck.text,
        "front": random.choice(("left", "right")),
        "attacker": {"units": [unit for _, unit in boarders]},
        "defender": {"units": [unit for _, unit in defenders]},
    }


def garrison_fight(random: Random, deck: Deck) -> dict[str, Any]:
    """Mixed forces of stock units. The defenders often have a walker, and a second wave."""
    anyone = [unit for force in FORCES.values() for unit in force]
    boarders = _muster(random, random.choice(list(FORCES)), random.uniform(500, 1400), 9)
    first_wave: Force = [_WALKER] * (random.random() < 0.4)
    reserves = random.choices(anyone, k=random.randint(2, 6) * (random.random() < 0.6))
    reserves += [_WALKER] * (bool(reserves) * random.randint(0, 1))
    needed = _worth(boarders) * random.uniform(0.3, 0.6) - RESERVE_WORTH * _worth(reserves)
    first_wave += _muster(random, random.choice(list(FORCES)), needed - _worth(first_wave), 4)
    held_back = [unit | {"at": "reserve"} for _, unit in reserves]
    return {
        "game": "boarding",
        "rulings": {"scoring_from_turn": random.randint(2, 4)},
        "deck": deck.text,
        "front": random.choice(("left", "right")),
        "attacker": {"units": [unit for _, unit in boarders]},
        "defender": {"units": [unit for _, unit in first_wave] + held_back},
    }


def any_fight(random: Random) -> dict[str, Any]:
    """A fight that may well be one-sided."""
    return _fight(random, defence=2 ** random.uniform(-1, 1))


def fair_fight(random: Random) -> dict[str, Any]:
    return _fight(random, defence=1)
