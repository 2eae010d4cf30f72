"""Reading what a person types during a game: a move, or dice."""

import re

from ...rules.core import BadRoll, IllegalMove, Position, Roll
from ...rules.core.errors import did_you_mean
from ...rules.core.rolling import dice_in, read_roll


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def read_move(position: Position, text: str) -> int:
    """A move by its number in the list, its name, words that fit no other move, or a free order."""
    legal = position.legal_actions()
    if number := re.fullmatch(r"(-?\d{1,9})\.?", text):
        if not 1 <= int(number[1]) <= len(legal):
            raise IllegalMove(f"Choose a move from 1 to {len(legal)}.")
        return legal[int(number[1]) - 1]
    typed = _words(text)
    labels = [(position.action_name(each), position.describe(each)) for each in legal]
    fitting = [at for at, both in enumerate(labels) if typed in map(_words, both)]
    if not fitting and (free := position.narrator.read_free_order(position.state, text)):
        return free
    fitting = fitting or [
        at for at, both in enumerate(labels) if typed and {*typed} <= {*_words(" ".join(both))}
    ]
    if len(fitting) == 1:
        return legal[fitting[0]]
    if fitting:
        listed = [f"  {at + 1}. {labels[at][1]}" for at in fitting]
        raise IllegalMove("\n".join(["That fits several moves. Give its number:", *listed]))
    hint = did_you_mean(text, [label for both in labels for label in both])
    hint = hint if hint.startswith("Did") else "Give a move's number, or type help."
    how = position.narrator.free_order_hint(position.state)
    raise IllegalMove(f"{text[:60]!r} isn't a move here. {hint} {how}".strip())


def read_dice(roll: Roll, text: str, hint: str = "") -> int:
    """The result of a draw, from its faces ("7 3") or as stated ("10").

    One number for one die is its face; "=1" gives the result instead.
    """
    if not re.fullmatch(r"=?\s*\d{1,9}(?:[\s,+]+\d{1,9})*", text):
        raise BadRoll(f"Type each die's face, or just the result. {hint}".strip())
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    if len(numbers) == 1 and (dice_in(roll) > 1 or text.startswith("=")):
        return read_roll(roll, numbers[0])
    # Most ten-sided dice show their ten as 0, and percentile dice their hundred as 00.
    zero = roll.sides if roll.sides in (10, 100) else 0
    return read_roll(roll, [face or zero for face in numbers])
