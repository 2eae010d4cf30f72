"""Records, dice, events and the game contract. Nothing here knows any one game."""

from .contract import CHANCE, OVER, Action, Moves, Narrator, Rules, offer
from .dice import (
    Dice,
    Draw,
    Roll,
    draw,
    highest,
    lowest,
    opposed_test,
    roll_under,
    successes,
    total,
)
from .errors import IllegalMove, VoidmindError
from .events import Event, Log, emit
from .native import compiled
from .native.primitives import clear, overwrite
from .position import Position
from .records import Between, Length, Record
from .rolling import BadRoll, GivenDice, NeedRoll, RandomDice, distribution
from .streams import Stream
from .upshots import Upshot

__all__ = [
    "CHANCE", "OVER", "Action", "BadRoll", "Between", "Dice", "Draw", "Event", "GivenDice",
    "IllegalMove", "Length", "Log", "Moves", "Narrator", "NeedRoll", "Position", "RandomDice",
    "Record", "Roll", "Rules", "Stream", "Upshot", "VoidmindError", "clear", "compiled",
    "distribution", "draw", "emit", "highest", "lowest", "offer", "opposed_test", "overwrite",
    "roll_under", "successes", "total",
]  # fmt: skip
