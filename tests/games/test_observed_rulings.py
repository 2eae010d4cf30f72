"""A network can only learn a ruling that its observation shows."""

import re
from enum import IntEnum

import pytest
from support import ROOT
from support.playing import GAMES

from voidmind.rules.core.action_space import slug
from voidmind.scenarios import game_entry, load
from voidmind.scenarios.schema.rulings import declaration

SPENT = {"rooms"}  # read only by boarding's first roll, before anyone has a choice to make


def is_read_in_play(game, name):
    """The other rulings only give a scenario its default stats, which are seen as stats."""
    sources = (path.read_text("utf-8") for path in (ROOT / "games" / game / "rules").rglob("*.py"))
    return any(re.search(rf"rulings\.{name}\b", each) for each in sources)


def other_values(rulings, name):
    value, declared = getattr(rulings, name), declaration(rulings, name)
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, IntEnum):
        return [slug(each) for each in type(value) if each != value]
    return [each for each in (declared.default, *declared.tries) if each != value]


def observed(scenario, side):
    return [table.tobytes() for table in scenario.opening.observe(side).values()]


@pytest.mark.parametrize("game", GAMES)
def test_changing_a_ruling_that_the_rules_read_changes_the_observation(game):
    scenario = load(game_entry(game).default_scenario)
    read = [name for name in scenario.rulings if is_read_in_play(game, name)]
    assert len(read) > len(scenario.rulings) / 2
    unseen = {
        name
        for name in read
        for value in other_values(scenario.file.rulings, name)
        for side in (0, 1)
        if observed(scenario.with_rulings({name: value}), side) == observed(scenario, side)
    }
    assert unseen <= SPENT
