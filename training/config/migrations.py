"""Recipes and stopped runs of version 1, which trained the entity network in stages."""

import logging
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ...agents.ppo.layout import EntityConfig, EntityShape
from ...rules.text.wording import in_words
from ...scenarios.files.spelling import loose_key
from ...scenarios.schema.model import Model, parse
from ...scenarios.schema.quantities import whole
from .ppo import PoolSize, Ppo, PpoSettings, Share

UNCHANGED_KEYS = {"scenarios", "trials", "trial_games"}
OLD_KEYS = "stages", "search", "promotion", "pool", "exploit"
NEW_KEYS = "method", "steps", "self_play", "ppo"
logger = logging.getLogger("voidmind.training")


class _OldPpo(PpoSettings):
    horizon: Share = 0.9


class _OldStage(Model):
    steps: Annotated[int, whole(1, 10**12)]
    time: Any = None
    study: dict[Any, Any] | None = None
    ppo: _OldPpo | None = None

    @model_validator(mode="after")
    def _has_one_method(self) -> Self:
        if (self.study is None) == (self.ppo is None):
            raise ValueError("needs either 'study: {...}' or 'ppo: {...}'.")
        return self


class _OldRecipe(Model):
    """What is `Any` here is either dropped, or checked once it is in the new recipe."""

    version: Annotated[int, whole(1, 1)] = 1
    network: EntityConfig = EntityConfig()
    search: Any = None
    scenarios: Any = None
    trials: Any = None
    trial_games: Any = None
    promotion: Any = None
    pool: PoolSize = 5
    stages: Annotated[list[_OldStage], Field(min_length=1)] = Field(default_factory=list)
    exploit: _OldPpo = _OldPpo()


def has_only_old_keys(data: Mapping[Any, Any]) -> bool:
    """Whether a recipe that states no version must be of the first."""
    given = {loose_key(key): value for key, value in data.items()}
    network = given["network"] if isinstance(given.get("network"), Mapping) else {}
    is_old = _has_any(given, OLD_KEYS) or _has_any(network, EntityShape.model_fields)
    return is_old and not _has_any(given, NEW_KEYS)


def _has_any(data: Mapping[Any, Any], keys: Any) -> bool:
    return not set(map(loose_key, data)).isdisjoint(map(loose_key, keys))


def migrated_recipe(
    data: Any, origin: str, method: str | None = None, is_exploiting: bool = False
) -> dict[str, Any]:
    """As version 2, with a warning of what is lost. Unless `method` is given, PPO takes the place
    of stages that had any PPO, and self-play that of teachers alone."""
    old = parse(_OldRecipe, data)
    given, shape = old.model_fields_set, set(EntityShape.model_fields)
    staged = {n: each.ppo for n, each in enumerate(old.stages, 1) if each.ppo}
    settings = [*staged.values(), *[old.exploit] * (is_exploiting and "exploit" in given)]
    method = method or ("ppo" if settings else "self-play")
    new = {key: getattr(old, key) for key in given & UNCHANGED_KEYS} | {"method": method}
    if old.stages:
        new["steps"] = sum(each.steps for each in old.stages)
    if "network" in given:
        new["network"] = old.network.model_dump(exclude=shape)
    if method == "ppo":
        used = (old.exploit if is_exploiting or not settings else settings[-1]).model_dump()
        used |= {"gae_lambda": used.pop("horizon"), "pool": old.pool}
        new["ppo"] = Ppo(**used, **old.network.model_dump(include=shape))
        lost = [f"stages[{number}].ppo" for number in [*staged][: None if is_exploiting else -1]]
    else:
        lost = [f"network.{key}" for key in sorted(old.network.model_fields_set & shape)]
        lost += [key for key in ("pool", "exploit") if key in given] + ["ppo"] * bool(staged)
    lost += [key for key in ("study", "time") if any(key in s.model_fields_set for s in old.stages)]
    if lost := lost + [key for key in ("search", "promotion") if key in given]:
        message = "%s is of version 1, and now trains by %s alone. It ignores %s."
        logger.warning(message, origin, "PPO" if method == "ppo" else method, in_words(lost))
    return new


def migrated_run(run: Mapping[str, Any], origin: str) -> dict[str, Any]:
    """PPO takes whatever is left of its budget."""
    plan, standing = dict(run["plan"]), dict(run["standing"])
    is_finished, recipe = standing["stage"] >= len(plan["recipe"]["stages"]), {}
    if not is_finished:
        # Its stages were already those of an exploiter, if it is one.
        recipe = migrated_recipe(plan["recipe"], f"The run in {origin}", "ppo")
    return {
        "plan": plan | {"pool": plan["ground"], "recipe": recipe},
        "standing": standing | {"began": standing["first_began"], "is_finished": is_finished},
    }
