"""Each folder imports only from those above it, and only a game's own files name the game."""

import ast
import re
import tomllib
from pathlib import Path

import pytest
from playing import GAMES

ROOT = Path(__file__).parents[1]
LAYERS = ["rules", "scenarios", "agents", "envs", "evaluation", "training", "app"]
SOURCES = [path.relative_to(ROOT) for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]


def imported_by(source):
    """Each import from within the project, as a path of names from the root."""
    for node in ast.walk(ast.parse((ROOT / source).read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = (*source.parts[: -node.level], *filter(None, (node.module or "").split(".")))
            yield from ((*base, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom | ast.Import):
            names = (
                [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
            )
            assert not {name.split(".")[0] for name in names} & {"voidmind", *LAYERS}, source


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_above_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for source in SOURCES:
        if source.parts[0] == layer:
            assert all(path[0] in allowed for path in imported_by(source)), source


def test_only_a_games_own_files_import_it():
    for source in SOURCES:
        own = set(source.with_suffix("").parts)
        for path in imported_by(source):
            assert set(path) & set(GAMES) <= own, source


def test_the_core_never_names_a_game():
    for source in (ROOT / "rules" / "core").rglob("*.py"):
        assert not re.search(rf"\b({'|'.join(GAMES)})\b", source.read_text(encoding="utf-8")), (
            source
        )


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert set(listed) == {".".join(("voidmind", *source.parts[:-1])) for source in SOURCES}
