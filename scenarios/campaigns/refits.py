"""Between fights: repairs by rule, and changes by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.text.wording import in_words
from ..editing.forms import long_form
from ..files.documents import FieldError
from ..files.spelling import loose_key, matching
from ..plugins.register import game_entry
from ..plugins.table_kit import Data, without
from ..schema.model import model_under, parse
from ..schema.naming import find_name
from ..schema.settings import changed
from .campaign import Campaign
from .file import ENEMY, PLAYERS, RosterMember
from .kit import Combatant, MemberKind, MemberStatus, campaign_games, kit_of
from .replacements import with_replacements
from .roster import side_named, with_status
from .sheets import (
    alone,
    checked,
    described,
    lists_of,
    pooled,
    rearmed,
    restated,
    with_hull,
    with_sheet,
)
from .wording import condition

FIELD_REPAIRS = 0.25  # of a ship's full Hull
_ELSEWHERE = {"name": "rename", "officers": "add", "troops": "add"}  # keys, and their commands

Shelf = Mapping[str, Data]  # a library's lists of definitions, by game


def _repaired(member: RosterMember, in_port: bool) -> RosterMember:
    member = with_replacements(member) if in_port else member
    member = with_hull(member, 1 if in_port else member.hull + FIELD_REPAIRS, [])
    sheets = {
        game: sheet.model_copy(
            update={"piece": kit_of(game).repaired(described(member, game).data, in_port)}
        )
        for game, sheet in member.sheets.items()
    }
    return with_hull(member.but(sheets=sheets), member.hull)


def repair(
    campaign: Campaign, names: Sequence[str] = (), in_port: bool = False, side: str = PLAYERS
) -> list[str]:
    """Those named, or else a whole roster. A ship's troops and officers are seen to with her."""
    named = [campaign.require_free(campaign.find(each)) for each in names]
    for each in named:
        if not each.is_in_play:
            raise VoidmindError(f"{each.name} is {each.status}, and can't be repaired.")
    chosen = [one for each in named for one in (each, *campaign.aboard(each))]
    chosen = chosen or [m for m in campaign.roster(side_named(side)) if not campaign.fight_of(m)]
    with campaign.step() as told:
        done, waiting = [], []
        for member in {each.id: each for each in chosen if each.is_in_play}.values():
            if (now := _repaired(member, in_port)) == member:
                continue
            if member.repaired and not in_port:
                waiting.append(member.name)
            else:
                owed = {} if in_port else now.full_strength
                done.append(campaign.put(now.but(repaired=True, full_strength=owed)))
        again = f"Field repairs are made once between fights, and {in_words(waiting)} had them."
        if not done:
            for each in () if named else campaign.roster(side_named(side)):
                campaign.require_free(each)
            nothing = "" if in_port else " that field repairs can mend"
            raise VoidmindError(again if waiting else f"There is no damage{nothing}.")
        what = "A spell in port" if in_port else "Field repairs"
        for own in PLAYERS, ENEMY:
            if repaired := [each.name for each in done if each.side == own]:
                told.append(f"{what} for {in_words(repaired)}.")
                campaign.tell(told[-1], own == ENEMY)
        told += [f"{each.name}: {condition(each)}." for each in done] + [again] * bool(waiting)
    return told


def _subject(campaign: Campaign, setting: str) -> tuple[RosterMember, str]:
    """Whom a setting begins by naming, and the rest of it. A name may hold dots of its own."""
    path, equals, _ = setting.partition("=")
    if not equals or "." not in path:
        raise VoidmindError("write NAME.KEY=VALUE, as in Lantern.armour=3.")
    dots = [at for at, each in enumerate(path[:200]) if each == "."]
    at = next((at for at in reversed(dots) if campaign.named(path[:at])), dots[0] if dots else 200)
    return campaign.require_free(campaign.find(path[:at])), setting[at + 1 :]


def _game_for(member: RosterMember, key: str) -> str:
    """The first in which it has such a key. An officer may have no stats there yet."""
    for game in (*member.sheets, *campaign_games() * (member.kind == MemberKind.OFFICER)):
        model = kit_of(game).models.get(member.kind)
        fields = model.model_fields if model else {}
        if matching(key, [each.alias or name for name, each in fields.items()]):
            return game
    return next(iter(member.sheets), campaign_games()[0])


def _with_shelf(piece: Combatant, shelf: Shelf) -> Combatant:
    """Its own definitions stand, and the library's others are there to be named."""
    lists = dict(piece.definitions)
    for key in lists_of(piece.game):
        own, offered = lists.get(key, []), shelf.get(piece.game, {}).get(key, [])
        taken = {loose_key(each["name"]) for each in own}
        lists[key] = [*own, *(each for each in offered if loose_key(each["name"]) not in taken)]
    return replace(piece, definitions=lists)


def _armed(piece: Combatant, weapons: Sequence[Data]) -> Combatant:
    key = kit_of(piece.game).weapons_key
    return replace(piece, data=without(piece.data, "prow") | {key: list(weapons)})


