"""Who is on each roster: joining it, changing ships or sides, leaving it, and the GM's notes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.text.wording import in_words
from ..files.documents import FieldError
from ..files.spelling import loose_key, matching
from ..schema.model import MAX_NAME, MAX_STORY, parse
from ..schema.naming import spare_name
from .campaign import Campaign
from .file import ENEMY, PLAYERS, RosterMember
from .kit import Combatant, MemberKind, MemberStatus, kit_of
from .sheets import sheet_of, with_hull

ROSTERS = {PLAYERS: "the players' roster", ENEMY: "the enemy's roster"}
CARRIED = MemberKind.OFFICER, MemberKind.UNIT

Recruit = Sequence[Combatant]  # one ship, unit, officer or fleet, as each game has it


def side_named(side: str) -> Any:
    if not (found := matching(side, list(ROSTERS))):
        raise VoidmindError(
            f"There is no roster called {side[:60]!r}. {did_you_mean(side, ROSTERS)}"
        )
    return list(ROSTERS)[found[0]]


def _names_beside(campaign: Campaign, aboard: int | None) -> list[str]:
    """A name need only be its own among those of one ship, or among those who have none."""
    return [each.name for each in campaign.members.values() if each.aboard == aboard]


def free_name(campaign: Campaign, name: str, aboard: int | None = None) -> str:
    taken = _names_beside(campaign, aboard)
    if not matching(name, taken):
        return name
    stem = name[: MAX_NAME - 4].rstrip()
    return spare_name(stem, [stem, *taken])


def moved(campaign: Campaign, member: RosterMember, ship: int | None, **more: Any) -> RosterMember:
    name = member.name if ship == member.aboard else free_name(campaign, member.name, ship)
    return campaign.put(member.but(name=name, aboard=ship, **more))


def _checked_name(member: RosterMember, name: str) -> str:
    try:
        return parse(RosterMember, member.but(sheets={}).as_data() | {"name": name}).name
    except FieldError as error:
        raise VoidmindError(f"That name {error}") from None


def _as_kept(piece: Combatant) -> Combatant:
    """No game can check a unit with no models, so one that is lost keeps the stats that it had."""
    if (piece.kind, piece.fate) != (MemberKind.UNIT, MemberStatus.LOST):
        return piece
    return replace(piece, data=kit_of(piece.game).repaired(piece.data, in_port=True))


def enlist(
    campaign: Campaign, recruit: Recruit, side: Any, ship: int | None = None, name: str = ""
) -> RosterMember:
    """Within a step. Those aboard it join too, and a name that is taken gets a number."""
    first = recruit[0]
    member = RosterMember(id=campaign.next_id(), name="?", kind=first.kind, side=side, aboard=ship)
    sheets = {each.game: sheet_of(_as_kept(each)) for each in recruit if each.data}
    name = free_name(campaign, _checked_name(member, name or first.name), ship)
    member = member.but(name=name, sheets=sheets, status=first.fate)
    if (hull := min(each.hull for each in recruit)) < 1:
        member = with_hull(member, hull)
    campaign.put(member)
    company: dict[tuple[MemberKind, str], list[Combatant]] = {}
    for each in (each for piece in recruit for each in piece.aboard):
        company.setdefault((each.kind, loose_key(each.name)), []).append(each)
    for each in company.values():
        enlist(campaign, each, side, member.id if member.kind == MemberKind.SHIP else None)
    return member


def _ship(campaign: Campaign, name: str) -> RosterMember:
    ship = campaign.require_free(campaign.find(name))
    if ship.kind != MemberKind.SHIP or not ship.is_in_play:
        what = ship.status if ship.kind == MemberKind.SHIP else "not a ship"
        raise VoidmindError(f"No one can go aboard {ship.name}, which is {what}.")
    return ship


def add(
    campaign: Campaign,
    recruits: Sequence[Recruit],
    side: str = PLAYERS,
    aboard: str = "",
    name: str = "",
) -> list[str]:
    """The players' officers and units go aboard their ship, if they have just the one."""
    side, ship = side_named(side), _ship(campaign, aboard) if aboard else None
    if name and len(recruits) > 1:
        raise VoidmindError(f"One name can't serve for {len(recruits)}. Add them one at a time.")
    with campaign.step() as told:
        joined = []
        for recruit in sorted(recruits, key=lambda each: each[0].kind in CARRIED):
            is_carried, called = recruit[0].kind in CARRIED, name or recruit[0].name
            if ship and not is_carried:
                raise VoidmindError(
                    f"{called} can't go aboard a ship: only officers and units can."
                )
            home = (ship or _only_ship(campaign, side)) if is_carried else None
            if matching(called, _names_beside(campaign, home and home.id)):
                raise VoidmindError(
                    f"{called} is in the campaign already. To add another, give it a new name."
                )
            joined.append(
                enlist(campaign, recruit, home.side if home else side, home and home.id, name)
            )
        where = ROSTERS[joined[0].side]
        told.append(f"Added {in_words(each.name for each in joined)} to {where}.")
        for each in campaign.members.values():
            if names := [one.name for one in campaign.aboard(each) if one.id >= joined[0].id]:
                told.append(f"Aboard {each.name}: {in_words(names)}.")
    return told


