import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
import safetensors.numpy
from support import shell_game
from support.untrained import untrained, untrained_entities

from voidmind.agents import make_agent
from voidmind.agents.checkpoints import load_trained
from voidmind.agents.networks.checkpoint import METADATA_KEY
from voidmind.scenarios import RandomDice, VoidmindError

WITHOUT_TORCH = """
import sys
sys.modules["torch"] = None
from voidmind.agents import ask, make_agent
from voidmind.app.cli import main
from voidmind.scenarios import RandomDice, VoidmindError, load
from voidmind.training import train

path = train("ambush", steps=64, workers=1).checkpoint
position = load("ambush").start()
position.settle(RandomDice(0))
for name in path, f"commander:8@{path}", "commander:8":
    assert ask(make_agent(name), position) in position.legal_actions()
try:
    train("ambush", recipe={"method": "ppo"})
except VoidmindError as error:
    print(error)
main(["export", str(path)])
"""


@pytest.mark.slow
def test_only_ppo_needs_torch(tmp_path):
    told = subprocess.check_output([sys.executable, "-c", WITHOUT_TORCH], text=True, cwd=tmp_path)
    assert "PPO needs torch, from the train extra" in told and (tmp_path / "void.onnx").exists()


def test_another_games_checkpoint_is_refused(entry, run):
    message = f"trained for the game '{entry.name}', not 'shells'"
    with pytest.raises(VoidmindError, match=message):
        load_trained(run.checkpoint, shell_game.RULES)
    position = shell_game.build(shell_game.File(game="shells"))
    position.settle(RandomDice(0))
    with pytest.raises(VoidmindError, match=message):
        make_agent(run.checkpoint).choose(position)


def rewritten(checkpoint, path, metadata=None, tensors=None):
    header = {METADATA_KEY: json.dumps(checkpoint.metadata.model_dump() | (metadata or {}))}
    path.write_bytes(safetensors.numpy.save(checkpoint.tensors | (tensors or {}), header))
    return path


@pytest.mark.parametrize("make", [untrained, untrained_entities])
@pytest.mark.parametrize(
    ("metadata", "message"),
    [
        ({"spaces": "0", "columns": {}}, "other observations or actions"),
        ({"version": 3}, "format 3"),
        ({"architecture": "new"}, "architecture 'new'"),
        ({"game": "chess"}, "no game called 'chess'"),
        ({"steps": "many"}, "metadata is damaged: steps"),
        ({"network": {"entity_width": -1}}, "metadata is damaged: network"),
        ({"network": {"pointed_only": ["nothing"]}}, "'nothing' isn't a table"),
    ],
)
def test_metadata_that_doesnt_fit_is_refused(entry, tmp_path, make, metadata, message):
    path = rewritten(make(entry.rules).checkpoint, tmp_path / "changed.safetensors", metadata)
    with pytest.raises(VoidmindError, match=f"changed.safetensors: .*{message}"):
        load_trained(path)


@pytest.mark.parametrize(
    ("make", "name", "change", "message"),
    [
        (untrained, "moves.words", lambda t: t[1:], "'moves.words' of shape"),
        (untrained, "value.score", lambda t: t * np.nan, "aren't finite"),
        (untrained, "ships.ramps", lambda t: t + 9999, "columns of ships"),
        (untrained_entities, "actions.bias", lambda t: t[1:], "'actions.bias' of shape"),
        (untrained_entities, "value.bias", lambda t: t.astype("f8"), "needs a float32 tensor"),
        (untrained_entities, "value.offset", lambda t: t * np.nan, "aren't finite"),
        (untrained_entities, "context.inputs", lambda t: t + 9999, "reads a column"),
    ],
)
def test_a_tensor_that_doesnt_fit_is_refused(entry, tmp_path, make, name, change, message):
    checkpoint = make(entry.rules).checkpoint
    changed = {name: change(checkpoint.tensors[name])}
    path = rewritten(checkpoint, tmp_path / "changed.safetensors", tensors=changed)
    with pytest.raises(VoidmindError, match=f"changed.safetensors: .*{message}"):
        load_trained(path)


def test_other_files_are_refused(run, tmp_path):
    whole, path = run.checkpoint.read_bytes(), tmp_path / "file"
    with pytest.raises(VoidmindError, match="no such file"):
        load_trained(path)
    with pytest.raises(VoidmindError, match="is a folder"):
        load_trained(tmp_path)
    for content, message in [
        (b"", "is empty"),
        (whole[:100], "cut short"),
        (whole[:-1], "cut short"),
        (b"game: not weights", "isn't a safetensors file"),
        (pickle.dumps({"weights": [1, 2, 3]}), "a pickle"),
        (safetensors.numpy.save({"x": np.zeros(1)}), "isn't a Voidmind checkpoint"),
        (safetensors.numpy.save({"x": np.zeros(1)}, {METADATA_KEY: "[]"}), "metadata is damaged"),
    ]:
        path.write_bytes(content)
        with pytest.raises(VoidmindError, match=message):
            load_trained(path)
