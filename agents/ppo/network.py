"""The entity network in torch. It works only on rows that are in use and actions that are legal.

Export traces `forward`, so that takes no branch on its inputs and no size of theirs by `len`.
"""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ...rules.core import Rules
from .fresh import is_matrix
from .layout import CONTEXT, ROLES, EntityLayout, EntitySet, Tensors, ramps_name

# Trained as the sum of a part for each word in an action's name and one of its own, so that
# "turn npc2 away" shares what "turn npc5 away" has taught. A checkpoint holds just the sum.
WORDED = "actions.bias", "actions.weights"


@dataclass(frozen=True)
class Choices:
    """The legal actions of a batch of positions, end to end."""

    positions: Tensor
    actions: Tensor
    logits: Tensor
    values: Tensor  # one for each position
    action_count: int

    def summed(self, figures: Tensor) -> Tensor:
        return torch.zeros_like(self.values).index_add(0, self.positions, figures)

    def spread(self, figures: Tensor, illegal: float = -math.inf) -> Tensor:
        """With a row for each position and a column for each action."""
        rows = figures.new_full((self.values.shape[0], self.action_count), illegal)
        return rows.index_put((self.positions, self.actions), figures)

    def log_odds(self) -> Tensor:
        logits, positions, best = self.logits, self.positions, torch.full_like(self.values, -1e30)
        shifted = logits - best.scatter_reduce(0, positions, logits.detach(), "amax")[positions]
        return shifted - self.summed(shifted.exp()).index_select(0, positions).log()

    def entropy(self, log_odds: Tensor) -> Tensor:
        return -self.summed(log_odds.exp() * log_odds)


@dataclass
class _ReadRows:
    """The rows of one set that are read, over a whole batch."""

    of: EntitySet
    positions: Tensor
    rows: Tensor
    cells: Tensor
    vectors: Tensor


