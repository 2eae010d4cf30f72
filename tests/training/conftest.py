import pytest
import torch

from voidmind.scenarios import all_games, game_entry
from voidmind.training import train

torch.set_num_threads(1)  # small batches, and other tests may be running beside these


@pytest.fixture(scope="package")
def entry():
    return game_entry("void")


@pytest.fixture(scope="package", params=all_games(), ids=lambda entry: entry.name)
def any_game(request):
    return request.param


@pytest.fixture(scope="package")
def run(entry, tmp_path_factory):
    """A short, real run of the game's own recipe."""
    return train(entry.default_scenario, steps=1024, seed=1, out=tmp_path_factory.mktemp("runs"))
