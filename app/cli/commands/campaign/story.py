"""The `campaign` commands for its fights, its story and its file."""

from typing import Annotated

import typer

from .....rules.core import VoidmindError
from .....scenarios import all_games, load
from .....scenarios.campaigns import fights, results, roster
from .....scenarios.campaigns.campaign import Campaign
from .....scenarios.campaigns.file import PLAYERS
from .....scenarios.files.disk import write_atomically
from ....common.campaign_text import HEADINGS, campaign_data, story_lines
from ...inputs import Inputs
from ...output import (
    ForceOption,
    JsonOption,
    SeedOption,
    SetOption,
    free_path,
    say,
    say_json,
    table,
    to_type,
)
from .options import File, Number, report, text_option


def new(
    file: File,
    name: Annotated[str, text_option("--name", "NAME", "What to call it.")] = "",
    as_json: JsonOption = False,
) -> None:
    """Start a campaign, with empty rosters.

    Example: voidmind campaign new reach.json --name "The Long Reach"
    """
    campaign = Campaign.create(file, name)
    then = f"Add a ship: voidmind campaign add {to_type(file)} cruiser --name NAME"
    report(campaign, [f"Started {campaign.name} in {file}.", then], as_json)


def show(
    file: File,
    viewer: Annotated[str, text_option("--as", "SIDE", "With players, only what they know.")] = "",
    as_json: JsonOption = False,
) -> None:
    """Show the rosters and the story.

    Example: voidmind campaign show reach.json
    """
    if viewer.lower() not in ("", PLAYERS):
        raise VoidmindError(f"--as: a campaign can be shown only as the {PLAYERS} know it.")
    data = campaign_data(Campaign.load(file), for_players=bool(viewer))
    if as_json:
        return say_json(data)
    say(data["name"])
    for side in filter(data.__contains__, HEADINGS):
        rows = [
            [f"  {'  ' * (each is not member)}{each['label']}", each["title"], each["state"]]
            for member in data[side]
            for each in (member, *member["aboard"])
        ]
        say("", HEADINGS[side], *(table(rows) if rows else ["  No one yet."]))
    if data["story"]:
        say("", "The story", *(f"  {s}" for each in data["story"] for s in story_lines(each)))


def fight(
    file: File,
    source: Annotated[
        str,
        typer.Argument(metavar="GAME|SCENARIO", help="A game, or a scenario to use as a template."),
    ],
    players: Annotated[
        list[str] | None,
        text_option("--with", "NAME", "Who takes part; by default, all who can. May be repeated."),
    ] = None,
    enemies: Annotated[
        list[str] | None,
        text_option(
            "--against", "NAME", "Likewise, from the enemy's roster, beside a scenario's own."
        ),
    ] = None,
    absent: Annotated[
        list[str] | None,
        text_option("--without", "NAME", "Someone who stays out, such as an officer."),
    ] = None,
    side: Annotated[
        str | None,
        text_option("--as", "SIDE", "The players' side in the game; by default, the first."),
    ] = None,
    name: Annotated[str, text_option("--name", "NAME", "What the story calls it.")] = "",
    seed: SeedOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Start a fight from the rosters, as a saved game.

    Example: voidmind campaign fight reach.json ambush
    """
    campaign, is_game = Campaign.load(file), source.lower() in (each.name for each in all_games())
    where = (source.lower(), None) if is_game else ("", load(source))
    orders = fights.FightOrders(
        *where, players or (), enemies or (), side, name, seed, settings or (), absent or ()
    )
    game, told = fights.start(campaign, orders)
    path = campaign.saved_game(started := campaign.fights()[-1][1])
    seat = ("--as", game.opening.sides[started.side]) if started.side else ()
    told.append(f"Play it: voidmind play {to_type(path, *seat)}")
    report(campaign, told, as_json, fight=started.number, saved_game=str(path))


def result(
    file: File,
    number: Number = None,
    break_off: Annotated[
        bool, typer.Option("--break-off", help="End an unfinished fight as it stands.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Bring a fight's result back. A game that ends in play does this by itself.

    Example: voidmind campaign result reach.json --break-off
    """
    campaign = Campaign.load(file)
    report(campaign, results.bring_back(campaign, number, break_off), as_json)


def cancel(file: File, number: Number = None, as_json: JsonOption = False) -> None:
    """Call off a fight, with no result and no harm done.

    Example: voidmind campaign cancel reach.json
    """
    campaign = Campaign.load(file)
    report(campaign, fights.cancel(campaign, number), as_json)


def note(
    file: File,
    text: Annotated[str, typer.Argument(metavar="TEXT")],
    public: Annotated[bool, typer.Option("--public", help="Let the players read it.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Add a note to the story. It is the GM's alone, unless it is --public.

    Example: voidmind campaign note reach.json "They make for the Reach." --public
    """
    campaign = Campaign.load(file)
    report(campaign, roster.add_note(campaign, text, public), as_json)


def undo(file: File, as_json: JsonOption = False) -> None:
    """Take back the last step.

    Example: voidmind campaign undo reach.json
    """
    campaign = Campaign.load(file)
    report(campaign, [f"Undone: {campaign.undo()}"], as_json)


def redo(file: File, as_json: JsonOption = False) -> None:
    """Take again the step that was last undone.

    Example: voidmind campaign redo reach.json
    """
    campaign = Campaign.load(file)
    report(campaign, [f"Redone: {campaign.redo()}"], as_json)


def export(
    file: File,
    out: Annotated[str, text_option("--out", "FILE", "The page to write.")],
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write the story as one HTML page, with only what the players know.

    Example: voidmind campaign export reach.json --out story.html
    """
    from ....common.campaign_page import story_page

    campaign = Campaign.load(file)
    games = [str(campaign.saved_game(each)) for _, each in campaign.fights()]
    path = free_path(out, force, Inputs(files=[file, *games]))
    write_atomically(path, story_page(campaign))
    say_json({"file": str(path)}) if as_json else say(f"Wrote the players' story to {path}.")
