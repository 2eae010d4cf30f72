"""The wheel, built from the sdist and installed outside the checkout with no extras."""

import ast
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import venv
import zipfile
from dataclasses import dataclass
from importlib.metadata import distribution, packages_distributions
from itertools import takewhile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support import ROOT
from support.serving import TOKEN, answer, client_for

from voidmind.scenarios import all_games

pytestmark = pytest.mark.slow

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
CORE, EXTRAS = PROJECT["project"]["dependencies"], PROJECT["project"]["optional-dependencies"]
FOLDERS = PROJECT["tool"]["setuptools"]["package-dir"].values()
UNTRACKED = shutil.ignore_patterns(
    ".*", *(line.strip("/") for line in (ROOT / ".gitignore").read_text("utf-8").split())
)


def call(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr
    return done.stdout


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@dataclass
class Built:
    sources: set[str]
    sdist: Path
    wheel: Path


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    checkout = shutil.copytree(ROOT, folder / "checkout", ignore=UNTRACKED)
    sources = {name for name in files_in(checkout) if name.partition("/")[0] in FOLDERS}
    build = f"from setuptools import build_meta; build_meta.build_{{}}({str(folder)!r})"
    call(sys.executable, "-c", build.format("sdist"), cwd=checkout)
    (sdist,) = folder.glob("*.tar.gz")
    shutil.unpack_archive(sdist, folder, filter="data")
    unpacked = folder / sdist.name.removesuffix(".tar.gz")
    call(sys.executable, "-c", build.format("wheel"), cwd=unpacked)
    return Built(sources, sdist, *folder.glob("*.whl"))


def needed_by(requirements):
    """These, and all that they need in turn, without extras."""
    found, waiting = {}, list(requirements)
    while waiting:
        each = Requirement(waiting.pop())
        is_wanted = not each.marker or each.marker.evaluate({"extra": ""})
        if is_wanted and (name := canonicalize_name(each.name)) not in found:
            found[name] = distribution(name)
            waiting += found[name].requires or ()
    return found.values()


@dataclass
class Install:
    scripts: Path
    package: Path
    folder: Path  # to work in
    environment: dict[str, str]

    def run(self, program, *arguments):
        return call(self.scripts / program, *arguments, cwd=self.folder, env=self.environment)

    def start(self, *arguments):
        return subprocess.Popen(
            [self.scripts / "voidmind", *arguments],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
        )

    def contents(self):
        paths = *self.package.rglob("*"), *self.folder.rglob("*")
        return {path: path.stat().st_mtime_ns for path in paths}


@pytest.fixture(scope="module")
def installed(built, tmp_path_factory):
    """The declared dependencies are linked from this environment, which needs no network."""
    home = tmp_path_factory.mktemp("venv")
    venv.create(home, symlinks=True)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    site, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    pip = sys.executable, "-m", "pip", "--python", scripts / "python"
    call(*pip, "install", "--no-index", "--no-deps", built.wheel, cwd=home)
    for each in needed_by(CORE):
        for top in {file.parts[0] for file in each.files} - {"..", "__pycache__"}:
            if not (site / top).exists():
                (site / top).symlink_to(each.locate_file(top))
    environment = os.environ | {
        "PYTHONPATH": "",
        # Text that is read or written in the locale's encoding would be garbled on Windows.
        "PYTHONWARNDEFAULTENCODING": "1",
        "PYTHONWARNINGS": "error::EncodingWarning",
    }
    return Install(scripts, site / "voidmind", tmp_path_factory.mktemp("work"), environment)


@pytest.fixture
def install(installed):
    """Nothing may be written in it or in the working folder, so both could be read-only."""
    before = installed.contents()
    yield installed
    assert installed.contents() == before


def test_the_wheel_and_the_sdist_hold_every_file_and_no_other(built):
    assert {f"games/{each.name}/network.safetensors" for each in all_games()} <= built.sources
    with zipfile.ZipFile(built.wheel) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
        assert any(name.endswith("/LICENSE") for name in wheel.namelist())
    assert names == {f"voidmind/{name}" for name in built.sources}
    with tarfile.open(built.sdist) as sdist:
        names = {each.name.partition("/")[2] for each in sdist if each.isfile()}
    about = {"LICENSE", "MANIFEST.in", "PKG-INFO", "README.md", "pyproject.toml", "setup.cfg"}
    assert {name for name in names if ".egg-info/" not in name} == built.sources | about


def imported_by(source):
    for node in ast.walk(ast.parse((ROOT / source).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_package_that_is_imported_is_declared(built):
    declared = {canonicalize_name(Requirement(each).name) for each in CORE + EXTRAS["train"]}
    providers = packages_distributions()
    for source in (each for each in built.sources if each.endswith(".py")):
        for module in set(imported_by(source)) - sys.stdlib_module_names:
            assert declared & set(map(canonicalize_name, providers[module])), (source, module)


@pytest.mark.parametrize("entry", all_games(), ids=lambda entry: entry.name)
def test_the_commander_suggests_a_move(install, entry):
    options = "--agent", "commander", "--sims", "20", "--json"
    advice = json.loads(install.run("voidmind", "suggest", entry.default_scenario, *options))
    assert advice["moves"][0]["text"]


def test_the_table_serves_its_page_and_advice(install, tmp_path):
    options = "--port", "0", "--folder", tmp_path, "--token", TOKEN, "--json"
    with install.start("serve", *options) as process:
        try:
            told = json.loads("".join(takewhile("}\n".__ne__, process.stdout)) + "}")
            with client_for(f"http://127.0.0.1:{told['port']}") as client:
                client.headers["authorization"] = f"Bearer {TOKEN}"
                static = ROOT / "app" / "table" / "static"
                assert client.get("/").content == (static / "index.html").read_bytes()
                for file in static.iterdir():
                    assert client.get(f"/static/{file.name}").content == file.read_bytes()
                asked = {"scenario": "ambush", "sims": 20}
                assert answer(client.post("/suggest", json=asked))["moves"]
        finally:
            process.kill()


WITHOUT_EXTRAS = """
import contextlib, io, json, zipfile
import gymnasium, voidmind.envs, voidmind.training
from voidmind.app.cli import main
from voidmind.scenarios import VoidmindError

def command(*words):
    with contextlib.redirect_stderr(io.StringIO()) as told, contextlib.suppress(SystemExit):
        main(words)
    return told.getvalue()

def refusal(work):
    try:
        work()
    except VoidmindError as error:
        return str(error)

env = gymnasium.make("voidmind/VoidCombat-v0", opponent="policy", render_mode="rgb_array")
env.reset(seed=1), env.render()
zipfile.ZipFile(MODEL, "w").close()
train = [
    refusal(lambda: voidmind.training.train("ambush", recipe={"method": "ppo"})),
    command("suggest", "ambush", "--agent", f"sb3:{MODEL}"),
    refusal(voidmind.envs.sb3_env),
    refusal(lambda: __import__("voidmind.training.ppo")),
]
cluster = [command("speed", "--match", "dask")]
print(json.dumps({"train": train, "export": [command("export", "void")], "cluster": cluster}))
"""


def test_environments_need_no_extra_and_what_does_says_how_to_get_it(install, tmp_path):
    code = f"MODEL = {str(tmp_path / 'model.zip')!r}{WITHOUT_EXTRAS}"
    for extra, messages in json.loads(install.run("python", "-c", code)).items():
        for message in messages:
            assert f'pip install ".[{extra}]"' in message
            assert all(f'"{each}"' in message for each in EXTRAS[extra])
            assert "voidmind[" not in message
