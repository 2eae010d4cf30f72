"""Using a scenario as a template: who takes whose place, and its mission following their names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..files.spelling import loose_key
from ..missions.schema import MISSION_KEYS
from ..plugins.table_kit import Data
from .kit import CampaignKit, Combatant

_NOT_NAMES = "name", "side", "step", "phase", "edge", "at", "in", "hold", "then"


def _each_name(data: Any, change: Callable[[str], str]) -> Any:
    if isinstance(data, dict):
        return {k: v if k in _NOT_NAMES else _each_name(v, change) for k, v in data.items()}
    if isinstance(data, list):
        return [_each_name(each, change) for each in data]
    return change(data) if isinstance(data, str) else data


def _names_under(data: Data, keys: Sequence[str]) -> set[str]:
    found: list[str] = []
    _each_name([data.get(key) for key in keys], lambda name: found.append(name) or name)
    return set(map(loose_key, found))


@dataclass
class Casting:
    kit: CampaignKit
    data: Data  # the template's
    renames: dict[str, str] = field(default_factory=dict)

    def stands_in(self, piece: Combatant, part: Combatant, is_itself: bool = False) -> Combatant:
        """A piece in the place of one of the template's."""
        names = part.called or (part.name,), piece.called or (piece.name,)
        self.renames |= {loose_key(old): new for old, new in zip(*names, strict=False)}
        return replace(piece, place=part.place | part.passing if is_itself else part.place)

    def line_up(
        self, pieces: Sequence[Combatant], parts: Sequence[Combatant]
    ) -> Sequence[tuple[Combatant | None, Combatant | None]]:
        """The players' pieces, each with the part that it takes. A part that no one takes is kept
        if the mission names it, and the goals keep theirs while there is any other to take."""
        goals = _names_under(self.data, ("goals",))
        named = _names_under(self.data, (*MISSION_KEYS, *self.kit.mentions))
        takers: dict[int, Combatant] = {}
        extra = []
        namesakes = {loose_key(each.name) for each in pieces}
        for piece in pieces:
            alike = [n for n, each in enumerate(parts) if each.kind == piece.kind]
            own = [n for n in alike if loose_key(parts[n].name) == loose_key(piece.name)]
            lead = [n for n in alike if parts[n].is_lead and n not in takers]
            plain = [n for n in alike if parts[n].is_lead or loose_key(parts[n].name) not in goals]
            free = [n for n in plain or alike if loose_key(parts[n].name) not in namesakes]
            if choices := [n for n in (*lead, *own, *free) if n not in takers]:
                takers[choices[0]] = piece
            else:
                extra.append((piece, None))
        return [
            (takers.get(n), part)
            for n, part in enumerate(parts)
            if n in takers or loose_key(part.name) in named or part.kind in self.kit.needs
        ] + extra

    def renamed(self) -> Data:
        renames: Mapping[str, str] = self.renames
        keys = self.data.keys() & {*MISSION_KEYS, *self.kit.mentions}
        return self.data | {
            key: _each_name(self.data[key], lambda name: renames.get(loose_key(name), name))
            for key in keys
        }
