"""A run that is stopped at any point resumes with no game lost or counted twice."""

import json
from dataclasses import replace

import pytest

from voidmind.evaluation import Journal, Match
from voidmind.evaluation.digests import agent_digest
from voidmind.evaluation.matches.luck import LuckNetwork
from voidmind.scenarios import VoidmindError, all_games, load


@pytest.fixture
def match():
    scenario = load(all_games()[0].default_scenario)
    return Match(scenario, ("random", "random+never:brace"), games=9, seed=1, conduct=True)


@pytest.fixture
def path(match, tmp_path):
    match.play(1, journal=Journal(tmp_path / "games.jsonl"))
    return tmp_path / "games.jsonl"


def test_a_file_cut_anywhere_resumes_with_only_the_missing_deals(match, path, monkeypatch):
    whole, expected, played = path.read_bytes(), match.play(1).as_data(), []
    play_deal = Match.play_deal
    monkeypatch.setattr(Match, "play_deal", lambda *all: played.append(all[1]) or play_deal(*all))
    for cut in *range(whole.index(b"\n") + 1, len(whole), 331), len(whole) - 1, len(whole):
        path.write_bytes(whole[:cut])
        played.clear()
        assert match.play(1, journal=Journal(path, resume=True)).as_data() == expected
        assert played == list(match.deals[whole[:cut].count(b"\n") - 1 :])
        assert [line.games[0].deal for line in Journal(path).lines()] == list(match.deals)


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda lines: [*lines[:3], *lines[2:]], "line 4: is damaged or out of place"),
        (lambda lines: [*lines, lines[-1]], "line 7"),
        (lambda lines: [lines[0], "{]", *lines[2:]], "line 2"),
        (lambda lines: ["my notes"], "isn't the journal"),
        (lambda lines: [json.dumps(json.loads(lines[0]) | {"version": 2})], "format 2"),
    ],
)
def test_a_spoilt_file_is_refused_and_left_alone(match, path, spoil, told):
    path.write_text(text := "\n".join(spoil(path.read_text().splitlines())) + "\n")
    with pytest.raises(VoidmindError, match=told):
        match.play(1, journal=Journal(path, resume=True))
    assert path.read_text() == text


def test_another_run_is_never_mixed_in(match, path):
    with pytest.raises(VoidmindError, match="already exists"):
        match.play(1, journal=Journal(path))
    with pytest.raises(VoidmindError, match="seed was 1, and is now 2"):
        replace(match, seed=2).play(1, journal=Journal(path, resume=True))
    measured = replace(match, luck_network=LuckNetwork.find(match.scenario.rules))
    next(running := measured.play_deals(1, Journal(path, resume=True)))
    with pytest.raises(VoidmindError, match="another run is writing"):
        match.play(1, journal=Journal(path, resume=True))
    running.close()


@pytest.mark.parametrize("name", ["{}", "policy@{}", "commander@{}", "commander:50@{}+easy"])
def test_an_agents_weights_are_part_of_what_a_run_is(name, tmp_path):
    path, digests = tmp_path / "me@home.safetensors", set()
    for weights in b"early", b"late":
        path.write_bytes(weights)
        digests.add(agent_digest(name.format(path)))
    assert len(digests) == 2
