"""An entity network's checkpoint that is fit to play."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import ValidationError

from ...rules.core import Position, Rules, VoidmindError
from ...scenarios import Scenario, game_entry
from ..extras import require_extra
from ..networks.checkpoint import FORMAT_VERSION, Checkpoint, spaces_of
from ..networks.trained import require_game
from .layout import EntityConfig, EntityLayout
from .migration import carried_over

if TYPE_CHECKING:
    from .network import EntityNetwork


class TrainedEntities:
    """Its metadata and tensors are in today's format, for the game's present tables and actions."""

    def __init__(self, checkpoint: Checkpoint, origin: str, rules: Rules | None = None) -> None:
        stored, tensors, self.origin = checkpoint.metadata, checkpoint.tensors, origin
        if rules is not None:
            require_game(stored, origin, rules)
        require_extra("train", f"{origin}: an entity network", "torch")
        try:
            self.rules = rules or game_entry(stored.game).rules
            self.layout = EntityLayout.of(self.rules, EntityConfig.model_validate(stored.network))
            spaces = spaces_of(self.rules)
            if stored.spaces != spaces["spaces"]:
                tensors = carried_over(stored, tensors, self.layout, self.rules.halved_tables)
            self.tensors = self.layout.checked(tensors)
        except ValidationError:
            raise VoidmindError(f"{origin}: its metadata is damaged: network.") from None
        except VoidmindError as error:
            raise VoidmindError(f"{origin}: {error}") from None
        self.metadata = stored.model_copy(update={"version": FORMAT_VERSION, **spaces})

    def __reduce__(self) -> tuple[object, ...]:
        return TrainedEntities, (self.checkpoint, self.origin)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.metadata, self.tensors)

    @cached_property
    def network(self) -> "EntityNetwork":
        from .network import EntityNetwork

        return EntityNetwork(self.rules, self.layout, self.tensors)

    def outputs(self, position: Position, actions: Sequence[int]) -> tuple[np.ndarray, float]:
        """These actions' logits, and the value for the side to move, from -1 to 1."""
        tables = {name: table[None] for name, table in position.observe(position.mover).items()}
        mask = np.zeros((1, len(self.rules.actions)), bool)
        mask[0, actions] = True
        logits, values = self.network.outputs(tables, mask)
        return logits[0, actions], float(values[0])

    def unmet_rulings(self, scenarios: Iterable[Scenario]) -> list[str]:
        """Those with a value that it was neither trained nor measured under."""
        trained, measured, found = self.metadata.rulings, self.metadata.measured_rulings, []
        for name, values in rulings_in(scenarios).items():
            met = [*trained.get(name, values), *measured.get(name, ())]
            found += [f"{name} is {value}" for value in values if value not in met][:1]
        return found


def rulings_in(scenarios: Iterable[Scenario]) -> dict[str, list[Any]]:
    """The values that each ruling takes in these scenarios."""
    found: dict[str, list[Any]] = {}
    for scenario in scenarios:
        for name, value in scenario.rulings.items():
            if value not in found.setdefault(name, []):
                found[name].append(value)
    return found
