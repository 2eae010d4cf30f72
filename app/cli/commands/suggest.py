"""The `suggest` command."""

from typing import Annotated

import typer

from ....agents import Budget, advise, make_agent
from ....agents.names import MAX_SECONDS, MAX_SIMULATIONS, default_agent, using_tuned, with_traits
from ....rules.core import VoidmindError
from ....scenarios import Game, load
from ...common import position_text
from ...common.advice_text import advice_lines
from ...common.learning_text import LEARNED, NOT_LEARNED, learning_text, reads_cache
from ...common.playing import reach_a_choice
from ..output import (
    JsonOption,
    LearnOption,
    ScenarioArgument,
    SeedOption,
    SetOption,
    say,
    say_json,
    to_type,
)
from ..traits import DifficultyOption, TemperamentOption
from ..waiting import wait_for


def command(
    source: ScenarioArgument,
    think: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="How long to think. 1 by default.")
    ] = None,
    sims: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=MAX_SIMULATIONS,
            help="Simulate this many games instead. With --seed, the advice is then repeatable.",
        ),
    ] = None,
    agent: Annotated[
        str | None,
        typer.Option(
            "--agent",
            metavar="AGENT",
            help="Give this agent's move, such as a checkpoint's. Search still gives the odds.",
        ),
    ] = None,
    side: Annotated[
        str | None,
        typer.Option("--side", metavar="SIDE", help="Refuse unless it is this side's move."),
    ] = None,
    difficulty: DifficultyOption = None,
    temperament: TemperamentOption = None,
    learn: LearnOption = True,
    seed: SeedOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Suggest a move, with its odds and the runners-up.

    It also gives the plan and the likely reply. The odds are exact if the position can be solved in
    the time.

    Example: voidmind suggest ambush --think 2 --temperament reckless
    """
    budget, game = _budget(think, sims), Game(load(source).with_settings(settings), seed)
    wanted = None if side is None else game.position.side_number(side)
    name = with_traits(agent or default_agent(game.position.rules), difficulty, temperament)
    adviser = make_agent(name, game.position.rules, seed)
    if learn and not (sims and seed is not None):
        using_tuned(adviser)
    adviser.check(game.opening)
    if game.position.is_over:
        raise VoidmindError(f"{source}: {position_text.standing(game.position)} No move is left.")
    before, supposed = reach_a_choice(game)
    position = game.position
    if position.is_over or wanted not in (None, position.mover):
        lead = "No choice is left" if position.is_over else f"The next choice isn't for {side}"
        why = [*before, position_text.standing(position, wanted)]
        raise VoidmindError(" ".join([f"{source}: {lead}.", *map(str.strip, why)]))
    how = f"{NOT_LEARNED} It learns while the fight is open at the table, or in voidmind play."
    learning = learning_text(position, how) if reads_cache(adviser) else ""
    advice = wait_for("Thinking", lambda: advise(position, budget, adviser, seed), think)
    if as_json:
        more = {"before": before, "supposed_dice": supposed, "learned": learning == LEARNED}
        return say_json(advice.as_data() | more)
    say(*before, *[""] * bool(before), *advice_lines(advice), *filter(None, [learning]))
    if supposed:
        sets = [word for each in settings or () for word in ("--set", each)]
        real = to_type("voidmind", "play", source, *sets, "--as", "both", "--dice", "manual")
        say(f"This advice rests on supposed dice. To enter the real ones, then type hint: {real}")


def _budget(think: float | None, sims: int | None) -> Budget | None:
    if think is None:
        return Budget(simulations=sims) if sims else None
    if sims:
        raise VoidmindError("Give --think or --sims, not both.")
    if not 0 < think <= MAX_SECONDS:
        raise VoidmindError(f"--think must be over 0 and at most {MAX_SECONDS:.0f} seconds.")
    return Budget(seconds=think)
