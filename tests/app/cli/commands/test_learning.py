"""Which commands learn a fight, and which read what was learned."""

import pytest
from support.learning import learn_as_even, watch_guides

from voidmind.agents.networks import agents
from voidmind.agents.networks.odds import odds_of
from voidmind.app.common.learning_text import LEARNED, LEARNING, NOT_LEARNED
from voidmind.evaluation.benchmark import Benchmark
from voidmind.scenarios import load

pytestmark = pytest.mark.usefixtures("jobs")

AMBUSH = load("ambush")


@pytest.fixture
def reads(monkeypatch):
    """The networks that commanders have asked the cache for."""
    found, read = [], agents.read_tuned
    monkeypatch.setattr(agents, "read_tuned", lambda *asked: found.append(asked) or read(*asked))
    return found


def test_suggest_says_whether_the_fight_is_learned_and_learns_nothing_itself(run, jobs):
    assert NOT_LEARNED in run("suggest", "ambush", "--sims", 20).out
    assert not run("suggest", "ambush", "--sims", 20, "--json").json["learned"]
    learn_as_even(AMBUSH.opening)
    assert LEARNED in run("suggest", "ambush", "--sims", 20).out
    assert run("suggest", "ambush", "--sims", 20, "--json").json["learned"]
    assert not jobs


def test_suggest_searches_with_what_was_learned(run, monkeypatch):
    guides = watch_guides(monkeypatch)
    learn_as_even(AMBUSH.opening)
    run("suggest", "ambush", "--sims", 20)
    assert {odds_of(AMBUSH.opening, each) for each in guides} == {0.5}


@pytest.mark.parametrize("options", [["--no-learn"], ["--seed", 1], ["--agent", "search"]])
def test_when_suggest_leaves_the_cache_alone(run, reads, options):
    learn_as_even(AMBUSH.opening)
    assert "this fight" not in run("suggest", "ambush", "--sims", 20, *options).out
    assert not reads


def test_suggest_does_without_a_cache_that_it_cant_read(run, fights):
    fights.parent.write_text("not a folder")
    assert NOT_LEARNED in run("suggest", "ambush", "--sims", 20).out


def test_play_learns_and_tells_when_it_has(run, jobs, reads):
    class Typist:
        lines = iter(["pass\n", "quit\n"])

        def readline(self):
            learn_as_even(AMBUSH.opening)
            return next(self.lines)

        def isatty(self):
            return False

    out = run("play", "ambush", typed=Typist()).out
    assert out.count(LEARNING) == out.count(LEARNED) == 1
    assert out.index(LEARNING) < out.index(LEARNED)
    assert reads
    assert len(jobs) == 1
    assert jobs[0]._process.wait(300)


@pytest.mark.parametrize(
    "options", [["--no-learn"], ["--seed", 1], ["--vs", "scripted", "--vs", "random"]]
)
def test_when_play_learns_nothing(run, jobs, reads, options):
    played = run("play", "duel", *options, typed=["hint", "pass"])
    assert played.status == 0
    assert "this fight" not in played.out
    assert not jobs
    assert not reads


def test_agents_in_a_match_or_the_benchmark_never_read_the_cache(run, jobs, reads):
    learn_as_even(load("duel").opening)
    ran = run("match", "duel", "commander:5", "commander:5+easy", "--games", 2, "--workers", 1)
    assert ran.status == 0
    assert not Benchmark(["commander:2"], games=["void"], pairs=1).run(workers=1)["forfeits"]
    assert not jobs
    assert not reads
