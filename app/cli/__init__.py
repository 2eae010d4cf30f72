"""The `voidmind` command."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from ...rules.core import VoidmindError
from .output import note, prepare_terminal, say
from .waiting import exit_if_abandoned

# Each is "module:attribute" in `commands/`: a command, or `group`, which makes several.
COMMANDS = {
    "scenarios": "files:scenarios",
    "new": "files:new",
    "check": "files:check",
    "schema": "files:schema",
    "library": "library:command",
    "import": "import_files:command",
    "import-map": "import_map:command",
    "show": "show:command",
    "warm": "warm:command",
    "suggest": "suggest:command",
    "solve": "solve:command",
    "play": "play:command",
    "campaign": "campaign:group",
    "replay": "replay:command",
    "serve": "serve:command",
    "odds": "odds:group",
    "match": "match:command",
    "benchmark": "benchmark:command",
    "audit": "audit:command",
    "balance": "balance:command",
    "regret": "regret:command",
    "speed": "speed:command",
    "train": "train:command",
    "export": "export:command",
}

MISTAKE = 2  # the exit status


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"voidmind {version('voidmind')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Opponents and advice for tabletop space-combat games.

    Example: voidmind suggest ambush
    """


def build(names: Sequence[str] = tuple(COMMANDS)) -> typer.Typer:
    """The command line, with these commands."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_root)
    for name in names:
        module, _, attribute = COMMANDS[name].partition(":")
        command: Any = getattr(import_module(f".commands.{module}", __package__), attribute)
        if attribute == "group":
            app.add_typer(command(), name=name)
        else:
            # Given as short_help, a long first line is wrapped. Otherwise it is cut short.
            app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command, and exit."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    prepare_terminal()
    try:
        # A command imports only what it needs, which keeps `suggest` quick to start.
        app = build(arguments[:1]) if arguments and arguments[0] in COMMANDS else build()
        app(arguments, prog_name="voidmind")
    except VoidmindError as mistake:
        note(f"Error: {mistake}")
        sys.exit(MISTAKE)
    finally:
        exit_if_abandoned()
