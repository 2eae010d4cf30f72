"""The campaign commands, and the players' page."""

import io
import re
import shlex
from pathlib import Path

import pytest
from support import ROOT
from support.campaigning import RAZOR, begin, finish, founded

from voidmind.scenarios.campaigns import refits, roster

MANUAL = (ROOT / "docs/gm/campaigns.md").read_text("utf-8")


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE))


def test_the_manuals_three_fights_run_from_an_imported_ship(run):
    Path("ships.csv").write_text(blocks("csv"))
    for line in blocks("sh").splitlines():
        ran = run(*shlex.split(line)[1:])
        assert ran.status == 0, (line, ran.err)
        assert "play" not in line.split() or ran.out.count("gone back to The Long Reach") == 1
    data = run("campaign", "reach.json", "--json").json
    fights = [each["fight"] for each in data["story"] if each["fight"]]
    assert [each["game"] for each in fights if each["outcome"]] == ["void", "boarding", "torpedo"]
    ship = data["players"][0]
    assert (ship["games"], ship["sheets"]["void"]["piece"]["hull"]) == (["void", "torpedo"], 14)
    assert run("check", "reach.json", "--json").json["ok"]
    page = Path("story.html").read_text("utf-8")
    assert page.count("<figure><svg") == 3 and "Master Gunner" in page and "forged" not in page


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_at_a_terminal_a_result_goes_back_on_quitting(run, tmp_path):
    game = begin(founded(tmp_path), "void", settings=["round_limit=1"])
    ran = run("play", game.file.path, "--vs", "scripted", typed=Keyboard("1\n" * 9 + "quit\n"))
    assert "Type undo to take back your last step, or quit to send the result there." in ran.out
    assert run("campaign", "reach.json", "--json").json["story"][0]["fight"]["outcome"]


def test_the_players_are_shown_only_what_they_know(run, tmp_path):
    lurker = {"name": "Lurker", "class": "battleship"}
    campaign = founded(tmp_path, npc=[RAZOR | {"hull": 77}, lurker, RAZOR | {"name": "Absent"}])
    game = begin(
        campaign,
        "void",
        enemies=["Razor", "Lurker"],
        name="<i>Ambush</i>",
        settings=["Lurker.hidden=gas-cloud"],
    )
    finish(campaign, game, "Razor.hull_left=41", "Lantern.hull_left=3")
    game.file.path.unlink()
    refits.repair(campaign, side="enemy")
    roster.add_note(campaign, "A traitor is aboard.")
    roster.add_note(campaign, "<script>Onward</script>", is_public=True)
    begin(campaign, "dance", name="Unplayed")
    assert run("campaign", "export", "reach.json", "--out", "story.html").status == 0
    page = Path("story.html").read_text("utf-8")
    secrets = "Lurker", "Absent", "traitor", "of 77"
    shown = [
        run("campaign", "show", "reach.json", "--as", "players", *f).out for f in ([], ["--json"])
    ]
    for text in page, *shown:
        assert "Razor: survived." in text and "Hull 3 of 10" in text and "Onward" in text
        assert not [each for each in (*secrets, "Unplayed", "Field repairs") if each in text]
    assert "<script" not in page and "<i>" not in page
    assert all(each in run("campaign", "show", "reach.json").out for each in secrets)


def test_units_that_were_never_revealed_are_not_named(run, tmp_path):
    campaign = founded(tmp_path)
    finish(campaign, begin(campaign, "the-navigator"))
    run("campaign", "export", "reach.json", "--out", "story.html")
    assert "Lifewards" in run("campaign", "reach.json").out
    assert "Lifewards" not in Path("story.html").read_text("utf-8")


@pytest.mark.parametrize("command", ["play", "show", "suggest", "replay", "library", "import"])
def test_another_command_says_what_a_campaign_is(run, command):
    run("campaign", "new", "reach.json")
    assert "this is a campaign: use `voidmind campaign`" in run(command, "reach.json").mistake


def test_mistakes_are_named_and_nothing_is_overwritten(run, tmp_path):
    game = begin(campaign := founded(tmp_path), "void")
    before = campaign.file.path.read_bytes()
    assert "already exists" in run("campaign", "new", "reach.json").mistake
    assert "isn't a campaign" in run("campaign", "show", game.file.path).mistake
    for out in "reach.json", game.file.path:
        assert (
            "never over" in run("campaign", "export", "reach.json", "--out", out, "--force").mistake
        )
    assert campaign.file.path.read_bytes() == before
    campaign.file.path.write_bytes(before.replace(b'"class": "cruiser"', b'"class": "barge"', 1))
    assert re.search(r"line \d+: .*'barge' isn't a ship class", run("check", "reach.json").mistake)
