"""The architecture page names only files and functions that exist."""

import re
from pathlib import Path

import pytest
from playing import GAMES

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_the_files_that_the_page_lists(game):
    cells = " ".join(re.findall(r"^\| (`[^|]+)", PAGE, re.MULTILINE))
    own = [f"rules/{game}/{name}" for name in re.findall(r"`(\w+\.py)`", cells)]
    others = [path.replace("GAME", game) for path in re.findall(r"`(\w+/[\w/.]*)`", cells)]
    assert own
    assert [path for path in own + others if not (ROOT / path).exists()] == []


def test_each_step_of_a_decision_is_where_the_page_says():
    steps = re.findall(r"((?:`\w+`(?:, | and )?)+) in `([\w/]+\.py)`", PAGE)
    assert steps
    for names, path in steps:
        source = (ROOT / path).read_text(encoding="utf-8")
        for name in re.findall(r"`(\w+)`", names):
            assert re.search(rf"\b(def|class) {name}\b", source), (name, path)
