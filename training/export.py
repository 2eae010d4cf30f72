"""A network as an ONNX graph, with its inputs specified and test vectors. It needs no torch."""

import json
import math
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from ..agents.networks.agents import Trained
from ..agents.ppo.layout import CONTEXT, ROLES_PER_TABLE, EntityTable
from ..agents.ppo.network import Network, ramps_name
from ..rules.core import RandomDice, VoidmindError
from ..rules.core.observations import tables_of
from ..scenarios import game_entry, load
from ..scenarios.files.disk import write_atomically

OPSET, IR_VERSION = 17, 8
SPECIFICATION_VERSION = 1
MASK = "action_mask"
ILLEGAL = -1e9  # the logit of a masked action
VECTORS = 8
TOLERANCE = 1e-3


class _Graph:
    """Every row and action is worked out, and those that don't count are multiplied by 0."""

    def __init__(self, network: Network) -> None:
        self.layout, self.tensors = network.layout, network.tensors
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.in_use: dict[str, str] = {}
        self.vectors: dict[str, str] = {}

    def op(self, kind: str, *inputs: Any, name: str | None = None, **attributes: Any) -> str:
        """An input is a node's name, or else a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        name = name or f"{kind.lower()}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def _constant(self, value: Any) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32 if array.dtype.kind == "f" else np.int64)
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def floats(self, name: str) -> str:
        return self.op("Cast", name, to=TensorProto.FLOAT)

    def affine(self, inputs: str, matrix: str, start: Any) -> str:
        return self.op("Add", self.op("MatMul", inputs, self.tensors[matrix]), start)

    def inputs(self, table: str, cells: str) -> str:
        column, low, high, centre, scale = self.tensors[ramps_name(table)].T
        picked = self.op("Gather", cells, column.astype(int), axis=-1)
        held = self.op("Min", self.op("Max", picked, low), high)
        return self.op("Mul", self.op("Sub", held, centre), scale)

    def embed(self, sheet: EntityTable) -> None:
        name, cells = sheet.name, self.floats(sheet.name)
        self.in_use[name] = self.op("Sign", self.op("ReduceMax", cells, axes=[2]))
        vectors = self.affine(
            self.inputs(name, cells), f"{name}.embed", self.tensors[f"{name}.rows"]
        )
        if sheet.owns:
            runs = self.op(
                "Reshape", self.vectors[sheet.owns], [0, sheet.rows, -1, self.layout.width]
            )
            vectors = self.affine(
                self.op("ReduceSum", runs, [2], keepdims=0), f"{name}.adopt", vectors
            )
        self.vectors[name] = self.op("Mul", self.op("Relu", vectors), self.in_use[name])

    def tell(self, sheet: EntityTable, summary: str) -> None:
        name, vectors = sheet.name, self.vectors[sheet.name]
        told = self.affine(summary, f"{name}.tell", self.tensors[f"{name}.bias"])
        mixed = self.op(
            "Relu", self.affine(vectors, f"{name}.mix", self.op("Unsqueeze", told, [1]))
        )
        self.vectors[name] = self.op("Mul", self.op("Add", vectors, mixed), self.in_use[name])

    def pools(self, sheet: EntityTable) -> list[str]:
        vectors, cells = self.vectors[sheet.name], self.floats(sheet.name)
        pools = [self.op("ReduceMax", vectors, axes=[1], keepdims=0)]
        flags = [self.op("Sign", self.op("Gather", cells, [each], axis=2)) for each in sheet.focus]
        for flag in (self.in_use[sheet.name], *flags):
            total = self.op("ReduceSum", self.op("Mul", vectors, flag), [1], keepdims=0)
            count = self.op("Max", self.op("ReduceSum", flag, [1], keepdims=0), 1.0)
            pools.append(self.op("Div", total, self.op("Sqrt", count)))
        return pools

    def summary(self, which: str, start: list[str]) -> str:
        pools = [pool for each in self.layout.sheets if each.is_pooled for pool in self.pools(each)]
        inputs, bias = self.op("Concat", *start, *pools, axis=1), f"summary.{which}_bias"
        return self.op("Relu", self.affine(inputs, f"summary.{which}", self.tensors[bias]))

    def pointed(self, hidden: str) -> str:
        """Add to each action what it points at."""
        for number, sheet in enumerate(self.layout.sheets):
            for role in range(min(sheet.roles, ROLES_PER_TABLE)):
                rows = [
                    [each.row for each in pointers if (each.sheet, each.role) == (number, role)]
                    for pointers in self.layout.pointers
                ]
                matrix = self.tensors[f"{sheet.name}.role{role}"]
                cast = self.op("MatMul", self.vectors[sheet.name], matrix)
                padded = self.op("Pad", cast, [0, 0, 0, 0, 1, 0])  # a row of zeros, for no pointer
                for slot in range(max(map(len, rows))):
                    chosen = [each[slot] if slot < len(each) else sheet.rows for each in rows]
                    hidden = self.op("Add", hidden, self.op("Gather", padded, chosen, axis=1))
        return hidden

    def build(self) -> None:
        layout, tensors = self.layout, self.tensors
        for sheet in layout.sheets:
            self.embed(sheet)
        context = [self.op("Flatten", self.floats(table.name)) for table in layout.context]
        inputs = [self.inputs(CONTEXT, self.op("Concat", *context, axis=1))] if context else []
        first = self.summary("first", inputs)
        for sheet in layout.sheets:
            if sheet.is_told:
                self.tell(sheet, first)
        summary = self.op("Add", first, self.summary("second", [first]))
        hidden = self.op("Relu", self.affine(summary, "value.hidden", tensors["value.bias"]))
        self.op("Tanh", self.affine(hidden, "value.weights", tensors["value.offset"]), name="value")
        aimed = self.op("Unsqueeze", self.op("MatMul", summary, tensors["actions.aim"]), [1])
        hidden = self.op("Relu", self.pointed(self.op("Add", aimed, tensors["actions.bias"])))
        logits = self.op(
            "ReduceSum", self.op("Mul", hidden, tensors["actions.weights"]), [2], keepdims=0
        )
        logits, legal = (
            self.op("Add", logits, tensors["actions.offset"]),
            self.op("Cast", MASK, to=TensorProto.BOOL),
        )
        self.op("Where", legal, logits, ILLEGAL, name="logits")


def onnx_model(trained: Trained) -> onnx.ModelProto:
    graph, rules = _Graph(trained.network), trained.network.layout.rules
    graph.build()
    shapes = {t.name: t.shape for t in tables_of(rules.observation)} | {MASK: (len(rules.actions),)}
    declare = helper.make_tensor_value_info
    inputs = [declare(name, TensorProto.UINT8, ["batch", *shape]) for name, shape in shapes.items()]
    outputs = [
        declare("logits", TensorProto.FLOAT, ["batch", len(rules.actions)]),
        declare("value", TensorProto.FLOAT, ["batch"]),
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, f"voidmind-{rules.name}", inputs, outputs, graph.constants),
        producer_name="voidmind",
        ir_version=IR_VERSION,
        opset_imports=[helper.make_opsetid("", OPSET)],
    )
    helper.set_model_props(model, {"game": rules.name, "spaces": trained.metadata.spaces})
    onnx.checker.check_model(model)
    return model


def sample_vectors(trained: Trained) -> list[dict[str, Any]]:
    """Positions from all through a random game, with what Voidmind's own code makes of them."""
    position, dice = load(game_entry(trained.metadata.game).default_scenario).start(), RandomDice(0)
    position.settle(dice)
    found, random = [], Random(0)
    while not position.is_over:
        tables, legal = position.observe(position.mover), sorted(position.legal_actions())
        logits, value = trained.network(tables, legal)
        outputs = {"logits": logits.tolist(), "value": value, "best": legal[int(logits.argmax())]}
        found.append(
            {"tables": {k: v.tolist() for k, v in tables.items()}, "legal": legal} | outputs
        )
        position.play(random.choice(legal), dice)
    return found[:: math.ceil(len(found) / VECTORS) or 1]


