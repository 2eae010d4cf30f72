"""The shape of the source: layers, no circles of imports, and one meaning for each class name."""

import ast
import re
from collections import defaultdict

import networkx as nx
import pytest
from support import ROOT
from support.playing import GAMES

LAYERS = ["rules", "scenarios", "agents", "envs", "evaluation", "training", "games", "app"]
TREES = {
    path.relative_to(ROOT).with_suffix("").parts: ast.parse(path.read_text(encoding="utf-8"))
    for layer in LAYERS
    for path in (ROOT / layer).rglob("*.py")
}


def imported_by(source):
    """Each module of the project that it imports, as a path of names from the root."""
    for node in ast.walk(TREES[source]):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = (*source[: -node.level], *filter(None, (node.module or "").split(".")))
            for alias in node.names:
                named = (*base, alias.name)
                choices = named, (*named, "__init__"), base, (*base, "__init__")
                yield next(each for each in choices if each in TREES)
        elif isinstance(node, ast.ImportFrom | ast.Import):
            names = (
                [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
            )
            assert not {name.split(".")[0] for name in names} & {"voidmind", *LAYERS}, source


IMPORTS = [(source, target) for source in TREES for target in imported_by(source)]


def test_a_layer_imports_only_from_those_above_it():
    assert not [each for each in IMPORTS if LAYERS.index(each[1][0]) > LAYERS.index(each[0][0])]


def test_no_game_imports_another():
    pairs = [(source, target) for source, target in IMPORTS if source[0] == target[0] == "games"]
    assert not [(source, target) for source, target in pairs if source[1] != target[1]]


def test_no_modules_or_packages_import_each_other_in_a_circle():
    graph = nx.DiGraph()
    for source, target in IMPORTS:
        parted = [n for n, (a, b) in enumerate(zip(source, target, strict=False), 1) if a != b]
        graph.add_edges_from((source[:n], target[:n]) for n in parted[:1])
    assert not [each for each in nx.strongly_connected_components(graph) if len(each) > 1]


@pytest.mark.parametrize("layer", LAYERS[: LAYERS.index("games")])
def test_the_code_above_the_games_names_none_of_them(layer):
    for source, tree in TREES.items():
        texts = (each.value for each in ast.walk(tree) if isinstance(each, ast.Constant))
        named = [each for each in texts if re.fullmatch("|".join(GAMES), str(each))]
        assert source[0] != layer or not named, source


def test_a_class_name_is_defined_once():
    """But games don't import each other, so each has its own `Setup`, `State` and so on."""
    homes = defaultdict(list)
    for source, tree in TREES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(source[1] if source[0] == "games" else None)
    for name, games in homes.items():
        assert len(games) == 1 or (None not in games and len(set(games)) == len(games)), name
