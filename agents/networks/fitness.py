"""Whether a network is fit to guide search in a fight that it wasn't trained on."""

import math

from ...rules.core import Position
from ..baselines.agents import ScriptedAgent, play_out
from ..intervals import Z_95
from .trained import Trained

TRIAL_DECISIONS = 6000  # at most, which take about a tenth of a second
LEAST_PAIRS = 50  # that a trial must have room for, or it couldn't tell
FIRST_PAIRS = 8  # after which a network that is level or ahead is believed


def is_fit_for(trained: Trained, view: Position) -> bool:
    return not trained.novelties(view) and not loses_to_the_script(trained, view)


def loses_to_the_script(trained: Trained, view: Position) -> bool:
    """By a quick trial in both seats, if the fight is short enough for one. The script's search is
    at its best in just those fights, since it can afford to play each simulation out."""
    network, script = ScriptedAgent(0, trained.script), ScriptedAgent(0)
    pairs, decisions, lead = 0, 0, 0.0
    while (more := max(1, pairs)) * decisions <= pairs * (TRIAL_DECISIONS - decisions):
        for sign, sides in (1, (network, script)), (-1, (script, network)):
            tally = play_out(view, sides, more, seed=pairs)
            decisions, lead = decisions + tally.decisions, lead + sign * tally.score
        pairs += more
        if LEAST_PAIRS * decisions > pairs * TRIAL_DECISIONS or (
            pairs >= FIRST_PAIRS and lead >= 0
        ):
            return False
        # No pair's lead has a variance above that of two even, independent games.
        if pairs >= FIRST_PAIRS and lead < -Z_95 * math.sqrt(pairs / 2):
            return True
    return False
