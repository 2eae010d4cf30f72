"""Feed damaged files to every reader: python tools/fuzz_readers.py [--cases N] [--first SEED]

A file must be refused with a message, or else be shown, written back, read as the same position and
played on to the end with every index and stored value checked. Each case depends only on its
reader and its seed, so `--reader void --first 17 --cases 1` repeats one.
"""

# pyright: reportMissingImports=false
import argparse
import copy
import faulthandler
import json
import logging
import os
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

from import_cases import actor_case, list_case, sheet_case
from mutations import Shapes, mutate_bytes, mutate_data, mutate_grid, written

from voidmind.agents.baselines.agents import RandomAgent, ScriptedAgent, play_out
from voidmind.envs.render.picture import draw, render
from voidmind.games.boarding.scenario.from_map import scenario_for
from voidmind.rules.core import Position, RandomDice
from voidmind.rules.core.observations import tables_of
from voidmind.rules.jit.records import out_of_range
from voidmind.scenarios import Game, Scenario, VoidmindError, all_games, decks, generate, load
from voidmind.scenarios.editing.forms import form_schema, long_form
from voidmind.scenarios.loading import shipped

GAMES = [entry.name for entry in all_games()]
STEPS_TOLD = 10  # that are taken from Python, where they are narrated and written back
CASE_SECONDS = 60  # after which a case counts as a hang

Reading = Callable[[], Scenario]
Case = Callable[[Random, Path], Reading]  # writes a file in a folder, and gives what reads it


def step(game: Game, random: Random) -> list[str]:
    position = game.position
    entry = (
        game.roll() if position.is_chance else game.apply(random.choice(position.legal_actions()))
    )
    return entry.lines()