def _only_ship(campaign: Campaign, side: str) -> RosterMember | None:
    ships = [each for each in campaign.roster(side) if each.kind == MemberKind.SHIP]
    ships = [each for each in ships if each.is_in_play]
    is_plain = side == PLAYERS and len(ships) == 1 and not campaign.fight_of(ships[0])
    return ships[0] if is_plain else None


def rename(campaign: Campaign, name: str, new: str) -> list[str]:
    member = campaign.require_free(campaign.find(name))
    new = _checked_name(member, new)
    others = [each for each in _names_beside(campaign, member.aboard) if each != member.name]
    if matching(new, others):
        raise VoidmindError(f"{new!r} is taken. Choose another name.")
    with campaign.step() as told:
        campaign.put(member.but(name=new))
        told.append(f"{member.name} is renamed {new}.")
        campaign.tell(told[0], member.side == ENEMY)
    return told


def with_status(campaign: Campaign, member: RosterMember, status: MemberStatus) -> None:
    """Within a step. Troops share their ship's fate, and her officers outlive her."""
    campaign.put(member.but(status=status))
    follows = status if status != MemberStatus.FLED else MemberStatus.READY
    for each in campaign.aboard(member):
        outlives = status == MemberStatus.LOST and each.kind == MemberKind.OFFICER
        if each.is_in_play and (outlives or status == MemberStatus.RETIRED):
            moved(campaign, each, None)
        elif each.is_in_play or each.status == member.status == MemberStatus.CAPTURED:
            campaign.put(each.but(status=follows))


def retire(campaign: Campaign, name: str) -> list[str]:
    member = campaign.require_free(campaign.find(name))
    if member.status == MemberStatus.RETIRED:
        raise VoidmindError(f"{member.name} is retired already.")
    with campaign.step() as told:
        ashore = [each.name for each in campaign.aboard(member) if each.is_in_play]
        with_status(campaign, member, MemberStatus.RETIRED)
        told.append(f"{member.name} is retired.")
        campaign.tell(told[0], member.side == ENEMY)
        told += [f"Without a ship now: {in_words(ashore)}."] * bool(ashore)
    return told


def transfer(campaign: Campaign, name: str, to: str) -> list[str]:
    """To a ship, or to a roster by its name. A ship takes those aboard her along."""
    member = campaign.require_free(campaign.find(name))
    ship = None if matching(to, list(ROSTERS)) else _ship(campaign, to)
    side = ship.side if ship else side_named(to)
    if ship and member.kind not in CARRIED:
        raise VoidmindError(f"{member.name} can't go aboard a ship: only officers and units can.")
    if (side, ship and ship.id) == (member.side, member.aboard):
        raise VoidmindError(f"{member.name} is there already.")
    with campaign.step() as told:
        for each in campaign.aboard(member):
            campaign.put(each.but(side=side))
        now = moved(campaign, member, ship and ship.id, side=side)
        where = f"goes aboard {ship.name}" if ship else f"goes over to the {side}"
        told.append(f"{now.name} {'goes ashore' if not ship and side == member.side else where}.")
        campaign.tell(told[0], side == ENEMY)
    return told


def take_prize(campaign: Campaign, name: str) -> list[str]:
    """A captured ship joins her captors, with her damage. Those aboard stay prisoners."""
    ship = campaign.find(name)
    if (ship.kind, ship.status) != (MemberKind.SHIP, MemberStatus.CAPTURED):
        raise VoidmindError(f"{ship.name} isn't a captured ship, so can't be taken as a prize.")
    side = PLAYERS if ship.side == ENEMY else ENEMY
    with campaign.step() as told:
        for each in campaign.aboard(ship):
            moved(campaign, each, None)
        campaign.put(ship.but(side=side, status=MemberStatus.READY))
        told.append(f"The {side} {'take' if side == PLAYERS else 'takes'} {ship.name} as a prize.")
        campaign.tell(told[0], side == ENEMY)
    return told


def add_note(campaign: Campaign, text: str, is_public: bool = False) -> list[str]:
    if not (text := " ".join(text.split())) or len(text) > MAX_STORY or not text.isprintable():
        raise VoidmindError(f"A note must be 1 to {MAX_STORY:,} characters of plain text.")
    with campaign.step() as told:
        campaign.tell(text, secret=not is_public)
        told.append(
            f"Added a note {'that the players can read' if is_public else 'for the GM alone'}."
        )
    return told
