"""The compiled network as an ONNX graph, which follows `agents/networks/forward.py`.

Every row and action is worked out, and those that don't count are multiplied by 0.
"""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from ...agents.networks.forward import MIDDLING_RATING, MIDDLING_SHORTFALL
from ...agents.networks.layout import RATING_RAMPS, EntityTable
from ...agents.networks.network import Network
from ...agents.networks.vectors import WIDTH
from ...agents.search.evaluator import HALFWAY_SHORTFALL, LOWEST_LOGIT
from .interface import ILLEGAL, MASK, OPSET, RATINGS

IR_VERSION = 8


class _Graph:
    def __init__(self, network: Network) -> None:
        self.network, self.layout, self.tensors = network, network.layout, network.tensors
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        # By table. Their first two axes are the batch and the rows.
        self.cells: dict[str, str] = {}
        self.in_use: dict[str, Any] = {}
        self.vectors: dict[str, str] = {}  # before their ReLU

    def op(self, kind: str, *inputs: Any, name: str | None = None, **attributes: Any) -> str:
        """An input is a node's name, or else a constant."""
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        name = name or f"{kind.lower()}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def constant(self, value: Any, name: str | None = None) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32 if array.dtype.kind == "f" else np.int64)
        name = name or f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def affine(self, inputs: str, matrix: str, start: Any) -> str:
        return self.op("Add", self.op("MatMul", inputs, self.tensors[matrix]), start)

    def ramps(self, values: str, low: Any, high: Any, mean: Any) -> str:
        rises = self.op("Div", self.op("Sub", values, low), high - low)
        return self.op("Sub", self.op("Clip", rises, 0.0, 1.0), mean)

    def active(self, name: str) -> str:
        return self.op("Mul", self.op("Relu", self.vectors[name]), self.in_use[name])

    def embed(self, table: EntityTable) -> None:
        name, tensors = table.name, self.tensors
        cells = self.op("Cast", name, to=TensorProto.FLOAT)
        self.cells[name] = cells = self.op("Reshape", cells, [0, table.rows, -1])
        is_used = 1.0 if table.is_whole else self.op("Sign", self.op("ReduceMax", cells, axes=[2]))
        column, *ramps = tensors[f"{name}.ramps"].T
        inputs = self.ramps(self.op("Gather", cells, column.astype(int), axis=2), *ramps)
        places = tensors[f"{name}.places"][np.arange(table.rows) % table.places]
        vectors = self.affine(inputs, f"{name}.embed", places + tensors[f"{name}.bias"])
        for owned in (each.name for each in self.layout.tables if each.owner == name):
            runs = self.op("Reshape", self.active(owned), [0, table.rows, -1, WIDTH])
            parts = self.op("ReduceSum", runs, [2], keepdims=0)
            vectors = self.affine(parts, f"{name}.adopt", vectors)
        self.vectors[name], self.in_use[name] = vectors, is_used

    def pools(self, table: EntityTable) -> str:
        name, scale = table.name, self.tensors[f"{table.name}.scale"]
        if table.is_whole:
            return self.op("Flatten", self.active(name))
        flags = [self.op("Gather", self.cells[name], [each], axis=2) for each in table.focus]
        weights = self.op("Sign", self.op("Concat", self.in_use[name], *flags, axis=2))
        weights = self.op("Mul", weights, np.where(np.arange(table.pools) < 2, scale, 1.0))
        weights = self.op("Transpose", weights, perm=[0, 2, 1])
        return self.op("Flatten", self.op("MatMul", weights, self.active(name)))

    def summary(self) -> str:
        """After its ReLU."""
        tables, first = self.layout.tables, self.tensors["summary.first_bias"]
        for table in (each for each in tables if each.is_pooled):
            first = self.affine(self.pools(table), f"{table.name}.first", first)
        active = self.op("Relu", first)
        second = self.affine(active, "summary.second", self.tensors["summary.second_bias"])
        for table in (each for each in tables if each.is_told):
            name = table.name
            told = self.affine(active, f"{name}.tell", self.tensors[f"{name}.tell_bias"])
            self.vectors[name] = self.op("Add", self.vectors[name], self.op("Unsqueeze", told, [1]))
            second = self.affine(self.pools(table), f"{name}.second", second)
        return self.op("Relu", self.op("Add", first, second))

    def moves(self, summary: str) -> str:
        """Each action's vector: its words', the summary's, and those of the rows it points at."""
        layout = self.layout
        spelt = np.array([np.isin(layout.words, a.name.split()) for a in layout.rules.actions])
        words = spelt @ self.tensors["moves.words"]
        hidden = self.affine(self.op("Unsqueeze", summary, [1]), "moves.summary", words)
        for number, table in enumerate(layout.tables):
            for role in range(table.roles):
                rows = [
                    [each.row for each in pointers if (each.table, each.role) == (number, role)]
                    for pointers in layout.pointers
                ]
                matrix = self.tensors[f"{table.name}.role{role}"]
                cast = self.op("MatMul", self.active(table.name), matrix)
                padded = self.op("Pad", cast, [0, 0, 0, 0, 1, 0])  # a row of zeros, for no pointer
                for slot in range(max(map(len, rows))):
                    chosen = [each[slot] if slot < len(each) else table.rows for each in rows]
                    hidden = self.op("Add", hidden, self.op("Gather", padded, chosen, axis=1))
        return hidden

    def head(self, number: int, hidden: str) -> str:
        layout, weights = self.layout, self.tensors[f"moves.head{number}"]
        own = weights[[layout.kinds.index(each.kind) for each in layout.rules.actions]]
        products = self.op("Mul", self.op("Relu", hidden), own + weights[-1])
        return self.op("ReduceSum", products, [2], keepdims=0)

    def fraction(self, amount: str, halfway: float) -> str:
        return self.op("Div", amount, self.op("Add", self.op("Abs", amount), halfway))

    def guided(self, hidden: str, legal: str) -> str:
        """The script's logits, and the network's corrections to them."""
        ratings = self.op("Div", RATINGS, self.network.record.temperature)
        ratings = self.op("Where", legal, ratings, ILLEGAL)
        shortfall = self.op("Sub", self.op("ReduceMax", ratings, axes=[1]), ratings)
        own = self.op("Add", self.op("Mul", self.fraction(ratings, MIDDLING_RATING), 0.5), 0.5)
        knots = np.linspace(0, 1, RATING_RAMPS + 1)
        inputs = [
            self.ramps(self.op("Unsqueeze", each, [2]), knots[:-1], knots[1:], 0.5)
            for each in (self.fraction(shortfall, MIDDLING_SHORTFALL), own)
        ]
        hidden = self.affine(self.op("Concat", *inputs, axis=2), "moves.ratings", hidden)
        script = self.op("Mul", self.fraction(shortfall, HALFWAY_SHORTFALL), LOWEST_LOGIT)
        return self.op("Add", script, self.head(0, hidden))

    def build(self) -> None:
        for table in self.layout.tables:
            self.embed(table)
        summary, legal = self.summary(), self.op("Cast", MASK, to=TensorProto.BOOL)
        # Twice the logistic function of x, less 1, is tanh(x / 2).
        halved = self.op("MatMul", summary, self.tensors["value.score"][0] / 2)
        self.op("Tanh", halved, name="value")
        # An input with a constant of the same name may be left out.
        self.constant(np.full((1, len(self.layout.pointers)), np.nan), RATINGS)
        hidden, is_unaided = self.moves(summary), self.op("IsNaN", RATINGS)
        logits = self.op("Where", is_unaided, self.head(1, hidden), self.guided(hidden, legal))
        self.op("Where", legal, logits, ILLEGAL, name="logits")


def built_model(network: Network) -> onnx.ModelProto:
    """Its caller declares the inputs and outputs that every model has."""
    graph = _Graph(network)
    graph.build()
    shape = ["rated", len(network.layout.pointers)]
    ratings = helper.make_tensor_value_info(RATINGS, TensorProto.FLOAT, shape)
    return helper.make_model(
        helper.make_graph(graph.nodes, "network", [ratings], [], graph.constants),
        ir_version=IR_VERSION,
        opset_imports=[helper.make_opsetid("", OPSET)],
    )
