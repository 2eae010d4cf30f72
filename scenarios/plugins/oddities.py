"""What every game's generator of unusual fights draws with. Limits come from the schemas."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from ...rules.core.action_space import slug
from ..schema.keys import keys_of
from ..schema.model import Model
from ..schema.rulings import declaration
from .sampling import Option, pick

# The chance of each oddity. Some fights have one, and some have most.
_RATES = {0.05: 2, 0.15: 3, 0.35: 3, 0.7: 2}
_FACTOR = 3  # that most numbers stay within, of the usual


class Oddities:
    """How one fight departs from stock.

    Each oddity is settled for the whole fight when it is first asked about. So redrawing the
    forces until they are even doesn't favour plain ones, and both sides are homebrewed alike.
    """

    def __init__(self, random: Random) -> None:
        self.random, self._rate = random, pick(random, _RATES)
        self._luck: dict[str, float] = defaultdict(random.random)
        lean = random.gauss(0.1, 0.3)  # people tend to scale every number the same way
        self._leans: dict[str, float] = defaultdict(lambda: random.gauss(lean, 0.3))

    def has(self, oddity: str, weight: float = 1) -> bool:
        """Whether the fight has it. `weight` makes it more or less common than the rest."""
        return self._luck[oddity] < weight * self._rate

    def touches(self, oddity: str, weight: float = 1) -> bool:
        """Whether the fight has it, and one more ship or unit shows it."""
        return self.has(oddity, weight) and self.random.random() < 0.7

    def some(self, options: Sequence[Option], most: int) -> list[Option]:
        """Up to `most` of them, and more often few."""
        most = min(most, len(options))
        return self.random.sample(options, int((most + 1) * self.random.random() ** 1.5))

    def number(self, name: str, usual: float, low: float, high: float) -> float:
        """Mostly near the usual, but now and then anywhere up to a limit."""
        if self.random.random() < (0.25 if self.has("extremes", 0.4) else 0.02):
            return self.random.choice((low, high, *[self.random.uniform(low, high)] * 3))
        step, shift = self.random.gauss(self._leans[name], 0.35), max(0, 1 - low)
        base = usual + shift  # at least 1, so that it can be multiplied
        room = (high + shift) / base if step > 0 else base / (low + shift)
        return min(high, max(low, base * min(_FACTOR, room) ** step - shift))

    def whole(self, name: str, usual: float, low: int, high: int) -> int:
        return round(self.number(name, usual, low, high))

    def value(self, model: type[Model], key: str, usual: Any = None) -> Any:
        """For a key that is a flag, a choice or a number."""
        schema = keys_of(model)[key].schema
        if isinstance(usual, bool):
            return not usual
        if "enum" in schema:
            barred = *schema.get("x-unlisted", ()), None if usual is None else slug(usual)
            return self.random.choice([each for each in schema["enum"] if each not in barred])
        number = self.number(key, usual, schema["minimum"], schema["maximum"])
        return round(number) if schema["type"] == "integer" else round(number, 2)

    def restated(self, model: type[Model], usual: Mapping[str, Any]) -> dict[str, Any]:
        """New values for some of these keys."""
        odd = (key for key in usual if self.touches(f"{model.__name__}.{key}"))
        return {key: self.value(model, key, usual[key]) for key in odd}

    def rulings(self, model: type[Model]) -> dict[str, Any]:
        """A few changed rulings, drawn from nothing but their declarations."""
        chance, usual = (0.7 + 4 * self._rate) / len(model.model_fields), model()
        changed = {}
        for name, default in usual:
            if self.random.random() < chance:
                tries = declaration(usual, name).tries
                if isinstance(default, int | float) and (not tries or self.random.random() < 0.6):
                    changed[name] = self.value(model, name, default)
                elif tries:
                    changed[name] = self.random.choice(tries)
        return changed

    def round_of(self, last: int) -> int:
        """A round for a fight that is under way. Endgames are what people most often ask about."""
        return self.random.randint(self.random.choice((1, max(1, last - 1))), last)


def in_force(model: type[Model], rulings: Mapping[str, Any]) -> dict[str, Any]:
    """Every ruling, as a file would write it."""
    return model().as_data(short=False) | dict(rulings)


def rounds_left(fight: Mapping[str, Any], rulings: Mapping[str, Any]) -> int:
    return rulings["round_limit"] - fight.get("turn", {}).get("round", 1) + 1
