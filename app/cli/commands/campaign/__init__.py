"""The `campaign` commands."""

import os
from typing import Any

import typer
from typer.core import TyperGroup

from .members import add, fit, prize, rename, repair, retire, set_, transfer
from .story import cancel, export, fight, new, note, redo, result, show, undo


class _CampaignGroup(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """A file alone is shown."""
        is_file = args[0] not in self.commands and ("." in args[0] or os.path.isfile(args[0]))  # noqa: PTH113
        return super().resolve_command(ctx, ["show", *args] if is_file else args)


def group() -> typer.Typer:
    """Keep ships, troops and officers from one fight to the next.

    Example: voidmind campaign show reach.json
    """
    campaign = typer.Typer(cls=_CampaignGroup, help=group.__doc__, no_args_is_help=True)
    for command in (
        new, show, add, fight, result, cancel, repair, set_, fit, prize, rename, transfer, retire,
        note, undo, redo, export,
    ):  # fmt: skip
        summary = (command.__doc__ or "").partition("\n")[0]
        campaign.command(command.__name__.rstrip("_"), short_help=summary)(command)
    return campaign