@cache
def sample(game: str, number: int) -> Game:
    """A whole random game, of a shipped scenario or a generated one."""
    stock = _shipped(game)
    scenario = stock[number // 2 % len(stock)] if number % 2 else generate(game, number)
    played, random = Game(scenario, number), Random(number)
    while not played.position.is_over:
        step(played, random)
    return played


_shipped = cache(shipped)


def _moment(played: Game, random: Random) -> dict[str, Any]:
    """A position from it, as data without shorthand."""
    positions = [*(entry.before for entry in played.history), played.position]
    return long_form(played.opening.at(random.choice(positions)).file)


def _splice(data: Any, other: Any, random: Random) -> None:
    """Take a part from another moment of the same game: each is sound, but not the two together."""
    while True:
        key: Any = random.choice(list(other) if isinstance(other, dict) else range(len(other)))
        has_it = key in data if isinstance(data, dict) else key < len(data)
        goes_on = has_it and type(data[key]) is type(other[key]) and other[key]
        if goes_on and isinstance(other[key], dict | list) and random.random() < 0.7:
            data, other = data[key], other[key]
        elif has_it and data[key] == other[key] and random.random() < 0.5:
            del data[key]
            return
        else:
            if has_it or isinstance(data, dict):
                data[key] = copy.deepcopy(other[key])
            return


def scenario_case(game: str, samples: int, random: Random, folder: Path) -> Reading:
    played = sample(game, random.randrange(samples))
    data, other = _moment(played, random), _moment(played, random)
    if random.random() < 0.15:
        path = folder / random.choice(["case.yaml", "case.yaml", "case.json"])
        text = load(data).to_yaml() if path.suffix == ".yaml" else json.dumps(data, indent=1)
        return partial(load, written(path, text, random, random.randint(1, 3)))
    shapes = Shapes(form_schema(played.opening.entry.format.schema), random)
    shapes.learn(data | {"game": None, "name": None})
    shapes.learn(other | {"game": None, "name": None})
    for lot in sorted(random.random() for _ in range(random.choice([1, 1, 1, 2, 2, 4]))):
        if lot < 0.3:
            _splice(data, {key: other[key] for key in other if key != "game"}, random)
        elif lot < 0.85:
            shapes.mutate(data, random.choice([None, None, None, "turn", "turn", "rulings"]))
        else:
            mutate_data(data, random)
    return partial(load, written(folder / "case.json", json.dumps(data), random))


def saved_game_case(samples: int, random: Random, folder: Path) -> Reading:
    played = sample(random.choice(GAMES), random.randrange(samples)).copy()
    played.rewind(random.randrange(min(60, len(played.history) + 1)))
    undone = played.undone[:5]
    if random.random() < 0.3:
        played.edit(played.now(), "A note.")
    played.undone, played.thrown = undone, [1] * played.position.is_chance
    data, is_bytes = copy.deepcopy(played.as_data()), random.random() < 0.25
    own = {key: data.pop(key) for key in ("scenario", "position") if random.random() < 0.8}
    for _ in range(0 if is_bytes else random.randint(1, 2)):
        mutate_data(data, random)
    path = written(folder / "case.json", json.dumps(data | own, indent=1), random, is_bytes)

    def read() -> Scenario:
        game = Game.load(path)
        for entry in game.history:
            entry.lines()
        game.save(folder / "again.json")
        again = Game.load(folder / "again.json")
        assert again.position == game.position and not again.warning, "saved differently"
        while game.undone:
            game.redo().lines()
        return game.now()

    return read


def deck_case(samples: int, random: Random, folder: Path) -> Reading:
    text = _deck(random.randrange(samples))
    for _ in range(random.choice([1, 1, 2, 5])):
        text = mutate_grid(text, random)
    if random.random() < 0.15:
        text = mutate_bytes(text.encode(), random).decode(errors="replace")
    written(folder / "case.txt", text, random)

    def read() -> Scenario:
        deck = decks.read_deck(text)
        assert decks.read_deck(deck.text) == deck, "written differently"
        decks.draw_deck(deck)
        return load(scenario_for("case", deck) | {"deck": text})

    return read


@cache
def _deck(seed: int) -> str:
    return decks.generate_deck(seed, 12 + seed % 5, 10).text


def _map(random: Random) -> dict[str, Any]:
    """Rooms that overlap anyhow, on the grid's lines or off them."""
    width, height, wobble = random.randint(6, 30), random.randint(6, 20), random.choice([0, 0, 0.4])

    def points(*line: tuple[float, float]) -> list[dict[str, float]]:
        return [
            {"x": x + wobble * random.random(), "y": y + wobble * random.random()} for x, y in line
        ]

    walls, doors = [], []
    for _ in range(random.randint(1, 7)):
        left, top = random.randint(-2, width - 4), random.randint(-2, height - 4)
        right, bottom = left + random.randint(1, 14), top + random.randint(1, 10)
        walls.append(
            points((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
        )
        doors += [points((x, top + 1), (x, top + 2)) for x in (left, right)]
    return {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": width, "y": height}},
        "line_of_sight": walls,
        "objects_line_of_sight": [points((3, 3), (4, 3), (4, 4))],
        "portals": [{"bounds": each, "closed": random.random() < 0.8} for each in doors],
        "image": "QUJD",
    }


def map_case(samples: int, random: Random, folder: Path) -> Reading:
    data, is_bytes = _map(random), random.random() < 0.2
    for _ in range(0 if is_bytes else random.randrange(3)):
        mutate_data(data, random)
    path = written(folder / "case.dd2vtt", json.dumps(data), random, is_bytes)
    scale = random.choice([1, 1, 1, 0.1, 0.33, 0.5, 0.75, 1.5, 4])
    windows = random.choice(["wall", "door"])

    def read() -> Scenario:
        deck = decks.import_map(path, scale, windows).deck
        try:
            return load(scenario_for("case", deck))
        except VoidmindError as error:
            raise AssertionError(f"an imported map can't be played: {error}") from None

    return read


READERS: dict[str, Callable[[int, Random, Path], Reading]] = {
    **{game: partial(scenario_case, game) for game in GAMES},
    "saved-game": saved_game_case,
    "deck": deck_case,
    "map": map_case,
    "battlescribe": list_case,
    "foundry": actor_case,
    "sheet": sheet_case,
}


def _look_at(position: Position) -> None:
    rules, narrator = position.rules, position.narrator
    strays = out_of_range(rules.state, bytes(position.state))
    assert not strays, f"out of range: {strays}"
    assert bool(position.legal_actions()) == (position.to_move is not None), "no legal move"
    assert 0 <= position.value(0) <= 1, "its value isn't a score"
    for side in (0, 1):
        seen = position.observe(side)
        for table in tables_of(rules.observation):
            assert (seen[table.name] <= table.highs).all(), f"{table.name} is out of range"
    narrator.question(position.state)
    for action in position.legal_actions()[:8]:
        narrator.describe(position.state, action)
        narrator.odds(position.state, action)
    for roll in position.copy().roll(RandomDice(0)).rolls if position.is_chance else ():
        narrator.name_roll(position.state, roll)


def exercise(scenario: Scenario, random: Random, folder: Path) -> None:
    """All that a person might do with a file that has loaded. Any exception is a failure."""
    start, viewer = scenario.start(), random.choice([None, 0, 1])
    strays = out_of_range(start.rules.setup, bytes(start.setup))
    assert not strays, f"out of range: {strays}"
    render(start, viewer, "ansi")
    draw(start, viewer).svg.encode()
    path = folder / random.choice(["again.yaml", *["again.json"] * 4])
    text = scenario.to_yaml() if path.suffix == ".yaml" else scenario.as_file(path)
    path.write_text(text, encoding="utf-8")
    assert load(path).start() == start, "written differently"
    game, written_at = Game(scenario, random.randrange(2**32)), (0, random.randint(1, STEPS_TOLD))
    for number in range(STEPS_TOLD + 1):
        _look_at(game.position)
        if number in written_at:
            assert load(game.now().as_data()).start() == game.position, "captured differently"
        if game.position.is_over:
            break
        step(game, random)
    play_out(start, (RandomAgent(0), RandomAgent(0)), 3, game.seed)
    play_out(start.resample(0, game.seed), (ScriptedAgent(0), ScriptedAgent(0)), 1, game.seed)


def run_case(reader: str, seed: int, folder: Path, samples: int = 24) -> bool:
    """Whether the file loaded. `samples` is the number of sound files that cases start from."""
    random = Random(f"{reader} {seed}")
    read = READERS[reader](samples, random, folder)
    try:
        scenario = read()
    except VoidmindError as error:
        assert 0 < len(str(error)) < 2000, "the message is empty or too long to read"
        return False
    exercise(scenario, random, folder)
    return True


def fuzz(reader: str, seeds: range, folder: Path) -> Counter[str]:
    tally = Counter({"loaded": 0, "refused": 0, "failed": 0})
    for seed in seeds:
        # Only this can end a loop in compiled code. The folder then still holds the case.
        (folder / "running").write_text(f"{reader} {seed}\n")
        faulthandler.dump_traceback_later(CASE_SECONDS, exit=True)
        try:
            tally["loaded" if run_case(reader, seed, folder) else "refused"] += 1
        except Exception as error:
            tally["failed"] += 1
            where = traceback.extract_tb(error.__traceback__)[-1]
            said = f"{type(error).__name__} at {Path(where.filename).name}:{where.lineno}"
            print(f"FAILED {reader} {seed}: {said}: {ascii(str(error))[:300]}", flush=True)
            if len(seeds) == 1:
                traceback.print_exc()
    faulthandler.cancel_dump_traceback_later()
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reader", action="append", choices=READERS, help="all by default")
    parser.add_argument("--cases", type=int, default=1000, help="for each reader")
    parser.add_argument("--first", type=int, default=0, help="the first case's seed")
    parser.add_argument("--folder", type=Path, help="where the last case's files are left")
    options = parser.parse_args()
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    logging.getLogger("voidmind.scenarios").setLevel(logging.ERROR)
    folder, failed = options.folder or Path(tempfile.mkdtemp(prefix="voidmind-fuzz-")), 0
    folder.mkdir(parents=True, exist_ok=True)
    print(f"Cases are written to {folder}.")
    for reader in options.reader or READERS:
        started = time.process_time()
        tally = fuzz(reader, range(options.first, options.first + options.cases), folder)
        counts = ", ".join(f"{count:,} {what}" for what, count in tally.items())
        print(f"{reader}: {counts} ({time.process_time() - started:.0f} s)", flush=True)
        failed += tally["failed"]
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
