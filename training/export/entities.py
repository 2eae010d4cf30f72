"""An entity network as ONNX, traced from its torch module."""

import io
import warnings

import onnx
import torch
from torch import Tensor, nn

from ...agents.ppo.trained import TrainedEntities
from .interface import ILLEGAL, MASK, OPSET, OUTPUTS, input_shapes


class _Exported(nn.Module):
    def __init__(self, trained: TrainedEntities) -> None:
        super().__init__()
        self.network, self._names = trained.network, [*input_shapes(trained.rules)]

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        tables = {name: each.float() for name, each in zip(self._names, inputs, strict=True)}
        mask = tables.pop(MASK)
        choices = self.network(tables, mask)
        return choices.spread(choices.logits, ILLEGAL), choices.values


def traced_model(trained: TrainedEntities) -> onnx.ModelProto:
    shapes, file = input_shapes(trained.rules), io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter that torch recommends needs onnxscript, and can't write this opset.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            _Exported(trained),
            tuple(torch.ones(2, *shape, dtype=torch.uint8) for shape in shapes.values()),
            file,  # pyright: ignore[reportArgumentType]
            input_names=[*shapes],
            output_names=[*OUTPUTS],
            dynamic_axes={name: {0: "batch"} for name in (*shapes, *OUTPUTS)},
            opset_version=OPSET,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())
