"""Seeded random games, shared by the harness and by the processes that it starts."""

import hashlib
from enum import IntEnum
from random import Random

from support import ROOT
from voidmind.rules.core.action_space import slug
from voidmind.scenarios import Game, all_games, generate, shipped

GAMES = [entry.name for entry in all_games()]
PLAYTHROUGHS = ROOT / "tests" / "games" / "playthroughs"


def whole_fights(game=None):
    """The shipped scenarios but for the puzzles, which are neither whole nor balanced."""
    return [each for each in shipped(game) if not each.puzzle]


def with_other_rulings(scenario, seed):
    """The scenario with each of its either-or rulings drawn at random."""
    random, rulings = Random(seed), {}
    for name in scenario.rulings:
        value = getattr(scenario.file.rulings, name)
        if isinstance(value, bool):
            rulings[name] = random.random() < 0.5
        elif isinstance(value, IntEnum):
            rulings[name] = slug(random.choice(list(type(value))))
    return scenario.with_rulings(rulings)


def varied_scenarios(game, generated):
    made = [generate(game, seed, "validation") for seed in range(generated)]
    changed = [with_other_rulings(each, seed) for seed, each in enumerate(made[::2])]
    puzzles = [each for each in shipped(game) if each.puzzle]
    missions = [generate(game, seed, "train-missions") for seed in range(generated // 2)]
    return [*whole_fights(game), *made[1::2], *changed, *missions, *puzzles]


def steps(game):
    """Play a `Game` at random, yielding each position before its step, and the last one."""
    random = Random(game.seed)
    while not game.position.is_over:
        yield game.position
        if game.position.is_chance:
            game.roll()
        else:
            game.apply(random.choice(game.position.legal_actions()))
    yield game.position


def played(scenario, seed):
    game = Game(scenario, seed)
    for _ in steps(game):
        pass
    return game


def playthrough(scenario, seed=1):
    """A whole game as text: every choice that was open, what was done, and the dice."""
    game, lines = played(scenario, seed), [f"# {scenario.name}, random play from seed {seed}"]
    for entry in game.history:
        if entry.was_chosen:
            names = map(entry.before.action_name, entry.before.legal_actions())
            lines.append(f"? {', '.join(names)}")
        lines += [f"dice {entry.dice}"] if entry.dice else []
        lines += entry.lines()
    return "\n".join([*lines, "", game.now().to_yaml()])


def playthrough_path(scenario):
    return PLAYTHROUGHS / scenario.game / f"{scenario.name}.txt"


def digest(game_name, games=3):
    """Stands for several generated games, their states and observations included."""
    found = hashlib.sha256()
    for seed in range(games):
        for position in steps(Game(generate(game_name, seed), seed)):
            found.update(bytes(position.state))
            for table in position.observe(seed % 2).values():
                found.update(table.tobytes())
    return found.hexdigest()
