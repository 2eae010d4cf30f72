"""Keep a file of each format as this release writes it, for later ones to load: make formats"""

# pyright: reportMissingImports=false
import json
import lzma
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import chdir
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from support import linking
from support.campaigning import begin, finish, founded
from support.playing import steps, varied_scenarios
from support.serving import Seat, served

from voidmind.agents.checkpoints import AnyTrained, load_trained
from voidmind.agents.networks.checkpoint import Checkpoint
from voidmind.app import cli
from voidmind.evaluation.benchmark import puzzles, suite
from voidmind.scenarios import Game, GameEntry, Scenario, all_games, load
from voidmind.scenarios.campaigns import refits, roster
from voidmind.scenarios.library import bundle_from
from voidmind.scenarios.library.keeping import keep
from voidmind.scenarios.library.pieces import pieces_in
from voidmind.scenarios.links.returning import send_back
from voidmind.scenarios.loading import shipped_files
from voidmind.training import Progress, train
from voidmind.training.config.recipe import load_recipe
from voidmind.training.export.vectors import outputs_at
from voidmind.training.loop import trainer
from voidmind.training.loop.trials import Trial

FORMATS = Path(__file__).parents[1] / "tests" / "release" / "formats"
POSITIONS_TRIED = 250  # of each scenario
PERIOD = 251  # a prime, so that no two rows of a matrix are alike
FIXED = ".inputs", ".ramps", ".usual", ".met", ".scale", ".step", ".steps"  # and not learnt
# A recipe for each method, by how the names of its files begin.
RECIPES = {
    "": {"trial_games": 2},
    "ppo-": {"trial_games": 2, "method": "ppo", "ppo": {"games": 8, "rollout": 8}},
}
CLUMSY = "def choose(view):\n    return 'no such move'\n"


def write_json(path: Path, data: Any) -> None:
    path.write_text(json.dumps(data, indent=1) + "\n", "utf-8")


def write_saved_game(folder: Path, scenario: Scenario) -> None:
    """With an edit in its history, and steps to redo."""
    game = Game(scenario, seed=1)
    for _ in islice(steps(game), 15):
        pass
    game.edit(game.now(), "The GM looks the position over.")
    for _ in islice(steps(game), 15):
        pass
    game.undo()
    game.save(folder / "saved.json")


def write_linked_games(folder: Path) -> None:
    """A fleet action, its void combat and that one's beachhead, each with the next one's result."""
    folder.mkdir()
    _, combat = linking.linked(folder, linking.clash())
    due = {"step": "beachhead-roll", "target": combat.opening.file.npc[0].name}
    linking.end(combat, linking.edited(combat.opening, {"turn.pending": [due]}))
    linking.end(aboard := linking.opened(combat), linking.fought(aboard.opening))
    send_back(aboard)
    assert combat.file
    send_back(Game.load(combat.file.path))


def keys_in(data: Any, path: str = "") -> Iterator[str]:
    """The path of every key, and of every kind of pending step."""
    if isinstance(data, list):
        for each in data:
            yield from keys_in(each, path)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key.islower() and not any(map(str.isdigit, key)):  # not a name or a square
                yield f"{path}.{key}={value}" if key in ("step", "phase") else f"{path}.{key}"
                yield from keys_in(value, f"{path}.{key}")


def write_positions(folder: Path, entry: GameEntry) -> None:
    """Few, but between them with every key that random play is seen to write."""
    found = {}
    for seed, scenario in enumerate(varied_scenarios(entry.name, 4)):
        game = Game(scenario, seed)
        for _ in islice(steps(game), POSITIONS_TRIED):
            data = entry.format.capture(scenario.file, game.position).as_data()
            found.setdefault(frozenset(keys_in(data)), (scenario, game.position.copy()))
    lines, left = [], set().union(*found)
    while left:
        keys = max(found, key=lambda each: len(each & left))
        scenario, position = found[keys]
        lines.append(json.dumps(scenario.at(position).as_data(resolved=True)) + "\n")
        left -= keys
    (folder / "positions.jsonl").write_text("".join(lines), "utf-8")


def pattern(name: str, tensor: np.ndarray) -> np.ndarray:
    """Learnt weights don't compress, so numbers that repeat take their place."""
    if name.endswith(FIXED):
        return tensor
    period = np.random.default_rng(zlib.crc32(name.encode())).integers(-8, 9, PERIOD) / 128
    values = np.resize(period, tensor.shape).astype(tensor.dtype)
    return np.abs(values) if name.startswith("optimiser.") else values


def write_checkpoint(path: Path, checkpoint: Checkpoint) -> AnyTrained:
    tensors = {name: pattern(name, each) for name, each in checkpoint.tensors.items()}
    Checkpoint(checkpoint.metadata, tensors).save(plain := Path("plain.safetensors"))
    path.write_bytes(lzma.compress(plain.read_bytes()))
    return load_trained(plain)


