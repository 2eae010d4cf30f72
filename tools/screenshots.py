"""Retake the manual's pictures: PYTHONPATH=tests python tools/screenshots.py

It follows docs/gm/first-evening.md in Chromium, so it fails if a button that it presses is renamed.
"""

# pyright: reportMissingImports=false
import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, ViewportSize
from support.campaigning import begin, finish, founded, stock
from support.serving import CHROMIUM, Seat, chromium, served

PICTURES = Path(__file__).parents[1] / "docs" / "gm" / "pictures"
WINDOW: ViewportSize = {"width": 1280, "height": 780}


def take(page: Page, name: str, first: str = "body", last: str = "") -> None:
    """Save the window, from the top left of one element to the bottom right of another."""
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # for the board to stop moving, and the odds to arrive
    start, end = (page.locator(each).last.bounding_box() for each in (first, last or first))
    assert start and end
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    right = min(end["x"] + end["width"] + 8, picture.width)
    bottom = min(end["y"] + end["height"] + 6, picture.height)
    picture = picture.crop((max(start["x"] - 8, 0), max(start["y"] - 6, 0), right, bottom))
    picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    picture.save(PICTURES / f"{name}.png", optimize=True)


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()
    page.wait_for_selector("main:not([aria-busy])")


def fill(page: Page, name: str, **choices: str) -> None:
    page.get_by_label("Name", exact=True).last.fill(name)
    for label, choice in choices.items():
        page.get_by_label(label, exact=True).last.select_option(choice)


def roll(page: Page, *throws: str) -> None:
    for faces in throws:
        page.get_by_role("textbox", name="Dice").fill(faces)
        press(page, "Enter")


def set_up(page: Page) -> None:
    take(page, "lobby", ".lobby > section:last-child", ".tile.own")
    press(page, "Build one")
    fill(page, "Toll at Kessar")
    press(page, "Players")
    fill(page, "Lantern")
    press(page, "NPC")
    page.get_by_text("NPC 1").click()
    fill(page, "Tithe", Class="cruiser", Range="artillery")
    page.get_by_text("NPC 1").click()
    press(page, "Add to NPC")
    fill(page, "Razor", Class="frigate", Prow="lance", Range="artillery", Bearing="port")
    page.get_by_label("Dice").select_option(label="Real dice")
    page.set_viewport_size({"width": 1280, "height": 850})
    take(page, "set-up")
    page.set_viewport_size(WINDOW)
    press(page, "Start the game")


def play(page: Page) -> None:
    press(page, "Lantern fires its prow macrobattery at Tithe")
    take(page, "dice", ".decision header", ".decision .call")
    roll(page, "7 4", "8", "5")
    press(page, "Lock on to Tithe")
    roll(page, "2 3")
    press(page, "Suggest")
    page.wait_for_selector(".advice")
    take(page, "advice", ".heading", ".ranked > li:nth-child(3)")
    press(page, "Players' view")
    page.goto(page.get_by_label("Link").input_value())
    page.wait_for_selector(".watch")
    take(page, "players-view")


def campaign(page: Page, address: str, folder: Path) -> None:
    reach = founded(folder)
    stock(reach, "light cruiser", "Tithe", "enemy")
    harm = "Lantern.hull_left=6", "Lantern.criticals=[thrusters]", "Tithe.hull_left=3"
    fates = "Razor.fate=captured", "Tithe.fate=fled"
    finish(reach, begin(reach, "void", name="Toll at Kessar"), *harm, *fates)
    page.set_viewport_size({"width": 1280, "height": 440})
    page.goto(f"{address}/#/campaign/reach")
    page.wait_for_selector(".chapters")
    take(page, "campaign")


def main() -> None:
    if not CHROMIUM:
        sys.exit("This needs chromium: run make chromium.")
    with (
        tempfile.TemporaryDirectory() as folder,
        served(Path(folder)) as client,
        chromium() as browser,
    ):
        page = browser.new_page(viewport=WINDOW)
        page.set_default_timeout(300_000)  # a first run compiles the games
        page.goto(str(client.base_url))
        set_up(page)
        play(page)

        battle = Seat(client, "line-of-battle")
        while not battle.view["question"].startswith("Round 1: what does Widowmaker"):
            battle.play(min(1, len(battle.view["moves"]) - 1))
        page.set_viewport_size({"width": 1500, "height": 780})
        page.goto(f"{client.base_url}/#/game/{battle.view['id']}")
        press(page, "Suggest")
        page.wait_for_selector(".advice")
        take(page, "table")
        campaign(page, str(client.base_url), Path(folder))


if __name__ == "__main__":
    main()
