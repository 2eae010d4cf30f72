"""A position in words and as data, for the commands that show one."""

from typing import Any

from ...rules.core import GivenDice, NeedRoll, Position, Roll
from ...rules.core.rolling import describe_roll
from ...rules.missions.secrets import keeps_secrets
from ...scenarios import Scenario
from ...scenarios.game import HistoryEntry, hides_choices, is_secret

MOVES_LISTED = 40


def _story(scenario: Scenario, viewer: int | None) -> str:
    """It is the GM's, and may tell of what a side isn't shown."""
    return "" if keeps_secrets(scenario.opening, viewer) else scenario.story


def heading(scenario: Scenario, viewer: int | None = None) -> list[str]:
    return [f"{scenario.name} ({scenario.entry.title})", *filter(None, [_story(scenario, viewer)])]


def picture(position: Position, viewer: int | None) -> str:
    from ...envs.render.text import text_picture  # with Gymnasium, which `suggest` does without

    return text_picture(position, viewer).rstrip("\n")


def due_roll(position: Position) -> Roll | None:
    """The first draw of the chance step, unless its result is foregone."""
    try:
        position.copy().roll(GivenDice())
    except NeedRoll as need:
        return need.roll
    return None


def name_roll(position: Position, roll: Roll, viewer: int | None = None) -> str:
    if is_secret(position, viewer):
        return f"{describe_roll(roll)} for the GM"
    return f"{describe_roll(roll)}: {position.narrator.name_roll(position.state, roll)}"


def winner(position: Position) -> str | None:
    """The side that has won, if any has."""
    sides = position.rules.sides if position.is_over else ()
    return next((side for side in sides if position.score(side) > 0.5), None)


def standing(position: Position, viewer: int | None = None) -> str:
    """What the game is waiting for, or how it ended."""
    if position.is_over:
        return f"The game is over: {f'a win for {won}' if (won := winner(position)) else 'a draw'}."
    if position.is_chance:
        roll = due_roll(position)
        return (
            f"A roll is due, {name_roll(position, roll, viewer)}."
            if roll
            else "The rules move next."
        )
    if hides_choices(position, viewer):
        return f"To move: {position.to_move}."
    return f"To move: {position.to_move}. {position.narrator.question(position.state)}"


def numbered_moves(position: Position, limit: int | None = MOVES_LISTED) -> list[str]:
    legal = position.legal_actions()
    lines, width = [], len(str(len(legal)))
    for number, action in enumerate(legal[:limit], 1):
        odds = position.narrator.odds(position.state, action)
        lines.append(
            f"  {number:>{width}}. {position.describe(action)}{f'  [{odds}]' * bool(odds)}"
        )
    lines += [f"  ... and {len(legal) - len(lines)} more"] * (len(legal) > len(lines))
    hint = position.narrator.free_order_hint(position.state) if legal else ""
    return lines + [f"  {hint}"] * bool(hint)


def scenario_data(scenario: Scenario, viewer: int | None = None) -> dict[str, Any]:
    return {
        "name": scenario.name,
        "game": scenario.game,
        "sides": scenario.sides,
        "puzzle": scenario.puzzle,
        "story": _story(scenario, viewer),
    }


def position_data(
    scenario: Scenario, position: Position, viewer: int | None = None
) -> dict[str, Any]:
    standing = {"side": position.to_move, "over": position.is_over, "winner": winner(position)}
    return scenario_data(scenario, viewer) | standing


def step_lines(entry: HistoryEntry, viewer: int | None) -> list[str]:
    """A step of a game, with what came of an order indented under it."""
    lines, is_order = entry.lines(viewer), entry.was_chosen and not is_secret(entry.before, viewer)
    return [line if is_order and not at else f"  {line}" for at, line in enumerate(lines)]