def outputs(trained: AnyTrained, scenario: Scenario) -> dict[str, float]:
    """What a network makes of the scenario's first real choice, without the script."""
    game = Game(scenario, seed=1)
    game.settle()
    found = outputs_at(trained, game.position)
    names = map(game.position.action_name, found["legal"])
    return dict(zip(names, found["logits"], strict=True)) | {"value": found["value"]}


def write_networks(folder: Path, scenario: Scenario) -> None:
    """As a shipped one is: without its run."""
    for prefix, recipe in RECIPES.items():
        run = train(scenario, steps=64, seed=1, recipe=recipe, workers=1)
        whole = load_trained(run.checkpoint).checkpoint
        bare = Checkpoint(whole.metadata.model_copy(update={"run": None}), whole.tensors)
        trained = write_checkpoint(folder / f"{prefix}network.safetensors.xz", bare)
        found = {name: round(each, 5) for name, each in outputs(trained, scenario).items()}
        write_json(folder / f"{prefix}outputs.json", found)


def write_runs(folder: Path) -> None:
    """Stopped halfway, when they have an optimiser and past champions."""

    def stop(progress: Progress) -> None:
        if progress.done >= 0.5:
            raise KeyboardInterrupt

    write_json(folder / "recipe.json", load_recipe(None, "void").as_data(short=False))
    for prefix, recipe in RECIPES.items():
        test = Trial.test
        with (
            mock.patch.object(trainer, "STEPS_PER_TRIAL", 1),
            mock.patch.object(Trial, "test", lambda *given, test=test: (True, test(*given)[1])),
        ):
            run = train("duel", steps=256, recipe=recipe, seed=1, workers=1, on_progress=stop)
        assert run.interrupted
        write_checkpoint(folder / f"{prefix}run.safetensors.xz", Checkpoint.load(run.checkpoint))


def write_table_game(folder: Path) -> None:
    """With the table's settings, and a roll taken back, so that it waits for real dice."""
    with served(games := Path("games")) as client:
        settings = {"dice": "manual", "difficulty": "easy", "temperament": "cunning"}
        seat = Seat(client, "ambush", 1, **settings)
        for _ in range(3):
            while seat.view["moves"]:
                seat.play(-1)  # the first is to pass
            seat.do("dice")
        seat.do("undo")
    shutil.copy(games / f"{seat.view['id']}.json", folder / "table.json")


def write_campaign(folder: Path) -> None:
    """With a result from each game, a fight under way, and a step to redo."""
    campaign = founded(folder)
    for entry in all_games():
        finish(campaign, begin(campaign, entry.name))
    finish(campaign, begin(campaign, "ambush"), "Lantern.hull_left=3", "Shrike.fate=fled")
    refits.repair(campaign)
    begin(campaign, "duel")
    roster.add_note(campaign, "They make for the Reach.")
    campaign.undo()
    for _, fight in campaign.fights()[:-1]:
        campaign.saved_game(fight).unlink()


def run_voidmind(line: str) -> None:
    try:
        cli.main([*line.split(), "--workers", "1"])
    except SystemExit as stop:
        if stop.code:
            raise


def write_results(folder: Path) -> None:
    Path("clumsy.py").write_text(CLUMSY)
    run_voidmind("match duel scripted random --games 4 --conduct --seed 1 --out match.jsonl")
    with (
        mock.patch.object(suite, "REFERENCES", ("random", "scripted")),
        mock.patch.object(puzzles, "TRIES", 1),
    ):
        run_voidmind("benchmark scripted clumsy:choose --game void --pairs 2 --out results")
    shutil.copy("match.jsonl", folder)
    shutil.copy("results/journal.jsonl", folder / "benchmark.jsonl")
    shutil.copy("results/results.json", folder / "benchmark.json")


def write_library(folder: Path) -> None:
    """With a few homebrew pieces for each game."""
    for entry in all_games():
        file = load(f"{entry.name}:unusual:1").file
        for number, (place, _) in enumerate(islice(pieces_in(file, entry.library), 3), 1):
            keep(folder / "library.json", bundle_from(file, place, f"Piece {number}"))


def write_all(folder: Path) -> None:
    for entry in all_games():
        (own := folder / entry.name).mkdir(parents=True)
        shutil.copy(shipped_files(entry.name)[entry.default_scenario], own / "scenario.yaml")
        write_saved_game(own, scenario := load(own / "scenario.yaml"))
        write_positions(own, entry)
        write_networks(own, scenario)
    write_runs(folder)
    write_table_game(folder)
    write_campaign(folder)
    write_linked_games(folder / "void" / "linked")
    write_results(folder)
    write_library(folder)


def main() -> None:
    if (folder := FORMATS / version("voidmind")).exists():
        sys.exit(f"{folder} is never written again. Raise the version, and install once more.")
    with tempfile.TemporaryDirectory() as work, chdir(work):
        write_all(draft := Path("formats").absolute())
        shutil.copytree(draft, folder)


if __name__ == "__main__":
    main()
