"""`benchmark` on a few pairs of games, and what `match` and `speed` have for long runs."""

import csv
import json
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support.pages import Page

from voidmind.evaluation.benchmark import freezing, page, puzzles, suite, tally
from voidmind.evaluation.benchmark.suite import GameSuite
from voidmind.evaluation.reports import plots
from voidmind.scenarios import all_games, load

GAME, SCENARIO = all_games()[0].name, all_games()[0].default_scenario
SIDE = all_games()[0].rules.sides[0]
TINY = "--game", GAME, "--pairs", 4, "--workers", 1
NAME = "@SUM(1)<script>$x$&amp;"


@pytest.fixture(autouse=True)
def _cheap_suite(monkeypatch):
    monkeypatch.setattr(page, "intervals", lambda *_: "")
    monkeypatch.setattr(freezing, "WALKS", 2)
    monkeypatch.setattr(suite, "REFERENCES", ("random", "scripted"))
    monkeypatch.setattr(puzzles, "TRIES", 2)
    monkeypatch.setattr(freezing, "POSITIONS", 2)
    monkeypatch.setattr(tally, "reference_results", lambda: {"games": {}})
    conduct = freezing.conduct_of(freezing.walked(GameSuite(GAME)), suite.REFERENCES)
    monkeypatch.setattr(GameSuite, "conduct", conduct)


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def untimed(data):
    if not isinstance(data, dict):
        return data
    return {key: untimed(each) for key, each in data.items() if key != "seconds_per_decision"}


def test_the_results_agree_in_every_form(run):
    found = run("benchmark", "scripted+easy", "random", *TINY, "--json").json
    assert found == json.loads(Path("benchmark-1/results.json").read_text())
    assert (found["suite"]["version"], found["seed"], found["standard"]) == (1, 2026, False)
    game, games = found["games"][GAME], rows_of("benchmark-1/games.csv")
    assert game["rulings"]["round_limit"] > 0
    figures = {
        (row["agent"], row["opponent"], row["measure"]): float(row["value"])
        for row in rows_of("benchmark-1/results.csv")
    }
    for each in game["pairings"]:
        key = each["agent"], each["opponent"]
        scores = [float(row["score"]) for row in games if (row["agent"], row["opponent"]) == key]
        assert each["score"] == sum(scores) / 8 == figures[*key, "score"]
        assert each["adjusted"]["score"] == figures[*key, "adjusted_score"]
        assert each["generated"]["adjusted"]["score"] == figures[*key, "adjusted_score_generated"]
        assert (each["named"]["games"], each["generated"]["games"]) == (2, 6)
    easy, random = (found["overall"][name] for name in ("scripted+easy", "random"))
    assert easy["rating"]["value"] > random["rating"]["value"]
    adjusted = [each["adjusted"]["score"] for each in game["pairings"][:2]]
    assert easy["adjusted"]["value"] == pytest.approx(sum(adjusted) / 2, abs=1e-6)
    assert easy["adjusted"]["value"] == figures["scripted+easy", "", "adjusted_mean_score"]
    assert all(bool(row["luck"]) == bool(row["opponent"]) for row in games)
    assert "Luck taken out" in Page("benchmark-1/report.html").text
    assert easy["time"]["seconds_per_decision"] > 0
    # On common dice, an agent and its twin mirror each other exactly.
    assert game["pairings"][2]["pairs"] == "2222"

    told = run("benchmark", "scripted+easy", "random", *TINY).out
    assert f"seed 2026, {GAME} only, at most 4 pairs" in told.splitlines()[0]
    assert f"{easy['score']['value']:.3f} ({easy['score']['low']:.3f} to " in told
    assert untimed(json.loads(Path("benchmark-2/results.json").read_text())) == untimed(found)


def test_regret_is_that_of_the_move_made(run):
    agent = "support.unruly:first_move"
    found = run("benchmark", agent, *TINY, "--json").json["games"][GAME]["agents"]
    regrets = found[agent]["puzzles"]["each"]
    for name in list(regrets)[:3]:
        scores = {
            each["action"]: each["score"] for each in run("solve", name, "--json").json["moves"]
        }
        position = load(name).start()
        move = position.action_name(position.legal_actions()[0])
        assert regrets[name] == pytest.approx(max(scores.values()) - scores[move])
    assert max(regrets.values()) > 0


def test_methods_forfeits_and_names_that_stay_text(run, monkeypatch):
    monkeypatch.setattr(
        GameSuite, "draw", lambda *_: load(SCENARIO).with_settings([f"name={NAME}"])
    )
    monkeypatch.setattr(page, "intervals", plots.intervals)
    agents = f"{NAME}=scripted", f"{NAME}=scripted+normal", "support.unruly:exits"
    ran = run("benchmark", *agents, *TINY, "--out", "out")
    found = json.loads(Path("out/results.json").read_text())
    assert "support.unruly:exits forfeited" in ran.out
    assert "can't be compared" in ran.err
    assert found["games"][GAME]["changed"]
    assert found["methods"][NAME]["runs"] == ["scripted", "scripted+normal"]
    (better,) = found["improvement"]
    assert (better["over"], better["probability"]["value"]) == ("support.unruly:exits", 1)
    report = Page("out/report.html")
    assert {"svg", "table"} <= report.tags
    assert not {"script", "b"} & report.tags
    assert report.text.count(NAME) >= 5
    assert "<b>bye</b>" in report.text
    assert f"'{NAME}" in {row["agent"] for row in rows_of("out/results.csv")}
    assert f"'{NAME}" in {row["scenario"] for row in rows_of("out/games.csv")}


