"""Starting a fight from the rosters, and cancelling one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from ...rules.core import VoidmindError
from ...rules.core.streams import seed_for
from ...rules.text.wording import in_words
from ..editing.forms import form_data, read_form
from ..files.disk import is_taken
from ..files.documents import Document
from ..files.store import SaveFile
from ..game import Game
from ..links.parents import new_id
from ..plugins.register import game_entry
from ..plugins.table_kit import without
from ..scenario import Scenario
from ..schema.links import Link
from ..schema.model import MAX_NAME
from .campaign import Campaign
from .file import ENEMY, PLAYERS, CampaignFight, Chapter
from .kit import Combatant, kit_of
from .mustering import Mustering, why_no_one
from .roster import CARRIED, ROSTERS
from .sheets import combatants, lists_of, pooled
from .templates import Casting

LINK_KIND = "campaign"


@dataclass(frozen=True)
class FightOrders:
    game: str = ""  # needed without a template
    template: Scenario | None = None
    players: Sequence[str] = ()  # by name; all who can, if empty
    enemies: Sequence[str] = ()  # likewise, but with a template they are beside its own
    side: str | None = None  # of the game, that the players take
    name: str = ""
    seed: int | None = None
    settings: Sequence[str] = ()  # as --set takes them
    without: Sequence[str] = ()  # those who stay out of it, such as an officer


def _players_side(orders: FightOrders, game: str) -> int:
    sides, allowed = game_entry(game).rules.sides, kit_of(game).players_sides
    typed = (orders.side or sides[0]).lower()
    if typed not in (choices := [sides[each] for each in allowed]):
        raise VoidmindError(f"In that game the players can be: {', '.join(choices)}.")
    return sides.index(typed)


def _title(muster: Mustering, *sides: Sequence[Combatant]) -> str:
    """By its first ships. A unit's name may be a secret."""
    ships = muster.ships[muster.side], muster.ships[1 - muster.side]
    names = [
        next((each.name for each in (*own, *pieces) if each.kind not in CARRIED), "")
        for own, pieces in zip(ships, sides, strict=True)
    ]
    title = " against ".join(names)
    return title if all(names) and len(title) <= MAX_NAME else ""


def _scenario(muster: Mustering, orders: FightOrders, random: Random) -> Scenario:
    kit, game, side, template = muster.kit, muster.game, muster.side, orders.template
    ours = muster.chosen(orders.players, PLAYERS, side)
    theirs = (
        [] if template and not orders.enemies else muster.chosen(orders.enemies, ENEMY, 1 - side)
    )
    if not ours:
        raise VoidmindError(f"{why_no_one(muster.campaign, PLAYERS, game)} Add or repair someone.")
    if not (theirs or template):
        raise VoidmindError(
            f"{why_no_one(muster.campaign, ENEMY, game)} Add or repair someone, or give a scenario "
            "to bring its own enemies."
        )
    data = kit.set_up(random, next(iter(muster.ships[1]), None)) if not template else {}
    base = template or read_form({"game": game} | data)
    casting, parts = Casting(kit, kit.vacated(form_data(base), side)), combatants(base)
    own, other = ([each for each in parts if each.side == n] for n in (side, 1 - side))
    ours = muster.players(ours, own, casting)
    if template:
        theirs = muster.enemies(theirs, other, casting)
    else:
        needed = [p for p in other if p.kind in kit.needs and p.kind != theirs[0].kind]
        pairs = casting.line_up(theirs, [each for each in other if each not in needed])
        theirs = [casting.stands_in(one, part) if part else one for one, part in pairs if one]
        theirs = muster.enemies([], needed, casting) + theirs
    ours = muster.with_lead(muster.fitted(ours, side, bool(orders.players)))
    if all(each.name in muster.guests for each in ours):
        raise VoidmindError(f"That scenario has no room for anyone on {ROSTERS[PLAYERS]}.")
    theirs = muster.fitted(theirs, 1 - side, bool(orders.enemies))
    pieces = pooled([*ours, *theirs])
    sides = [pieces[: len(ours)], pieces[len(ours) :]][:: -1 if side else 1]
    data = without(casting.renamed(), "puzzle", *lists_of(game)) | pieces[0].definitions
    data = kit.write(data, [[*muster.ships[n], *sides[n]] for n in (0, 1)])
    # A template's first enemy may be hidden, or yet to arrive, and the players read this name.
    usual = base.name if template else _title(muster, ours, theirs)
    data["name"] = orders.name or usual or base.entry.title
    try:
        return Scenario.read(Document(data, "This fight can't be set up"))
    except VoidmindError:
        with suppress(VoidmindError):
            scenario = read_form(without(data, "turn", "reached"))
            muster.notes.append(
                "The scenario's turn doesn't fit these forces, so it starts afresh."
            )
            return scenario
        raise


