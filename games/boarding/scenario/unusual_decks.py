"""Decks of every kind: generated ships, the shipped decks, and the likes of imported maps."""

from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

from ....scenarios.decks import MAX_SIDE, ROOM_LETTERS, Deck, DeckError, Square, read_deck
from ....scenarios.decks.generating.generator import MIN_HEIGHT, MIN_WIDTH, generate_deck
from ....scenarios.decks.grid import parse_grid, write_grid
from ....scenarios.decks.importing.joining import add_door
from ....scenarios.decks.importing.proposals import furnished
from ....scenarios.decks.plan import COVER, DAMAGED, NARROW, ROOMS, DeckPlan, border
from ....scenarios.files.documents import read_document
from ....scenarios.plugins.oddities import Oddities
from ....scenarios.plugins.register import SHIPPED
from ....scenarios.plugins.sampling import pick

_FEWEST_SQUARES = 8


@cache
def _shipped() -> list[str]:
    paths = sorted((SHIPPED / "boarding").glob("*.yaml"))
    return list(dict.fromkeys(read_document(path).data["deck"] for path in paths))


def _size(random: Random, least_width: int, least_height: int) -> tuple[int, int]:
    """Large decks are rare, since they are slow to lay out and to play."""
    most_width, most_height = pick(random, {(28, 18): 16, (44, 24): 3, (MAX_SIDE, MAX_SIDE): 1})
    width = random.randint(least_width, most_width)
    return width, random.randint(least_height, min(width, most_height))


def _ship(odd: Oddities) -> DeckPlan:
    rooms = [room for room in ROOMS if room != "reactor" or not odd.has("no reactor")]
    width, height = _size(odd.random, MIN_WIDTH, MIN_HEIGHT)
    return parse_grid(generate_deck(odd.random.getrandbits(40), width, height, rooms).text)


def _chambers(random: Random, width: int, height: int) -> dict[Square, int]:
    """Each floor square's chamber. They overlap, so that few stay plain boxes."""
    chambers: dict[Square, int] = {}
    floor = min(width * height * random.uniform(0.5, 0.85), random.uniform(350, 700))
    for number in range(100):
        longest = max(4, min(width, 16) - 2 * number, random.choice((4, 7)))  # halls come first
        across, down = (random.randint(2, min(side, longest)) for side in (width, height))
        left, top = random.randint(0, width - across), random.randint(0, height - down)
        shape = pick(random, {"box": 6, "round": 2, "ringed": 2, "wing": 2})
        ring = random.randint(1, 2)
        for x, y in product(range(across), range(down)):
            inset = min(x, across - 1 - x), min(y, down - 1 - y)
            if shape != "round" or sum(inset) >= min(across, down) // 3:
                own = 2 * number - 2 * (shape == "wing")  # a wing opens on the chamber before
                chambers[left + x, top + y] = own + (shape == "ringed" and min(inset) < ring)
        if len(chambers) >= floor:
            break
    return chambers


def _map(odd: Oddities) -> DeckPlan:
    """Halls, round rooms and wide passages, finished as `import-map` finishes a map."""
    random, (width, height) = odd.random, _size(odd.random, 6, 4)
    chambers = _chambers(random, width, height)
    plan = DeckPlan(width, height, dict.fromkeys(chambers, ""))
    between: dict[frozenset[int], list[frozenset[Square]]] = {}
    for (x, y), own in chambers.items():
        for other in (x + 1, y), (x, y + 1):
            if chambers.get(other, own) != own:
                pair = frozenset((own, chambers[other]))
                between.setdefault(pair, []).append(border((x, y), other))
    for wall in between.values():
        plan.walls.update(wall)
        if (way := random.random()) < 0.35:
            add_door(plan, random.choice(wall))
        elif way < 0.55:
            plan.walls.difference_update(wall if way < 0.45 else [random.choice(wall)])
    return furnished(plan)


def _mirrored(plan: DeckPlan, across: bool, down: bool) -> DeckPlan:
    def moved(at: Square) -> Square:
        x, y = at
        return plan.width - 1 - x if across else x, plan.height - 1 - y if down else y

    walls, doors = ({frozenset(map(moved, b)) for b in each} for each in (plan.walls, plan.doors))
    floor = {moved(at): marks for at, marks in plan.floor.items()}
    return DeckPlan(plan.width, plan.height, floor, walls, doors, set(map(moved, plan.entrances)))


def _remark(odd: Oddities, plan: DeckPlan) -> None:
    """Fewer special rooms, and more or less of each kind of ground."""
    letters = [letter for room, letter in ROOM_LETTERS.items() if room != "reactor"]
    gone = "".join(odd.some(letters, len(letters) * odd.has("fewer rooms")))
    gone += COVER * odd.has("bare", 0.3)
    plan.floor = {at: marks.strip(gone) for at, marks in plan.floor.items()}
    for mark, share in (COVER, 0.3), (DAMAGED, 0.15), (NARROW, 0.05):
        plain = [at for at, marks in plan.floor.items() if not marks and at not in plan.entrances]
        most = round(share * len(plain)) * odd.has(f"more {mark}", 0.5)
        plan.floor |= dict.fromkeys(odd.some(plain, most), mark)


def unusual_deck(odd: Oddities) -> Deck:
    random = odd.random
    make = pick(random, {_ship: 4, _map: 4, lambda _: parse_grid(random.choice(_shipped())): 2})
    while True:
        with suppress(DeckError):  # a few maps pass a limit, or leave no way to the reactor
            plan = _mirrored(make(odd), random.random() < 0.5, random.random() < 0.5)
            _remark(odd, plan)
            if len((deck := read_deck(write_grid(plan))).graph) >= _FEWEST_SQUARES:
                return deck
