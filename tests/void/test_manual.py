"""The game's page keeps up with the game."""

import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from voidmind.rules.core.action_space import slug
from voidmind.rules.core.observations import tables_of
from voidmind.rules.void import RULES
from voidmind.rules.void.codes import Ending, Step
from voidmind.scenarios import load
from voidmind.scenarios.schema import Model
from voidmind.scenarios.void import schema

PAGE = (Path(__file__).parents[2] / "docs" / "void.md").read_text(encoding="utf-8")


def section(title):
    return re.split(r"^## ", PAGE.partition(f"\n## {title}\n")[2], flags=re.MULTILINE)[0]


def missing(names, text):
    return sorted(name for name in names if f"`{name}`" not in text)


def test_every_ruling_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| `(\w+)` \| `([^`]+)`", section("Rulings"), re.MULTILINE))
    defaults = schema.RulingsFile().as_data(short=False)
    assert listed == {name: str(value).lower() for name, value in defaults.items()}


@pytest.mark.parametrize("table", tables_of(RULES.observation), ids=lambda table: table.name)
def test_every_observation_column_is_listed_in_its_place(table):
    text = section("Observation").partition(f"### `{table.name}`")[2].partition("###")[0]
    listed = []
    for cell in re.findall(r"^\| (`[^|]+)", text, re.MULTILINE):
        for name, last in re.findall(r"`(\w+)`(?: to `\w+_(\d+)`)?", cell):
            listed += [f"{name[:-1]}{n}" for n in range(int(last) + 1)] if last else [name]
    assert tuple(listed) == table.columns
    assert str(table.shape) in text


def test_every_kind_of_action_is_listed():
    assert not missing({action.kind for action in RULES.actions}, section("Actions"))
    assert f"Discrete({len(RULES.actions)})" in section("Actions")


def test_every_scenario_key_step_and_ending_is_listed():
    models = [
        each for each in vars(schema).values() if isinstance(each, type) and issubclass(each, Model)
    ]
    models.remove(schema.RulingsFile)
    keys = {field.alias or name for each in models for name, field in each.model_fields.items()}
    assert not missing(keys | set(map(slug, Step)), section("Scenario files"))
    assert not missing(map(slug, list(Ending)[1:]), section("Termination"))


def test_the_example_scenarios_load():
    examples = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    assert examples
    for example in examples:
        assert load(YAML(typ="safe").load(example)).start().to_move