class EntityNetwork(nn.Module):
    words: Tensor
    pointed: Tensor  # for each action, the rows that it points at, as ROLES * row + role
    always_read: Tensor

    def __init__(
        self, rules: Rules, layout: EntityLayout, tensors: Tensors, is_learning: bool = False
    ) -> None:
        super().__init__()
        self.layout, self._names = layout, list(tensors)
        self._worded = WORDED if is_learning else ()
        fixed = {ramps_name(table) for table in (CONTEXT, *layout.sets)}
        self.learnt = nn.ParameterDict()
        for name, array in tensors.items():
            if name in fixed:
                self.register_buffer(_key(name), torch.tensor(array))
            else:
                self.learnt[_key(name)] = torch.tensor(array)
        self._index_actions(rules)
        for name in self._worded:
            self.learnt[_key(f"{name}.words")] = torch.zeros(self.words.shape[1], layout.width)

    def _index_actions(self, rules: Rules) -> None:
        sets, spelt = self.layout.sets, [action.name.split() for action in rules.actions]
        words = np.array(sorted({word for each in spelt for word in each}))
        slots = max(1, *(len(action.entities) for action in rules.actions))
        # An action with fewer pointers fills up with a row past the last, which is never read.
        pointed = np.full((len(spelt), slots), ROLES * self.layout.row_count)
        for own, action in zip(pointed, rules.actions, strict=True):
            tables = [table for table, _ in action.entities]
            for slot, (table, row) in enumerate(action.entities):
                if table in sets:
                    role = min(tables[:slot].count(table), ROLES - 1)
                    own[slot] = ROLES * (sets[table].first_row + row) + role
        always = [each.is_always_read for each in sets.values() for _ in range(each.rows)]
        buffers = {
            "words": np.array([np.isin(words, each) for each in spelt], np.float32),
            "pointed": pointed,
            "always_read": np.array([*always, False], np.float32),
        }
        for name, array in buffers.items():
            self.register_buffer(name, torch.tensor(array), persistent=False)

    def _tensor(self, name: str) -> Tensor:
        if _key(name) not in self.learnt:
            return self.get_buffer(_key(name))
        own = self.learnt[_key(name)]
        if name in self._worded:
            return own + self.words @ self.learnt[_key(f"{name}.words")]
        return own

    def tensors(self) -> dict[str, np.ndarray]:
        """As checkpoints hold them."""
        return {name: self._tensor(name).detach().cpu().numpy().copy() for name in self._names}

    def fit_shapes(self, state: Mapping[str, Tensor], prefix: str) -> bool:
        """Make room for a state dict with other numbers of inputs. Gives whether it had to."""
        is_changed = False
        for name, own in self.state_dict(prefix=prefix, keep_vars=True).items():
            is_by_input = name.endswith(("_inputs", "_embed", "summary_first")) and name in state
            if is_by_input and len(state[name]) != len(own):
                own.data, is_changed = own.new_zeros(len(state[name]), own.shape[1]), True
        return is_changed

    def matrices_and_others(self) -> tuple[list[Tensor], list[Tensor]]:
        learnt = self.learnt
        names = [name for name in self._names if _key(name) in learnt]
        keys = [_key(name) for name in names if is_matrix(name, learnt[_key(name)].shape)]
        return [learnt[key] for key in keys], [learnt[key] for key in learnt if key not in keys]

    @torch.no_grad()
    def outputs(self, tables: Tensors, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The logits of a batch, with minus infinity for an illegal action, and its values."""
        given = {name: torch.tensor(table) for name, table in tables.items()}
        # On such small work, threads mostly wait for each other, and for long if cores are busy.
        with torch_threads(1):
            choices = self(given, torch.tensor(masks))
            return choices.spread(choices.logits).numpy(), choices.values.numpy()

    def forward(self, tables: Mapping[str, Tensor], masks: Tensor | None = None) -> Choices:
        """Without masks, it gives only the values."""
        count, at = next(iter(tables.values())).shape[0], self._tensor
        positions = actions = self.pointed.new_zeros(0)
        if masks is not None:
            positions, actions = masks.nonzero(as_tuple=True)
        # Each position has a place for each role of each row, and of the row past the last.
        places = ROLES * (self.layout.row_count + 1) * positions[:, None] + self.pointed[actions]
        read = self._embedded(tables, count, places)
        context = [tables[table.name].flatten(1) for table in self.layout.context]
        cells = torch.cat(context, 1) if context else self.words.new_zeros(count, 0)
        first = self._summary("first", self._inputs(CONTEXT, cells), read)
        for each in (each for each in read if each.of.is_told):
            name = each.of.name
            told = torch.addmm(at(f"{name}.bias"), first, at(f"{name}.tell"))
            mixed = torch.addmm(
                told.index_select(0, each.positions), each.vectors, at(f"{name}.mix")
            )
            each.vectors = each.vectors + mixed.relu_()
        summary = first + self._summary("second", first, read)
        hidden = torch.addmm(at("value.bias"), summary, at("value.hidden")).relu_()
        values = torch.tanh(hidden @ at("value.weights") + at("value.offset"))
        hidden = (summary @ at("actions.aim")).index_select(0, positions)
        hidden = hidden + at("actions.bias").index_select(0, actions)
        hidden = self._add_pointed(hidden, read, count, places).relu_()
        logits = (hidden * at("actions.weights").index_select(0, actions)).sum(1)
        logits = logits + at("actions.offset").index_select(0, actions)
        return Choices(positions, actions, logits, values, len(self.layout.actions))

    def _inputs(self, table: str, cells: Tensor) -> Tensor:
        column, low, high, centre, scale = self._tensor(ramps_name(table)).t().contiguous().unbind()
        inputs = cells.float().index_select(1, column.long())
        return inputs.clamp_(low, high).sub_(centre).mul_(scale)

    def _embedded(
        self, tables: Mapping[str, Tensor], count: int, places: Tensor
    ) -> list[_ReadRows]:
        at, found = self._tensor, {}
        wanted = self.always_read.repeat(count).scatter(0, places.flatten() // ROLES, 1.0)
        wanted = wanted.reshape(count, -1) > 0
        for name, each in self.layout.sets.items():
            own = wanted[:, each.first_row : each.first_row + each.rows]
            positions, rows = (own & (tables[name].amax(2) > 0)).nonzero(as_tuple=True)
            numbers = positions * each.rows + rows
            cells = tables[name].flatten(0, 1).index_select(0, numbers)
            vectors = at(f"{name}.rows").index_select(0, rows)
            vectors = torch.addmm(vectors, self._inputs(name, cells), at(f"{name}.embed"))
            if each.owns:
                owned = found[each.owns]
                owners = owned.positions * each.rows + owned.rows // (owned.of.rows // each.rows)
                parts = _sums(owned.vectors, owners, count * each.rows).index_select(0, numbers)
                vectors = torch.addmm(vectors, parts, at(f"{name}.adopt"))
            found[name] = _ReadRows(each, positions, rows, cells, vectors.relu_())
        return [*found.values()]

    def _summary(self, which: str, start: Tensor, read: list[_ReadRows]) -> Tensor:
        pools = (_pools(each, start.shape[0]) for each in read if each.of.is_pooled)
        inputs = torch.cat([start, *(pool for each in pools for pool in each)], 1)
        weights, bias = self._tensor(f"summary.{which}"), self._tensor(f"summary.{which}_bias")
        return torch.addmm(bias, inputs, weights).relu_()

    def _add_pointed(
        self, hidden: Tensor, read: list[_ReadRows], count: int, places: Tensor
    ) -> Tensor:
        rows = self.layout.row_count + 1
        # Every row in each of its roles, after a zero vector, and where to find each.
        cast, filled = [hidden.new_zeros(1, self.layout.width)], [places.new_zeros(0)]
        for each in read:
            for role in range(each.of.roles):
                cast.append(each.vectors @ self._tensor(f"{each.of.name}.role{role}"))
                filled.append(
                    ROLES * (each.positions * rows + each.of.first_row + each.rows) + role
                )
        vectors = torch.cat(cast)
        numbers = torch.arange(1, vectors.shape[0], device=places.device)
        found = places.new_zeros(ROLES * rows * count).scatter(0, torch.cat(filled), numbers)
        for slot in range(self.pointed.shape[1]):
            hidden = hidden + vectors.index_select(0, found[places[:, slot]])
        return hidden


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def _key(name: str) -> str:
    return name.replace(".", "_")


def _sums(vectors: Tensor, groups: Tensor, count: int) -> Tensor:
    zeros = vectors.new_zeros(count, vectors.shape[1])
    return zeros.scatter_add(0, groups[:, None].expand_as(vectors), vectors)


def _pools(read: _ReadRows, count: int) -> list[Tensor]:
    vectors, positions, rows = read.vectors, read.positions, read.of.rows
    if torch.onnx.is_in_onnx_export():  # ONNX's opset 17 can't scatter by the maximum
        dense = _sums(vectors, positions * rows + read.rows, count * rows)
        pools = [dense.reshape(count, rows, -1).amax(1)]
    else:
        zeros = vectors.new_zeros(count, vectors.shape[1])
        pools = [zeros.scatter_reduce(0, positions[:, None].expand_as(vectors), vectors, "amax")]
    flags = [torch.ones_like(positions), *(read.cells[:, column] > 0 for column in read.of.focus)]
    for number, flag in enumerate(each.float()[:, None] for each in flags):
        sums = _sums(vectors * flag if number else vectors, positions, count)
        pools.append(sums * _sums(flag, positions, count).clamp(min=1).rsqrt())
    return pools
