"""The examples in the pages on environments and training run, and their own asserts hold."""

import re
import shlex
from pathlib import Path

import pytest

from voidmind.app.cli import main

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", ["environments.md", "training.md"])
def test_the_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert blocks(page, "python")
    for example in blocks(page, "python"):
        assert "\nassert " in example
        exec(compile(example, page, "exec"), {})


def test_the_commands_on_a_small_budget(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = blocks("training.md", "sh")[0]
    script = script.replace("--minutes 5", "--steps 64").replace("--games 1000", "--games 2")
    *commands, tensorboard = map(shlex.split, script.splitlines())
    for command in commands:
        with pytest.raises(SystemExit) as stop:
            main(command[1:])
        assert stop.value.code == 0
    assert list(Path(tensorboard[-1]).glob("events.*"))
