"""Whatever a release has written still loads whole. `make formats` made these files."""

import json
import lzma
import shutil
import tomllib

import pytest
from support import ROOT
from support.serving import answer, served
from write_formats import (
    FORMATS,
    RECIPES,
    outputs,
    write_campaign,
    write_library,
    write_linked_games,
    write_networks,
    write_runs,
)

from voidmind.agents import ask, make_agent
from voidmind.agents.checkpoints import load_trained
from voidmind.agents.networks import checkpoint
from voidmind.app.common.campaign_page import story_page
from voidmind.evaluation.benchmark import summary
from voidmind.evaluation.benchmark.page import page
from voidmind.evaluation.matches import journal
from voidmind.scenarios import Game, VoidmindError, all_games, load
from voidmind.scenarios.campaigns.campaign import Campaign
from voidmind.scenarios.campaigns.results import bring_back
from voidmind.scenarios.library import read_library
from voidmind.scenarios.library.checking import check_library
from voidmind.scenarios.links.returning import link_status
from voidmind.scenarios.schema import model
from voidmind.training import resume, train
from voidmind.training.config import recipe
from voidmind.training.export.writing import export


def each_release(pattern):
    found = sorted(FORMATS.glob(f"*/{pattern}"))
    assert found, pattern
    return pytest.mark.parametrize("path", found, ids=lambda path: str(path.relative_to(FORMATS)))


def read(path):
    """A JSON file, or the lines of a JSON lines file."""
    text = path.read_text("utf-8")
    return [*map(json.loads, text.splitlines())] if path.suffix == ".jsonl" else json.loads(text)


