"""What a GM does to a game. Each step plays on until someone has to choose or to roll."""

from collections.abc import Iterator, Sequence

from ....rules.core import GivenDice, IllegalMove, Position, VoidmindError
from ....scenarios import Game, Scenario
from ....scenarios.editing.forms import differences, read_form
from ....scenarios.game import HistoryEntry
from ....scenarios.links.play_outs import handover_in
from ....scenarios.plugins.table_kit import Call
from ....scenarios.schema.model import MAX_STORY
from ...common.seating import DiceMode
from ...common.settings import TableSettings
from ...common.typed_input import read_dice
from .mission_calls import joined_midway, mission_calls


def carry_on(game: Game) -> None:
    """A roll that could be played out as another game waits for the GM, whoever rolls."""
    is_manual = TableSettings.of(game).dice == DiceMode.MANUAL
    while not game.position.is_over:
        if not game.position.is_chance:
            if not game.position.is_forced:
                return
            game.apply(game.position.legal_actions()[0])
        elif game.next_draw() is None:
            game.roll(GivenDice(game.thrown))
        elif is_manual or handover_in(game):
            return
        elif game.thrown:
            game.thrown.append(game.any_result(game.next_draw()))  # pyright: ignore
        else:
            game.roll()


def can_carry_on(game: Game) -> bool:
    """Whether a step is due that needs nobody, as when `play` was stopped before a roll."""
    if game.position.to_move and not game.position.is_forced:
        return False
    carry_on(trial := game.copy())
    return len(trial.history) > len(game.history)


def play(game: Game, actions: Sequence[int | str]) -> None:
    for action in actions:
        game.apply(action)
        carry_on(game)


def throw(game: Game, typed: str | None) -> None:
    """The next draw as it was typed, or the program's own if nothing was."""
    if not game.position.is_chance:
        raise IllegalMove("No roll is due.")
    if draw := game.next_draw():
        game.thrown.append(game.any_result(draw) if typed is None else read_dice(draw, typed))
    if game.next_draw() is None:
        game.roll(GivenDice(game.thrown))
    carry_on(game)


def edit(game: Game, scenario: Scenario, note: str = "") -> None:
    if note := note or differences(game.now(), scenario):
        game.edit(joined_midway(game, scenario), note)
        carry_on(game)


def calls(game: Game) -> Iterator[Call]:
    """Those that the game and its mission propose, not yet checked."""
    if not game.position.is_over:
        yield from game.opening.entry.kit.calls(now := game.now())
        yield from mission_calls(now)


def is_sound(call: Call) -> bool:
    try:
        return not read_form(call.data).start().is_over or call.may_end
    except VoidmindError:
        return False


def rule(game: Game, text: str) -> None:
    if (call := next((each for each in calls(game) if each.text == text), None)) is None:
        raise VoidmindError("That call isn't open in this position.")
    lead = "skips to" if call.group == "Skip to" else "rules"
    edit(game, read_form(call.data), f"The GM {lead}: {call.text}."[:MAX_STORY])


def _was_asked(entry: HistoryEntry, is_manual: bool) -> bool:
    """Whether the table stopped for this step."""
    return bool(entry.edit or entry.was_chosen or (entry.dice and is_manual))


def last_asked(game: Game) -> int | None:
    is_manual = TableSettings.of(game).dice == DiceMode.MANUAL
    steps = reversed(range(len(game.history)))
    return next((n for n in steps if _was_asked(game.history[n], is_manual)), None)


def undo(game: Game) -> None:
    if game.thrown:
        game.thrown.pop()
    elif (step := last_asked(game)) is None:
        raise VoidmindError("There is nothing to undo.")
    else:
        game.rewind(step)


def redo(game: Game) -> None:
    is_manual = TableSettings.of(game).dice == DiceMode.MANUAL
    game.redo()
    while game.undone:
        if _was_asked(game.redo(), is_manual):
            return game.rewind(len(game.history) - 1)


def whole_order(position: Position, action: int, text: str) -> list[int] | None:
    """The choices, starting with `action`, that give the order which reads as `text`."""
    if not position.leads_in(action):
        return [action] if position.describe(action) == text else None
    after = position.copy()
    after.apply(action)
    legal = after.legal_actions()
    for then in legal:
        if (rest := whole_order(after, then, text)) is not None:
            return [action, *rest[len(legal) == 1 :]]
    return None
