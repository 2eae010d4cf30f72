"""`voidmind export`: a network as ONNX."""

from typing import Annotated

import typer

from ....agents.extras import require_extra
from ....rules.core import VoidmindError
from ....rules.core.errors import did_you_mean
from ....scenarios import all_games
from ....scenarios.files.disk import is_taken, user_path
from ..inputs import Inputs
from ..output import ForceOption, JsonOption, free_path, say, say_json


def command(
    source: Annotated[
        str,
        typer.Argument(
            metavar="GAME|CHECKPOINT", help="A game, for its shipped network, or a checkpoint."
        ),
    ],
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="The model. GAME.onnx by default.")
    ] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write a network as ONNX.

    A JSON file beside it specifies its inputs and has test vectors.

    Example: voidmind export void --out void.onnx
    """
    require_extra("export", "Exporting", "onnx", "onnxruntime")
    from ....agents.checkpoints import load_trained
    from ....agents.networks.trained import shipped, shipped_path
    from ....training.export.writing import export

    games = {entry.name: entry for entry in all_games()}
    if source not in games and not is_taken(user_path(source)):
        raise VoidmindError(
            f"There is no game or checkpoint called {source!r}. {did_you_mean(source, games)}"
        )
    trained = shipped(games[source].rules) if source in games else load_trained(source)
    inputs = Inputs(files=[str(shipped_path(source)) if source in games else source])
    model = free_path(out or f"{trained.metadata.game}.onnx", force, inputs)
    if model.suffix.lower() != ".onnx":
        raise VoidmindError(f"{model}: give a name that ends in .onnx.")
    specification = free_path(f"{model}.json", force, inputs)
    error = export(trained, model, specification)
    if as_json:
        paths = {"model": str(model), "specification": str(specification)}
        return say_json(paths | {"game": trained.metadata.game, "largest_error": error})
    say(
        f"Wrote {model}. In onnxruntime it is within {error:.0e} of Voidmind's own outputs.",
        f"Its inputs, its actions and test vectors are in {specification}.",
    )
