"""Steps of a game that both front ends take."""

from ...scenarios import Game
from ...scenarios.game import is_secret
from . import position_text


def reach_a_choice(game: Game) -> tuple[list[str], bool]:
    """Play on until a side has a real choice. Gives the story, and whether dice were rolled."""
    entries, lines = game.settle(), []
    while len(legal := game.position.legal_actions()) == 1:
        entries += game.play(legal[0])
    viewer = game.position.mover if game.position.to_move else None
    for entry in entries:
        before = entry.before
        if entry.action is not None and not is_secret(before, viewer):
            lines.append(f"No choice for {before.to_move}: {before.describe(entry.action)}.")
        elif entry.dice and (roll := position_text.due_roll(before)):
            lines.append(
                f"A roll is due, {position_text.name_roll(before, roll, viewer)}. Suppose this:"
            )
        lines += position_text.step_lines(entry, viewer)
    return lines, any(entry.dice for entry in entries)