def largest_error(model: bytes, vectors: list[dict[str, Any]], actions: int) -> float:
    """Of onnxruntime's outputs, against those of the vectors."""
    session, errors = onnxruntime.InferenceSession(model), [0.0]
    for vector in vectors:
        feed = {name: np.array([table], np.uint8) for name, table in vector["tables"].items()}
        feed[MASK] = np.isin(np.arange(actions), vector["legal"]).astype(np.uint8)[None]
        outputs: Any = session.run(["logits", "value"], feed)
        expected = np.full(actions, ILLEGAL, np.float32)
        expected[vector["legal"]] = vector["logits"]
        errors += [np.abs(outputs[0][0] - expected).max(), abs(outputs[1][0] - vector["value"])]
    return float(np.max(errors))


def export(trained: Trained, model_path: Path, specification_path: Path) -> float:
    """Write both files, once onnxruntime agrees with Voidmind. Gives the largest difference."""
    rules, model = trained.network.layout.rules, onnx_model(trained).SerializeToString()
    vectors = sample_vectors(trained)
    if not (error := largest_error(model, vectors, len(rules.actions))) <= TOLERANCE:
        raise VoidmindError(
            f"onnxruntime differs from Voidmind by {error:.2g}, so nothing was written."
        )
    specification = {
        "format": "voidmind-onnx",
        "version": SPECIFICATION_VERSION,
        "game": rules.name,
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
