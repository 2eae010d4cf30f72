"""Each game's two pages, of its rules and of its scenario files, keep up with the game."""

import re
from importlib import import_module

import pytest
import write_docs
from ruamel.yaml import YAML
from support import ROOT
from support.playing import GAMES

from voidmind.rules.core.action_space import slug
from voidmind.scenarios import load


def section(folder, game, title):
    page = (ROOT / "docs" / folder / f"{game}.md").read_text("utf-8")
    return page.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def test_the_generated_blocks_are_up_to_date():
    assert not list(write_docs.stale_pages()), "Renew them with: make docs"


@pytest.mark.parametrize("game", GAMES)
def test_every_step_status_and_ending_is_explained(game):
    codes = vars(import_module(f"voidmind.games.{game}.rules.codes"))
    codes = codes | vars(import_module(f"voidmind.games.{game}.scenario.schema"))
    steps = section("gm/scenarios", game, "The steps")
    texts = {
        "Step": steps,
        "Harm": steps,
        "UnitStatus": section("gm/scenarios", game, "The statuses"),
        "Ending": section("games", game, "Who wins"),
    }
    named = [(slug(each), text) for kind, text in texts.items() for each in codes.get(kind, ())]
    assert named
    assert not [name for name, text in named if name != "none" and f"`{name}`" not in text]


@pytest.mark.parametrize("game", GAMES)
def test_the_example_scenarios_load(game):
    page = (ROOT / "docs" / "gm" / "scenarios" / f"{game}.md").read_text("utf-8")
    blocks = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    opening, midway, *others = (load(YAML(typ="safe").load(block)).start() for block in blocks)
    assert not any(each.is_over for each in (opening, *others))
    assert midway.to_move
