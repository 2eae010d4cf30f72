"""The manual keeps up with the product: its examples run or parse, and its links lead somewhere.

The researcher's guide and each game's YAML have tests of their own.
"""

import io
import json
import re
import shlex
import shutil
import subprocess
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import typer
from support import ROOT
from support.serving import BEACHHEAD, answer, served

from voidmind.app.cli import build, main
from voidmind.evaluation.benchmark import puzzles, suite
from voidmind.scenarios import Game, load

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in (*ROOT.glob("*.md"), *sorted((ROOT / "docs").rglob("*.md")))
}
GUIDE = "docs/research/guide.md"
# What takes the place of a command's own budget.
SMALL = {
    "suggest": "--sims 50",
    "balance": "--seconds 0.1",
    "audit": "--games 24 --search-games 0",
    "match": "--games 2 --workers 1",
    "benchmark": "--pairs 1 --workers 1",
    "train": "--steps 64",
    "regret": "--positions 1",
}
# These pages' commands need a server, a map or the reader's own agent, or take hours.
ONLY_PARSED = "api", "benchmark", "campaigns", "decks", "findings", "import", "references", "table"
ONLY_PARSED += "import-foundry", "import-sheets"
# With no PATH, no program can run. Each is printed instead, with its words as bash splits them.
ECHO = r"""
PATH=/nowhere
command_not_found_handle() { printf '%s\037' "$@"; printf '\036'; }
source() { :; }
"""


def commands(group, path=""):
    """Each command, by the words that name it."""
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield path + name, command


COMMANDS = dict(commands(typer.main.get_command(build())))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def prose(page):
    return re.sub(r"^```.*?^```", "", PAGES[page], flags=re.DOTALL | re.MULTILINE)


def with_blocks(language):
    return [page for page in PAGES if blocks(page, language)]


def run_here(language):
    return [page for page in with_blocks(language) if page != GUIDE]


def typed(page, program, folder):
    """The arguments of each of a page's calls to a program."""
    script = ECHO + "\n".join(blocks(page, "sh"))
    told = subprocess.check_output([shutil.which("bash"), "-fuc", script], cwd=folder, text=True)
    calls = (each.split("\x1f")[:-1] for each in told.split("\x1e")[:-1])
    return [words[1:] for words in calls if words[0] == program]


def command_in(words):
    """The command that the first words name, and the rest."""
    length = 1 if words[0] in COMMANDS else 2
    return COMMANDS[" ".join(words[:length])], words[length:]


def flags_of(command):
    return {
        flag
        for each in command.params
        for flag in each.opts + each.secondary_opts
        if flag[0] == "-"
    }


@pytest.mark.slow
@pytest.mark.parametrize("page", run_here("python"))
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in blocks(page, "python"):
        exec(compile(example, page, "exec"), {})


def test_every_public_name_imports():
    rows = re.findall(r"^\| `(voidmind[\w.]+)` \| (.*) \|$", PAGES["docs/compatibility.md"], re.M)
    assert rows
    for module, names in rows:
        for name in re.findall(r"`(\w+)", names):
            assert hasattr(import_module(module), name), (module, name)


@pytest.mark.parametrize("page", with_blocks("sh"))
def test_the_commands_parse(page, tmp_path):
    for words in typed(page, "voidmind", tmp_path):
        command, rest = command_in(words)
        command.make_context(words[0], rest)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_example_in_a_commands_help_parses(name):
    words = shlex.split(COMMANDS[name].help.partition("Example: voidmind ")[2])
    command, rest = command_in(words)
    assert command is COMMANDS[name]
    command.make_context(name, rest)


def provide(file):
    """A file that the page supposes its reader to have."""
    if file.suffix == ".json":
        Game(load(BEACHHEAD), seed=1).save(file)
    else:
        file.write_text(load("last-torpedo").to_yaml(), "utf-8")


def on_a_small_budget(words):
    for flag in {"--minutes", "--think"} & set(words):
        del words[(at := words.index(flag)) : at + 2]
    words = [re.sub(r"^search(:\w+)?", "search:10", each) for each in words]
    is_whole_audit = words[0] == "audit" and "--compare" not in words
    return words + SMALL.get(words[0], "").split() + ["--only", "balance"] * is_whole_audit


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in run_here("sh") if Path(p).stem not in ONLY_PARSED])
def test_the_commands_run_on_a_small_budget(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: tmp_path / "kept")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setattr(suite, "REFERENCES", ("random", "scripted"))
    monkeypatch.setattr(puzzles, "TRIES", 1)
    for words in typed(page, "voidmind", tmp_path):
        if words[0] in ("new", "replay", "solve") and (file := Path(words[1])).suffix:
            provide(file)
        if words[0] != "serve":
            with pytest.raises(SystemExit, match=r"^0$"):
                main(on_a_small_budget(words))
    for words in typed(page, "tensorboard", tmp_path):
        assert list(Path(words[-1]).glob("events.*"))


def test_the_request_to_the_api_is_answered(tmp_path):
    ((url, *_, body),) = typed("docs/gm/api.md", "curl", tmp_path)
    with served(tmp_path) as client:
        assert answer(client.post(urlsplit(url).path, json=json.loads(body)))["choice"]


def test_the_flags_in_the_text_are_those_of_the_commands():
    tools = "".join(each.read_text("utf-8") for each in (ROOT / "tools").glob("*.py"))
    real = set(re.findall(r'"(--[a-z-]+)"', tools)).union(*map(flags_of, COMMANDS.values()))
    for page in PAGES:
        for span in re.findall(r"`([^`]+)`", prose(page)):
            words = span.removeprefix("voidmind ").split()
            own = flags_of(COMMANDS[words[0]]) if words and words[0] in COMMANDS else real
            if span.startswith(("--", "voidmind ")) or own is not real:
                assert set(re.findall(r"--[a-z-]+", span)) <= own | {"--help", "--version"}, page
    # Those of `odds` are each game's own, and are left to --help.
    told = set(re.findall(r"--[a-z-]+", "".join(PAGES.values())))
    for name, command in COMMANDS.items():
        assert name.startswith("odds") or flags_of(command) - {"--browser"} <= told, name


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, anchor = target.partition("#")
        path = ((ROOT / page).parent / file).resolve() if file else ROOT / page
        yield path.relative_to(ROOT).as_posix(), anchor


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert (ROOT / target).exists(), target
        assert not anchor or anchor in anchors(target), (target, anchor)


def test_the_readme_lists_every_page():
    assert set(PAGES) - {target for target, _ in links("README.md")} == {"README.md"}
