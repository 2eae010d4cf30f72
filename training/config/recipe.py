"""Recipes: the network's shape and how it is trained, read from YAML or JSON."""

import logging
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from ...agents.networks.layout import NetworkConfig
from ...scenarios import game_entry
from ...scenarios.files.disk import user_path
from ...scenarios.files.documents import Document, FieldError, read_document
from ...scenarios.files.spelling import loose_key
from ...scenarios.schema.model import Model, parse, respelt
from ...scenarios.schema.quantities import whole
from .migrations import has_only_old_keys, migrated_recipe
from .ppo import Ppo, Rate, Share, Weight

RECIPE_VERSION = 2
MAX_KEPT = 40  # moves of one decision, in self-play
MAX_STEPS = 10**12
PPO_STEPS = 10_000_000
logger = logging.getLogger("voidmind.training")


class SelfPlay(Model):
    batch: Annotated[int, whole(16, 65_536)] = 4096
    learning_rate: Rate = 4e-3
    weight_decay: Weight = 0.02
    value_lambda: Share = 0.92
    advantage_lambda: Share = 0.82
    throws: Annotated[int, whole(0, 100)] = 2  # more of each roll, which measure its luck
    margin_weight: Weight = 0.3
    scripted: Share = 0.0  # of the games at first, which are against the script
    searched: Share = 0.05  # of the closest choices
    explored: Share = 0.02  # of the decisions, in which any move may be played
    repeated: Share = 0.0  # of those moves, which are played again for the rest of the game
    breadth: Annotated[int, whole(2, MAX_KEPT)] = 2  # moves that a search compares
    stages: Annotated[int, whole(0, 1000)] = 1  # that it looks ahead
    # The score that a logit's move away from the script must gain, at the start and at the end.
    first_prior_weight: Weight = 0.015
    last_prior_weight: Weight = 0.001
    # Of the losses, against the value's.
    policy_weight: Weight = 3.0
    search_weight: Weight = 8.0
    imitation_weight: Weight = 0.1


def _method(name: Any) -> Any:
    return {"selfplay": "self-play", "ppo": "ppo"}.get(loose_key(name), name)


class Recipe(Model):
    version: Annotated[int, whole(1, RECIPE_VERSION, "Upgrade Voidmind.")] = RECIPE_VERSION
    method: Annotated[Literal["self-play", "ppo"], BeforeValidator(_method)] = "self-play"
    steps: Annotated[int, whole(1, MAX_STEPS)] = 50_000_000
    network: Annotated[NetworkConfig, BeforeValidator(partial(respelt, NetworkConfig))] = (
        NetworkConfig()
    )
    scenarios: Annotated[int, whole(1, 100_000)] = 4000  # generated ones in use at once, at most
    trials: Annotated[int, whole(1, 1000)] = 8  # times that the network is measured, at most
    trial_games: Annotated[int, whole(2, 1_000_000)] = 40_000  # likewise
    self_play: SelfPlay = SelfPlay()
    ppo: Ppo = Ppo()


RecipeSource = str | Path | Mapping[str, Any] | Recipe | None


def load_recipe(
    source: RecipeSource, game: str, method: str | None = None, is_exploiting: bool = False
) -> Recipe:
    """The game's own recipe, with whichever keys `source` gives in their place.

    `method` is the only one that will do, as for a network that is to be fine-tuned.
    """
    if isinstance(source, Recipe):
        source = source.model_dump(exclude_unset=True)
    if isinstance(source, Mapping) or source is None:
        document = Document(source or {}, "recipe")
    else:
        document = read_document(user_path(source))
    given, path = _read(document, method, is_exploiting), game_entry(game).recipe
    own = _read(read_document(path), None, is_exploiting) if path and path.is_file() else Recipe()
    changes = {key: getattr(given, key) for key in given.model_fields_set - {"version"}}
    if changes.setdefault("method", method or own.method) != own.method:
        # The game's own budget suits its own method.
        own = Recipe(network=own.network)
    if changes["method"] == "ppo" and "steps" not in own.model_fields_set:
        changes.setdefault("steps", PPO_STEPS)
    if changes["method"] != "ppo" and given.ppo != Ppo():
        logger.warning("%s: its ppo settings do nothing without 'method: ppo'.", document.origin)
    changes["self_play"] = own.self_play.model_copy(
        update=given.self_play.model_dump(exclude_unset=True)
    )
    return own.model_copy(update=changes)


def _read(document: Document, method: str | None, is_exploiting: bool) -> Recipe:
    data = document.data
    try:
        if isinstance(data, Mapping) and _is_version_1(data):
            name = "The recipe" if document.origin == "recipe" else document.origin
            data = migrated_recipe(data, name, method, is_exploiting)
        recipe = parse(Recipe, data)
        if method and "method" in recipe.model_fields_set and recipe.method != method:
            problem = f"is {recipe.method}, but this network learns only by {method}."
            raise FieldError(("method",), f"{problem} Leave the key out.")
    except FieldError as error:
        raise document.error(error) from None
    return recipe


def _is_version_1(data: Mapping[Any, Any]) -> bool:
    stated = parse(Recipe, {key: data[key] for key in data if loose_key(key) == "version"})
    return stated.version == 1 if stated.model_fields_set else has_only_old_keys(data)
