"""A linked game's result goes back once, and only to a file that is waiting for it."""

import json

import pytest
from support.linking import beachhead, end, fought, linked, opened

from voidmind.scenarios import Game, VoidmindError, load
from voidmind.scenarios.links.parents import LinkState
from voidmind.scenarios.links.play_outs import begin_play_out, child_under_way
from voidmind.scenarios.links.returning import link_status, send_back


@pytest.fixture
def pair(tmp_path):
    (folder := tmp_path / "games").mkdir()
    parent, child = linked(folder)
    end(child, fought(child.opening))
    return parent, child


def again(game):
    return Game.load(game.file.path)


def refused(child, state, message, replace=False):
    files = {each: each.read_bytes() for each in child.file.path.parents[1].rglob("*.json")}
    assert link_status(child).state == state
    with pytest.raises(VoidmindError, match=message):
        send_back(child, replace)
    assert files == {each: each.read_bytes() for each in files}


def test_the_result_returns_once_and_is_told_to_both_sides(pair):
    parent, child = pair
    lines = send_back(child)
    assert "Captain has fallen, and makes no more moves." in lines
    assert send_back(again(child)) == [] and link_status(child).state == LinkState.RETURNED
    (entry,) = (after := again(parent)).history
    assert entry.lines() == entry.lines(0) == entry.lines(1) == lines
    assert after.position.score(0) == 1 and not after.warning


def test_an_unfinished_game_has_no_result(tmp_path):
    with pytest.raises(VoidmindError, match="isn't over"):
        send_back(linked(tmp_path)[1])


def test_undo_takes_the_result_back_and_redo_restores_it(pair):
    parent, child = pair
    send_back(child)
    (parent := again(parent)).undo()
    parent.save_to(parent.file)
    assert parent.position.is_chance and link_status(child).state == LinkState.WAITING
    assert child_under_way(parent).file.path == child.file.path
    (parent := again(parent)).redo()
    parent.save_to(parent.file)
    assert link_status(child).state == LinkState.RETURNED


@pytest.mark.parametrize("is_same_game", [True, False])
def test_a_second_result_replaces_the_first_only_when_asked(pair, is_same_game):
    parent, first = pair
    second = first if is_same_game else opened(parent)
    send_back(first)
    end(second, fought(second.opening, "defender"))
    refused(second, LinkState.DIFFERS, "already has another result")
    send_back(second, replace=True)
    assert len(again(parent).history) == 1 and again(parent).position.score(0) == 0
    assert Game.load(next(parent.file.path.parent.glob("*.old"))).position.score(0) == 1


def test_a_parent_that_rolled_instead_has_moved_on(pair):
    parent, child = pair
    parent.roll()
    parent.save_to(parent.file)
    refused(child, LinkState.MOVED_ON, "played on without")
    send_back(child, replace=True)
    assert [bool(each.result) for each in again(parent).history] == [True]


def test_a_parent_that_was_undone_takes_nothing(tmp_path):
    parent = Game(load(beachhead(turn={})), seed=1)
    parent.edit(load(beachhead()))
    (folder := tmp_path / "games").mkdir()
    parent.save(folder / "outside.json")
    end(child := opened(parent), fought(child.opening))
    parent.undo()
    parent.save_to(parent.file)
    refused(child, LinkState.UNDONE, "taken back to before", replace=True)


def test_a_parent_that_is_gone_or_is_another_game_takes_nothing(pair):
    parent, child = pair
    parent.file.path.unlink()
    refused(child, LinkState.MISSING, "outside.json is no longer in this game's folder")
    parent.file.path.write_text("game: void")
    refused(child, LinkState.MISSING, "nowhere to go: outside.json")
    Game(load(beachhead()), seed=1).save(parent.file.path)
    refused(child, LinkState.UNLINKED, "has no link to this game", replace=True)


def test_the_folder_can_be_moved(pair):
    parent, child = pair
    moved = parent.file.path.parent.rename(parent.file.path.parent.with_name("elsewhere"))
    send_back(child_under_way(Game.load(moved / "outside.json")))
    assert Game.load(moved / "outside.json").position.is_over
    assert link_status(Game.load(moved / child.file.path.name)).state == LinkState.RETURNED


def test_a_kill_before_the_child_is_written_leaves_it_to_be_opened_again(tmp_path):
    (parent := Game(load(beachhead()), seed=1)).save(tmp_path / "outside.json")
    begin_play_out(parent)
    parent.save_to(parent.file)
    parent = again(parent)
    assert child_under_way(parent) is None
    child = opened(parent)
    assert child_under_way(again(parent)).link == child.link


@pytest.mark.parametrize("name", ["../outside.json", "/outside.json", "..\\outside.json", ".."])
def test_a_link_names_only_a_file_in_its_folder(pair, name):
    data = json.loads((path := pair[1].file.path).read_text())
    data["link"]["file"] = name
    path.write_text(json.dumps(data, indent=1))
    with pytest.raises(VoidmindError, match=r"line \d+: link.file: must be the plain name"):
        Game.load(path)


def test_a_symbolic_link_out_of_the_folder_is_not_followed(pair, tmp_path):
    parent, child = pair
    parent.file.path.symlink_to(parent.file.path.rename(tmp_path / "outside.json"))
    refused(child, LinkState.MISSING, "leads out of its folder")


def test_a_file_that_does_not_link_back_is_not_resumed(pair):
    parent, child = pair
    Game(child.opening, seed=1).save(child.file.path)
    assert child_under_way(parent) is None


def as_release_0_1_0_opened_it(parent, winner):
    """It names the game outside under `table`, and that game knows nothing of it."""
    aboard = load(beachhead({"class": "cruiser", "officers": [{"name": "Captain"}]})).played_out(1)
    child = Game(fought(aboard, winner), seed=2)
    child.table = {"parent": parent}
    return child


@pytest.mark.parametrize(("winner", "score"), [("attacker", 1), ("defender", 0)])
def test_a_boarding_action_from_release_0_1_0_settles_its_roll_once(tmp_path, winner, score):
    Game(load(beachhead()), seed=1).save(outside := tmp_path / "outside.json")
    as_release_0_1_0_opened_it("outside", winner).save(path := tmp_path / "aboard.json")
    child = Game.load(path)
    assert link_status(child).state == LinkState.WAITING
    child.save(path)
    assert send_back(Game.load(path)) and send_back(Game.load(path)) == []
    parent = Game.load(outside)
    assert parent.position.score(0) == score
    parent.undo()
    assert child_under_way(parent).file.path == path


def test_it_leaves_alone_a_game_with_no_such_roll_or_in_another_folder(tmp_path):
    (folder := tmp_path / "games").mkdir()
    Game(load(beachhead(turn={})), seed=1).save(folder / "outside.json")
    as_release_0_1_0_opened_it("outside", "attacker").save(path := folder / "aboard.json")
    refused(Game.load(path), LinkState.UNLINKED, "has no link to this game", replace=True)
    as_release_0_1_0_opened_it("../outside", "attacker").save(path)
    assert Game.load(path).link is None
