import json

import numpy as np
import onnxruntime
import pytest
from support.untrained import untrained, untrained_entities
from support.views import batch_of, varied_views

from voidmind.agents import make_agent
from voidmind.agents.networks.agents import PolicyAgent
from voidmind.app.cli import main
from voidmind.scenarios import VoidmindError
from voidmind.training.export import writing
from voidmind.training.export.vectors import largest_error, vector_at
from voidmind.training.export.writing import export, onnx_model

either_architecture = pytest.mark.parametrize("make", [untrained, untrained_entities])


def status_of(*words):
    with pytest.raises(SystemExit) as stop:
        main(["export", *map(str, words)])
    return stop.value.code


@either_architecture
def test_the_model_gives_voidminds_outputs_in_a_batch_and_singly(any_game, make):
    trained, actions = make(any_game.rules), len(any_game.rules.actions)
    model = onnx_model(trained).SerializeToString()
    vectors = [vector_at(trained, view) for view in varied_views(any_game.name)]
    assert np.std([each["value"] for each in vectors]) > 1e-3
    assert np.mean([np.std(each["logits"]) for each in vectors]) > 0.01
    assert largest_error(model, vectors, actions) < 1e-4
    assert largest_error(model, vectors[:1], actions) < 1e-4


@either_architecture
def test_it_has_the_documented_inputs_and_outputs(entry, make):
    model = onnx_model(make(entry.rules))
    session = onnxruntime.InferenceSession(model.SerializeToString())
    tables, masks = batch_of(varied_views(entry.name, 1))
    feed = tables | {"action_mask": masks.astype(np.uint8)}
    declared = [(each.name, each.type, each.shape) for each in session.get_inputs()]
    assert declared == [(k, "tensor(uint8)", ["batch", *v.shape[1:]]) for k, v in feed.items()]
    assert [each.name for each in session.get_outputs()] == ["logits", "value"]
    assert [each.version for each in model.opset_import] == [17]
    logits, value = session.run(None, feed)
    assert (logits[~masks] == -1e9).all() and value.shape == (len(masks),)
    logits, _ = session.run(None, {name: np.zeros_like(each) for name, each in feed.items()})
    assert (logits == -1e9).all()


def test_with_the_scripts_ratings_it_plays_as_the_policy_does(any_game):
    trained, views = untrained(any_game.rules), varied_views(any_game.name)
    session = onnxruntime.InferenceSession(onnx_model(trained).SerializeToString())
    tables, masks = batch_of(views)
    ratings, script = np.full(masks.shape, np.nan, np.float32), make_agent("scripted")
    for row, view in zip(ratings, views, strict=True):
        for action, rating in script.ratings(view).items():
            row[action] = rating
    feed = tables | {"action_mask": masks.astype(np.uint8), "script_ratings": ratings}
    for logits, view in zip(session.run(None, feed)[0], views, strict=True):
        expected, candidates = PolicyAgent(trained).ratings(view), view.candidate_actions()
        assert logits[candidates] == pytest.approx([expected[a] for a in candidates], abs=1e-4)


@pytest.mark.parametrize("source", ["void", "net.safetensors"])
def test_the_command_writes_a_model_that_passes_its_own_vectors(
    entry, source, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    untrained_entities(entry.rules).checkpoint.save(tmp_path / "net.safetensors")
    assert [status_of(source), status_of(source)] == [0, 2]  # the files are then in the way
    model = (tmp_path / "void.onnx").read_bytes()
    written = json.loads((tmp_path / "void.onnx.json").read_text())
    keys = "format version game spaces illegal_logit tables actions vectors tolerance"
    assert written.keys() >= {*keys.split()}
    assert [each["name"] for each in written["actions"]] == [a.name for a in entry.rules.actions]
    vectors, actions = written["vectors"], len(written["actions"])
    assert len(vectors) > 3 and largest_error(model, vectors, actions) < written["tolerance"]
    assert all(each["best"] == each["legal"][np.argmax(each["logits"])] for each in vectors)
    vectors[0]["logits_with_ratings" if source == "void" else "logits"][0] += 1
    assert largest_error(model, vectors, actions) > 0.99


def test_a_misspelt_game_is_not_taken_for_a_checkpoint(capsys):
    assert status_of("viod") == 2 and "Did you mean 'void'" in capsys.readouterr().err


def test_a_model_that_disagrees_is_not_written(entry, tmp_path, monkeypatch):
    other = untrained(entry.rules)
    other.network.tensors["value.score"] += 1
    wrong = onnx_model(other)
    monkeypatch.setattr(writing, "onnx_model", lambda trained: wrong)
    with pytest.raises(VoidmindError, match="nothing was written"):
        export(untrained(entry.rules), tmp_path / "a.onnx", tmp_path / "a.json")
    assert not list(tmp_path.iterdir())
