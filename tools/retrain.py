"""Train each game's network by its recipe, and ship it: make networks

    python tools/retrain.py                    # all five, from nothing
    python tools/retrain.py fleet --from commander --minutes 30
    python tools/retrain.py --ship runs/void-1.safetensors

Runs are kept in runs/shipping, and the same command carries on after a stop.
"""

# pyright: reportMissingImports=false
import argparse
import shutil
from pathlib import Path

from voidmind.agents.networks.checkpoint import Checkpoint
from voidmind.agents.networks.trained import Trained
from voidmind.app.cli import main as voidmind
from voidmind.scenarios import all_games, game_entry

FOLDER = Path("runs/shipping")
SEED = "1"


def ship(path: Path) -> None:
    """Without what only resuming needs."""
    trained = Trained.load(path)
    metadata = trained.metadata.model_copy(update={"run": None})
    Checkpoint(metadata, trained.network.tensors).save(game_entry(metadata.game).network)


def retrain(game: str, options: list[str]) -> None:
    path = FOLDER / f"{game}.safetensors"
    run = Checkpoint.load(path).metadata.run if path.exists() else None
    if not (run and run["standing"]["is_finished"]):
        fresh = [game, "--seed", SEED, "--out", str(path), *options]
        try:
            voidmind(["train", *(["--resume", str(path)] if run else fresh)])
        except SystemExit as stop:
            if stop.code:
                raise
    ship(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[entry.name for entry in all_games()])
    parser.add_argument("--ship", type=Path, help="a checkpoint that is trained already")
    parser.add_argument("--from", dest="start")
    parser.add_argument("--minutes")
    given = parser.parse_args()
    if given.ship:
        return ship(given.ship)
    flags = {"--from": given.start, "--minutes": given.minutes}
    for game in given.games:
        retrain(game, [word for flag in flags.items() if flag[1] for word in flag])
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main()
