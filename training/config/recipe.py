"""Recipes: the network's shape and the stages that train it, read from YAML or JSON."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from ...agents.networks.checkpoint import SearchConfig
from ...agents.ppo.layout import NetworkConfig
from ...scenarios import game_entry
from ...scenarios.files.disk import user_path
from ...scenarios.files.documents import Document, FieldError, read_document
from ...scenarios.files.spelling import loose_key, plain_key
from ...scenarios.schema.model import Model, parse, respelt
from ...scenarios.schema.quantities import SHARE, measure, whole

DEFAULT_RECIPE = Path(__file__).parent / "default_recipe.yaml"
RECIPE_VERSION = 1
MAX_STEPS = 10**12
FULL_MINUTES = 40  # roughly what a recipe's own steps take on two cores
LEAGUE_PLACES = 20

Share = Annotated[float, SHARE]
Rate = Annotated[float, SHARE, Field(gt=0)]
Weight = Annotated[float, measure(0, 100)]
Teacher = Annotated[Literal["scripted", "search", "commander"], BeforeValidator(plain_key)]


class Distillation(Model):
    """Learning from a teacher's games: its choices, and how the games ended."""

    teacher: Teacher = "scripted"
    practice: Share = 0.0  # the share of seats that the network plays, in the teacher's place
    keep: Rate = 0.25  # the share of decisions that is learnt from
    explore: Share = 0.1  # the share of moves that is drawn by lot
    # For a teacher that searches.
    breadth: Annotated[int, whole(2, 32)] = 4  # moves that are simulated
    simulations: Annotated[int, whole(1, 10_000)] = 4  # for each of them
    rounds: Annotated[int, whole(0, 1000)] | None = None  # of a playout; as in play by default
    boldness: Annotated[float, Field(ge=0, le=100_000)] = 200  # logits for a gain of 1
    horizon: Share = 0.8  # TD(λ): 1 learns values from results alone
    gain_weight: Weight = 3.0
    batch: Annotated[int, whole(16, 65_536)] = 1024
    epochs: Annotated[int, whole(1, 100)] = 1
    learning_rate: Rate = 2e-3
    value_weight: Weight = 1.0

    @property
    def searches(self) -> bool:
        return self.teacher != "scripted"

    @property
    def is_self_taught(self) -> bool:
        return self.teacher == "commander"


class Ppo(Model):
    """MaskablePPO against a league. The games that are left are against its latest self."""

    scripted: Share = 0.25
    past: Share = 0.25
    games: Annotated[int, whole(1, 65_536)] = 1024  # played at once
    rollout: Annotated[int, whole(2, 4096)] = 32
    minibatches: Annotated[int, whole(1, 1024)] = 8
    epochs: Annotated[int, whole(1, 100)] = 1
    learning_rate: Rate = 2e-4
    entropy: Weight = 0.01
    horizon: Share = 0.9  # GAE's λ
    clip: Rate = 0.2
    value_weight: Weight = 1.0

    @model_validator(mode="after")
    def _shares_fit(self) -> Self:
        if self.scripted + self.past > 1:
            raise ValueError("scripted and past are shares of the games, and add up to over 1.")
        return self


class Stage(Model):
    steps: Annotated[int, whole(1, MAX_STEPS)]
    time: Annotated[float, Field(gt=0)] = 1.0  # its weight when a budget is in minutes
    study: Distillation | None = None
    ppo: Ppo | None = None

    @model_validator(mode="after")
    def _has_one_method(self) -> Self:
        if (self.study is None) == (self.ppo is None):
            raise ValueError("needs either 'study: {...}' or 'ppo: {...}'.")
        return self

    @property
    def name(self) -> str:
        return f"learning from {self.study.teacher}" if self.study else "PPO"


def _as_guidance(data: Any) -> Any:
    data = respelt(SearchConfig, data)
    if isinstance(data, dict) and "playouts" in data:
        data["playouts"] = plain_key(data["playouts"])
    return data


class Recipe(Model):
    version: Annotated[int, whole(1, RECIPE_VERSION, "Upgrade Voidmind.")] = RECIPE_VERSION
    network: Annotated[NetworkConfig, BeforeValidator(partial(respelt, NetworkConfig))] = (
        NetworkConfig()
    )
    search: Annotated[SearchConfig, BeforeValidator(_as_guidance)] = SearchConfig()
    scenarios: Annotated[int, whole(1, 100_000)] = 4000  # generated, for the full budget
    trials: Annotated[int, whole(1, 1000)] = 20  # times that the network is measured
    trial_games: Annotated[int, whole(2, 100_000)] = 600
    promotion: Share = 0.5  # the score against the champion that takes its place
    pool: Annotated[int, whole(1, LEAGUE_PLACES)] = 5  # past champions that are kept
    stages: Annotated[list[Stage], Field(min_length=1, max_length=100)]
    exploit: Ppo = Ppo()  # for --exploit

    @property
    def steps(self) -> int:
        return sum(stage.steps for stage in self.stages)

    def adapted(self, is_fine_tuning: bool, is_exploiting: bool) -> "Recipe":
        """A network that is trained already skips the warm start, unless that is all there is. An
        exploiter has a stage of its own after it."""
        warm_start = [each for each in self.stages if each.study and not each.study.is_self_taught]
        rest = [each for each in self.stages if each not in warm_start]
        if is_exploiting:
            time = sum(each.time for each in self.stages)
            rest = [Stage(steps=self.steps, time=time, ppo=self.exploit)]
        stages = rest if is_fine_tuning else warm_start + rest if is_exploiting else self.stages
        return self.model_copy(update={"stages": stages or self.stages})


RecipeSource = str | Path | Mapping[str, Any] | Recipe | None


def load_recipe(source: RecipeSource, game: str) -> Recipe:
    """The game's own recipe, with whichever top-level keys `source` gives in their place."""
    if isinstance(source, Recipe):
        return source
    own = game_entry(game).recipe
    base = read_document(own if own and own.is_file() else DEFAULT_RECIPE)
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