def unpacked(path, folder):
    (plain := folder / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
    return plain


def kept_of(now, stored):
    """As much of `now` as `stored` has keys for, since a later release may write more."""
    if isinstance(now, dict) and isinstance(stored, dict):
        return {
            key: stored[key] if key == "version" else kept_of(now[key], stored[key])
            for key in stored.keys() & now.keys()
        }
    if isinstance(now, list) and isinstance(stored, list) and len(now) == len(stored):
        return [kept_of(*pair) for pair in zip(now, stored, strict=True)]
    return now


def assert_whole(now, stored):
    assert kept_of(json.loads(json.dumps(now)), stored) == stored


@each_release("*/scenario.yaml")
def test_a_scenario(path):
    assert_whole(load(path).as_data(resolved=True), read(path.with_name("saved.json"))["scenario"])


@each_release("*/positions.jsonl")
def test_positions_in_mid_fight(path):
    for stored in read(path):
        scenario = load(stored)
        assert_whole(scenario.at(scenario.start()).as_data(resolved=True), stored)


@each_release("*/saved.json")
def test_a_saved_game_replays_and_can_be_redone(path):
    game = Game.load(path)
    assert not game.warning
    assert_whole(game.as_data(), stored := read(path))
    for step in stored["undone"]:
        assert_whole(game.redo().as_data(), step)


def test_libraries(tmp_path):
    """Those of each release that had them, and one of today's."""
    write_library(tmp_path)
    for path in tmp_path / "library.json", *FORMATS.glob("*/library.json"):
        check_library(library := read_library(path))
        assert_whole(library.as_data(), read(path))


def test_linked_games_still_know_each_other(tmp_path):
    """Those that this release would store, and those of each release that had them."""
    write_linked_games(tmp_path / "linked")
    for folder in tmp_path / "linked", *FORMATS.glob("*/void/linked"):
        games = {path: Game.load(path) for path in folder.glob("*.json")}
        for path, game in games.items():
            assert_whole(game.as_data(), read(path))
        assert [link_status(each).state for each in games.values() if each.link] == ["returned"] * 2


@each_release("table.json")
def test_the_table_carries_on_with_its_game(path, tmp_path):
    assert_whole(Game.load(path).as_data(), read(path))
    shutil.copy(path, tmp_path)
    with served(tmp_path) as client:
        assert [each["id"] for each in answer(client.get("/api/games"))] == ["table"]
        view = answer(client.get("/api/games/table"))
        settings = {"dice": "manual", "difficulty": "easy", "temperament": "cunning"}
        assert_whole(view["settings"], settings)
        answer(client.post("/api/games/table/dice", json={"revision": view["revision"]}))


def assert_same_outputs_and_plays(path, folder):
    file, scenario = unpacked(path, folder), load(path.with_name("scenario.yaml"))
    stored = read(path.with_name(path.name.replace("network.safetensors.xz", "outputs.json")))
    assert outputs(load_trained(file), scenario) == pytest.approx(stored, abs=1e-4)
    (game := Game(scenario, seed=1)).settle()
    for name in file, f"commander:10@{file}":
        assert ask(make_agent(name, seed=1), game.position) in game.position.legal_actions()


def assert_resumes(path, folder):
    before = checkpoint.Checkpoint.load(file := unpacked(path, folder))
    assert {"learner", "optimiser"} <= {name.split(".")[0] for name in before.tensors}
    run = resume(file, workers=1)
    assert run.progress.done == 1
    after = load_trained(run.checkpoint).metadata
    assert after.version == checkpoint.FORMAT_VERSION and after.steps > before.metadata.steps
    plan = before.metadata.run["plan"]
    if before.metadata.version == 1:
        stages = plan["recipe"]["stages"]
        recipe = {
            "method": "ppo",
            "steps": sum(each["steps"] for each in stages),
            "trial_games": 20,
        }
        kept = {key: plan[key] for key in ("seed", "seconds", "steps", "side", "exploit")}
        plan = kept | {"pool": plan["ground"], "recipe": recipe}
    assert_whole(after.run["plan"], plan)
    champions = {name for name in before.tensors if name.startswith("pool.")}
    assert champions <= checkpoint.Checkpoint.load(file).tensors.keys()
    with pytest.raises(VoidmindError, match="this run is finished"):
        resume(file)


@each_release("*/*network.safetensors.xz")
def test_a_network_gives_the_same_outputs_and_plays(path, tmp_path):
    assert_same_outputs_and_plays(path, tmp_path)


@pytest.mark.slow
@each_release("void/*network.safetensors.xz")
def test_a_network_is_fine_tuned_and_exported(path, tmp_path):
    start, small = unpacked(path, tmp_path), {"trial_games": 2}
    run = train("duel", steps=64, start=start, recipe=small, out=tmp_path, workers=1)
    before, after = load_trained(start), load_trained(run.checkpoint).metadata
    assert after.architecture == before.metadata.architecture
    assert after.earlier == before.metadata.lineage
    assert export(before, tmp_path / "a.onnx", tmp_path / "a.json") < 1e-3


@pytest.mark.slow
@each_release("*run.safetensors.xz")
def test_a_stopped_run_resumes(path, tmp_path):
    assert_resumes(path, tmp_path)


@pytest.mark.parametrize(
    ("part", "changes", "message"),
    [
        ("standing", {"stage": 4}, "this run is finished"),
        ("standing", {"stage": None}, "its plan is damaged"),
        ("plan", {"recipe": {"stages": [1] * 4}}, "its plan is damaged"),
    ],
)
def test_a_run_of_format_1_that_cant_go_on_says_why(tmp_path, part, changes, message):
    file = unpacked(FORMATS / "0.1.0" / "run.safetensors.xz", tmp_path)
    stored = checkpoint.Checkpoint.load(file)
    stored.metadata.run[part] |= changes
    stored.save(file)
    with pytest.raises(VoidmindError, match=message):
        resume(file)


@pytest.mark.slow
def test_the_checkpoints_that_this_release_would_store_pass_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenario.yaml").write_text(load("duel").to_yaml(), "utf-8")
    write_networks(tmp_path, load("scenario.yaml"))
    write_runs(tmp_path)
    for prefix in RECIPES:
        assert_same_outputs_and_plays(tmp_path / f"{prefix}network.safetensors.xz", tmp_path)
        assert_resumes(tmp_path / f"{prefix}run.safetensors.xz", tmp_path)


@each_release("recipe.json")
def test_a_recipe(path):
    stored = read(path)
    if stored["version"] == 1:
        ppo, network = stored["stages"][2]["ppo"], stored["network"]
        ppo |= {key: network.pop(key) for key in ("entity_width", "summary_width", "whole")}
        ppo |= {"gae_lambda": ppo.pop("horizon"), "pool": stored["pool"]}
        steps = sum(stage["steps"] for stage in stored["stages"])
        stored = {key: stored[key] for key in ("network", "scenarios", "trials", "trial_games")}
        stored |= {"method": "ppo", "steps": steps, "ppo": ppo}
    assert_whole(recipe.load_recipe(path, "void").as_data(short=False), stored)


@each_release("*.jsonl")
def test_a_journal(path, tmp_path):
    (heading, *lines), old = read(path), journal.Journal(path)
    with (new := journal.Journal(tmp_path / "again.jsonl")).held(old.plan()):
        for line in old.lines():
            new.write(line.series, [line.games])
    assert_whole(read(new.path), [heading, *lines])


@each_release("benchmark.json")
def test_a_benchmarks_results_still_make_its_report(path):
    results = read(path)
    assert results["forfeits"][0]["agent"] in page(results)


@pytest.mark.parametrize("release", [None, *sorted(FORMATS.glob("*/reach.json"))], ids=str)
def test_a_campaign_opens_whole_and_carries_on(release, tmp_path):
    """None stands for this release, whose files may not be stored yet."""
    if release is None:
        write_campaign(tmp_path)
    for path in release.parent.glob("reach*.json") if release else ():
        shutil.copy(path, tmp_path)
    campaign, stored = Campaign.load(path := tmp_path / "reach.json"), read(path)
    assert_whole(campaign.content.as_data(), stored)
    assert story_page(campaign).count("<figure>") == len(campaign.fights()) - 1
    campaign.redo()
    bring_back(campaign, break_off=True)
    while campaign.content.steps:
        campaign.undo()
    assert not (campaign.members or campaign.story)


def test_a_release_has_stored_its_files(tmp_path):
    """Between releases, when the version ends in .dev0, the formats may have moved on."""
    latest = max(FORMATS.iterdir(), key=lambda each: [*map(int, each.name.split("."))])
    release = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    is_released = "dev" not in release
    assert (latest.name == release) == is_released
    stored_games = {each.name for each in latest.iterdir() if each.is_dir()}
    games = {entry.name for entry in all_games()}
    assert stored_games == games if is_released else stored_games <= games
    run = checkpoint.Checkpoint.load(unpacked(latest / "run.safetensors.xz", tmp_path)).metadata
    for stored, current in (
        (read(latest / "table.json")["version"], model.FORMAT_VERSION),
        (run.version, checkpoint.FORMAT_VERSION),
        (read(latest / "recipe.json")["version"], recipe.RECIPE_VERSION),
        (read(latest / "match.jsonl")[0]["version"], journal.VERSION),
        (read(latest / "benchmark.json")["version"], summary.VERSION),
    ):
        assert stored == current if is_released else stored <= current
