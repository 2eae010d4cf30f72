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
from voidmind.training.config.scenario_pool import ScenarioPool
from voidmind.training.self_play.optimiser import Adam
from voidmind.training.self_play.sampling import sample_observations

FOLDER = Path("runs/shipping")
SEED = "1"
MET_FIGHTS, MET_POSITIONS = 3000, 100_000


def take_latest(trained: Trained, path: Path) -> None:
    """The run's last weights in place of its champion's, as having met the generated fights."""
    Adam(trained.network).restore(Checkpoint.load(path).tensors)
    fights = ScenarioPool(trained.rules.name, count=MET_FIGHTS).training()
    trained.network.note_values(sample_observations(fights, MET_POSITIONS, int(SEED)))


def ship(path: Path, is_latest: bool = False) -> None:
    """Without what only resuming needs."""
    trained = Trained.load(path)
    if is_latest:
        take_latest(trained, path)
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
    parser.add_argument(
        "--latest", action="store_true", help="its last weights, even if no stronger"
    )
    parser.add_argument("--from", dest="start")
    parser.add_argument("--minutes")
    given = parser.parse_args()
    if given.ship:
        return ship(given.ship, given.latest)
    flags = {"--from": given.start, "--minutes": given.minutes}
    for game in given.games:
        retrain(game, [word for flag in flags.items() if flag[1] for word in flag])
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main()
