"""The `warm` command."""

import tempfile
import time
from typing import Annotated

import typer

from ....agents.baselines.policy import PLAYOUTS
from ....agents.baselines.script import script_for
from ....agents.networks.forward import FORWARD
from ....agents.networks.network import SUMS
from ....agents.networks.odds import ODDS
from ....agents.search.forecast import FORECAST
from ....agents.search.race import SEARCH
from ....agents.solver.kernel import SOLVER
from ....rules.core import VoidmindError
from ....rules.jit.cache import cache_folder
from ....scenarios import all_games, game_entry, load
from ..output import JsonOption, progress, say, say_json


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="Compile only what this game needs.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Compile everything now, ahead of game night.

    Example: voidmind warm
    """
    from ....envs.batch.kernel import KERNEL
    from ....evaluation.matches.expectation import EXPECTATION
    from ....training.self_play.method import LIBRARIES

    games = [game_entry(game)] if game else all_games()
    _require_cache()
    own = [each for entry in games for each in (entry.rules, script_for(entry.rules))]
    shared = (
        PLAYOUTS,
        SEARCH,
        SOLVER,
        FORECAST,
        FORWARD,
        SUMS,
        ODDS,
        EXPECTATION,
        KERNEL,
        *LIBRARIES,
    )
    libraries, seconds = [*(each.library for each in own), *shared], {}
    with progress("Warming up", len(libraries)) as report:
        for done, library in enumerate(libraries, 1):
            started = time.perf_counter()
            library.load()
            seconds[library.name] = time.perf_counter() - started
            report(done)
    for entry in games:  # reading a scenario may take compiled code of its own
        load(entry.default_scenario)
    if as_json:
        names = [entry.name for entry in games]
        return say_json({"games": names, "cache": str(cache_folder()), "seconds": seconds})
    say(
        f"Ready: {', '.join(entry.title for entry in games)}.",
        f"Compiled code is kept in {cache_folder()}",
    )


def _require_cache() -> None:
    """Other commands only warn, since they have more to do than fill it."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_folder()).close()
    except OSError as error:
        raise VoidmindError(
            f"{cache_folder()}: can't hold compiled code: {error.strerror}. "
            "Set VOIDMIND_CACHE to a folder that you can write."
        ) from None
