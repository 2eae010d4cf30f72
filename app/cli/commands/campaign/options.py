"""What the `campaign` commands share."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from .....scenarios.campaigns.campaign import Campaign
from ....common.campaign_text import campaign_data
from ...output import (
    say,
    say_json,
)


def text_option(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False)


File = Annotated[str, typer.Argument(metavar="FILE", help="The campaign.")]
Member = Annotated[str, typer.Argument(metavar="NAME", help="Someone on either roster.")]
Number = Annotated[
    int | None,
    typer.Argument(metavar="[NUMBER]", min=1, help="Which fight, if several are under way."),
]
Side = Annotated[
    str, text_option("--side", "SIDE", "Whose roster: players (the default) or enemy.")
]
Source = Annotated[
    str, text_option("--from", "SOURCE", "A library, or a file that can be imported.")
]
OneGame = Annotated[str, text_option("--game", "GAME", "The game whose stats are meant.")]


def report(campaign: Campaign, told: Sequence[str], as_json: bool, **more: Any) -> None:
    say_json(campaign_data(campaign) | {"told": told} | more) if as_json else say(*told)