def _set(campaign: Campaign, setting: str, game: str, shelf: Shelf) -> str:
    """Says what was set."""
    member, change = _subject(campaign, setting)
    path, _, value = change.partition("=")
    key = loose_key(path.partition(".")[0].rstrip("+ "))
    if key in _ELSEWHERE:
        raise VoidmindError(f"that is done with: voidmind campaign {_ELSEWHERE[key]}")
    if key == "status":
        if not (found := matching(value.strip(), list(MemberStatus))):
            raise VoidmindError(f"there is no such status. {did_you_mean(value, MemberStatus)}")
        with_status(campaign, member, list(MemberStatus)[found[0]])
        return setting
    game = game or _game_for(member, key)
    if game not in member.sheets and member.kind not in kit_of(game).models:
        raise VoidmindError(f"{game_entry(game).title} has no stats for {member.kind}s.")
    before = described(member := with_sheet(member, game), game)
    piece = _with_shelf(before, shelf)
    if before.weapons and key == kit_of(game).weapons_key:
        piece = _armed(piece, [each for _, each in before.weapons])

    def differ(*both: Data) -> bool:
        first, second = (alone(replace(piece, data=each["piece"])).opening for each in both)
        return first != second

    data = changed({"piece": piece.data}, f"piece.{change}", (), ("piece",), differ)["piece"]
    now = checked(replace(piece, data=data, side=0))
    if now.data == checked(replace(before, side=0)).data:
        raise VoidmindError("that changes nothing which lasts from one fight to the next.")
    campaign.put(restated(member, now))
    return setting + _where(member, game)


def set_by_hand(
    campaign: Campaign, settings: Sequence[str], game: str = "", shelf: Shelf | None = None
) -> list[str]:
    """Each as --set takes it, starting at a member's name: "Lantern.armour=3"."""
    with campaign.step() as told:
        done = []
        for setting in settings:
            try:
                done.append(_set(campaign, setting, game, shelf or {}))
            except VoidmindError as error:
                raise VoidmindError(f"{setting[:80]}: {error}") from None
        told.append(f"Set {in_words(done)}.")
    return told


def _game_with(weapon: str, ship: RosterMember, shelf: Shelf) -> str:
    """The first in which the library has such a weapon, or else the ship's own first."""
    for game in (*ship.sheets, *shelf):
        names = (loose_key(each["name"]) for each in shelf.get(game, {}).get("weapons", []))
        if MemberKind.SHIP in kit_of(game).models and any(n in loose_key(weapon) for n in names):
            return game
    return next(iter(ship.sheets))


def _where(member: RosterMember, game: str) -> str:
    """Said only of one who has stats in several games, of which the others don't change."""
    return f" in {game_entry(game).title.lower()}" * (len(member.sheets) > 1)


def fit(
    campaign: Campaign,
    name: str,
    weapon: str | Data,
    instead_of: str = "",
    game: str = "",
    shelf: Shelf | None = None,
) -> list[str]:
    """Give a ship a weapon, written as a scenario would: "prow Sunlance"."""
    member, shelf = campaign.require_free(campaign.find(name)), shelf or {}
    if member.kind != MemberKind.SHIP:
        raise VoidmindError(f"{member.name} isn't a ship. Change its weapons with 'set'.")
    game = game or _game_with(str(weapon), member, shelf)
    kit = kit_of(game)
    model = kit.models.get(MemberKind.SHIP)
    if not model or kit.weapons_key not in model.model_fields:
        raise VoidmindError(f"{game_entry(game).title} doesn't list a ship's weapons.")
    before = described(member := with_sheet(member, game), game)
    labels, weapons = [each for each, _ in before.weapons], [each for _, each in before.weapons]
    kept: list[int | None] = list(range(len(labels)))
    try:
        place = (
            find_name(instead_of, labels, (), f"a weapon of {member.name}") if instead_of else None
        )
        new = long_form(parse(model_under(model, kit.weapons_key) or model, weapon))
    except FieldError as error:
        raise VoidmindError(f"{str(weapon)[:80]}: {error}") from None
    own = _armed(before, weapons)
    holder = _armed(
        replace(before, data=kit.stand_in(MemberKind.SHIP, "frigate"), weapons=()), [new]
    )
    holder = replace(holder, definitions=shelf.get(game, before.definitions))
    try:
        own, holder = pooled([own, holder])
    except VoidmindError as error:  # whose place is in no file that the GM has seen
        problem = str(error).removeprefix(f"{member.name}: ").partition(": ")[2]
        raise VoidmindError(f"{game_entry(game).title}: {problem}") from None
    weapons, (new,) = own.data[kit.weapons_key], holder.data[kit.weapons_key]
    if place is None:
        place = len(weapons)
    else:
        kept[place] = None
    weapons[place : place + 1] = [new]
    now = rearmed(before, replace(own, side=0), kept)
    with campaign.step() as told:
        campaign.put(restated(member, now := checked(now)))
        rest = f", in place of her {labels[place]}" if instead_of else ""
        what = f"{member.name} is refitted{_where(member, game)}"
        told.append(f"{what}: {now.weapons[place][0]}{rest}.")
        campaign.tell(told[0], member.side == ENEMY)
    return told
