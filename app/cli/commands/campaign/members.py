"""The `campaign` commands that change a roster."""

from typing import Annotated

import typer

from .....rules.core import VoidmindError
from .....scenarios.campaigns import refits, roster
from .....scenarios.campaigns.campaign import Campaign
from .....scenarios.campaigns.file import PLAYERS
from .....scenarios.campaigns.sources import Depot, new_officers
from ...output import (
    JsonOption,
)
from .options import File, Member, OneGame, Side, Source, report, text_option


def add(
    file: File,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="Names or classes; by default, all in --from."),
    ] = None,
    source: Annotated[
        str,
        text_option("--from", "SOURCE", "A library, a file to import, a scenario or a saved game."),
    ] = "",
    side: Side = PLAYERS,
    name: Annotated[str, text_option("--name", "NAME", "A new name for it.")] = "",
    aboard: Annotated[
        str, text_option("--aboard", "SHIP", "The ship of an officer or a unit.")
    ] = "",
    officer: Annotated[
        bool, typer.Option("--officer", help="The names are those of new officers.")
    ] = False,
    game: OneGame = "",
    as_json: JsonOption = False,
) -> None:
    """Add ships, units, officers or fleets to a roster.

    Example: voidmind campaign add reach.json Agrippa --from navy.yaml
    """
    campaign, names = Campaign.load(file), names or []
    if officer and source:
        raise VoidmindError("--officer makes new officers. Leave it out to take one from --from.")
    depot = Depot.open(source, game)
    found = new_officers(names) if officer else depot.recruits(names, side)
    report(
        campaign, roster.add(campaign, found, side, aboard, name) + depot.notes_on(found), as_json
    )


def repair(
    file: File,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="By default, a whole roster.")
    ] = None,
    port: Annotated[bool, typer.Option("--port", help="A spell in port, which mends all.")] = False,
    side: Side = PLAYERS,
    as_json: JsonOption = False,
) -> None:
    """Make field repairs, or put into port.

    Example: voidmind campaign repair reach.json Agrippa --port
    """
    campaign = Campaign.load(file)
    report(campaign, refits.repair(campaign, names or (), port, side), as_json)


def set_(
    file: File,
    settings: Annotated[list[str], typer.Argument(metavar="NAME.KEY=VALUE...")],
    source: Source = "",
    game: OneGame = "",
    as_json: JsonOption = False,
) -> None:
    """Change stats, damage or a status by hand.

    Example: voidmind campaign set reach.json Agrippa.armour=3
    """
    campaign, shelf = Campaign.load(file), Depot.open(source, game).shelf
    report(campaign, refits.set_by_hand(campaign, settings, game, shelf), as_json)


def fit(
    file: File,
    name: Member,
    weapon: Annotated[str, typer.Argument(metavar="WEAPON", help="Such as 'prow lance'.")],
    old: Annotated[str, text_option("--instead-of", "WEAPON", "The one that it replaces.")] = "",
    source: Source = "",
    game: OneGame = "",
    as_json: JsonOption = False,
) -> None:
    """Fit a weapon to a ship.

    Example: voidmind campaign fit reach.json Agrippa "prow Sunlance" --from navy.yaml
    """
    campaign, shelf = Campaign.load(file), Depot.open(source, game).shelf
    report(campaign, refits.fit(campaign, name, weapon, old, game, shelf), as_json)


def prize(file: File, name: Member, as_json: JsonOption = False) -> None:
    """Take a captured ship into her captors' roster.

    Example: voidmind campaign prize reach.json Tithe
    """
    campaign = Campaign.load(file)
    report(campaign, roster.take_prize(campaign, name), as_json)


def rename(
    file: File,
    name: Member,
    new: Annotated[str, typer.Argument(metavar="NEW")],
    as_json: JsonOption = False,
) -> None:
    """Give someone a new name.

    Example: voidmind campaign rename reach.json Tithe Windfall
    """
    campaign = Campaign.load(file)
    report(campaign, roster.rename(campaign, name, new), as_json)


def transfer(
    file: File,
    name: Member,
    to: Annotated[str, typer.Argument(metavar="TO", help="A ship, or else players or enemy.")],
    as_json: JsonOption = False,
) -> None:
    """Move someone to another ship, or to the other side.

    Example: voidmind campaign transfer reach.json Armsmen Windfall
    """
    campaign = Campaign.load(file)
    report(campaign, roster.transfer(campaign, name, to), as_json)


def retire(file: File, name: Member, as_json: JsonOption = False) -> None:
    """Take someone out of play.

    Example: voidmind campaign retire reach.json Windfall
    """
    campaign = Campaign.load(file)
    report(campaign, roster.retire(campaign, name), as_json)
