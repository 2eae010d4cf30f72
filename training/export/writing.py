"""Writes a network's ONNX model and its specification, once they agree with Voidmind."""

import json
from pathlib import Path

import onnx
from onnx import TensorProto, helper

from ...agents.checkpoints import AnyTrained
from ...agents.ppo.trained import TrainedEntities
from ...rules.core import VoidmindError
from ...rules.core.observations import tables_of
from ...scenarios.files.disk import write_atomically
from .compiled import built_model
from .interface import ILLEGAL, RATINGS, input_shapes
from .vectors import largest_error, sample_vectors

SPECIFICATION_VERSION = 1
TOLERANCE = 1e-3


def onnx_model(trained: AnyTrained) -> onnx.ModelProto:
    if isinstance(trained, TrainedEntities):
        from .entities import traced_model  # which imports torch

        model = traced_model(trained)
    else:
        model = built_model(trained.network)
    rules, graph, declare = trained.rules, model.graph, helper.make_tensor_value_info
    # Tracing leaves out any table that the network doesn't read.
    inputs = [declare(n, TensorProto.UINT8, ["batch", *s]) for n, s in input_shapes(rules).items()]
    inputs += [each for each in graph.input if each.name == RATINGS]
    del graph.input[:], graph.output[:]
    graph.input.extend(inputs)
    graph.output.append(declare("logits", TensorProto.FLOAT, ["batch", len(rules.actions)]))
    graph.output.append(declare("value", TensorProto.FLOAT, ["batch"]))
    graph.name = f"voidmind-{rules.name}"
    model.producer_name, model.producer_version = "voidmind", ""
    helper.set_model_props(model, {"game": rules.name, "spaces": trained.metadata.spaces})
    onnx.checker.check_model(model)
    return model


def export(trained: AnyTrained, model_path: Path, specification_path: Path) -> float:
    """Gives the largest difference between onnxruntime's outputs and Voidmind's."""
    rules, model = trained.rules, onnx_model(trained).SerializeToString()
    vectors = sample_vectors(trained)
    if not (error := largest_error(model, vectors, len(rules.actions))) <= TOLERANCE:
        raise VoidmindError(
            f"onnxruntime differs from Voidmind by {error:.2g}, so nothing was written."
        )
    specification = {
        "format": "voidmind-onnx",
        "version": SPECIFICATION_VERSION,
        "game": rules.name,
        "architecture": trained.metadata.architecture,
        "spaces": trained.metadata.spaces,
        "tables": [
            {"name": t.name, "shape": t.shape, "columns": t.columns, "highs": t.highs}
            for t in tables_of(rules.observation)
        ],
        "actions": [{"name": each.name, "points_at": each.entities} for each in rules.actions],
        "illegal_logit": ILLEGAL,
        "tolerance": TOLERANCE,
        "vectors": vectors,
    }
    write_atomically(model_path, model)
    write_atomically(specification_path, json.dumps(specification) + "\n")
    return error