def test_the_references_own_games_inform_later_ratings(run, monkeypatch):
    alone = run("benchmark", "scripted+easy", *TINY, "--json").json["games"][GAME]
    stored = run("benchmark", "--references", *TINY, "--pairs", 40, "--json").json
    monkeypatch.setattr(tally, "reference_results", lambda: stored)
    informed = run("benchmark", "scripted+easy", *TINY, "--json").json["games"][GAME]
    assert (alone["uses_stored_games"], informed["uses_stored_games"]) == (False, True)
    before, after = (each["agents"]["random"]["rating"] for each in (alone, informed))
    assert after["high"] < min(0, before["high"])


def test_a_reference_agent_that_has_changed_is_named_and_its_stored_games_go_unused(
    run, monkeypatch
):
    stored = run("benchmark", "--references", *TINY, "--json").json
    assert stored["games"][GAME]["changed"] == []
    monkeypatch.setattr(tally, "reference_results", lambda: stored)
    monkeypatch.setitem(GameSuite.conduct, "scripted", "an earlier digest")
    ran = run("benchmark", "random", *TINY, "--json")
    game = ran.json["games"][GAME]
    assert (game["changed"], game["uses_stored_games"]) == (["scripted"], False)
    assert "the play of scripted has changed" in ran.err


def test_a_benchmark_resumes_and_never_overwrites(run):
    arguments = "benchmark", "random", *TINY, "--json"
    whole = run(*arguments).json
    journal = Path("benchmark-1").rename("benchmark-3") / "journal.jsonl"  # earlier ones are gone
    journal.write_bytes(journal.read_bytes()[:2500])
    assert "already exists" in run(*arguments, "--out", "benchmark-3").mistake
    assert "seed was 2026" in run(*arguments, "--resume", "--seed", 1).mistake
    assert untimed(run(*arguments, "--resume").json) == untimed(whole)
    assert run(*arguments, "--out", "benchmark-3", "--force", "--seed", 1).json["seed"] == 1
    assert [path.name for path in Path().iterdir()] == ["benchmark-3"]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("benchmark", "Name one or more agents"),
        ("benchmark serch", "Did you mean 'search'"),
        ("benchmark random --tier ful", "Did you mean 'full'"),
        (f"benchmark random --game {GAME}x", f"Did you mean '{GAME}'"),
        ("benchmark a=random b=random", "named twice"),
        ("benchmark runs/{game}.safetensors", f"runs/{GAME}.safetensors: there is no such file"),
        ("benchmark random --move-seconds 0", "over 0 seconds"),
        (f"match {SCENARIO} random random --sprt --side {SIDE}", "needs seats to swap"),
        (f"match {SCENARIO} random random --sprt --margin 0.9", "The margin must be"),
        (f"match {SCENARIO} random random --resume", "needs --out"),
    ],
)
def test_a_mistake_gets_one_message_and_leaves_nothing(run, arguments, told):
    assert told in run(*arguments.split()).mistake
    assert not list(Path().iterdir())


def test_sprt_stops_early_with_a_verdict(run):
    arguments = "match", SCENARIO, "random", "scripted", "--sprt", "--seed", 1, "--workers", 1
    found = run(*arguments, "--json").json
    assert found["sprt"]["verdict"] == "weaker"
    assert found["games"] < 120
    assert "still undecided" in run(*arguments, "--games", found["games"] - 2).out


@pytest.mark.slow
def test_a_killed_match_resumes_to_the_same_result(run):
    arguments = ["match", SCENARIO, "random", "random", "--games", "600", "--workers", "1"]
    journal = Path("games.jsonl")
    command = [sys.executable, "-m", "voidmind.app", *arguments, "--out", journal]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (journal.exists() and journal.stat().st_size > 2000):
            time.sleep(0.01)
        process.kill()
    assert 1 < len(journal.read_bytes().splitlines()) < 301
    resumed = run(*arguments, "--out", journal, "--resume", "--json").json
    assert resumed == run(*arguments, "--seed", resumed["seed"], "--json").json
    assert len(journal.read_bytes().splitlines()) == 301


@pytest.mark.slow
def test_speed_times_one_worker_and_two(run):
    found = run("speed", "--match", "local", "--games", 40, "--json").json
    assert found["games"] == [4, 40]
    assert found["second_worker"] == found["seconds"][0] / found["seconds"][1]
    assert min(found["megabytes"]) > 20


@pytest.mark.slow
def test_speed_starts_its_two_clusters_in_a_process_that_has_not_met_dask():
    pytest.importorskip("distributed")
    arguments = "speed", "--match", "dask", "--games", "40", "--json"
    done = subprocess.run([sys.executable, "-m", "voidmind.app", *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["games"] == [4, 40]