def _unused_path(campaign: Campaign, number: int) -> Path:
    path = campaign.file.path
    names = (f"{path.stem[:100]}-fight-{number}{f'-{n}' * (n > 1)}.json" for n in count(1))
    return next(each for each in map(path.with_name, names) if not is_taken(each))


def start(campaign: Campaign, orders: FightOrders) -> tuple[Game, list[str]]:
    """The game is saved first, so a kill leaves at worst a game that no campaign knows."""
    template = orders.template
    if not (game := template.game if template else orders.game):
        raise VoidmindError("Say which game to fight, or give a scenario.")
    if template and template.opening.is_over:
        raise VoidmindError(f"{template.name} is over, so it can't be a template.")
    muster = Mustering(campaign, game, _players_side(orders, game), orders.without)
    number = max((fight.number for _, fight in campaign.fights()), default=0) + 1
    with campaign.step() as told:
        scenario = _scenario(muster, orders, Random(seed_for(orders.seed, "campaign")))
        if (scenario := scenario.with_settings(orders.settings)).opening.is_over:
            raise VoidmindError(
                "That fight would be over before it began, since one side is too badly damaged. "
                "Repair it first."
            )
        played, path = Game(scenario, orders.seed), _unused_path(campaign, number)
        what = f"fight {number} of a campaign"
        played.link = Link(kind=LINK_KIND, file=campaign.file.path.name, id=new_id(), what=what)
        if muster.side:  # or the table would show the players what the other side knows
            played.table["players_side"] = scenario.sides[muster.side]
        fight = CampaignFight(
            number=number,
            game=game,
            side=muster.side,
            link=played.link.id,
            file=path.name,
            cast=muster.cast,
            ships=[each for side in muster.ship_ids for each in side],
            boarded=None if template else next(iter(muster.ship_ids[1]), None),
            guests=muster.guests,
            position=scenario.as_data(resolved=True),
        )
        campaign.tell(scenario.name, fight=fight)
        if not campaign.is_trial:
            played.save_to(SaveFile(path))
        told += [f"Started fight {number}: {scenario.name}.", *muster.notes]
    return played, told


def open_fight(campaign: Campaign, number: int | None = None) -> tuple[Chapter, CampaignFight]:
    """The fight of that number, or else the only one that awaits its result, or else the last."""
    fights = campaign.fights()
    waiting = [each for each in fights if not each[1].result]
    found = (
        [each for each in fights if each[1].number == number] if number else waiting or fights[-1:]
    )
    if not found:
        raise VoidmindError(f"There is no fight {number}." if number else "There is no fight yet.")
    if found[1:]:
        numbers = in_words(str(fight.number) for _, fight in found)
        raise VoidmindError(f"Fights {numbers} are under way. Give the number of one.")
    return found[0]


def cancel(campaign: Campaign, number: int | None = None) -> list[str]:
    """Strike a fight from the story, with no harm to anyone. Its saved game is left alone."""
    chapter, fight = open_fight(campaign, number)
    if fight.result:
        raise VoidmindError(f"The result of fight {fight.number} has come back. Undo that first.")
    with campaign.step() as told:
        del campaign.story[chapter.id]
        told.append(f"Cancelled fight {fight.number}: {chapter.text}.")
    return told
