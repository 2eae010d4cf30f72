"""The entity network in torch. It works only on rows that are in use and actions that are legal."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ...agents.ppo.layout import CONTEXT, EntityTable, Layout
from ...agents.ppo.network import Tensors, ramps_name
from .encoding import Encoding

INPUT_VARIANCE = 0.1  # about that of a ramp
# Trained as the sum of a part for each word in an action's name and one of its own, so that
# "turn npc2 away" shares what "turn npc5 away" has taught.
WORDED = "actions.bias", "actions.weights", "gains.weights"
# A second head learns what each move gains over the others. It reads the same layer as the first,
# so a checkpoint holds just their sum.
HEADS = {"actions.weights": "gains.weights", "actions.offset": "gains.offset"}
GAIN_UNIT = 0.03  # the score that an output of 1 stands for


@dataclass(frozen=True)
class Choices:
    """The legal actions of a batch of positions, end to end."""

    positions: Tensor
    actions: Tensor
    manner: Tensor  # the logits of whatever is imitated
    gains: Tensor
    logits: Tensor  # the first, plus the second times the network's boldness
    values: Tensor  # one for each position

    def summed(self, figures: Tensor) -> Tensor:
        return torch.zeros_like(self.values).index_add(0, self.positions, figures)

    def log_odds(self, logits: Tensor | None = None) -> Tensor:
        logits, positions = self.logits if logits is None else logits, self.positions
        best = torch.full_like(self.values, -math.inf)
        shifted = logits - best.scatter_reduce(0, positions, logits.detach(), "amax")[positions]
        return shifted - self.summed(shifted.exp()).index_select(0, positions).log()

    def entropy(self, log_odds: Tensor) -> Tensor:
        return -self.summed(log_odds.exp() * log_odds)


@dataclass
class _Rows:
    """The rows of one sheet that are read, over a whole batch."""

    positions: Tensor
    rows: Tensor
    cells: Tensor
    vectors: Tensor


def _is_matrix(name: str, shape: tuple[int, ...]) -> bool:
    """As against a vector, or a table with a vector for each row or action."""
    return len(shape) == 2 and name not in WORDED and not name.endswith(".rows")


def fresh_tensors(
    layout: Layout, ramps: Mapping[str, Encoding], seed: int
) -> dict[str, np.ndarray]:
    """An untrained network, whose odds are even and whose value is 0."""
    random = np.random.default_rng(seed)
    tensors = {ramps_name(name): each.table for name, each in ramps.items()}
    for name, shape in layout.shapes({k: len(each.table) for k, each in ramps.items()}).items():
        table, _, part = name.rpartition(".")
        tensor = random.normal(size=shape) * _is_matrix(name, shape) / math.sqrt(max(1, shape[0]))
        if part in ("embed", "first"):
            is_idle = ramps[table if part == "embed" else CONTEXT].is_idle
            tensor[: len(is_idle)] *= ~is_idle[:, None] / math.sqrt(INPUT_VARIANCE)
        tensors[name] = tensor.astype(np.float32)
    return tensors


class EntityNetwork(nn.Module):
    words: Tensor
    pointed_rows: Tensor
    pointed_roles: Tensor
    always_read: Tensor
    sheet_ends: Tensor

    def __init__(self, layout: Layout, tensors: Tensors) -> None:
        super().__init__()
        self.layout, self._names = layout, list(tensors)
        fixed = {ramps_name(table) for table in layout.highs()}
        self.learnt = nn.ParameterDict()
        for name, array in tensors.items():
            if name in fixed:
                self.register_buffer(_key(name), torch.tensor(array))
            else:
                self.learnt[_key(name)] = torch.tensor(array)
        for own, gains in HEADS.items():
            self.learnt[_key(gains)] = torch.zeros(tensors[own].shape)
        self.learnt["boldness"] = nn.Parameter(torch.zeros(()), requires_grad=False)
        self._index_actions()
        for name in WORDED:
            self.learnt[_key(f"{name}.words")] = torch.zeros(self.words.shape[1], layout.width)

    def _index_actions(self) -> None:
        layout, sheets = self.layout, self.layout.sheets
        spelt = [action.name.split() for action in layout.rules.actions]
        words = sorted({word for each in spelt for word in each})
        slots = max(1, *map(len, layout.pointers))
        # An action with fewer pointers fills up with a row past the last, which is never read.
        rows = np.full((len(spelt), slots), layout.row_count)
        roles = np.zeros_like(rows)
        for action, pointers in enumerate(layout.pointers):
            for slot, pointer in enumerate(pointers):
                rows[action, slot] = sheets[pointer.sheet].first_row + pointer.row
                roles[action, slot] = pointer.role
        always = [sheet.is_always_read for sheet in sheets for _ in range(sheet.rows)]
        buffers = {
            "words": torch.tensor([[float(word in each) for word in words] for each in spelt]),
            "pointed_rows": torch.tensor(rows),
            "pointed_roles": torch.tensor(roles),
            "always_read": torch.tensor([*always, False]),
            "sheet_ends": torch.tensor([each.first_row + each.rows for each in sheets]).long(),
        }
        for name, tensor in buffers.items():
            self.register_buffer(name, tensor, persistent=False)

    def _tensor(self, name: str) -> Tensor:
        if _key(name) not in self.learnt:
            return self.get_buffer(_key(name))
        own = self.learnt[_key(name)]
        return own + self.words @ self.learnt[_key(f"{name}.words")] if name in WORDED else own

    @torch.no_grad()
    def tensors(self) -> dict[str, np.ndarray]:
        """As checkpoints hold them."""
        found, weight = {name: self._tensor(name) for name in self._names}, self._gain_weight()
        found |= {own: found[own] + weight * self._tensor(gains) for own, gains in HEADS.items()}
        return {name: tensor.detach().cpu().numpy().copy() for name, tensor in found.items()}

    def matrices_and_others(self) -> tuple[list[Tensor], list[Tensor]]:
        learnt = {key: each for key, each in self.learnt.items() if each.requires_grad}
        names = [name for name in self._names if _key(name) in learnt]
        keys = [_key(name) for name in names if _is_matrix(name, learnt[_key(name)].shape)]
        return [learnt[key] for key in keys], [learnt[key] for key in learnt if key not in keys]

    def _gain_weight(self) -> Tensor:
        return self.learnt["boldness"] * GAIN_UNIT

    @torch.no_grad()
    def absorb_gains(self) -> None:
        """Move the second head into the first, which changes no logit."""
        for own, gains in HEADS.items():
            self.learnt[_key(own)] += self._gain_weight() * self._tensor(gains)
        for name, parameter in self.learnt.items():
            if name.startswith("gains"):
                parameter.zero_()

    def forward(self, tables: Mapping[str, Tensor], masks: Tensor | None = None) -> Choices:
        """Without masks, it gives only the values."""
        count, at = len(next(iter(tables.values()))), self._tensor
        positions = actions = self.sheet_ends[:0]
        if masks is not None:
            positions, actions = masks.nonzero(as_tuple=True)
        read = self._embedded(tables, count, positions, actions)
        context = [tables[table.name].reshape(count, -1) for table in self.layout.context]
        cells = torch.cat(context, 1) if context else self.words.new_zeros(count, 0)
        first = self._summary("first", self._inputs(CONTEXT, cells), read)
        for sheet, each in zip(self.layout.sheets, read, strict=True):
            if sheet.is_told and len(each.rows):
                told = torch.addmm(at(f"{sheet.name}.bias"), first, at(f"{sheet.name}.tell"))
                told = told.index_select(0, each.positions)
                mixed = torch.addmm(told, each.vectors, at(f"{sheet.name}.mix"))
                each.vectors = each.vectors + mixed.relu_()
        summary = first + self._summary("second", first, read)
        hidden = torch.addmm(at("value.bias"), summary, at("value.hidden")).relu_()
        values = torch.tanh(hidden @ at("value.weights") + at("value.offset"))
        hidden = self._aimed(summary, read, positions, actions)
        manner, gains = (self._head(head, hidden, actions) for head in ("actions", "gains"))
        logits = manner + self._gain_weight() * gains
        return Choices(positions, actions, manner, GAIN_UNIT * gains, logits, values)

    def _head(self, head: str, hidden: Tensor, actions: Tensor) -> Tensor:
        weights, offsets = self._tensor(f"{head}.weights"), self._tensor(f"{head}.offset")
        return (hidden * weights.index_select(0, actions)).sum(1) + offsets.index_select(0, actions)

    def _inputs(self, table: str, cells: Tensor) -> Tensor:
        column, low, high, centre, scale = self._tensor(ramps_name(table)).T.contiguous()
        inputs = cells.float().index_select(1, column.long())
        return inputs.clamp_(low, high).sub_(centre).mul_(scale)

    def _embedded(
        self, tables: Mapping[str, Tensor], count: int, positions: Tensor, actions: Tensor
    ) -> list[_Rows]:
        sheets, at, found = self.layout.sheets, self._tensor, []
        wanted = self.always_read.repeat(count, 1)
        wanted[positions[:, None], self.pointed_rows[actions]] = True
        in_use = [tables[sheet.name].amax(2) > 0 for sheet in sheets]
        wanted &= torch.cat([*in_use, wanted.new_zeros(count, 1)], 1)
        # One search for all the sheets, since each makes a GPU wait.
        all_rows, all_positions = wanted.T.nonzero(as_tuple=True)
        ends = torch.searchsorted(all_rows.contiguous(), self.sheet_ends).tolist()
        for sheet, start, end in zip(sheets, [0, *ends], ends, strict=False):
            places, rows = all_positions[start:end], all_rows[start:end] - sheet.first_row
            cells = tables[sheet.name][places, rows]
            vectors = at(f"{sheet.name}.rows").index_select(0, rows)
            vectors = torch.addmm(
                vectors, self._inputs(sheet.name, cells), at(f"{sheet.name}.embed")
            )
            if sheet.owns:
                parts = self._owned(sheet, found[self.layout.numbers[sheet.owns]], count)
                parts = parts.index_select(0, places * sheet.rows + rows)
                vectors = torch.addmm(vectors, parts, at(f"{sheet.name}.adopt"))
            found.append(_Rows(places, rows, cells, vectors.relu_()))
        return found

    def _owned(self, owner: EntityTable, owned: _Rows, count: int) -> Tensor:
        each = self.layout.sheets[self.layout.numbers[owner.owns or ""]].rows // owner.rows
        sums = owned.vectors.new_zeros(count * owner.rows, self.layout.width)
        return sums.index_add(0, owned.positions * owner.rows + owned.rows // each, owned.vectors)

    def _summary(self, which: str, start: Tensor, read: list[_Rows]) -> Tensor:
        inputs = [start]
        for sheet, each in zip(self.layout.sheets, read, strict=True):
            if sheet.is_pooled:
                inputs += _pools(sheet, each, len(start))
        weights, bias = self._tensor(f"summary.{which}"), self._tensor(f"summary.{which}_bias")
        return torch.addmm(bias, torch.cat(inputs, 1), weights).relu_()

    def _aimed(
        self, summary: Tensor, read: list[_Rows], positions: Tensor, actions: Tensor
    ) -> Tensor:
        at, layout = self._tensor, self.layout
        # Every row in each of its roles, after a zero vector, and where to find each.
        cast, total = [summary.new_zeros(1, layout.width)], 1
        places = positions.new_zeros(len(summary), layout.row_count + 1, 2)
        for sheet, each in zip(layout.sheets, read, strict=True):
            for role in range(sheet.roles if len(each.rows) and len(actions) else 0):
                cast.append(each.vectors @ at(f"{sheet.name}.role{role}"))
                numbers = torch.arange(total, total + len(each.rows), device=places.device)
                places[each.positions, each.rows + sheet.first_row, role] = numbers
                total += len(each.rows)
        pointed = places[
            positions[:, None], self.pointed_rows[actions], self.pointed_roles[actions]
        ]
        hidden, vectors = (summary @ at("actions.aim")).index_select(0, positions), torch.cat(cast)
        hidden = hidden + at("actions.bias").index_select(0, actions)
        for slot in pointed.T.contiguous():
            hidden = hidden + vectors.index_select(0, slot)
        return hidden.relu_()


def _key(name: str) -> str:
    return name.replace(".", "_")


def _pools(sheet: EntityTable, read: _Rows, count: int) -> list[Tensor]:
    vectors, positions = read.vectors, read.positions
    zeros = vectors.new_zeros(count, vectors.shape[1])
    pools = [zeros.scatter_reduce(0, positions[:, None].expand_as(vectors), vectors, "amax")]
    flags = [torch.ones_like(positions), *(read.cells[:, column] > 0 for column in sheet.focus)]
    for number, flag in enumerate(each.float() for each in flags):
        sums = zeros.index_add(0, positions, vectors * flag[:, None] if number else vectors)
        counts = flag.new_zeros(count).index_add(0, positions, flag)
        pools.append(sums * counts.clamp(min=1).rsqrt()[:, None])
    return pools
