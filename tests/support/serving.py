"""A table served on this machine, and a browser to sit at it."""

import json
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import uvicorn

from voidmind.app.table.guard import Access
from voidmind.app.table.server import create_app

TOKEN = "a-token-for-the-tests"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
BEACHHEAD = {
    "game": "void",
    "players": "cruiser",
    "npc": [{"name": "Prize", "class": "raider", "range": "boarding", "hull_left": 1}],
    "turn": {"pending": [{"step": "beachhead-roll", "target": "Prize"}]},
}
LOCKED_ON = {  # "fire enemy1" and "pass" lead to a roll of several draws
    "game": "torpedo",
    "blue": [{"class": "frigate", "at": [50, 50], "order": "lock-on"}],
    "red": [{"class": "frigate", "at": [50, 60]}],
    "turn": {"side": "blue", "phase": "shooting"},
}
_QUIET = (
    "--disable-background-networking --disable-component-update --disable-sync --no-first-run "
    "--disable-quic"
)


def client_for(url):
    return httpx.Client(base_url=url, timeout=600, trust_env=False)


@contextmanager
def served(folder, learns=False, **access):
    """A client of a server in this process. Whatever `access` says, it listens on 127.0.0.1."""
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app = create_app(folder, Access(TOKEN, **access), learns)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        with client_for(f"http://127.0.0.1:{listener.getsockname()[1]}") as client:
            yield client
    finally:
        server.should_exit = True
        thread.join()
        app.state.open_games.close()


@contextmanager
def serve_command(folder, *options, prelude=""):
    """The process of `voidmind serve`, and what it printed."""
    code = f"{prelude}\nfrom voidmind.app.cli import main\nmain()"
    arguments = "serve", "--port", "0", "--folder", folder, "--json", *options
    command = [sys.executable, "-c", code, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, json.loads("".join(iter(process.stdout.readline, "}\n")) + "}")
        finally:
            process.kill()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET.split())


class Seat:
    """One game, through the API."""

    def __init__(self, client, scenario, seed=1, **settings):
        self.client = client
        started = {"scenario": scenario, "seed": seed, "settings": settings}
        self.view = answer(client.post("/api/games", json=started))
        self.path = f"/api/games/{self.view['id']}"

    def get(self, part="", **query):
        return answer(self.client.get(f"{self.path}/{part}".rstrip("/"), params=query))

    def send(self, part, **body):
        body = {"revision": self.view["revision"]} | body
        return self.client.post(f"{self.path}/{part}", json=body)

    def do(self, part, **body):
        self.view = answer(self.send(part, **body))
        return self.view

    def play(self, number=0):
        return self.do("moves", actions=[self.view["moves"][number]["action"]])

    def position(self):
        return self.get("position")["draft"]["data"]

    def watch(self):
        key = self.get("link").rpartition("/")[2]
        return self.client.get(f"/api/watch/{self.view['id']}", params={"key": key})


def settled(seat):
    while (view := seat.get())["thinking"]:
        time.sleep(0.05)
    seat.view = view
    return view


def answer(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()
