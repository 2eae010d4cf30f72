"""The `serve` command."""

import os
import re
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from ....rules.core import VoidmindError
from ....scenarios.files.disk import user_path
from ....scenarios.save_folder import default_folder
from ..addresses import own_addresses
from ..output import JsonOption, LearnOption, say, say_json

DEFAULT_PORT = 8640
_TOKEN = r"[\w.~-]{16,200}"
_EVERYWHERE = "0.0.0.0", "::"


def command(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free one.")
    ] = DEFAULT_PORT,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            help="This machine's address on your network, for a tablet. That needs the token.",
        ),
    ] = "127.0.0.1",
    kept_in: Annotated[
        str | None,
        typer.Option(
            "--folder", metavar="FOLDER", help="Where games are saved. Your data folder by default."
        ),
    ] = None,
    token: Annotated[
        str | None,
        typer.Option(
            "--token",
            metavar="TOKEN",
            envvar="VOIDMIND_TOKEN",
            help="Ask for this token, on any address. Without it, one is made and kept.",
        ),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ORIGIN", help="Another page that may call /suggest. May be repeated."
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name to answer to. That needs the token."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, if run at a terminal.")] = True,
    learn: LearnOption = True,
    as_json: JsonOption = False,
) -> None:
    """Open the GM's table in a browser.

    Example: voidmind serve --port 8640
    """
    import uvicorn

    from ...table.guard import Access, is_loopback
    from ...table.server import create_app

    if token is not None and not re.fullmatch(_TOKEN, token, re.ASCII):
        raise VoidmindError("--token needs 16 to 200 letters, digits, dots or dashes.")
    origins, home = tuple(map(_origin, allow_origin or ())), platformdirs.user_data_path("voidmind")
    host = host or _EVERYWHERE[0]
    listener, own = _listen(host, port), socket.gethostname().lower()
    is_shared = not is_loopback(listener.getsockname()[0])
    names = [each.lower() for each in allow_host or ()]
    names += [own, f"{own}.local", host.lower()] * is_shared
    port = listener.getsockname()[1]
    address, *others = _addresses(host, port, listener.family, allow_host or [])
    network = is_shared or bool(token or allow_host)
    access = Access(token or _kept_token(home), network, tuple(names), origins, address * is_shared)
    folder = user_path(kept_in) if kept_in else default_folder()
    app, url = create_app(folder, access, learn), f"{address}/" + f"#token={access.token}" * network
    if as_json:
        say_json({"url": url, "port": port, "folder": str(folder), "other_addresses": others})
    else:
        say(f"The GM's table: {url}", f"Games are saved in {folder}", "Stop with Ctrl-C.")
        if network:
            say("Keep that link to yourself. Each game has its own link for the players.")
        if others:
            say(f"If a tablet can't reach it, start the link with: {' or '.join(others)}")
    if browser and sys.stdout.isatty() and _has_a_screen():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    # Each call into compiled code gives up the GIL, and would wait 5 ms to get it back.
    sys.setswitchinterval(0.0002)
    config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)
    with suppress(KeyboardInterrupt), closing(app.state.open_games):
        uvicorn.Server(config).run([listener])


def _addresses(host: str, port: int, family: socket.AddressFamily, names: list[str]) -> list[str]:
    """Where the server can be reached. Numbers, since this machine's name may not resolve."""
    hosts = [*names, *own_addresses(family)] or ["localhost"] if host in _EVERYWHERE else [host]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}" for each in hosts]


def _has_a_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not re.fullmatch(r"\*|[a-z][\w+.-]*://[^/\s]+", origin):
        raise VoidmindError(f"--allow-origin {text[:60]}: write it as http://localhost:30000.")
    return origin


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise VoidmindError(
            f"Can't serve on {host[:60]}, port {port}: {reason}. Change --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener


def _kept_token(home: Path) -> str:
    """The same from one night to the next, so that links and open pages go on working."""
    path, token = home / "table-token", secrets.token_urlsafe(18)
    with suppress(OSError, ValueError):
        if re.fullmatch(_TOKEN, kept := path.read_text("ascii").strip()):
            return kept
    with suppress(OSError):  # it then lasts for this run
        home.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text(token, "ascii")
    return token
