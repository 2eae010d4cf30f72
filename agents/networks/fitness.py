"""Whether a network is fit to guide search in a fight that it wasn't trained on."""

import math

from ...rules.core import Position
from ..baselines.agents import ScriptedAgent, play_out
from ..intervals import Z_95
from .trained import Trained

TRIAL_DECISIONS = 16_000  # at most
LEAST_PAIRS = 50  # that a trial must have room for, or it couldn't tell
FIRST_PAIRS = 8  # before any verdict
CLEAR_LEAD = 2.0  # of games, which is believed at once. After twice as many pairs, level will do


def is_fit_for(trained: Trained, view: Position) -> bool:
    return not trained.novelties(view) and not loses_to_the_script(trained, view)


def loses_to_the_script(trained: Trained, view: Position) -> bool:
    """By a quick trial in both seats, if the rest of the fight is short enough for one."""
    network, script = ScriptedAgent(0, trained.script), ScriptedAgent(0)
    pairs, decisions, lead = 0, 0, 0.0
    while (more := max(1, pairs)) * decisions <= pairs * (TRIAL_DECISIONS - decisions):
        for sign, sides in (1, (network, script)), (-1, (script, network)):
            tally = play_out(view, sides, more, seed=pairs)
            decisions, lead = decisions + tally.decisions, lead + sign * tally.score
        pairs += more
        if LEAST_PAIRS * decisions > pairs * TRIAL_DECISIONS:
            return False
        if pairs >= FIRST_PAIRS and lead >= (CLEAR_LEAD if pairs == FIRST_PAIRS else 0):
            return False
        # No pair's lead has a variance above that of two even, independent games.
        if pairs >= FIRST_PAIRS and lead < -Z_95 * math.sqrt(pairs / 2):
            return True
    return False
