"""Whether a network is fit to guide search in a fight that it wasn't trained on."""

import math

from ...rules.core import Position
from ..baselines.agents import ScriptedAgent, play_out
from ..intervals import Z_95
from .trained import Trained

QUICK_DECISIONS = 16_000  # at most
MOST_DECISIONS = 250_000  # a second or two
LEAST_PAIRS = 50  # that a quick trial must have room for, or it couldn't tell
FIRST_PAIRS = 8  # before any verdict
MOST_PAIRS = 512


class FitnessTrial:
    """A network against the script, in both seats. It is judged whenever its games have doubled."""

    def __init__(self, trained: Trained, view: Position) -> None:
        self._trained, self._start = trained, view.copy()
        self._pairs, self._decisions, self._lead = 0, 0, 0.0
        self.is_over = self.is_failed = bool(trained.novelties(view))

    def passes_quickly(self) -> bool:
        """The network has the benefit of the doubt: if it is level, or the fight is a long one."""
        while not (self.is_over or (self._pairs > FIRST_PAIRS and self._lead >= 0)):
            if max(LEAST_PAIRS, 2 * self._pairs) * self._decisions > self._pairs * QUICK_DECISIONS:
                break
            self._play(max(1, self._pairs))
        return not self.is_failed

    def passes(self, decisions: float = MOST_DECISIONS) -> bool:
        """Play on, until the trial has taken that many in all."""
        while not self.is_over and self._decisions < min(decisions, MOST_DECISIONS):
            self._play(1)
        return not self.is_failed

    def _play(self, pairs: int) -> None:
        network, script = ScriptedAgent(0, self._trained.script), ScriptedAgent(0)
        for sign, sides in (1, (network, script)), (-1, (script, network)):
            tally = play_out(self._start, sides, pairs, seed=self._pairs)
            self._decisions += tally.decisions
            self._lead += sign * tally.score
        self._pairs += pairs
        if self._pairs >= FIRST_PAIRS and self._pairs.bit_count() == 1:
            # No pair's lead has a variance above that of two even, independent games.
            error = math.sqrt(self._pairs / 2)
            self.is_failed = self._lead < -Z_95 * error
            self.is_over = self.is_failed or self._lead >= error or self._pairs >= MOST_PAIRS
