"""Recipes: the network's shape and how it is trained, read from YAML or JSON."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ...agents.networks.layout import NetworkConfig
from ...scenarios import game_entry
from ...scenarios.files.disk import user_path
from ...scenarios.files.documents import Document, FieldError, read_document
from ...scenarios.files.spelling import loose_key, plain_key
from ...scenarios.schema.model import Model, parse, respelt
from ...scenarios.schema.quantities import SHARE, measure, whole
from ..self_play.records import MAX_KEPT

RECIPE_VERSION = 2
MAX_STEPS = 10**12

Share = Annotated[float, SHARE]
Rate = Annotated[float, SHARE, Field(gt=0)]
Weight = Annotated[float, measure(0, 100)]


class SelfPlay(Model):
    batch: Annotated[int, whole(16, 65_536)] = 2048
    learning_rate: Rate = 3e-3
    weight_decay: Weight = 0.02
    value_lambda: Share = 0.92
    advantage_lambda: Share = 0.82
    throws: Annotated[int, whole(0, 100)] = 2  # more of each roll, which measure its luck
    margin_weight: Weight = 0.3
    searched: Share = 0.03  # of the closest choices
    breadth: Annotated[int, whole(2, MAX_KEPT)] = 2  # moves that a search compares
    stages: Annotated[int, whole(0, 1000)] = 1  # that it looks ahead
    # The score that a logit's move away from the script must gain, at the start and at the end.
    first_prior_weight: Weight = 0.003
    last_prior_weight: Weight = 0.002
    # Of the losses, against the value's.
    policy_weight: Weight = 3.0
    search_weight: Weight = 8.0
    imitation_weight: Weight = 0.1


class Recipe(Model):
    version: Annotated[int, whole(1, RECIPE_VERSION, "Upgrade Voidmind.")] = RECIPE_VERSION
    method: Annotated[Literal["self-play", "ppo"], BeforeValidator(plain_key)] = "self-play"
    steps: Annotated[int, whole(1, MAX_STEPS)] = 50_000_000
    network: Annotated[NetworkConfig, BeforeValidator(partial(respelt, NetworkConfig))] = (
        NetworkConfig()
    )
    scenarios: Annotated[int, whole(1, 100_000)] = 4000  # generated ones in use at once, at most
    trials: Annotated[int, whole(1, 1000)] = 8  # times that the network is measured, at most
    trial_games: Annotated[int, whole(2, 1_000_000)] = 40_000  # likewise
    self_play: SelfPlay = SelfPlay()


RecipeSource = str | Path | Mapping[str, Any] | Recipe | None


def load_recipe(source: RecipeSource, game: str) -> Recipe:
    """The game's own recipe, with whichever top-level keys `source` gives in their place."""
    if isinstance(source, Recipe):
        return source
    own = game_entry(game).recipe
    base = read_document(own) if own and own.is_file() else Document({}, "recipe")
    if source is None:
        return _read(base)
    document = (
        Document(source, "recipe")
        if isinstance(source, Mapping)
        else read_document(user_path(source))
    )
    if not isinstance(document.data, Mapping):
        return _read(document)
    given = set(map(loose_key, document.data))
    kept = {key: value for key, value in base.data.items() if loose_key(key) not in given}
    return _read(document, kept | dict(document.data))


def _read(document: Document, data: Any = None) -> Recipe:
    try:
        return parse(Recipe, document.data if data is None else data)
    except FieldError as error:
        raise document.error(error) from None
