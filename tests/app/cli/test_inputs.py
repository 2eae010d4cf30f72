"""No command writes over a file that it was given to read."""

import inspect
import shutil
from importlib import import_module
from pathlib import Path

import pytest

from voidmind.agents.networks.trained import shipped_path
from voidmind.app.cli import COMMANDS
from voidmind.scenarios import Game, load
from voidmind.scenarios.save_folder import SaveFolder

QUICK_AUDIT = "--only", "balance", "--games", "2", "--search-games", "0"

# The command, with {} for the name that it is to write; its input; the file that it would write.
CASES = [
    ("new game.json {} --force", "game.json", "out.json"),
    ("new fight.yaml {} --force", "fight.yaml", "out.yaml"),
    ("import ships.csv --game void --out {} --force", "ships.csv", "out.yaml"),
    ("show game.json --out {} --force", "game.json", "out.svg"),
    ("balance game.json --out {} --force", "game.json", "out.json"),
    ("balance ambush --skill npc=net.safetensors --out {} --force", "net.safetensors", "out.yaml"),
    ("audit game.json --out {} --force", "game.json", "out.html"),
    ("audit game.json --out out.html --force", "game.json", "out.json"),
    ("audit fight.yaml --out out.html --force", "fight.yaml", "out.json"),
    ("match game.json random random --out {} --force", "game.json", "out"),
    ("match game.json random random --out {} --resume", "game.json", "out"),
    ("match ambush random mine:first --out {} --force", "mine.py", "out"),
    ("match ambush commander@net.safetensors+easy random --out {} --force", "net.safetensors", "o"),
    ("match ambush sb3:model random --out {} --force", "model.zip", "out"),
    ("benchmark A=net.safetensors --out . --force", "net.safetensors", "journal.jsonl"),
    ("benchmark mine:first --out . --force", "mine.py", "results.json"),
    ("benchmark {{game}}.safetensors --out . --force", "void.safetensors", "games.csv"),
    ("export net.safetensors --out {} --force", "net.safetensors", "out.onnx"),
    ("export net.safetensors --force", "net.safetensors", "void.onnx.json"),
    ("train game.json --out {}", "game.json", "out"),
    ("train void --from net.safetensors --out {}", "net.safetensors", "out"),
    ("train void --exploit net.safetensors --out {}", "net.safetensors", "out"),
    ("train void --recipe recipe.yaml --out {}", "recipe.yaml", "out"),
    ("play fight.yaml --save {} --force", "fight.yaml", "out.json"),
    ("play game.json --vs net.safetensors --save {} --force", "net.safetensors", "out.json"),
]


@pytest.fixture
def files(run):
    Game(load("ambush"), 1).save("game.json")
    Path("fight.yaml").write_text(load("ambush").to_yaml())
    Path("mine.py").write_text("def first(view): return view.legal_actions()[0]")
    Path("ships.csv").write_text("Name,Class\nWren,frigate\n")
    for name in "recipe.yaml", "model.zip":
        Path(name).write_text("trials: 1")
    for name in "net", "void":
        shutil.copy(shipped_path("void"), f"{name}.safetensors")
    return contents()


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if not path.is_dir()}


def test_every_command_that_writes_has_a_case():
    def writes(name):
        module, _, attribute = COMMANDS[name].partition(":")
        command = getattr(import_module(f"voidmind.app.cli.commands.{module}"), attribute)
        return {"out", "save", "force"} & inspect.signature(command).parameters.keys()

    # `schema` reads nothing, `import-map` is tested with the maps, and `library` is tested below.
    tested = {line.split()[0] for line, *_ in CASES} | {"schema", "import-map", "library"}
    assert set(filter(writes, COMMANDS)) == tested


@pytest.mark.slow
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize(("line", "source", "written"), CASES)
def test_an_input_is_not_written_through_a_link(run, files, line, source, written, link):
    if line.startswith("export"):
        pytest.importorskip("onnxruntime")
    link(Path(written), source)
    assert "is an input" in run(*line.format(written).split()).mistake
    assert contents() == files | {Path(written): files[Path(source)]}


@pytest.mark.slow
@pytest.mark.parametrize("spelling", ["{}", "./{}", "~/{}", "missing/../{}", "here/{}"])
@pytest.mark.parametrize(("line", "source"), [each[:2] for each in CASES if "{}" in each[0]])
def test_an_input_is_not_written_under_any_spelling(
    run, files, line, source, spelling, monkeypatch
):
    if line.startswith("export"):
        pytest.importorskip("onnxruntime")
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(Path.cwd()))
    Path("here").symlink_to(Path.cwd(), target_is_directory=True)
    assert "is an input" in run(*line.format(spelling.format(source)).split()).mistake
    assert contents() == files


@pytest.mark.parametrize("line", ["new duel {}", "play duel --save {}"])
def test_a_folder_that_is_missing_is_no_way_round_force(run, files, line):
    assert "already exists" in run(*line.format("missing/../game.json").split()).mistake
    assert contents() == files


def test_a_ship_is_not_kept_in_the_scenario_that_it_comes_from(run, files):
    ran = run("library", "fight.yaml", "--add", "Razor", "--from", "fight.yaml", "--force")
    assert "fight.yaml" in ran.mistake
    assert contents() == files


def test_the_save_prompt_leaves_the_scenario(run, files):
    typed = ["save fight.yaml", "save missing/../fight.yaml"]
    assert run("play", "fight.yaml", "--as", "both", typed=typed).out.count("already exists") == 2
    assert contents() == files


@pytest.mark.slow
def test_an_audits_json_replaces_no_saved_game_and_is_not_listed_as_one(run, files):
    for source, told in ("game.json", "is an input"), ("duel", "is a saved game"):
        assert told in run("audit", source, "--out", "game.html", "--force").mistake
    Path("game.json").rename("audit-ambush.json")
    found = run("audit", "audit-ambush.json", *QUICK_AUDIT, "--force", "--json").json
    assert found["report"] == "audit-ambush-2.html"
    assert Path("audit-ambush.json").read_bytes() == files[Path("game.json")]
    assert [each.id for each in SaveFolder(Path()).listing()] == ["audit-ambush"]
