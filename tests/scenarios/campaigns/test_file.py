"""A campaign's file: undo, results that come back once, and writes that fail."""

import itertools
import json
from contextlib import suppress

import pytest
from support.campaigning import begin, edit, finish, founded, state, stock

from voidmind.scenarios import Game, VoidmindError
from voidmind.scenarios.campaigns import refits, results, roster
from voidmind.scenarios.campaigns.campaign import Campaign
from voidmind.scenarios.files import disk
from voidmind.scenarios.files.store import SaveConflict
from voidmind.scenarios.links.returning import send_back

WON = "turn={ending: beachhead-won, boarded: Razor}"
STEPS = [
    lambda campaign: stock(campaign, "frigate", "Wren"),
    lambda campaign: edit(begin(campaign, "void"), "Lantern.hull_left=2", WON),
    lambda campaign: results.bring_back(campaign),
    lambda campaign: roster.take_prize(campaign, "Razor"),
    lambda campaign: refits.repair(campaign),
    lambda campaign: roster.add_note(campaign, "On to the Reach."),
]


@pytest.fixture
def campaign(tmp_path):
    return founded(tmp_path)


def kept(path):
    now = Campaign.load(path)
    return now.members, now.story


def test_every_step_is_undone_and_redone(campaign):
    path = campaign.file.path
    states = [kept(path)]
    for step in STEPS:
        step(campaign)
        states.append(kept(path))
    for expected in states[-2::-1]:
        Campaign.load(path).undo()
        assert kept(path) == expected
    for expected in states[1:]:
        Campaign.load(path).redo()
        assert kept(path) == expected
    with pytest.raises(VoidmindError, match="nothing to redo"):
        Campaign.load(path).redo()


class Killed(BaseException):
    pass


@pytest.mark.parametrize("lands", [False, True])
def test_a_kill_at_any_write_leaves_the_step_whole_or_not_taken(campaign, monkeypatch, lands):
    path, replace = campaign.file.path, disk._replace
    steps = [STEPS[0], lambda each: begin(each, "void"), *STEPS[2:], Campaign.undo, Campaign.redo]
    for step in steps:
        count = len(Campaign.load(path).content.steps)
        for fatal in itertools.count():
            before, writes = path.read_bytes(), itertools.count()

            def dying(draft, target, fatal=fatal, writes=writes):
                if next(writes) != fatal:
                    return replace(draft, target)
                if lands:
                    replace(draft, target)
                raise Killed

            with monkeypatch.context() as patch, suppress(Killed):
                patch.setattr(disk, "_replace", dying)
                step(Campaign.load(path))
            if path.read_bytes() != before:
                break
        now = Campaign.load(path)
        assert abs(len(now.content.steps) - count) == 1
        for _, fight in now.fights():
            if not fight.result:
                edit(Game.load(now.saved_game(fight)), "Lantern.hull_left=2", WON)
    assert state(Campaign.load(path), "Lantern") == "Hull 4 of 10"


def test_a_result_comes_back_once_and_afresh_after_an_undo(campaign):
    path, game = campaign.file.path, begin(campaign, "void")
    with pytest.raises(VoidmindError, match="isn't over"):
        results.bring_back(campaign)
    edit(game, "Lantern.hull_left=2", WON)
    assert "The players won." in send_back(game)
    refits.repair(campaign := Campaign.load(path))
    before = path.read_bytes()
    assert not send_back(game)
    assert "already" in results.bring_back(campaign)[0]
    game.undo()
    edit(game, "Lantern.hull_left=9", WON)
    for again in lambda: send_back(game), lambda: results.bring_back(campaign):
        with pytest.raises(VoidmindError, match="already has another result"):
            again()
    assert path.read_bytes() == before
    repaired = kept(path)
    send_back(game, replace=True)
    campaign = Campaign.load(path)
    assert state(campaign, "Lantern") == "Hull 9 of 10"
    assert len(campaign.story) == 1
    campaign.undo()
    assert kept(path) == repaired
    campaign.undo()
    campaign.undo()
    results.bring_back(campaign)
    assert state(campaign, "Lantern") == "Hull 9 of 10"


def test_the_game_of_a_fight_that_was_undone_changes_nothing(campaign):
    edit(old := begin(campaign, "void"), WON)
    campaign.undo()
    with pytest.raises(VoidmindError, match="taken back"):
        send_back(old)
    new = begin(campaign, "void")
    with pytest.raises(VoidmindError, match="no link to this game"):
        send_back(old)
    old.file.path.replace(new.file.path)
    with pytest.raises(VoidmindError, match="now holds another game"):
        results.bring_back(campaign)


def test_two_programs_cannot_overwrite_each_other(campaign):
    roster.add_note(Campaign.load(campaign.file.path), "First.")
    with pytest.raises(SaveConflict, match="changed elsewhere"):
        roster.add_note(campaign, "Second.")
    assert [each.text for each in kept(campaign.file.path)[1].values()] == ["First."]


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda data: data.update(version=2, more=1), "is 2, but this Voidmind reads up to 1"),
        (lambda data: data["members"][1].update(id=1), r"line \d+: members\[2\].id: is used twice"),
        (lambda data: data["members"][1].update(aboard=99), "must be the id of a ship"),
        (lambda data: data["members"][0].update(sheets={}), "sheets: is missing"),
        (lambda data: data["story"][0]["fight"].update(file="../x.json"), "same folder"),
        (lambda data: data["story"][0]["fight"].update(ships=[99]), "no member has"),
    ],
)
def test_a_spoilt_file_is_refused(campaign, spoil, problem):
    finish(campaign, begin(campaign, "void"))
    spoil(data := json.loads(campaign.file.path.read_text()))
    campaign.file.path.write_text(json.dumps(data, indent=1))
    with pytest.raises(VoidmindError, match=problem):
        Campaign.load(campaign.file.path)


def test_replacing_a_result_says_how_many_later_steps_go_with_it(campaign):
    edit(game := begin(campaign, "void"), WON)
    results.bring_back(campaign)
    roster.take_prize(campaign, "Razor")
    roster.add_note(campaign, "On to the Reach.")
    edit(game, "Lantern.hull_left=2")
    assert "the first result and 2 later steps" in send_back(game, replace=True)[-1]
