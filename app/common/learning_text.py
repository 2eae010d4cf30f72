"""Whether the commander has learned a fight, in a few words for the GM."""

from ...agents import Agent
from ...agents.names import searcher_in
from ...agents.networks.agents import CommanderAgent
from ...agents.networks.trained import shipped_path
from ...agents.networks.tuned import TuningRecord, fight_folder, tuned_for
from ...rules.core import Position

LEARNED = "The commander has learned this fight."
LEARNING = "The commander is learning this fight."
NO_BETTER = "The commander has practised this fight, and found no better way to play it."
NOT_LEARNED = "The commander hasn't learned this fight."
CANT_LEARN = "The commander can't learn this fight."


def reads_cache(agent: Agent) -> bool:
    """Whether it plays a network that has learned the fight, where there is one."""
    searcher = searcher_in(agent)
    return isinstance(searcher, CommanderAgent) and searcher.uses_tuned and not searcher.trained


def learning_text(position: Position, meanwhile: str = "") -> str:
    """`meanwhile` is for a fight that it has yet to learn. A game with no network has no text."""
    if not shipped_path(position.rules.name):
        return ""
    if tuned_for(position):
        return LEARNED
    if TuningRecord.read(fight_folder(position)).is_finished:
        return NO_BETTER
    return meanwhile or NOT_LEARNED
